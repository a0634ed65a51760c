//! The settings of a repository: its config file, and the flags of the last `build`.

mod edit;
mod options;
mod parse;

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

pub use options::BuildOptions;

use crate::scan::{ReadError, read_file};
use crate::{AllowedLinks, Error, Result, SkipReason, decode};

const MAX_CONFIG_BYTES: u64 = 1 << 20;

/// The `[graph]` table of `.ctxgraph/config.toml`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// In lower case, with the dot. `None` stands for all that a language claims.
    pub extensions: Option<Vec<String>>,
    /// Patterns in gitignore syntax, added to the default excludes.
    pub exclude: Vec<String>,
    /// Patterns that bring back what a default or an ignore file leaves out.
    pub include: Vec<String>,
    pub follow_symlinks: bool,
    pub max_file_size_mb: f64,
    /// Not from the file. It is loaded only where links are followed.
    pub(crate) allowed_links: AllowedLinks,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            extensions: None,
            exclude: Vec::new(),
            include: Vec::new(),
            follow_symlinks: false,
            max_file_size_mb: 5.0,
            allowed_links: AllowedLinks::default(),
        }
    }
}

impl Config {
    /// Where the file lies, from the root.
    pub const PATH: &str = ".ctxgraph/config.toml";

    /// Reads the config of a repository. Without a file, that is the default.
    pub fn load(root: &Path) -> Result<Self> {
        let text = Self::text(root)?;
        let mut config = text.map_or_else(|| Ok(Self::default()), |text| Self::parse(&text))?;
        if config.follow_symlinks {
            config.allowed_links = AllowedLinks::load(root)?;
        }
        Ok(config)
    }

    /// An error quotes the file, so a link that leaves the repository is not followed here either.
    fn text(root: &Path) -> Result<Option<String>> {
        let path = root.join(Self::PATH);
        if path.ancestors().take(2).any(Path::is_symlink)
            && let Ok(Some(target)) = AllowedLinks::load(root)?.forbidden_target(&path)
        {
            let reason = SkipReason::LinkOutside(target.display().to_string());
            return Err(Error::Setting(format!("{} is {reason}", Self::PATH)));
        }
        read_text(&path, Self::PATH)
    }

    /// A wrong value or an unknown key is an error that names its line.
    pub fn parse(text: &str) -> Result<Self> {
        parse::parse(text, Self::PATH)
    }

    /// Differs between any two configs.
    pub(crate) fn fingerprint(&self) -> Vec<u8> {
        format!("{self:?}").into_bytes()
    }

    pub(crate) fn max_bytes(&self) -> u64 {
        // Positions in facts are 32 bits wide, and decoding can double a file.
        (self.max_file_size_mb.min(1024.0) * 1024.0 * 1024.0) as u64
    }

    /// Whether `extensions` lets this path in.
    pub(crate) fn wants(&self, path: &str) -> bool {
        let ends_with = |extension: &String| {
            let tail = path.len().checked_sub(extension.len()).and_then(|at| path.get(at..));
            tail.is_some_and(|tail| tail.to_lowercase() == *extension)
        };
        self.extensions.as_ref().is_none_or(|wanted| wanted.iter().any(ends_with))
    }
}

/// `None` if there is no such file.
fn read_text(path: &Path, name: &str) -> Result<Option<String>> {
    let unusable =
        |message: &str| Error::Config { file: name.into(), line: 1, message: message.into() };
    match read_file(path, true, MAX_CONFIG_BYTES).1 {
        Ok(bytes) => decode(bytes).map(Some).ok_or_else(|| unusable("this is not a text file")),
        Err(ReadError::Io(cause)) if matches!(cause.kind(), NotFound | NotADirectory) => Ok(None),
        Err(ReadError::Io(cause)) => Err(Error::io("read", path, cause)),
        Err(ReadError::NotAFile) => Err(unusable("this is not a regular file")),
        Err(ReadError::TooLarge(_)) => Err(unusable("a config cannot be larger than 1 MB")),
    }
}

/// `py`, `.PY` and `*.py` all give `.py`. One item may list several, with commas.
fn normal_extensions(item: &str) -> Result<Vec<String>, String> {
    let normal = |written: &str| {
        let suffix = written.trim_start_matches("**/").trim_start_matches('*');
        let suffix = suffix.strip_prefix('.').unwrap_or(suffix);
        let odd = |c: char| c.is_whitespace() || c.is_control() || "/\\*?[]{};".contains(c);
        if suffix.split('.').any(str::is_empty) || suffix.contains(odd) {
            return Err(format!("{written:?} is not a file extension such as \".py\""));
        }
        Ok(format!(".{}", suffix.to_lowercase()))
    };
    item.split(',').map(str::trim).filter(|part| !part.is_empty()).map(normal).collect()
}

/// A pattern that gitignore syntax accepts. People write `./tests` for what it calls `/tests`.
fn normal_pattern(written: &str) -> Result<String, String> {
    let pattern = written.trim();
    let pattern = pattern.strip_prefix("./").map_or(pattern.to_owned(), |rest| format!("/{rest}"));
    let is_separator = |after: &str| !after.starts_with(|c: char| "\\*?[]{}!# ".contains(c));
    if pattern.replace("\\\\", "").split('\\').skip(1).any(is_separator) {
        return Err(format!("`{written}` has a backslash: write folders with `/`"));
    }
    let mut builder = ignore::gitignore::GitignoreBuilder::new(".");
    match builder.allow_unclosed_class(false).add_line(None, &pattern) {
        Ok(_) => Ok(pattern),
        Err(ignore::Error::Glob { err, .. }) => Err(format!("{written:?} is not a pattern: {err}")),
        Err(other) => Err(format!("{written:?} is not a pattern: {other}")),
    }
}
