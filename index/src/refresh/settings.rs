//! All that shapes the graph besides the tree itself: the config, flags, languages and libraries.

use std::sync::Arc;

use ctxgraph_core::engine::Dialects;
use ctxgraph_core::{Extension, Language};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::Config;
use crate::libraries::TeamLibraries;
use crate::scan::name_of;
use crate::store::{Catalog, to_bytes};

pub(crate) struct Settings {
    /// How many bytes of source an update may work on all at once. It shapes no result.
    pub room: u64,
    pub config: Config,
    pub languages: Vec<Arc<dyn Language>>,
    pub libraries: TeamLibraries,
    pub dialects: Arc<Dialects>,
    /// A hash of the config, languages and libraries. The catalog keeps it, to notice a change.
    pub digest: u64,
    /// By suffix.
    claims: FxHashMap<String, Claim>,
    /// By the program in a `#!` line.
    interpreters: FxHashMap<String, Claim>,
    /// By suffix, for the files that are source only while another names them.
    templates: FxHashMap<String, Claim>,
}

/// Who reads the files of one extension.
#[derive(Debug)]
pub(crate) struct Claim {
    pub language: usize,
    pub label: String,
    /// A hash of the language, its version and the label: all that could give a text other facts.
    pub extractor: u64,
}

impl Settings {
    /// A later language takes over the extensions that it shares with an earlier one.
    pub fn new(
        config: Config,
        languages: Vec<Arc<dyn Language>>,
        libraries: TeamLibraries,
        room: u64,
    ) -> Self {
        let mut all = config.fingerprint();
        all.extend(libraries.digest().to_le_bytes());
        let mut claims_of = |listed: fn(&dyn Language) -> Vec<Extension>| {
            let mut claims = FxHashMap::default();
            for (index, language) in languages.iter().enumerate() {
                // Any file may have used a library, so a change to one makes them all anew.
                let libraries = libraries.digest_for(&**language);
                for extension in listed(&**language) {
                    // `include` decides whether a bundle is extracted.
                    let identity =
                        (language.name(), language.version(), &extension.label, &config.include);
                    let extractor = xxh3_64(&to_bytes(&(identity, libraries)));
                    all.extend(to_bytes(&(&extension.suffix, extractor)));
                    let claim = Claim { language: index, label: extension.label, extractor };
                    claims.insert(extension.suffix, claim);
                }
            }
            claims
        };
        let claims = claims_of(|language| language.extensions());
        let templates = claims_of(|language| language.template_extensions());
        let mut interpreters = claims_of(|language| language.interpreters());
        // `extensions = [".py"]` asks for Python, and so for its scripts.
        interpreters.retain(|_, script| {
            let mut same = claims.iter().filter(|(_, claim)| claim.label == script.label);
            config.extensions.is_none()
                || same.any(|(suffix, _)| config.wants(&format!("a.{suffix}")))
        });
        Self {
            room,
            dialects: Arc::new(Dialects::new(&languages, &libraries.files)),
            config,
            languages,
            libraries,
            digest: xxh3_64(&all),
            claims,
            interpreters,
            templates,
        }
    }

    /// As [`Self::claim`], for the scripts and templates of a catalog too.
    pub fn claim_in(&self, catalog: &Catalog, path: &str) -> Option<&Claim> {
        (self.claim(path).or_else(|| self.interpreters.get(catalog.scripts.get(path)?)))
            .or_else(|| self.template_claim(catalog.templates.get(path)?))
    }

    /// Who reads a file if it is named as a template. `extensions` need not list it: asking for a
    /// component asks for its template.
    pub fn template_claim(&self, path: &str) -> Option<&Claim> {
        let suffix = name_of(path).rsplit_once('.')?.1;
        self.templates.get(&suffix.to_lowercase()).filter(|_| !self.has_language(path))
    }

    /// Whether a language reads such files, whatever `extensions` says.
    pub fn has_language(&self, path: &str) -> bool {
        self.claim_of_name(name_of(path)).is_some()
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

    /// The longest suffix wins: for `a.d.ts`, a claim of `d.ts` beats one of `ts`.
    fn claim_of_name(&self, name: &str) -> Option<&Claim> {
        let name = name.to_lowercase();
        let dots = name.match_indices('.').filter(|&(at, _)| at > 0);
        dots.into_iter().find_map(|(at, _)| self.claims.get(&name[at + 1..]))
    }
}
