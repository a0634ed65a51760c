//! Runs a folder of Markdown fixtures through a plugin: `plugin_fixtures FILE.wasm FOLDER`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctxgraph_plugin_host::Plugins;

fn main() -> Result<(), String> {
    let args: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [file, folder] = &args[..] else { return Err("give a plugin and a folder".into()) };
    let plugins = Plugins::new(Path::new(".")).warnings(|warning| eprintln!("{warning}"));
    let plugin = plugins.open(file).map_err(|error| error.to_string())?;
    // A fixture may have files of other languages too, such as the server that a client asks.
    let mut languages = ctxgraph_languages::all();
    languages.retain(|built_in| built_in.name() != plugin.manifest().name);
    languages.push(Arc::new(plugin));
    ctxgraph_tests::fixture::run_folder(folder, &languages);
    Ok(())
}
