//! All that shapes the graph besides the tree itself: the config, the flags and the languages.

use std::sync::Arc;

use ctxgraph_core::Language;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::Config;
use crate::scan::name_of;
use crate::store::to_bytes;

pub(crate) struct Settings {
    pub config: Config,
    pub languages: Vec<Arc<dyn Language>>,
    /// Changes with any of the rest.
    pub digest: u64,
    /// By suffix.
    claims: FxHashMap<String, Claim>,
}

/// Who reads the files of one extension.
#[derive(Debug)]
pub(crate) struct Claim {
    pub language: usize,
    pub label: String,
    /// Changes when the same text could give other facts.
    pub extractor: u64,
}

impl Settings {
    /// A later language takes over the extensions that it shares with an earlier one.
    pub fn new(config: Config, languages: Vec<Arc<dyn Language>>) -> Self {
        let Config { extensions, exclude, include, follow_symlinks, max_file_size_mb } = &config;
        let mut all = to_bytes(&(extensions, exclude, include, follow_symlinks, max_file_size_mb));
        let mut claims = FxHashMap::default();
        for (index, language) in languages.iter().enumerate() {
            for extension in language.extensions() {
                let identity = (language.name(), language.version(), &extension.label);
                let extractor = xxh3_64(&to_bytes(&identity));
                all.extend(to_bytes(&(&extension.suffix, extractor)));
                let claim = Claim { language: index, label: extension.label, extractor };
                claims.insert(extension.suffix, claim);
            }
        }
        Self { config, languages, digest: xxh3_64(&all), claims }
    }

    /// `None` unless the path is that of a source file.
    pub fn claim(&self, path: &str) -> Option<&Claim> {
        self.claim_of_name(name_of(path)).filter(|_| self.config.wants(path))
    }

    /// The configured extensions that no language reads.
    pub fn unclaimed(&self) -> Vec<&str> {
        let wanted = self.config.extensions.iter().flatten().map(String::as_str);
        wanted.filter(|extension| self.claim_of_name(&format!("a{extension}")).is_none()).collect()
    }

    /// The longest suffix wins.
    fn claim_of_name(&self, name: &str) -> Option<&Claim> {
        let name = name.to_lowercase();
        let dots = name.match_indices('.').filter(|&(at, _)| at > 0);
        dots.into_iter().find_map(|(at, _)| self.claims.get(&name[at + 1..]))
    }
}
