//! The characters that output never carries as they are.

/// Whether a character must not be written as it is: it could steer a terminal, or XML forbids it.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}
