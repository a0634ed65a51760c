struct TempDir;
impl TempDir {
    fn new() -> std::io::Result<TempDir>;
    fn path(&self) -> std::path::Path;
}

fn tempdir() -> std::io::Result<TempDir>;
