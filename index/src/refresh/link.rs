//! Finds the modules behind imports, for the files where the answer may have changed.
//!
//! A file is linked again if its own imports changed. All files of a language are linked again if
//! the language had asked about a path that came or went (it looked for `util.ts` in vain, and now
//! that exists), or had read a manifest that changed. Other languages are not called at all.

use std::collections::{BTreeMap, BTreeSet};

use ctxgraph_core::engine::{self, Links, Specifier};
use ctxgraph_core::{Language, LanguageError, Located};
use rustc_hash::FxHashMap;

use super::tree::{Listing, Manifests, Question, RecordingTree, TreeReads};
use super::{GraphFile, Job, NewFacts, StoredFile, Update};
use crate::Result;
use crate::scan::Stamp;
use crate::store::{Fault, FileId, Key, Linker, Manifest, from_bytes, to_bytes};
use crate::workers::contain;

/// Each batch parses the manifests that it needs, so a small one is not worth splitting.
const MIN_BATCH: usize = 64;

/// A file's specifiers lie with its links, so that linking again needs no facts.
pub(crate) type StoredLinks<'a> = (Vec<Specifier<'a>>, Links);

/// What each language has asked about the listing, sorted.
type Questions = BTreeMap<String, Vec<Question>>;

/// A file's path, and the specifiers of its imports.
type Request<'a> = (&'a str, Vec<Specifier<'a>>);

/// Files of one language that one worker links. `ids` and `requests` are parallel.
struct Batch<'a> {
    language: usize,
    ids: Vec<FileId>,
    requests: Vec<Request<'a>>,
}

/// What linking gave for one file. After a failure, all its imports are missing.
struct Linked {
    links: Links,
    /// As [`StoredLinks`].
    encoded: Vec<u8>,
    failure: Option<LanguageError>,
}

/// The files that one language must link, and what all its links rest on.
struct LinkPlan<'a> {
    linker: Linker,
    questions: Vec<Question>,
    files: Vec<(FileId, Request<'a>)>,
}

impl Update<'_> {
    /// Gives the links that are new or changed. `changes` are the questions that have a new answer.
    pub(super) fn link(
        &mut self,
        members: &[GraphFile],
        listing: &Listing,
        changes: &[Question],
    ) -> Result<FxHashMap<FileId, Links>> {
        let Job { settings, workers, .. } = *self.job;
        let manifests = Manifests::new(self.job, listing, self.catalog.links.clone());
        let mut stored: Questions = match self.view {
            Some(view) => from_bytes(view.require(Key::Questions)?)?,
            None => Questions::new(),
        };
        let (mut plans, mut batches) = (BTreeMap::new(), Vec::new());
        for language in members.iter().map(|member| member.language).collect::<BTreeSet<_>>() {
            let name = settings.languages[language].name();
            let own: Vec<&GraphFile> = members.iter().filter(|m| m.language == language).collect();
            let questions = stored.remove(name).unwrap_or_default();
            let mut plan = self.plan(name, &own, questions, changes, &manifests)?;
            let files = std::mem::take(&mut plan.files);
            let threads = if files.len() > MIN_BATCH { workers.threads()? } else { 1 };
            for chunk in files.chunks(files.len().div_ceil(threads).max(MIN_BATCH)) {
                let (ids, requests) = chunk.iter().cloned().unzip();
                batches.push(Batch { language, ids, requests });
            }
            plans.insert(language, plan);
        }

        let (mut changed, mut failures) = (FxHashMap::default(), Vec::new());
        let work =
            |batch: &Batch| link_batch(&*settings.languages[batch.language], batch, &manifests);
        workers.each(&batches, work, |batch, (answers, asked)| {
            let Some(plan) = plans.get_mut(&batch.language) else { return Ok(()) };
            plan.absorb(asked, &manifests);
            for ((&id, (path, _)), answer) in batch.ids.iter().zip(&batch.requests).zip(answers) {
                if let Some(error) = answer.failure {
                    plan.linker.retry |= error.transient;
                    let language = &plan.linker.language;
                    failures
                        .push(format!("cannot find the imports of {path}: {language}: {error}"));
                }
                if self.writer.put(Key::Links(id), &answer.encoded)? {
                    changed.insert(id, answer.links);
                }
            }
            Ok(())
        })?;
        self.tell(failures, "files whose imports cannot be found");
        self.save_plans(plans.into_values())?;
        self.tell_of_broken_manifests();
        Ok(changed)
    }

    /// A broken manifest can cost any edge, so the command that first meets one says so.
    fn tell_of_broken_manifests(&self) {
        let known: Vec<_> = self.before.broken_manifests().collect();
        let new = self.catalog.broken_manifests().filter(|broken| !known.contains(broken));
        let notices = new.map(|(path, Fault { line, message })| {
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            format!("{path}{line}: {message}: the imports that rest on it may not be found")
        });
        self.tell(notices.collect(), "manifests that cannot be read");
    }

    /// Chooses the files of one language to link.
    fn plan<'m>(
        &self,
        name: &str,
        members: &[&'m GraphFile],
        questions: Vec<Question>,
        changes: &[Question],
        manifests: &Manifests,
    ) -> Result<LinkPlan<'m>> {
        let old = self.before.linkers.iter().find(|linker| linker.language == name);
        let mut linker = old.cloned().unwrap_or_default();
        let mut link_all = old.is_none_or(|old| old.retry)
            || changes.iter().any(|change| questions.binary_search(change).is_ok());
        for manifest in linker.manifests.iter_mut().filter(|m| self.possible.includes(&m.path)) {
            let now = manifests.get(&manifest.path).0;
            link_all |= now.content != manifest.content;
            // The same text has the same syntax error, and may not be parsed again.
            let fault = if now.content.is_some() { manifest.fault.take() } else { now.fault };
            *manifest = Manifest { fault, ..now };
        }

        let mut files = Vec::new();
        for member in members.iter().filter(|member| link_all || member.facts.is_some()) {
            let before = member.old.map(StoredFile::links).transpose()?.map(|links| links.0);
            let specifiers = member.facts.as_ref().map(NewFacts::specifiers).transpose()?;
            if link_all || !member.has_same_extractor || specifiers != before {
                files.push((
                    member.id,
                    (&*member.entry.path, specifiers.or(before).unwrap_or_default()),
                ));
            }
        }
        // When every file is linked again, the old questions and manifests no longer count.
        if files.len() == members.len() {
            let linker = Linker { language: name.to_owned(), ..Linker::default() };
            return Ok(LinkPlan { linker, questions: Vec::new(), files });
        }
        Ok(LinkPlan { linker, questions, files })
    }

    fn save_plans<'p>(&mut self, plans: impl Iterator<Item = LinkPlan<'p>>) -> Result<()> {
        let mut all = Questions::new();
        for LinkPlan { linker, mut questions, .. } in plans {
            questions.sort_unstable();
            questions.dedup();
            all.insert(linker.language.clone(), questions);
            self.catalog.linkers.push(linker);
        }
        self.wrote |= self.writer.put(Key::Questions, &to_bytes(&all))?;
        Ok(())
    }
}

