//! What the resolver knows of each language, whatever the repository's files are.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::library::Libraries;
use super::link::link_stub;
use super::reads::{Origin, Sym};
use super::unit::{Ref, Unit};
use crate::{Language, LibraryFile, Policy, Prelude, ShapeRules};

/// One dialect for each language, made when it is first needed.
pub struct Dialects {
    all: Vec<(Arc<dyn Language>, OnceLock<Dialect>)>,
    team_libraries: Vec<LibraryFile>,
    /// For each language, what [`Self::restore_prelude`] was given.
    restored: Vec<OnceLock<Vec<u8>>>,
}

impl Dialects {
    /// The repository's own libraries go before those of its languages. No read of one is recorded,
    /// so every file of its language must be resolved again when one changes.
    pub fn new(languages: &[Arc<dyn Language>], team_libraries: &[LibraryFile]) -> Self {
        let all = languages.iter().map(|it| (Arc::clone(it), OnceLock::new())).collect();
        let restored = vec![OnceLock::new(); languages.len()];
        Self { all, team_libraries: team_libraries.to_vec(), restored }
    }

    /// Makes now what nearly every file of a language needs, so that no resolver waits for it.
    pub fn prepare(&self, language: usize) {
        self.prelude(language, "");
        let libraries = &self.of(language).libraries;
        for &stub in libraries.globals() {
            libraries.unit(stub, &*self.all[language].0, language);
        }
    }

    /// The facts of a language's built-in names, if they have been needed.
    pub fn encoded_prelude(&self, language: usize) -> Option<Vec<u8>> {
        let (_, unit) = self.all[language].1.get()?.preludes.get("")?;
        postcard::to_extend(&*unit.get()?.as_ref()?.facts, Vec::new()).ok()
    }

    /// Takes what [`Self::encoded_prelude`] gave for the same language, so it is not extracted again.
    pub fn restore_prelude(&self, language: usize, encoded: &[u8]) {
        self.restored[language].get_or_init(|| encoded.to_vec());
    }

    pub(crate) fn of(&self, language: usize) -> &Dialect {
        let (language, dialect) = &self.all[language];
        dialect.get_or_init(|| Dialect::new(&**language, &self.team_libraries))
    }

    pub(crate) fn prelude(&self, language: usize, module: &str) -> Option<Ref<'_, Unit>> {
        let (prelude, unit) = self.of(language).preludes.get(module)?;
        let unit = unit.get_or_init(|| {
            let implementation = &*self.all[language].0;
            let restored = self.restored[language].get().filter(|_| module.is_empty());
            let facts = restored
                .and_then(|encoded| postcard::from_bytes(encoded).ok())
                .or_else(|| implementation.extract(&prelude.path, &prelude.text).ok())?;
            facts.validate(u32::MAX).ok()?;
            let links = link_stub(implementation, &prelude.path, &facts)?;
            let origin = Origin::scope("", module);
            Some(Unit::new(None, origin, None, language, Arc::new(facts), links))
        });
        unit.as_ref().map(Ref)
    }
}

/// A language's policy with its names hashed, its preludes and its libraries.
pub(crate) struct Dialect {
    pub(crate) policy: Policy,
    pub(crate) shape_rules: ShapeRules,
    pub(crate) text_type: Sym,
    pub(crate) tuple_type: Sym,
    pub(crate) call: Sym,
    pub(crate) construct: Sym,
    pub(crate) index: Sym,
    pub(crate) fallback: Sym,
    pub(crate) awaited: Sym,
    pub(crate) descriptor: Sym,
    pub(crate) root: Sym,
    pub(crate) conversion: Sym,
    pub(crate) pointer: Sym,
    pub(crate) constructors: Vec<Sym>,
    pub(crate) invokers: Vec<Sym>,
    pub(crate) binders: Vec<Sym>,
    pub(crate) libraries: Libraries,
    preludes: FxHashMap<String, (Prelude, OnceLock<Option<Unit>>)>,
}

impl Dialect {
    fn new(language: &dyn Language, team_libraries: &[LibraryFile]) -> Self {
        let policy = language.policy();
        let syms = |names: &[String]| names.iter().map(|name| Sym::of(name)).collect();
        let slot = |prelude: Prelude| (prelude.module.to_string(), (prelude, OnceLock::new()));
        Self {
            shape_rules: policy.shape_rules.unwrap_or(ShapeRules::usual_for(policy.conformance)),
            text_type: Sym::of(&policy.text_type),
            tuple_type: Sym::of(&policy.tuple_type),
            call: Sym::of(&policy.call_member),
            construct: Sym::of(&policy.construct_member),
            index: Sym::of(&policy.index_member),
            fallback: Sym::of(&policy.fallback_member),
            awaited: Sym::of(&policy.await_member),
            descriptor: Sym::of(&policy.descriptor_member),
            root: Sym::of(&policy.root_type),
            conversion: Sym::of(&policy.conversion_member),
            pointer: Sym::of(&policy.pointer_interface),
            constructors: syms(&policy.constructors),
            invokers: syms(&policy.invokers),
            binders: syms(&policy.binders),
            libraries: Libraries::new(language, team_libraries),
            preludes: language.prelude().into_iter().map(slot).collect(),
            policy,
        }
    }

    pub(crate) fn prelude_modules(&self) -> impl Iterator<Item = &str> {
        self.preludes.keys().map(String::as_str)
    }
}
