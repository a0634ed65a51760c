//! The flags of a build. They lie in a file beside the index, so they outlast a self-repair.

use super::edit::toml_list;
use super::{Config, normal_extensions, normal_pattern, parse, read_text};
use crate::home::{self, FOLDER, Home};
use crate::scan::{Checkout, Status};
use crate::{Error, Result};

const FILE: &str = "build.toml";
const HEADING: &str = "# The flags of the last `ctxgraph build`, in checkout ";

/// Where a file of flags comes from.
enum Origin {
    /// It was written in this very folder.
    Here,
    /// A clone, an archive or a copy brought it.
    Elsewhere,
    /// Version 0.1 named no folder, and git does not have the file.
    Unknown,
}

/// How to build. The extensions and excludes hold for every refresh until the next build.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    pub(crate) full: bool,
    extensions: Vec<String>,
    exclude: Vec<String>,
}

impl BuildOptions {
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts from nothing. The old index answers until the new one is whole.
    pub fn full(mut self, full: bool) -> Self {
        self.full = full;
        self
    }

    /// Takes the place of the config's `extensions`, unless it is empty.
    pub fn extensions(mut self, extensions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.extensions = extensions.into_iter().map(Into::into).collect();
        self
    }

    /// Adds to the config's `exclude`.
    pub fn exclude(mut self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.exclude.extend(patterns.into_iter().map(Into::into));
        self
    }

    /// The same extensions and excludes, as a config would hold them.
    pub(crate) fn checked(&self) -> Result<Config> {
        let extensions = self.extensions.iter().map(|item| normal_extensions(item));
        let extensions =
            extensions.collect::<Result<Vec<_>, _>>().map_err(Error::Setting)?.concat();
        let exclude = self.exclude.iter().map(|pattern| normal_pattern(pattern));
        Ok(Config {
            extensions: (!extensions.is_empty()).then_some(extensions),
            exclude: exclude.collect::<Result<_, _>>().map_err(Error::Setting)?,
            ..Config::default()
        })
    }
}

impl Config {
    /// Lays the flags of a build over the config.
    pub(crate) fn with_flags(mut self, flags: Self) -> Self {
        self.extensions = flags.extensions.or(self.extensions);
        self.exclude.extend(flags.exclude);
        self
    }

    /// Flags that came with the repository are not this user's, and count for nothing.
    pub(crate) fn load_flags(home: &Home) -> Result<Self> {
        match stored_flags(home)? {
            Some((text, Origin::Here | Origin::Unknown)) => parse::parse(&text, FILE),
            _ => Ok(Self::default()),
        }
    }

    /// What to say, when an index is made, of flags that this user may not have given.
    pub(crate) fn notice_of_flags(home: &Home) -> Option<String> {
        let what = match stored_flags(home).ok()??.1 {
            Origin::Here => return None,
            Origin::Elsewhere => "came from elsewhere, and is ignored".to_owned(),
            Origin::Unknown => {
                let Self { extensions, exclude, .. } = Self::load_flags(home).ok()?;
                let only = extensions.map(|only| format!("--extensions {}", only.join(",")));
                let flags = exclude.iter().map(|pattern| format!("--exclude {pattern}"));
                let flags: Vec<String> = only.into_iter().chain(flags).collect();
                format!("leaves files out ({}) until the next `ctxgraph build`", flags.join(" "))
            }
        };
        Some(format!("{FOLDER}/{FILE} {what}"))
    }

    /// The caller holds the lock.
    pub(crate) fn save_flags(&self, home: &Home) -> Result<()> {
        let path = home.folder.join(FILE);
        if *self == Self::default() {
            return home::remove(&path);
        }
        let extensions = toml_list(self.extensions.as_deref().unwrap_or_default());
        let (heading, exclude) = (heading(home), toml_list(&self.exclude));
        let text = format!("{heading}[graph]\nextensions = {extensions}\nexclude = {exclude}\n");
        home::replace(&path, &text)
    }
}

fn stored_flags(home: &Home) -> Result<Option<(String, Origin)>> {
    let path = home.folder.join(FILE);
    // We never write a link, so one has come from elsewhere.
    if path.is_symlink() || home.folder.is_symlink() {
        return Ok(None);
    }
    let may_be_tracked = || {
        let checkout = home.folder.parent().and_then(Checkout::around);
        checkout
            .is_some_and(|git| git.tracks(&format!("{FOLDER}/{FILE}")) || git.failure().is_some())
    };
    let Some(text) = read_text(&path, FILE)? else { return Ok(None) };
    let origin = if text.lines().next() == heading(home).lines().next() {
        Origin::Here
    } else if text.starts_with(HEADING) || may_be_tracked() {
        Origin::Elsewhere
    } else {
        Origin::Unknown
    };
    Ok(Some((text, origin)))
}

/// Names the very folder that the file is written in, which no copy or clone has.
fn heading(home: &Home) -> String {
    let folder = Status::at(&home.folder).map_or(0, |folder| folder.identity());
    format!("{HEADING}{folder:016x}.\n")
}
