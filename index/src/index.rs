//! The library's front door: decides where the index lives and whether to trust, update or rebuild it.
//!
//! A read that finds nothing changed takes no lock and writes nothing. Writers queue on one lock,
//! and each looks again once it has it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;
use std::{env, io};

use ctxgraph_core::{Language, LanguageError};
use tempfile::TempDir;

use crate::home::Home;
use crate::libraries::TeamLibraries;
use crate::refresh::{Job, PossibleChanges, Refreshed, Settings};
use crate::reporter::Reporter;
use crate::store::{Catalog, Store, Unusable, View};
use crate::workers::Workers;
use crate::{
    Answers, BuildOptions, Config, Error, Notice, Overlay, Progress, Report, Result, Snapshot,
    Stage, exact, root, scan, search, worktrees,
};

type Languages = Vec<Arc<dyn Language>>;
type LoadPlugins = Box<dyn Fn() -> Result<Languages, LanguageError> + Send + Sync>;

/// How often a refresh starts over when its folder is deleted under it.
const ATTEMPTS: usize = 3;

/// See [`Settings::room`]. Facts and the tables over them take about six times as much.
const ROOM: u64 = 96 << 20;

/// Sets up an [`Index`].
#[must_use]
pub struct IndexBuilder {
    root: PathBuf,
    languages: Languages,
    plugins: Option<LoadPlugins>,
    reporter: Reporter,
    room: u64,
}

impl IndexBuilder {
    /// Adds languages. A later one takes over the extensions that it shares with an earlier one.
    pub fn languages(mut self, languages: impl IntoIterator<Item = Arc<dyn Language>>) -> Self {
        self.languages.extend(languages);
        self
    }

    /// Languages that may come and go. They are asked for at each refresh, and count as the latest.
    pub fn plugins(
        mut self,
        load: impl Fn() -> Result<Vec<Arc<dyn Language>>, LanguageError> + Send + Sync + 'static,
    ) -> Self {
        self.plugins = Some(Box::new(load));
        self
    }

    pub fn progress(mut self, show: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.reporter.progress = Some(Box::new(show));
        self
    }

    pub fn notices(mut self, show: impl Fn(&Notice) + Send + Sync + 'static) -> Self {
        self.reporter.notices = Some(Box::new(move |notice| show(&notice)));
        self
    }

    /// For tests: how many bytes of source an update may work on all at once.
    #[doc(hidden)]
    pub fn room(self, room: u64) -> Self {
        Self { room, ..self }
    }

    /// Checks that the root is a folder. It reads and builds nothing.
    pub fn open(self) -> Result<Index> {
        let root = root::canonical_folder(&self.root)?;
        let Self { languages, plugins, reporter, room, .. } = self;
        let shared =
            Shared { root, reporter, search: search::Cache::default(), languages, plugins, room };
        Ok(Index {
            shared: Arc::new(shared),
            has_answered: AtomicBool::new(false),
            scratch: OnceLock::new(),
        })
    }
}

/// The index of one repository. Any number of threads and processes may use it at once.
pub struct Index {
    shared: Arc<Shared>,
    has_answered: AtomicBool,
    /// The home of last resort.
    scratch: OnceLock<Option<TempDir>>,
}

/// What an index shares with its snapshots.
pub(crate) struct Shared {
    pub root: PathBuf,
    pub reporter: Reporter,
    pub search: search::Cache,
    languages: Languages,
    plugins: Option<LoadPlugins>,
    room: u64,
}

impl Shared {
    pub fn config(&self, home: &Home) -> Result<Config> {
        Ok(Config::load(&self.root)?.with_flags(Config::load_flags(home).unwrap_or_default()))
    }

    pub fn settings(&self, home: &Home) -> Result<Settings> {
        let config = self.config(home)?;
        let plugins = self.plugins.as_ref().map_or(Ok(Vec::new()), |load| load());
        let plugins = plugins.map_err(|error| Error::Setting(error.message))?;
        let languages = [self.languages.clone(), plugins].concat();
        let libraries = TeamLibraries::read(&self.root, &languages)?;
        Ok(Settings::new(config, languages, libraries, self.room))
    }
}

