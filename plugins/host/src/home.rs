//! The user's own folders: which hashes they trust, and what is cached.
//!
//! Both hold power over what runs, so neither may lie inside the repository.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::binary::{Binary, sha256};
use crate::error::{Error, Result};
use crate::manifest::Manifest;
use crate::private;

#[derive(Clone)]
pub(crate) struct Home {
    trusted: PathBuf,
    cache: PathBuf,
}

impl Home {
    pub(crate) fn outside(root: &Path) -> Result<Self> {
        let root = root.canonicalize().map_err(Error::io("read", root))?;
        let folder = |variable, usual: fn() -> Option<PathBuf>, name| {
            let set = std::env::var_os(variable).map(PathBuf::from).filter(|set| set.is_absolute());
            let path = set.or_else(usual).ok_or(Error::NoHome)?.join("ctxgraph").join(name);
            // Each ancestor counts, since a link inside the repository may lead out of it again.
            let inside = |above: &Path| above.canonicalize().is_ok_and(|it| it.starts_with(&root));
            if path.is_relative() || path.ancestors().any(inside) {
                return Err(Error::HomeInRepository { path });
            }
            Ok(path)
        };
        Ok(Self {
            trusted: folder("XDG_DATA_HOME", dirs::data_local_dir, "trusted-plugins")?,
            cache: folder("XDG_CACHE_HOME", dirs::cache_dir, "plugins")?,
        })
    }

    /// What a trusted plugin said of itself, so that it need not be asked again.
    pub(crate) fn trusted(&self, hash: &str) -> Option<Manifest> {
        serde_json::from_slice(&fs::read(self.record(hash)).ok()?).ok()
    }

    pub(crate) fn trust(&self, hash: &str, manifest: &Manifest) -> Result<()> {
        let path = self.record(hash);
        let json = serde_json::to_vec_pretty(manifest).map_err(io::Error::from);
        json.and_then(|json| private::write(&path, &json)).map_err(Error::io("write", &path))
    }

    pub(crate) fn revoke(&self, hash: &str) -> Result<()> {
        let path = self.record(hash);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::io("remove", &path)),
        }
    }

    pub(crate) fn compiled(&self) -> PathBuf {
        self.cache.join("compiled")
    }

    /// The hash of a file, which is read only if it may have changed since the last time. A stale
    /// answer could not get untrusted code run: a file is hashed again before it is compiled.
    pub(crate) fn hash_of(&self, path: &Path) -> Result<String> {
        let Some(stamp) = settled_stamp(path) else { return Ok(Binary::read(path)?.hash) };
        let memo = self.cache.join("hashes").join(sha256(path.as_os_str().as_encoded_bytes()));
        let known = fs::read_to_string(&memo).unwrap_or_default();
        let is_hash = |text: &&str| text.len() == 64 && text.bytes().all(|b| b.is_ascii_hexdigit());
        if let Some(hash) = known.strip_prefix(&stamp).filter(is_hash) {
            return Ok(hash.into());
        }
        let hash = Binary::read(path)?.hash;
        // Without the memo, the next run only takes a little longer.
        let _ = private::write(&memo, (stamp + &hash).as_bytes());
        Ok(hash)
    }

    fn record(&self, hash: &str) -> PathBuf {
        self.trusted.join(format!("{hash}.json"))
    }
}

/// What any later change of the file would alter. A file that changed a moment ago has none,
/// because it could change again within one tick of the file system's clock.
#[cfg(unix)]
fn settled_stamp(path: &Path) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    let file = fs::metadata(path).ok()?;
    let now = std::time::UNIX_EPOCH.elapsed().ok()?.as_secs() as i64;
    let changed = (file.ctime(), file.ctime_nsec());
    let stamp = (file.dev(), file.ino(), file.len(), file.mtime(), changed);
    (now - file.ctime() > 2).then(|| format!("{stamp:?} "))
}

#[cfg(not(unix))]
fn settled_stamp(_: &Path) -> Option<String> {
    None
}
