//! Tells the plugin host where these sources are: `plugin new` copies them.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=folder={}", std::env::current_dir()?.display());
    Ok(())
}
