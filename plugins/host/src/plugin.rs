//! A plugin as a [`Language`].
//!
//! Its name, version and extensions are known without WebAssembly; anything else loads it. A fault
//! costs only the file that caused it, until the plugin is set aside.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{
    Extension, Language, LanguageError, LibraryFile, Located, ModuleRequest, Policy, Prelude, Tree,
};
use wasmtime::Store;

use crate::binary::Binary;
use crate::contract::{Answer, Guest};
use crate::error::{Error, Result};
use crate::fault::{Fault, quoted};
use crate::health::Health;
use crate::home::Home;
use crate::limits::Allowance;
use crate::manifest::Manifest;
use crate::runner::{Runner, lock};
use crate::state::State;
use crate::{checks, compile};

pub(crate) type Warn = Arc<dyn Fn(&str) + Send + Sync>;

type Answered<T> = std::result::Result<T, LanguageError>;

/// A sandboxed language, for one run: once it is set aside, it stays so.
///
/// As a [`Language`] it is called `plugin:NAME`, and its version is the SHA-256 of its file.
pub struct Plugin {
    language: String,
    manifest: Manifest,
    hash: String,
    path: PathBuf,
    home: Option<Home>,
    warn: Warn,
    runner: OnceLock<Option<Runner>>,
    /// Kept apart, so that the files which were read before a breakdown still get their imports.
    extracting: Mutex<Health>,
    locating: Mutex<Health>,
    /// Of the questions that come before `extract`, whose answers must not break a row of faults.
    previewing: Mutex<Health>,
}

impl Plugin {
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Compiles and starts a file that the user has chosen.
    pub(crate) fn open(binary: &Binary, home: Option<Home>, warn: Warn) -> Result<Self> {
        let cached = home.as_ref().and_then(|home| compile::cached(home, &binary.hash));
        let component =
            cached.map_or_else(|| compile::compile(binary, home.as_ref(), &*warn), Ok)?;
        let runner = Runner::new(&component, &binary.path)?;
        let (path, hash) = (binary.path.clone(), binary.hash.clone());
        let plugin = Self::lazy(path, hash, runner.manifest.clone(), home, warn);
        Ok(Self { runner: OnceLock::from(Some(runner)), ..plugin })
    }

    /// The trusted plugin of this hash, which was last seen at `path`.
    pub(crate) fn lazy(
        path: PathBuf,
        hash: String,
        manifest: Manifest,
        home: Option<Home>,
        warn: Warn,
    ) -> Self {
        let language = format!("plugin:{}", manifest.name);
        let (runner, extracting, locating, previewing) = Default::default();
        Self {
            language,
            manifest,
            hash,
            path,
            home,
            warn,
            runner,
            extracting,
            locating,
            previewing,
        }
    }

    fn runner(&self) -> Option<&Runner> {
        let load = || self.load().inspect_err(|error| (self.warn)(&error.to_string())).ok();
        self.runner.get_or_init(load).as_ref()
    }

    fn load(&self) -> Result<Runner> {
        let home = self.home.as_ref();
        if let Some(component) = home.and_then(|home| compile::cached(home, &self.hash)) {
            return Runner::new(&component, &self.path);
        }
        let binary = Binary::read(&self.path)?;
        if binary.hash != self.hash {
            return Err(Error::unusable(&self.path, "it has changed since it was trusted"));
        }
        Runner::new(&compile::compile(&binary, home, &*self.warn)?, &self.path)
    }

