//! The flags of a build. They lie in a file beside the index, so they outlast a self-repair.

use super::edit::toml_list;
use super::{Config, normal_extensions, normal_pattern, parse, read_text};
use crate::home::{self, Home};
use crate::{Error, Result};

const FILE: &str = "build.toml";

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

    pub(crate) fn load_flags(home: &Home) -> Result<Self> {
        let text = read_text(&home.folder.join(FILE), FILE)?;
        text.map_or_else(|| Ok(Self::default()), |text| parse::parse(&text, FILE))
    }

    /// The caller holds the lock.
    pub(crate) fn save_flags(&self, home: &Home) -> Result<()> {
        let path = home.folder.join(FILE);
        if *self == Self::default() {
            return home::remove(&path);
        }
        let extensions = toml_list(self.extensions.as_deref().unwrap_or_default());
        let text = format!(
            "# The flags of the last `ctxgraph build`.\n[graph]\nextensions = {extensions}\nexclude = {}\n",
            toml_list(&self.exclude)
        );
        home::replace(&path, &text)
    }
}
