//! Reads the line in which a Python file declares its encoding: `# -*- coding: latin-1 -*-`.

/// The declared encoding, spelled as the WHATWG Encoding Standard spells its labels.
///
/// As in Python, the comment must be on the first line, or on the second if the first holds no code.
pub(super) fn declared(bytes: &[u8]) -> Option<String> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2).map(<[u8]>::trim_ascii);
    let mut comments = lines.take_while(|line| matches!(line.first(), None | Some(b'#')));
    comments.find_map(|comment| name_in(&String::from_utf8_lossy(comment)).map(label))
}

fn name_in(comment: &str) -> Option<&str> {
    comment.split("coding").skip(1).find_map(|after| {
        let name = after.strip_prefix([':', '='])?.trim_start();
        let mut words = name.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
        words.next().filter(|word| !word.is_empty())
    })
}

/// Python takes `_` for `-`, and writes `latin-1` where the standard has `latin1`.
fn label(name: &str) -> String {
    name.to_ascii_lowercase().replace('_', "-").replace("latin-", "latin")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_comment_before_any_code_declares() {
        for (text, expected) in [
            ("# -*- coding: Latin_1 -*-\r\n", Some("latin1")),
            ("#!/bin/python\n# vim: set fileencoding=koi8_r :\n", Some("koi8-r")),
            ("\n# Decoding help. coding: cp1251", Some("cp1251")),
            ("x = 1\n# coding: cp1251\n", None),
            ("#\n#\n# coding: cp1251\n", None),
            ("coding = 'cp1251'\n", None),
        ] {
            assert_eq!(declared(text.as_bytes()).as_deref(), expected, "{text}");
        }
    }
}
