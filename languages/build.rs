//! Hashes the sources, and tells the plugin host where they are: `plugin new` copies some of them.

fn main() -> std::io::Result<()> {
    println!("cargo::metadata=folder={}", std::env::current_dir()?.display());
    ctxgraph_source_hash::emit()
}