impl LinkPlan<'_> {
    /// Adds what one batch has read.
    fn absorb(&mut self, asked: TreeReads, manifests: &Manifests) {
        self.questions.extend(asked.questions);
        let known = &mut self.linker.manifests;
        for (path, fault) in asked.manifests {
            let mut now = manifests.get(&path).0;
            now.fault = now.fault.or(fault);
            match known.binary_search_by(|manifest| manifest.path.cmp(&path)) {
                Err(at) => known.insert(at, now),
                // The manifest changed during this refresh. The files that were not linked again
                // still rest on its old text, so the next refresh links them all.
                Ok(at) if known[at].content != now.content => {
                    known[at].stamp = Stamp::DOUBTFUL;
                    self.linker.retry = true;
                }
                Ok(at) => known[at].fault = known[at].fault.take().or(now.fault),
            }
        }
    }
}

/// One answer for each request. If the batch fails, each file is tried alone to find the ones at fault.
fn link_batch(
    language: &dyn Language,
    batch: &Batch,
    manifests: &Manifests,
) -> (Vec<Linked>, TreeReads) {
    let tree = RecordingTree::new(manifests);
    let link = |requests: &[Request]| {
        let crashed = |panic| LanguageError::new(format!("it crashed: {panic}"));
        contain(|| engine::link(language, requests, &tree)).map_err(crashed)?
    };
    let alone = |request| link(std::slice::from_ref(request)).map(|mut links| links.remove(0));
    let answers: Vec<_> = match link(&batch.requests) {
        Ok(links) => links.into_iter().map(Ok).collect(),
        Err(error) if error.transient => vec![Err(error); batch.requests.len()],
        Err(_) => batch.requests.iter().map(alone).collect(),
    };
    let linked = batch.requests.iter().zip(answers).map(|(it, answer)| Linked::new(&it.1, answer));
    (linked.collect(), tree.asked.into_inner())
}

impl Linked {
    fn new(specifiers: &[Specifier], answer: Result<Links, LanguageError>) -> Self {
        let missing = || Links { modules: vec![Located::Missing; specifiers.len()], package: None };
        let (links, failure) = match answer {
            Ok(links) => (links, None),
            Err(error) => (missing(), Some(error)),
        };
        Self { encoded: to_bytes(&(specifiers, &links)), links, failure }
    }
}
