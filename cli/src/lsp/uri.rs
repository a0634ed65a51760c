//! `file:` URIs and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/').remove(b':');

/// `None` for another scheme, and for another machine's file except on Windows.
pub(super) fn path(uri: &str) -> Option<PathBuf> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    let path = match host {
        "" | "localhost" if cfg!(windows) => path.trim_start_matches('/').into(),
        "" | "localhost" => PathBuf::from(path),
        _ if cfg!(windows) => format!("//{host}{path}").into(),
        _ => return None,
    };
    path.is_absolute().then_some(path)
}

pub(super) fn of(path: &Path) -> String {
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/");
    }
    let before = match path.as_bytes() {
        [b'/', b'/', ..] if cfg!(windows) => "",
        [b'/', ..] => "//",
        _ => "///",
    };
    format!("file:{before}{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_its_uri_and_only_local_files_have_one() {
        let odd = Path::new("/a b/é#?%[id].py");
        assert_eq!(of(odd), "file:///a%20b/%C3%A9%23%3F%25%5Bid%5D.py");
        assert_eq!(path(&of(odd)).as_deref(), Some(odd));
        for same in ["file:/a.py", "FILE://localhost/a.py", "file:///%61.py"] {
            assert_eq!(path(same), Some("/a.py".into()));
        }
        for other in ["untitled:1", "file://host/a.py", "file:a.py", "file://", "file:///%ff", ""] {
            assert_eq!(path(other), None, "{other}");
        }
    }
}
