//! Shortens source text and documentation to one line.

const MAX_SIGNATURE: usize = 240;
const MAX_SUMMARY: usize = 200;

/// A declaration on one line, with its layout removed and a very long one cut.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len().min(MAX_SIGNATURE));
    for word in text.split_whitespace() {
        if word.starts_with([')', ']']) {
            line.truncate(line.trim_end_matches(',').len());
        } else if !line.is_empty() && !line.ends_with(['(', '[']) {
            line.push(' ');
        }
        if !push_within(&mut line, word, MAX_SIGNATURE) {
            break;
        }
    }
    line
}

/// The first sentence of the first paragraph, given lines without their comment markers.
pub fn summary<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let blank = |line: &&str| !line.chars().any(char::is_alphanumeric);
    let paragraph = lines.into_iter().skip_while(blank).take_while(|line| !blank(line));
    let mut sentence = String::new();
    for word in paragraph.flat_map(str::split_whitespace) {
        if !sentence.is_empty() {
            sentence.push(' ');
        }
        let abbreviation = matches!(word.trim_start_matches('('), "e.g." | "i.e." | "vs." | "cf.");
        if !push_within(&mut sentence, word, MAX_SUMMARY) || (word.ends_with('.') && !abbreviation)
        {
            break;
        }
    }
    sentence
}

/// Appends as much of `word` as fits, and tells whether that was all of it.
fn push_within(line: &mut String, word: &str, limit: usize) -> bool {
    let room = word.floor_char_boundary(limit.saturating_sub(line.len()));
    line.push_str(&word[..room]);
    if room < word.len() {
        line.push('…');
    }
    room == word.len()
}
