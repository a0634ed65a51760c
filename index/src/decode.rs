//! Turns the bytes of a file into the text that languages see: UTF-8, no byte order mark, and lines
//! that end in `\n`. However a file was saved, the same characters give the same text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file, or `None` if it is mostly not text.
///
/// It reads UTF-8, UTF-16 and UTF-32. Other bytes are read in the encoding that a `coding:` comment
/// on the first two lines names, else as Windows-1252, which covers Latin-1.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    let (mut text, foreign) = match wide_text(&bytes) {
        Some(text) => (text, 0),
        None => match String::from_utf8(bytes) {
            Ok(text) => (text, 0),
            Err(error) => legacy_text(error.as_bytes()),
        },
    };
    if is_binary(&text, foreign) {
        return None;
    }
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..marks);
    Some(if text.contains('\r') { with_plain_line_ends(&text) } else { text })
}

/// The number of lines, of which an empty file has one.
pub(crate) fn count_lines(text: &str) -> u32 {
    let ends = text.bytes().filter(|&byte| byte == b'\n').count();
    u32::try_from(ends + usize::from(!text.ends_with('\n'))).unwrap_or(u32::MAX)
}

fn wide_text(bytes: &[u8]) -> Option<String> {
    let utf32 = |read: fn([u8; 4]) -> u32| {
        let units = bytes.as_chunks().0.iter();
        units.map(|&unit| char::from_u32(read(unit)).unwrap_or('\u{fffd}')).collect()
    };
    let encoding = match bytes {
        [0xff, 0xfe, 0, 0, ..] => return Some(utf32(u32::from_le_bytes)),
        [0, 0, 0xfe, 0xff, ..] => return Some(utf32(u32::from_be_bytes)),
        [0xff, 0xfe, ..] => UTF_16LE,
        [0xfe, 0xff, ..] => UTF_16BE,
        _ => unmarked_utf16(bytes)?,
    };
    Some(encoding.decode_without_bom_handling(bytes).0.into_owned())
}

/// Source code is largely ASCII, so in UTF-16 most pairs have a zero, always on the same side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes[..bytes.len().min(512)].as_chunks::<2>().0;
    let zeros = |side: usize| pairs.iter().filter(|pair| pair[side] == 0).count();
    let lopsided = |many: usize, few: usize| many * 3 > pairs.len() && few * 10 < many;
    match (zeros(0), zeros(1)) {
        (first, second) if lopsided(second, first) => Some(UTF_16LE),
        (first, second) if lopsided(first, second) => Some(UTF_16BE),
        _ => None,
    }
}

/// Also gives the number of bytes whose meaning had to be guessed.
fn legacy_text(bytes: &[u8]) -> (String, usize) {
    if let Some(encoding) = declared_encoding(bytes) {
        return (encoding.decode_without_bom_handling(bytes).0.into_owned(), 0);
    }
    // Byte by byte, so that one pasted Latin-1 character does not garble a UTF-8 file.
    let (mut text, mut foreign) = (String::with_capacity(bytes.len()), 0);
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
        foreign += chunk.invalid().len();
    }
    (text, foreign)
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let named = bytes.split(|&byte| byte == b'\n').take(2).find_map(|line| {
        let line = String::from_utf8_lossy(&line[..line.len().min(512)]);
        let (_, rest) = line.trim_start().strip_prefix('#')?.split_once("coding")?;
        let rest = rest.strip_prefix([':', '='])?.trim_start();
        let in_name = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        Some(rest.chars().take_while(in_name).collect::<String>().to_ascii_lowercase())
    })?;
    let bare = named.replace(['-', '_'], "");
    let alias = match bare.as_str() {
        "cp932" | "mskanji" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "cp874" => "windows-874",
        "macroman" => "macintosh",
        "maccyrillic" => "x-mac-cyrillic",
        other => other,
    };
    let found = [&named, &named.replace('_', "-"), alias]
        .into_iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))?;
    (found != UTF_8 && found.is_ascii_compatible()).then_some(found)
}

/// Foreign bytes alone may be text in a legacy encoding. With control bytes they are noise.
fn is_binary(text: &str, foreign: usize) -> bool {
    let is_control = |byte: u8| byte < 9 || (13 < byte && byte < 27) || (27 < byte && byte < 32);
    // Counting in bytes lets the compiler take a vector at a time.
    let count = |block: &[u8]| block.iter().map(|&byte| u8::from(is_control(byte))).sum::<u8>();
    let controls: usize = text.as_bytes().chunks(128).map(|block| usize::from(count(block))).sum();
    let size = text.len();
    controls * 10 > size * 3 || (controls * 50 > size && (controls + foreign) * 5 > size)
}

fn with_plain_line_ends(text: &str) -> String {
    if !text.contains('\n') {
        return text.replace('\r', "\n");
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.split('\n') {
        plain.push_str(line.trim_end_matches('\r'));
        plain.push('\n');
    }
    plain.pop();
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "def größe():\n    return 'é'\n";

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let marked = format!("\u{feff}{TEXT}");
        let forms: [Vec<u8>; 10] = [
            marked.clone().into(),
            TEXT.replace('\n', "\r\n").into(),
            TEXT.replace('\n', "\r\r\n").into(),
            TEXT.replace('\n', "\r").into(),
            TEXT.chars().map(|c| c as u8).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            TEXT.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        ];
        for (number, form) in forms.into_iter().enumerate() {
            assert_eq!(decode(form).as_deref(), Some(TEXT), "form {number}");
        }
    }

    #[test]
    fn a_coding_line_names_the_encoding() {
        for (label, encoding, name) in [
            ("cp1251", encoding_rs::WINDOWS_1251, "привет"),
            ("koi8_r", encoding_rs::KOI8_R, "привет"),
            ("cp932", encoding_rs::SHIFT_JIS, "挨拶"),
            ("latin-1", WINDOWS_1252, "café"),
        ] {
            let text = format!("#!/bin/python\n# -*- coding: {label} -*-\ndef {name}(): pass\n");
            assert_eq!(decode(encoding.encode(&text).0.into()), Some(text));
        }
    }

    #[test]
    fn one_stray_byte_costs_nothing_else() {
        let bytes = [b"# \xe9\n", TEXT.as_bytes()].concat();
        assert_eq!(decode(bytes), Some(format!("# é\n{TEXT}")));
    }

    #[test]
    fn only_what_is_mostly_not_text_is_binary() {
        assert!(decode(b"x = 'a\0b'\n".into()).is_some());
        assert_eq!(decode(Vec::new()).as_deref(), Some(""));
        assert_eq!(decode(vec![0; 100]), None);
        assert_eq!(decode((0..=255).cycle().take(4000).collect()), None);
    }
}
