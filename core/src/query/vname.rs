//! Kythe VNames in URI form: `kythe://CORPUS?lang=LANGUAGE?path=PATH#SIGNATURE`.
//!
//! The signature is the node's id without its path, so a VName and an id determine each other.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::reader::is_definition;
use crate::graph::Node;

/// Kythe escapes all but the unreserved characters of RFC 3986.
const FIELD: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// In a corpus or a path it keeps the slash too.
const PATH: &AsciiSet = &FIELD.remove(b'/');

/// The VName of a node in the repository named `corpus`.
pub fn vname(corpus: &str, node: &Node) -> String {
    let prefix = node.kind.id_prefix();
    let skipped = prefix.len() + ":".len() + node.path.len() + "::".len();
    let name = node.id.get(skipped..).filter(|_| is_definition(node)).unwrap_or_default();
    let mut uri = format!("kythe://{}", utf8_percent_encode(corpus, PATH));
    if !node.language.is_empty() {
        uri += &format!("?lang={}", utf8_percent_encode(&node.language, FIELD));
    }
    uri += &format!("?path={}", utf8_percent_encode(&node.path, PATH));
    uri + &format!("#{}", utf8_percent_encode(&format!("{prefix}:{name}"), FIELD))
}

/// The id that a VName stands for, whatever its corpus. Without a signature it is a file's.
pub(super) fn id_of(uri: &str) -> Option<String> {
    let rest = uri.strip_prefix("kythe:")?;
    let (fields, signature) = rest.split_once('#').unwrap_or((rest, "file:"));
    let path = fields.split('?').find_map(|field| field.strip_prefix("path="))?;
    let path = percent_decode_str(path).decode_utf8().ok()?;
    let signature = percent_decode_str(signature).decode_utf8().ok()?;
    Some(match signature.split_once(':')? {
        (prefix, "") => format!("{prefix}:{path}"),
        (prefix, name) => format!("{prefix}:{path}::{name}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::NodeKind;

    fn node(id: &str, kind: NodeKind, path: &str) -> Node {
        let mut node = Node::new(id.into(), kind, path.into(), String::new());
        node.language = "c++".into();
        node
    }

    #[test]
    fn escapes_as_kythe_does() {
        let method = node("func:a b/é?.cc::A.#f~2", NodeKind::Method, "a b/é?.cc");
        assert_eq!(
            vname("my repo", &method),
            "kythe://my%20repo?lang=c%2B%2B?path=a%20b/%C3%A9%3F.cc#func%3AA.%23f~2"
        );
    }

    #[test]
    fn a_vname_gives_its_id_back() {
        for node in [
            node("func:a::b#.cc::x::y%", NodeKind::Function, "a::b#.cc"),
            node("file:src/a.cc", NodeKind::File, "src/a.cc"),
            node("package:.", NodeKind::Package, "."),
        ] {
            assert_eq!(id_of(&vname("repo", &node)), Some(node.id));
        }
    }
}
