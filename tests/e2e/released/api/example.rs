//! Lists the calls of every definition with a given name, from the library alone.
//!
//! ```sh
//! cargo run --example callers -- examples/shop Expired
//! ```

use std::env;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use ctxgraph_core::graph::{Direction, EdgeKind, Graph};
use ctxgraph_index::{Index, find_root};

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [folder, name] = arguments.as_slice() else { bail!("usage: callers FOLDER NAME") };

    let index = Index::builder(find_root(Path::new(folder))?)
        .languages(ctxgraph_languages::all())
        .notices(|notice| eprintln!("{notice}"))
        .open()?;
    // This builds or updates the index. The snapshot then stays as it is, whatever is edited.
    let graph = index.fresh()?;

    let definitions = graph.named(name)?;
    ensure!(!definitions.is_empty(), "nothing is named `{name}`");
    for definition in definitions {
        println!("{}", definition.id);
        let edges = graph.edges(definition.key(), Direction::Incoming)?;
        for call in edges.iter().filter(|edge| edge.kind == EdgeKind::Calls) {
            let Some(caller) = graph.node(call.source)? else { continue };
            for line in &call.lines {
                println!(
                    "  {}:{line}  {} ({})",
                    caller.path, caller.qualified_name, call.confidence
                );
            }
        }
    }
    for call in graph.unknown_calls(name)? {
        println!("not resolved: {}:{}", call.path, call.line);
    }
    Ok(())
}
