//! The plugins in a repository's `.ctxgraph/plugins/`, and this user's trust in them.
//!
//! Listing and loading compile nothing and run nothing.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctxgraph_core::Language;

use crate::binary::Binary;
use crate::error::{Error, Result};
use crate::home::Home;
use crate::manifest::Manifest;
use crate::plugin::{Plugin, Warn};

/// The plugins of one repository.
pub struct Plugins {
    root: PathBuf,
    warn: Warn,
}

/// One `.wasm` file in [`Plugins::FOLDER`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Installed {
    /// Its name in the folder.
    pub file: String,
    /// Its SHA-256, or why it cannot be read.
    pub hash: Result<String>,
    /// Known only if this user trusts it.
    pub manifest: Option<Manifest>,
}

impl Installed {
    /// The name that it declares if it is trusted, else that of its file.
    pub fn name(&self) -> &str {
        self.manifest.as_ref().map_or(self.file.trim_end_matches(".wasm"), |it| &it.name)
    }

    /// The one of `all` that is used in its place, because it claims all the same files and more.
    pub fn covered_by<'a>(&self, all: &'a [Self]) -> Option<&'a Self> {
        let own = self.manifest.as_ref()?;
        all.iter().find(|other| other.manifest.as_ref().is_some_and(|other| covers(other, own)))
    }
}

impl Plugins {
    pub const FOLDER: &str = ".ctxgraph/plugins";

    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), warn: Arc::new(|_| {}) }
    }

    /// Receives what goes wrong without stopping a run. It may quote the repository.
    pub fn warnings(mut self, warn: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.warn = Arc::new(warn);
        self
    }

    /// The trusted plugins, for one run. It warns of each that is not trusted.
    pub fn load(&self) -> Result<Vec<Arc<dyn Language>>> {
        let found = self.list().and_then(|all| Ok((self.home_for(&all)?, all)));
        let (home, all) = found.unwrap_or_else(|error| {
            (self.warn)(&format!("no plugin is used: {error}"));
            (None, Vec::new())
        });
        check_claims(claims(&all))?;
        let mut languages: Vec<Arc<dyn Language>> = Vec::new();
        let covered: Vec<bool> = all.iter().map(|one| one.covered_by(&all).is_some()).collect();
        for (Installed { file, hash, manifest }, is_covered) in all.into_iter().zip(covered) {
            match (hash, manifest) {
                _ if is_covered => {}
                (Ok(hash), Some(manifest)) => {
                    let (path, warn) = (self.folder().join(file), self.warn.clone());
                    languages.push(Arc::new(Plugin::lazy(
                        path,
                        hash,
                        manifest,
                        home.clone(),
                        warn,
                    )));
                }
                (Ok(_), None) => (self.warn)(&format!(
                    "the plugin {}/{file} is not trusted, so it is not used; \
                     `ctxgraph plugin trust` allows it",
                    Self::FOLDER
                )),
                (Err(error), _) => (self.warn)(&error.to_string()),
            }
        }
        Ok(languages)
    }

    /// All of them, by file name.
    pub fn list(&self) -> Result<Vec<Installed>> {
        let files = self.files()?;
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let home = Home::outside(&self.root)?;
        let installed = |file: String| {
            let hash = home.hash_of(&self.folder().join(&file));
            let manifest = hash.as_ref().ok().and_then(|hash| home.trusted(hash));
            Installed { file, hash, manifest }
        };
        Ok(files.into_iter().map(installed).collect())
    }

    /// Starts any file in the sandbox, without installing or trusting it.
    pub fn open(&self, file: &Path) -> Result<Plugin> {
        Plugin::open(&Binary::read(file)?, Home::outside(&self.root).ok(), self.warn.clone())
    }

    /// Copies a file in as `NAME.wasm`, in place of any plugin of that name, and trusts it.
    pub fn add(&self, source: &Path) -> Result<Installed> {
        let (binary, home) = (Binary::read(source)?, Home::outside(&self.root)?);
        let manifest = self.describe(&binary, &home)?;
        let file = format!("{}.wasm", manifest.name);
        let (replaced, others): (Vec<_>, Vec<_>) = self.list()?.into_iter().partition(|old| {
            let same = old.hash.as_ref().is_ok_and(|hash| *hash == binary.hash);
            same || old.file == file || old.name() == manifest.name
        });
        check_claims(claims(&others).chain([(file.as_str(), &manifest)]))?;
        let path = self.writable_folder()?.join(&file);
        home.trust(&binary.hash, &manifest)?;
        write_whole(&path, &binary.bytes).map_err(Error::io("write", &path))?;
        replaced.iter().filter(|old| old.file != file).try_for_each(|old| self.remove(old))?;
        Ok(Installed { file, hash: Ok(binary.hash), manifest: Some(manifest) })
    }

    /// Lets a file with these contents run, for this user, in any repository.
    pub fn trust(&self, installed: &Installed) -> Result<Installed> {
        let (file, home) = (installed.file.clone(), Home::outside(&self.root)?);
        let binary = Binary::read(&self.folder().join(&file))?;
        if installed.hash.as_ref().is_ok_and(|hash| *hash != binary.hash) {
            return Err(Error::unusable(&binary.path, "it changed a moment ago"));
        }
        let manifest = self.describe(&binary, &home)?;
        let mut others = self.list()?;
        others.retain(|other| other.file != file);
        check_claims(claims(&others).chain([(file.as_str(), &manifest)]))?;
        home.trust(&binary.hash, &manifest)?;
        Ok(Installed { file, hash: Ok(binary.hash), manifest: Some(manifest) })
    }

    /// Undoes [`Self::trust`].
    pub fn revoke(&self, installed: &Installed) -> Result<()> {
        installed.hash.iter().try_for_each(|hash| Home::outside(&self.root)?.revoke(hash))
    }

    /// Deletes the file. The trust stays, since other repositories may hold the same plugin.
    pub fn remove(&self, installed: &Installed) -> Result<()> {
        let path = self.writable_folder()?.join(&installed.file);
        fs::remove_file(&path).map_err(Error::io("remove", &path))
    }

    fn describe(&self, binary: &Binary, home: &Home) -> Result<Manifest> {
        Ok(Plugin::open(binary, Some(home.clone()), self.warn.clone())?.manifest().clone())
    }

    fn home_for(&self, all: &[Installed]) -> Result<Option<Home>> {
        all.first().map(|_| Home::outside(&self.root)).transpose()
    }

    fn folder(&self) -> PathBuf {
        self.root.join(Self::FOLDER)
    }

    /// A link that came with a clone must not lead a write out of the repository.
    fn writable_folder(&self) -> Result<PathBuf> {
        let folder = self.folder();
        if let Some(link) = folder.ancestors().take(2).find(|path| path.is_symlink()) {
            return Err(Error::io("write to", link)(io::Error::other("it is a symbolic link")));
        }
        fs::create_dir_all(&folder).map_err(Error::io("create", &folder))?;
        Ok(folder)
    }

    fn files(&self) -> Result<Vec<String>> {
        let folder = self.folder();
        let entries = match fs::read_dir(&folder) {
            Err(_) if !folder.exists() => return Ok(Vec::new()),
            entries => entries.map_err(Error::io("read", &folder))?,
        };
        let names = entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
        let mut files: Vec<String> = names.filter(|name| name.ends_with(".wasm")).collect();
        files.sort();
        Ok(files)
    }
}

