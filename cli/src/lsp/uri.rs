//! `file:` URIs and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/').remove(b':');

/// `None` for another scheme, and for another machine's file except on Windows.
pub(super) fn path(uri: &str) -> Option<PathBuf> {
    path_on(cfg!(windows), uri).map(PathBuf::from)
}

pub(super) fn of(path: &Path) -> String {
    uri_on(cfg!(windows), &path.to_string_lossy())
}

/// An absolute path, with `/` between its parts.
fn path_on(is_windows: bool, uri: &str) -> Option<String> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    match (host, path.as_bytes()) {
        ("" | "localhost", [b'/', ..]) if !is_windows => Some(path.to_owned()),
        _ if !is_windows => None,
        ("" | "localhost", [b'/', _, b':', b'/', ..]) => Some(path[1..].to_owned()),
        ("", [b'/', b'/', ..]) => Some(path.to_owned()),
        ("", _) => None,
        _ => Some(format!("//{host}{path}")),
    }
}

fn uri_on(is_windows: bool, path: &str) -> String {
    let path = if is_windows { path.replace('\\', "/") } else { path.to_owned() };
    let before = match path.as_bytes() {
        [b'/', b'/', ..] if is_windows => "",
        [b'/', ..] => "//",
        _ => "///",
    };
    format!("file:{before}{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_its_uri_and_only_local_files_have_one() {
        let odd = "/a b/é#?%[id].py";
        assert_eq!(uri_on(false, odd), "file:///a%20b/%C3%A9%23%3F%25%5Bid%5D.py");
        assert_eq!(path_on(false, &uri_on(false, odd)).as_deref(), Some(odd));
        for same in ["file:/a.py", "FILE://localhost/a.py", "file:///%61.py"] {
            assert_eq!(path_on(false, same), Some("/a.py".into()));
        }
        for other in ["untitled:1", "file://host/a.py", "file:a.py", "file://", "file:///%ff", ""] {
            assert_eq!(path_on(false, other), None, "{other}");
        }
    }

    #[test]
    fn on_windows_a_path_starts_at_a_drive_or_a_share() {
        assert_eq!(uri_on(true, r"C:\my shop\a.py"), "file:///C:/my%20shop/a.py");
        assert_eq!(uri_on(true, r"\\host\share\a.py"), "file://host/share/a.py");
        assert_eq!(path_on(true, "file:///c%3A/shop/a.py").as_deref(), Some("c:/shop/a.py"));
        for share in ["file://host/share/a.py", "file:////host/share/a.py"] {
            assert_eq!(path_on(true, share).as_deref(), Some("//host/share/a.py"));
        }
        assert_eq!(path_on(true, "file:///a.py"), None);
    }
}
