//! Finds the modules behind imports, for the files where the answer may have changed.
//!
//! That is a file whose specifiers changed, and every file of a language that had asked about a path
//! that came or went, or had read a manifest that changed. Other languages are not called at all.

use std::collections::{BTreeMap, BTreeSet};

use ctxgraph_core::engine::{self, Links};
use ctxgraph_core::{Language, LanguageError, Located};
use rustc_hash::FxHashMap;

use super::tree::{Asked, Listing, Manifests, Question, RecordingTree};
use super::{Job, Member, Update};
use crate::Result;
use crate::scan::Stamp;
use crate::store::{FileId, Key, Linker, from_bytes, to_bytes};
use crate::workers::contain;

/// Each batch parses the manifests that it needs, so a small one is not worth splitting.
const MIN_BATCH: usize = 64;

/// A file's specifiers lie with its links, so that linking again needs no facts.
pub(super) type StoredLinks<'a> = (Vec<&'a str>, Links);

/// By language, sorted.
type Questions = BTreeMap<String, Vec<Question>>;

type Request<'a> = (&'a str, Vec<&'a str>);

struct Batch<'a> {
    language: usize,
    ids: Vec<FileId>,
    requests: Vec<Request<'a>>,
}

/// One language's share of an update.
struct Plan<'a> {
    linker: Linker,
    questions: Vec<Question>,
    files: Vec<(FileId, Request<'a>)>,
}

impl Update<'_> {
    /// Gives the links that are new or other than before. `changes` are those of the listing.
    pub(super) fn link(
        &mut self,
        members: &[Member],
        listing: &Listing,
        changes: &[Question],
    ) -> Result<FxHashMap<FileId, Links>> {
        let Job { root, settings, workers, .. } = *self.job;
        let manifests = Manifests::new(root, &settings.config, listing);
        let mut stored: Questions = match self.view {
            Some(view) => from_bytes(view.require(Key::Questions)?)?,
            None => Questions::new(),
        };
        let (mut plans, mut batches) = (BTreeMap::new(), Vec::new());
        for language in members.iter().map(|member| member.language).collect::<BTreeSet<_>>() {
            let name = settings.languages[language].name();
            let own: Vec<&Member> = members.iter().filter(|m| m.language == language).collect();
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
            for ((&id, (path, specifiers)), answer) in
                batch.ids.iter().zip(&batch.requests).zip(answers)
            {
                let links = answer.unwrap_or_else(|error| {
                    plan.linker.retry |= error.transient;
                    let language = &plan.linker.language;
                    failures
                        .push(format!("cannot find the imports of {path}: {language}: {error}"));
                    Links { modules: vec![Located::Missing; specifiers.len()], package: None }
                });
                if self.writer.put(Key::Links(id), &to_bytes(&(specifiers, &links)))? {
                    changed.insert(id, links);
                }
            }
            Ok(())
        })?;
        self.tell(failures, "files whose imports cannot be found");
        self.save_plans(plans.into_values())?;
        Ok(changed)
    }

    fn plan<'m>(
        &self,
        name: &str,
        members: &[&'m Member],
        questions: Vec<Question>,
        changes: &[Question],
        manifests: &Manifests,
    ) -> Result<Plan<'m>> {
        let old = self.before.linkers.iter().find(|linker| linker.language == name);
        let mut linker = old.cloned().unwrap_or_default();
        let mut all = old.is_none_or(|old| old.retry)
            || changes.iter().any(|change| questions.binary_search(change).is_ok());
        for manifest in linker.manifests.iter_mut().filter(|m| self.doubts.cover(&m.path)) {
            let now = manifests.get(&manifest.path).0;
            all |= now.content != manifest.content;
            *manifest = now;
        }

        let mut files = Vec::new();
        for member in members.iter().filter(|member| all || member.facts.is_some()) {
            let before = member.old.map(|old| from_bytes::<Vec<&str>>(old.links)).transpose()?;
            let specifiers = member.facts.as_deref().map(engine::specifiers);
            if all || !member.has_same_extractor || specifiers != before {
                files.push((
                    member.id,
                    (&*member.entry.path, specifiers.or(before).unwrap_or_default()),
                ));
            }
        }
        if files.len() == members.len() {
            let linker = Linker { language: name.to_owned(), ..Linker::default() };
            return Ok(Plan { linker, questions: Vec::new(), files });
        }
        Ok(Plan { linker, questions, files })
    }

    fn save_plans<'p>(&mut self, plans: impl Iterator<Item = Plan<'p>>) -> Result<()> {
        let mut all = Questions::new();
        for Plan { linker, mut questions, .. } in plans {
            questions.sort_unstable();
            questions.dedup();
            all.insert(linker.language.clone(), questions);
            self.catalog.linkers.push(linker);
        }
        self.wrote |= self.writer.put(Key::Questions, &to_bytes(&all))?;
        Ok(())
    }
}

impl Plan<'_> {
    fn absorb(&mut self, asked: Asked, manifests: &Manifests) {
        self.questions.extend(asked.questions);
        let known = &mut self.linker.manifests;
        for path in asked.manifests {
            let now = manifests.get(&path).0;
            match known.binary_search_by(|manifest| manifest.path.cmp(&path)) {
                Err(at) => known.insert(at, now),
                // It changed after the check, and the other files still rest on its old text.
                Ok(at) if known[at].content != now.content => {
                    known[at].stamp = Stamp::DOUBTFUL;
                    self.linker.retry = true;
                }
                Ok(_) => {}
            }
        }
    }
}

/// One answer for each request. A failure is traced to the files that cause it.
fn link_batch(
    language: &dyn Language,
    batch: &Batch,
    manifests: &Manifests,
) -> (Vec<Result<Links, LanguageError>>, Asked) {
    let tree = RecordingTree::new(manifests);
    let link = |requests: &[Request]| {
        let crashed = |panic| LanguageError::new(format!("it crashed: {panic}"));
        contain(|| engine::link(language, requests, &tree)).map_err(crashed)?
    };
    let alone = |request| link(std::slice::from_ref(request)).map(|mut links| links.remove(0));
    let answers = match link(&batch.requests) {
        Ok(links) => links.into_iter().map(Ok).collect(),
        Err(error) if error.transient => vec![Err(error); batch.requests.len()],
        Err(_) => batch.requests.iter().map(alone).collect(),
    };
    (answers, tree.asked.into_inner())
}