/// What the caller wants of a refresh.
#[derive(Clone, Copy, Default)]
struct Request<'a> {
    /// The flags of a build. They replace the stored ones.
    flags: Option<&'a Config>,
    full: bool,
    keep_texts: bool,
    /// A search comes next.
    searches: bool,
    answers: Option<&'a Answers>,
    /// Why the repository's own folder will not do.
    obstacle: Option<&'static str>,
}

/// A sealed state, and how the tree differed from it.
struct Checked {
    view: View,
    catalog: Catalog,
    settings: Settings,
    possible: PossibleChanges,
}

impl Index {
    /// `root` is the repository itself: see [`find_root`](crate::find_root).
    pub fn builder(root: impl Into<PathBuf>) -> IndexBuilder {
        let (languages, reporter) = Default::default();
        IndexBuilder { root: root.into(), languages, plugins: None, reporter, room: ROOM }
    }

    /// A canonical path.
    pub fn root(&self) -> &Path {
        &self.shared.root
    }

    /// The graph of the files as they are now. It updates, builds or repairs the index as needed.
    pub fn fresh(&self) -> Result<Snapshot> {
        self.run(Request { keep_texts: true, ..Request::default() }).map(|(snapshot, _)| snapshot)
    }

    /// The same, and quicker if a search comes next: it opens the text index while it checks the files.
    #[doc(hidden)]
    pub fn fresh_for_search(&self) -> Result<Snapshot> {
        let request = Request { keep_texts: true, searches: true, ..Request::default() };
        self.run(request).map(|(snapshot, _)| snapshot)
    }

    /// Does the work of [`Self::fresh`], and tells what that was.
    pub fn refresh(&self) -> Result<Report> {
        self.run(Request::default()).map(|(_, report)| report)
    }

    /// A refresh that first replaces the extensions and excludes of the last build.
    pub fn build(&self, options: BuildOptions) -> Result<Report> {
        let flags = options.checked()?;
        let request = Request { flags: Some(&flags), full: options.full, ..Request::default() };
        self.run(request).map(|(_, report)| report)
    }

    /// A refresh that lays a compiler's answers over the graph. Gives the number of files that took
    /// them: a file takes none if it, or anything that was read for it, has changed meanwhile.
    #[doc(hidden)]
    pub fn apply(&self, answers: &Answers) -> Result<usize> {
        self.run(Request { answers: Some(answers), ..Request::default() })
            .map(|(_, report)| report.exact)
    }

    /// Makes `exact` the edges that a SCIP index speaks of, until their sources change. Gives the
    /// number of files that it covers. An index that does not fit the files is refused.
    pub fn apply_scip(&self, file: &Path) -> Result<usize> {
        self.apply(&exact::read_scip(self, file)?)
    }

