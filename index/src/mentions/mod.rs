//! Accounts for every line of the repository on which a name stands.
//!
//! Each text file has a [`filter`] of its words, so only the files that may hold the name are read.
//! An occurrence in an indexed file is classed by [`code`], and one in any other file by [`plain`].

mod class;
mod code;
mod filter;
mod holders;
mod layout;
mod occurrences;
mod plain;
pub(crate) mod texts;
mod wording;

use ctxgraph_core::answer::{Account, Sought, Why};

use self::class::Class;
use self::code::{Evidence, Reach};
use self::filter::Probe;
pub(crate) use self::filter::word_filter;
pub(crate) use self::holders::holders;
pub(crate) use self::layout::Layout;
use self::occurrences::{Occurrence, occurrences};
use self::plain::FileKind;
pub(crate) use self::plain::is_left_out;
use crate::store::{Indexed, Key, from_bytes};
use crate::{Error, Result, SkipReason, Snapshot};

pub(crate) fn account(snapshot: &Snapshot, sought: &Sought) -> Result<Account> {
    let probes = sought.names.iter().map(|name| Probe::new(name)).collect();
    let mut search = Search { snapshot, sought, probes, account: Account::default() };
    let (view, catalog) = (snapshot.view(), snapshot.catalog());
    let (paths, words): (Vec<&str>, _) = match sought.files {
        Some(files) => (files.iter().map(String::as_str).collect(), Vec::new()),
        None => (snapshot.listing()?, texts::stored_words(view)?),
    };
    let mut records = catalog.files.iter().peekable();
    for path in paths {
        let record = if sought.files.is_some() {
            catalog.record(path)
        } else {
            // Both lists are sorted by path.
            while records.next_if(|record| *record.path < *path).is_some() {}
            records.next_if(|record| record.path == path)
        };
        let skipped = match record.map(|it| &it.outcome) {
            Some(Ok(file)) => {
                if search.may_be_in(view.require(Key::Words(file.id))?) {
                    search.indexed_file(path, file)?;
                }
                continue;
            }
            Some(Err(SkipReason::Built)) => continue,
            Some(Err(reason)) => Some(reason),
            None => None,
        };
        let known = texts::current(&words, snapshot.root(), path);
        let known = known.filter(|_| !snapshot.overlay().covers(path));
        if skipped == Some(&SkipReason::Binary) {
            search.account.not_searched(path, SkipReason::Binary.to_string());
        } else if !is_left_out(path) && known.is_none_or(|words| search.may_be_in(words.filter)) {
            let why = if skipped.is_some() { Why::SkippedFile } else { Why::UnreadFile };
            search.plain_file(path, why)?;
        }
    }
    let unlisted = if sought.files.is_some() { &[][..] } else { &catalog.skipped[..] };
    for skipped in unlisted.iter().filter(|it| it.reason != SkipReason::SymlinkLoop) {
        search.account.not_searched(&skipped.path, skipped.reason.to_string());
    }
    Ok(search.account)
}

struct Search<'a> {
    snapshot: &'a Snapshot,
    sought: &'a Sought<'a>,
    /// One for each name.
    probes: Vec<Probe>,
    account: Account,
}

impl Search<'_> {
    fn may_be_in(&self, filter: &[u8]) -> bool {
        self.probes.iter().any(|probe| probe.passes(filter))
    }

    fn indexed_file(&mut self, path: &str, file: &Indexed) -> Result<()> {
        let text = match self.snapshot.source(path) {
            // What the graph knows of the file no longer fits its lines.
            Err(Error::Source { .. }) => return self.plain_file(path, Why::ChangedFile),
            text => text?.unwrap_or_default(),
        };
        let found = occurrences(&text, &self.sought.names);
        if !found.is_empty() {
            let view = self.snapshot.view();
            let (layout, part) =
                (from_bytes(view.require(Key::Layout(file.id))?)?, view.part(file.id)?);
            let reach = self.reach_from(file)?;
            let mut evidence =
                Evidence::new(self.sought, path, reach, &file.damage, layout, &part)?;
            self.count(path, &found, |one| evidence.class(one));
        }
        Ok(())
    }

    fn reach_from(&self, file: &Indexed) -> Result<Reach> {
        if self.sought.language == file.language {
            return Ok(Reach::Same);
        }
        let languages = &self.snapshot.settings()?.languages;
        let language = languages.iter().rfind(|language| language.name() == file.language);
        let is_closed = language.is_some_and(|language| language.policy().names_only_its_own);
        Ok(if is_closed { Reach::Never } else { Reach::Unseen })
    }

    fn plain_file(&mut self, path: &str, why: Why) -> Result<()> {
        self.snapshot.view().check_cancelled()?;
        let (snapshot, config) = (self.snapshot, &self.snapshot.settings()?.config);
        match texts::read_text(snapshot.root(), snapshot.overlay(), config, path).1 {
            Ok(Some(text)) => {
                let (found, kind) = (occurrences(&text, &self.sought.names), FileKind::of(path));
                if !found.is_empty() && !plain::is_minified(path, &text) {
                    let is_data = self.sought.is_data();
                    let is_apart =
                        why == Why::UnreadFile && !self.sought.may_be_named_by_text_in(path);
                    self.count(path, &found, |one| match kind.class(one, why, is_data) {
                        Class::Open(_) if is_apart && !matches!(kind, FileKind::Code { .. }) => {
                            Class::Other
                        }
                        class => class,
                    });
                }
            }
            Ok(None) => {}
            Err(reason) => self.account.not_searched(path, reason.to_string()),
        }
        Ok(())
    }

    fn count(
        &mut self,
        path: &str,
        found: &[Occurrence],
        mut class: impl FnMut(&Occurrence) -> Class,
    ) {
        for on_line in found.chunk_by(|a, b| a.at.line == b.at.line) {
            let classed = on_line.iter().map(|one| (class(one), one.at));
            let Some((first, at)) = classed.min() else { continue };
            let unresolved = self.sought.unresolved_call(path, at.line).map(Class::Open);
            match unresolved.unwrap_or(first) {
                Class::Open(why) => self.account.open(path, at, on_line[0].line, why),
                Class::Listed => self.account.listed += 1,
                _ if self.sought.is_listed(path, at.line) => self.account.listed += 1,
                Class::Other => self.account.others += 1,
                Class::Prose => self.account.prose += 1,
            }
        }
    }
}