fn claims(all: &[Installed]) -> impl Iterator<Item = (&str, &Manifest)> {
    all.iter().filter_map(|one| Some((one.file.as_str(), one.manifest.as_ref()?)))
}

/// The files that a plugin claims, in words.
fn claimed(manifest: &Manifest) -> Vec<String> {
    let extensions = manifest.extensions.iter().chain(&manifest.template_extensions);
    let suffixes = extensions.map(|it| format!("the extension .{}", it.suffix));
    let scripts = manifest.interpreters.iter().map(|it| format!("scripts for {}", it.suffix));
    suffixes.chain(scripts).collect()
}

/// Whether a plugin claims all the files of another, and more, as the one for C++ does those of C.
fn covers(wide: &Manifest, narrow: &Manifest) -> bool {
    let [all, some] = [wide, narrow].map(|it| BTreeSet::from_iter(claimed(it)));
    wide.name != narrow.name && all.len() > some.len() && !some.is_empty() && all.is_superset(&some)
}

/// Fails if two files claim one name, or one extension while neither covers the other.
fn check_claims<'a>(plugins: impl Iterator<Item = (&'a str, &'a Manifest)>) -> Result<()> {
    let plugins: Vec<_> = plugins.collect();
    let mut owners = HashMap::new();
    for &(file, manifest) in &plugins {
        let is_covered = plugins.iter().any(|(_, other)| covers(other, manifest));
        let files = claimed(manifest).into_iter().filter(|_| !is_covered);
        for what in files.chain([format!("the name `{}`", manifest.name)]) {
            if let Some(first) = owners.insert(what.clone(), file).filter(|&first| first != file) {
                return Err(Error::Conflict { first: first.into(), second: file.into(), what });
            }
        }
    }
    Ok(())
}

/// A run that starts meanwhile sees the old file or the new one.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