    /// The graph as the last refresh left it.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let scratch = self.scratch.get().and_then(Option::as_ref).map(scratch_home);
        let homes = [Some(Home::inside(self.root())), Home::in_user_cache(self.root()), scratch];
        for home in homes.iter().flatten() {
            let mut found = stored(home);
            if !matches!(found, Ok(Ok(_) | Err(Unusable::Absent))) {
                // Windows may refuse to open the seal while a writer replaces it.
                found = home.lock(|| ()).and_then(|_lock| stored(home));
            }
            match found {
                Ok(Ok((view, catalog))) => return Ok(self.snapshot_of(home, view, catalog)),
                Err(error) if error.obstacle().is_none() => return Err(error),
                _ => {}
            }
        }
        Err(Error::NoIndex)
    }

    /// Every file that is not ignored, source or not, sorted.
    pub fn list_files(&self) -> Result<Vec<String>> {
        let config = self.shared.config(&Home::inside(self.root()))?;
        Ok(scan::scan(self.root(), &config, &|_| false)?.files)
    }

    /// Whether the excludes and ignore files leave out a path, which is given from the root with `/`
    /// and need not exist. They always leave out `.git`, `.ctxgraph` and whatever lies outside.
    pub fn is_ignored(&self, path: &str) -> Result<bool> {
        Ok(scan::is_ignored(self.root(), &self.shared.config(&Home::inside(self.root()))?, path))
    }

    /// Tries the repository's own folder, then the user's cache, then a temporary folder.
    fn run(&self, mut request: Request) -> Result<(Snapshot, Report)> {
        let started = Instant::now();
        let stand_ins: [&dyn Fn() -> Option<Home>; 2] =
            [&|| Home::in_user_cache(self.root()), &|| {
                let scratch = self
                    .scratch
                    .get_or_init(|| TempDir::with_prefix_in("ctxgraph-", env::temp_dir()).ok());
                scratch.as_ref().map(scratch_home)
            }];
        let mut result = self.run_in(&Home::inside(self.root()), request);
        for stand_in in stand_ins {
            if let Some(obstacle) = result.as_ref().err().and_then(Error::obstacle)
                && let Some(home) = stand_in()
            {
                request.obstacle.get_or_insert(obstacle);
                result = self.run_in(&home, request);
            }
        }
        self.shared.reporter.show(Stage::Done, 0, 0);
        let (snapshot, report) = result?;
        self.has_answered.store(true, Ordering::Relaxed);
        Ok((snapshot, Report { elapsed: started.elapsed(), ..report }))
    }

    fn run_in(&self, home: &Home, request: Request) -> Result<(Snapshot, Report)> {
        let mut earlier = None;
        if let (None, None, Ok(Ok((view, catalog)))) =
            (request.flags, request.answers, stored(home))
            && Config::load_flags(home).is_ok()
        {
            let checked = self.check(view, catalog, self.shared.settings(home)?, request);
            if checked.possible.is_empty() {
                checked.view.store.renew_seal(home);
                return Ok((
                    self.snapshot_of(home, checked.view, checked.catalog),
                    Report::default(),
                ));
            }
            earlier = Some(checked);
        }
        for _ in 1..ATTEMPTS {
            match self.write(home, request, earlier.take()) {
                Err(Error::Io { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {}
                result => return result,
            }
        }
        self.write(home, request, None)
    }

    fn write(
        &self,
        home: &Home,
        request: Request,
        mut earlier: Option<Checked>,
    ) -> Result<(Snapshot, Report)> {
        let reporter = &self.shared.reporter;
        let _lock = home.lock(|| {
            // On Windows, a reader that waits would keep the writer from removing old layers.
            earlier = None;
            reporter.show(Stage::Waiting, 0, 0);
        })?;
        let written = self.update_or_rebuild(home, request, earlier);
        Store::sweep(home);
        written
    }

    /// The caller holds the lock.
    fn update_or_rebuild(
        &self,
        home: &Home,
        request: Request,
        earlier: Option<Checked>,
    ) -> Result<(Snapshot, Report)> {
        self.settle_flags(home, request.flags)?;
        if let Some(checked) = earlier.filter(|it| it.view.store.is_current()) {
            return self.update(home, checked, request);
        }
        let unusable = match stored(home) {
            _ if request.full => None,
            Ok(Ok((view, catalog))) => {
                let checked = self.check(view, catalog, self.shared.settings(home)?, request);
                return self.update(home, checked, request);
            }
            Ok(Err(unusable)) => Some(unusable),
            Err(Error::Damaged(_)) => Some(Unusable::Damaged),
            Err(error) => return Err(error),
        };
        self.rebuild(home, request, unusable)
    }

    fn update(
        &self,
        home: &Home,
        checked: Checked,
        request: Request,
    ) -> Result<(Snapshot, Report)> {
        let Checked { view, catalog, settings, possible } = checked;
        if possible.is_empty() && request.answers.is_none() {
            return Ok((self.snapshot_of(home, view, catalog), Report::default()));
        }
        match self.run_job(home, &settings, request, |job| job.update(&view, &catalog, &possible)) {
            Err(Error::Damaged(_)) => {
                drop(view);
                self.rebuild(home, request, Some(Unusable::Damaged))
            }
            result => result,
        }
    }

    fn rebuild(
        &self,
        home: &Home,
        request: Request,
        why: Option<Unusable>,
    ) -> Result<(Snapshot, Report)> {
        let settings = self.shared.settings(home)?;
        let store = Store::create(home)?;
        let notice = match why {
            Some(Unusable::Damaged) => Some("the index is damaged or was copied from elsewhere"),
            Some(Unusable::OtherFormat) => Some("the index is from another version of ctxgraph"),
            Some(Unusable::Absent) if self.has_answered.load(Ordering::Relaxed) => {
                Some("the index was deleted")
            }
            _ => None,
        };
        if let Some(obstacle) = request.obstacle.filter(|_| why.is_some()) {
            let folder = home.folder.display();
            let notice = format!("{obstacle} .ctxgraph: building the index in {folder}");
            self.shared.reporter.notify(notice);
        } else if let Some(notice) = notice {
            self.shared.reporter.notify(format!("{notice}: rebuilding it"));
        }
        if let Some(notice) = Config::notice_of_flags(home) {
            self.shared.reporter.notify(notice);
        }
        self.run_job(home, &settings, request, |job| {
            let Some((view, other)) = why.and_then(|_| self.nearest_index(home)) else {
                return job.build(&store);
            };
            search::copy_text_index(&view.store.search_folder(), &store.search_folder());
            match job.build_from(&store, &view, &other) {
                Err(Error::Damaged(_)) => job.build(&store),
                built => built,
            }
        })
    }

    /// An index of this user's to start from: that of another worktree, or this checkout's own if
    /// it can no longer be written.
    fn nearest_index(&self, home: &Home) -> Option<(View, Catalog)> {
        let roots = [self.root().to_owned()].into_iter().chain(worktrees::other_roots(self.root()));
        let homes = roots.flat_map(|root| [Some(Home::inside(&root)), Home::in_user_cache(&root)]);
        homes.flatten().filter(|other| other.folder != home.folder).find_map(|other| {
            let store = Store::current(&other).ok()?.ok().filter(|store| store.is_own())?;
            with_catalog(store).ok()
        })
    }

    fn run_job(
        &self,
        home: &Home,
        settings: &Settings,
        Request { keep_texts, answers, .. }: Request,
        run: impl FnOnce(Job) -> Result<Refreshed>,
    ) -> Result<(Snapshot, Report)> {
        let Shared { root, reporter, .. } = &*self.shared;
        let (workers, overlay) = (&Workers::default(), &Overlay::new());
        let Refreshed { view, catalog, report, texts } =
            run(Job { root, settings, workers, reporter, overlay, keep_texts, answers })?;
        Ok((self.snapshot_of(home, view, catalog).with_texts(texts), report))
    }

    fn check(&self, view: View, catalog: Catalog, settings: Settings, request: Request) -> Checked {
        let meanwhile = || {
            if request.searches {
                self.shared.search.open_ahead(&view.store.search_folder(), catalog.generation);
            }
        };
        let possible = PossibleChanges::find(&catalog, self.root(), &settings, &meanwhile);
        Checked { view, catalog, settings, possible }
    }

    fn snapshot_of(&self, home: &Home, view: View, catalog: Catalog) -> Snapshot {
        Snapshot::new(Arc::clone(&self.shared), home.clone(), view, catalog)
    }

    /// Stores the flags of a build, or drops stored ones that cannot be read.
    fn settle_flags(&self, home: &Home, wanted: Option<&Config>) -> Result<()> {
        match (wanted, Config::load_flags(home)) {
            (Some(wanted), stored) if stored.as_ref().ok() != Some(wanted) => {
                wanted.save_flags(home)
            }
            (None, Err(_)) => {
                let notice = "the flags of the last build cannot be read: only the config applies";
                self.shared.reporter.notify(notice.to_owned());
                Config::default().save_flags(home)
            }
            _ => Ok(()),
        }
    }
}

fn stored(home: &Home) -> Result<Result<(View, Catalog), Unusable>> {
    match Store::current(home)? {
        Ok(store) => with_catalog(store).map(Ok),
        Err(unusable) => Ok(Err(unusable)),
    }
}

fn with_catalog(store: Arc<Store>) -> Result<(View, Catalog)> {
    let view = View::new(store);
    let catalog = view.catalog()?;
    Ok((view, catalog))
}

fn scratch_home(scratch: &TempDir) -> Home {
    Home { folder: scratch.path().to_owned() }
}