    fn call<T>(
        &self,
        health: &Mutex<Health>,
        allowance: Allowance,
        tree: Option<&dyn Tree>,
        call: impl FnOnce(&dyn Guest, &mut Store<State>) -> wasmtime::Result<Answer<T>>,
    ) -> Answered<T> {
        let name = &self.manifest.name;
        let Some(runner) = self.runner().filter(|_| !lock(health).is_set_aside()) else {
            return Err(LanguageError::transient(format!("plugin `{name}` was set aside")));
        };
        let (result, used) = runner.call(allowance, tree, call);
        let verdict = lock(health).record(result.is_err(), allowance.fuel, used);
        if let Some(reason) = verdict {
            (self.warn)(&format!("plugin `{name}` is set aside for this run: {reason}"));
        }
        let failure = match result {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(reason)) => format!("refused it: {}", quoted(&reason)),
            Err(fault) => fault.to_string(),
        };
        Err(LanguageError::new(format!("plugin `{name}` {failure}")))
    }

    /// Asks a batch of questions. If that fails, each file's are asked alone, and those of a file
    /// that fails again get `fallback`.
    fn ask<Q, A: Clone>(
        &self,
        questions: &[Q],
        file: fn(&Q) -> &str,
        fallback: A,
        tree: &dyn Tree,
        call: impl Fn(&dyn Guest, &mut Store<State>, &[Q]) -> wasmtime::Result<Answer<Vec<A>>>,
    ) -> Answered<Vec<A>> {
        let batch = |questions: &[Q]| {
            let allowance = Allowance::for_questions(questions.len());
            self.call(&self.locating, allowance, Some(tree), |guest, store| {
                let answers = call(guest, store, questions)?;
                match (questions.len(), answers.as_ref().map(Vec::len)) {
                    (questions, Ok(answers)) if questions != answers => {
                        Err(Fault::Miscount { questions, answers }.into())
                    }
                    _ => Ok(answers),
                }
            })
        };
        let files = || questions.chunk_by(|a, b| file(a) == file(b));
        if let Some(Ok(answers)) = files().nth(1).map(|_| batch(questions)) {
            return Ok(answers);
        }
        let mut answers = Vec::with_capacity(questions.len());
        for questions in files() {
            match batch(questions) {
                Ok(own) => answers.extend(own),
                Err(error) if error.transient => return Err(error),
                Err(error) => {
                    let path = file(&questions[0]);
                    (self.warn)(&format!("{path}: its modules were not found: {error}"));
                    answers.extend(std::iter::repeat_n(fallback.clone(), questions.len()));
                }
            }
        }
        Ok(answers)
    }
}

impl Language for Plugin {
    fn name(&self) -> &str {
        &self.language
    }

    fn version(&self) -> &str {
        &self.hash
    }

    fn extensions(&self) -> Vec<Extension> {
        self.manifest.extensions.clone()
    }

    fn interpreters(&self) -> Vec<Extension> {
        self.manifest.interpreters.clone()
    }

    fn template_extensions(&self) -> Vec<Extension> {
        self.manifest.template_extensions.clone()
    }

    fn encoding(&self, head: &[u8]) -> Option<String> {
        let label =
            self.call(&self.previewing, Allowance::for_text(head.len()), None, |guest, store| {
                guest.encoding(store, head).map(Ok)
            });
        label.ok().flatten().map(|label| quoted(&label))
    }

    fn is_built(&self, path: &str, text: &str) -> bool {
        let answer =
            self.call(&self.previewing, Allowance::for_text(text.len()), None, |guest, store| {
                guest.is_built(store, path, text).map(Ok)
            });
        answer.unwrap_or(false)
    }

    fn policy(&self) -> Policy {
        self.runner().map(|runner| runner.policy.clone()).unwrap_or_default()
    }

    fn prelude(&self) -> Vec<Prelude> {
        self.runner().map(|runner| runner.prelude.clone()).unwrap_or_default()
    }

    fn libraries(&self) -> Vec<LibraryFile> {
        self.runner().map(|runner| runner.libraries.clone()).unwrap_or_default()
    }

    fn extract(&self, path: &str, text: &str) -> Answered<Facts> {
        // The files that were read before a plugin was set aside must resolve as they always do.
        let exempt = Mutex::default();
        let is_own = self.runner().is_some_and(|runner| runner.brought(path, text));
        let health = if is_own { &exempt } else { &self.extracting };
        self.call(health, Allowance::for_text(text.len()), None, |guest, store| {
            let answer = guest.extract(store, path, text)?;
            answer.iter().try_for_each(|facts| checks::facts(facts, text))?;
            Ok(answer)
        })
    }

    fn locate(&self, requests: &[ModuleRequest<'_>], tree: &dyn Tree) -> Answered<Vec<Located>> {
        let mut answers = self.ask(
            requests,
            |request| request.from,
            Located::Missing,
            tree,
            |guest, store, batch| guest.locate(store, batch),
        )?;
        for (request, located) in requests.iter().zip(&mut answers) {
            if let Some(path) = checks::stray_path(located) {
                (self.warn)(&format!(
                    "{}: plugin `{}` located `{}` at `{}`, which is no path inside the repository",
                    request.from,
                    self.manifest.name,
                    quoted(request.specifier),
                    quoted(path)
                ));
                *located = Located::Missing;
            }
        }
        Ok(answers)
    }

    fn packages(&self, paths: &[&str], tree: &dyn Tree) -> Answered<Vec<Option<String>>> {
        self.ask(paths, |path| path, None, tree, |guest, store, batch| guest.packages(store, batch))
    }
}
