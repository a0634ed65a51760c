// Paths, files, processes and time. No type of a repository passes through them, but repositories
// give them methods with traits of their own.

struct OsStr;
impl OsStr { fn to_str(&self) -> Option<str>; fn to_string_lossy(&self) -> Cow<str>; }
struct OsString;
impl Deref for OsString { type Target = OsStr; }

struct Path;
impl Path {
    fn new<S>(text: S) -> Path;
    fn join<P>(&self, part: P) -> PathBuf;
    fn to_path_buf(&self) -> PathBuf;
    fn to_owned(&self) -> PathBuf;
    fn with_extension<S>(&self, extension: S) -> PathBuf;
    fn with_file_name<S>(&self, name: S) -> PathBuf;
    fn canonicalize(&self) -> std::io::Result<PathBuf>;
    fn parent(&self) -> Option<Path>;
    fn ancestors(&self) -> impl Iterator<Item = Path>;
    fn strip_prefix<P>(&self, start: P) -> Result<Path, _>;
    fn file_name(&self) -> Option<OsStr>;
    fn file_stem(&self) -> Option<OsStr>;
    fn extension(&self) -> Option<OsStr>;
    fn as_os_str(&self) -> OsStr;
    fn to_str(&self) -> Option<str>;
    fn to_string_lossy(&self) -> Cow<str>;
    fn exists(&self) -> bool;
    fn is_file(&self) -> bool;
    fn is_dir(&self) -> bool;
}
struct PathBuf;
impl Deref for PathBuf { type Target = Path; }
impl PathBuf { fn new() -> PathBuf; fn as_path(&self) -> Path; }

struct File;
impl File {
    fn open<P>(path: P) -> std::io::Result<File>;
    fn create<P>(path: P) -> std::io::Result<File>;
}

struct Command;
impl Command {
    fn new<S>(program: S) -> Command;
    fn arg<S>(&mut self, argument: S) -> Command;
    fn args<S>(&mut self, arguments: S) -> Command;
    fn env<K, V>(&mut self, key: K, value: V) -> Command;
    fn envs<S>(&mut self, pairs: S) -> Command;
    fn env_remove<K>(&mut self, key: K) -> Command;
    fn current_dir<P>(&mut self, folder: P) -> Command;
    fn stdin<S>(&mut self, stream: S) -> Command;
    fn stdout<S>(&mut self, stream: S) -> Command;
    fn stderr<S>(&mut self, stream: S) -> Command;
    fn spawn(&mut self) -> std::io::Result<std::process::Child>;
    fn output(&mut self) -> std::io::Result<std::process::Output>;
    fn status(&mut self) -> std::io::Result<std::process::ExitStatus>;
}

struct Duration;
impl Duration { fn from_secs(count: u64) -> Duration; fn from_millis(count: u64) -> Duration; }
struct Instant;
impl Instant { fn now() -> Instant; fn elapsed(&self) -> Duration; }
