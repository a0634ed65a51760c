//! Writes the macro `bindings!`. The generators of bindings take a folder only as a string literal,
//! and the crates that call them cannot know where this one is unpacked.

use std::path::PathBuf;
use std::{env, fs, io};

const VERSIONS: [&str; 2] = ["0.1.0", "0.2.0"];

fn main() -> io::Result<()> {
    let folder = env::current_dir()?;
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=folder={}", folder.display());
    let rule = |version: &str| {
        let path = folder.join(version);
        format!(
            "({version:?}, $($generate:ident)::+, {{ $($options:tt)* }}) => {{
                $($generate)::+!({{ path: {path:?}, world: \"plugin\", $($options)* }});
            }};"
        )
    };
    let text = format!(
        "/// `bindings!(\"0.2.0\", generate, {{ options }})` calls the macro `generate` for that world.
        #[macro_export]
        macro_rules! bindings {{ {} }}",
        VERSIONS.map(rule).concat()
    );
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("bindings.rs"), text)
}
