//! What release 0.1.0 promised to scripts, agents and Rust programs still holds.
//!
//! `interface.txt` has a line for each flag, JSON field, node id and MCP argument that the released
//! binary showed. Today's binary may show more, but must show all of those. To record a release:
//!
//! ```sh
//! RECORD=path/to/ctxgraph cargo test --test e2e released
//! ```

mod api;
mod observe;

use std::collections::BTreeSet;

const RECORDED: &str = include_str!("interface.txt");

#[test]
fn the_released_flags_fields_ids_and_tools_are_all_there() {
    if let Some(binary) = std::env::var_os("RECORD") {
        let text: String =
            observe::interface(binary.as_ref()).into_iter().map(|l| l + "\n").collect();
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/e2e/released/interface.txt");
        return std::fs::write(file, text).unwrap();
    }
    let today = observe::interface(env!("CARGO_BIN_EXE_ctxgraph").as_ref());
    let is_built =
        |line: &&str| cfg!(feature = "plugins") || line.split(' ').nth(1) != Some("plugin");
    let released: BTreeSet<&str> = RECORDED.lines().filter(is_built).collect();
    assert!(released.len() > 500, "the record is cut short");

    // An argument may cease to be required, but none may become so.
    let is_demand = |line: &str| line.starts_with("requires ");
    let lost = released.iter().copied().filter(|line| !is_demand(line) && !today.contains(*line));
    let lost: Vec<_> = lost.collect();
    assert!(lost.is_empty(), "released, but gone:\n{}", lost.join("\n"));
    for demand in today.iter().filter(|line| is_demand(line)) {
        let tool = format!("tool {}", demand.split(' ').nth(1).unwrap());
        assert!(!released.contains(&*tool) || released.contains(&**demand), "new: {demand}");
    }
}
