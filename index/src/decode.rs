//! Turns the bytes of a file into the text that languages see: UTF-8, no byte order mark, and lines
//! that end in `\n`.
//!
//! Nothing is guessed. A byte order mark names the encoding, else the file's language says which one
//! the file declares, else it is UTF-8.

use ctxgraph_core::Language;
use encoding_rs::{Encoding, UTF_8};

use crate::workers::contain;

/// How much of a file its language sees, to find a declaration in.
const HEAD_BYTES: usize = 1024;

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark. Bytes that do not decode become
/// U+FFFD. `None` if the file is mostly not text.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    decode_declared(&bytes, None).map(|decoded| decoded.text)
}

pub(crate) struct Decoded {
    pub text: String,
    /// The label of the encoding that the file declares.
    pub encoding: Option<String>,
    /// Why some bytes became U+FFFD, if any did.
    pub fault: Option<String>,
}

/// Like [`decode`], in the encoding that `language` says the file declares.
pub(crate) fn decode_source(bytes: &[u8], language: &dyn Language) -> Option<Decoded> {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    decode_declared(bytes, contain(|| language.encoding(head)).ok().flatten().as_deref())
}

/// Like [`decode`], with a label that [`Language::encoding`] gave.
pub(crate) fn decode_declared(bytes: &[u8], label: Option<&str>) -> Option<Decoded> {
    let declared = label.and_then(|label| Encoding::for_label(label.as_bytes()));
    // A file whose declaration could be read as ASCII is not in UTF-16, whatever it says.
    let (text, used, has_errors) = declared.map_or(UTF_8, Encoding::output_encoding).decode(bytes);
    let replaced = if has_errors { text.matches('\u{fffd}').count() } else { 0 };
    if is_binary(&text, replaced) {
        return None;
    }
    let text = if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        with_plain_line_ends(&text)
    } else {
        text.into_owned()
    };
    let fault = has_errors.then(|| {
        let line = text.split('\u{fffd}').next().unwrap_or_default().matches('\n').count() + 1;
        let advice = match label.filter(|_| declared.is_none()) {
            Some(unknown) => format!("the encoding that it declares, {unknown}, is not known"),
            None => "save it as UTF-8".to_owned(),
        };
        format!("line {line} is not valid {}: {advice}", used.name())
    });
    Some(Decoded { text, encoding: label.map(str::to_owned), fault })
}

/// The number of lines, of which an empty file has one.
pub(crate) fn count_lines(text: &str) -> u32 {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).count();
    u32::try_from(ends + usize::from(!text.ends_with('\n'))).unwrap_or(u32::MAX)
}

/// Bytes that were replaced may be text in another encoding. With control bytes they are noise.
fn is_binary(text: &str, replaced: usize) -> bool {
    let is_control = |byte: u8| byte < 9 || (13 < byte && byte < 27) || (27 < byte && byte < 32);
    // Counting in bytes lets the compiler take a vector at a time.
    let count = |block: &[u8]| block.iter().map(|&byte| u8::from(is_control(byte))).sum::<u8>();
    let controls: usize = text.as_bytes().chunks(128).map(|block| usize::from(count(block))).sum();
    // U+FFFD takes three bytes where the file had one.
    let size = text.len() - 2 * replaced;
    controls * 10 > size * 3 || (controls * 50 > size && (controls + replaced) * 5 > size)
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
    fn marks_and_line_ends_do_not_change_the_text() {
        let marked = format!("\u{feff}{TEXT}");
        let forms: [Vec<u8>; 6] = [
            marked.clone().into(),
            TEXT.replace('\n', "\r\n").into(),
            TEXT.replace('\n', "\r\r\n").into(),
            TEXT.replace('\n', "\r").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for (number, form) in forms.into_iter().enumerate() {
            assert_eq!(decode(form).as_deref(), Some(TEXT), "form {number}");
        }
    }

    #[test]
    fn a_mark_outranks_a_declaration_which_outranks_utf8() {
        let text = |bytes: &[u8], label| decode_declared(bytes, Some(label)).unwrap().text;
        assert_eq!(text(b"caf\xe9", "latin1"), "café");
        assert_eq!(text("\u{feff}café".as_bytes(), "latin1"), "café");
        assert_eq!(text("café".as_bytes(), "utf-16"), "café");
    }

    #[test]
    fn a_byte_that_does_not_decode_is_replaced_and_its_line_is_named() {
        let bytes = [TEXT.as_bytes(), b"# \xe9\n"].concat();
        let Decoded { text, fault, .. } = decode_declared(&bytes, None).unwrap();
        assert_eq!(text, format!("{TEXT}# \u{fffd}\n"));
        assert_eq!(fault.unwrap(), "line 3 is not valid UTF-8: save it as UTF-8");
        let fault = decode_declared(&bytes, Some("klingon")).unwrap().fault.unwrap();
        assert!(fault.ends_with("klingon, is not known"), "{fault}");
    }

    #[test]
    fn only_what_is_mostly_not_text_is_binary() {
        assert!(decode(b"x = 'a\0b'\n".into()).is_some());
        assert!(decode(b"\xef\xf0\xe8\xe2\xe5\xf2".into()).is_some());
        assert_eq!(decode(Vec::new()).as_deref(), Some(""));
        assert_eq!(decode(vec![0; 100]), None);
        assert_eq!(decode((0..=255).cycle().take(4000).collect()), None);
    }
}
