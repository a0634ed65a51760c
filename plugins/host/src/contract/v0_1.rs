//! The adapter for version 0.1.0 of the WIT world.

use ctxgraph_core::facts::*;
use ctxgraph_core::*;
use ctxgraph_plugin_wit::wit_types;
use wasmtime::{Result, Store};
use wit::ctxgraph::plugin::{facts, policy, process, terms, tree};
use wit::exports::ctxgraph::plugin::language;

use super::Guest;
use super::common::{guest_methods, link_and_start, tree_methods};
use super::lift::{Lift, lift_types};
use crate::state::State;

mod wit {
    ctxgraph_plugin_wit::bindings!("0.1.0", wasmtime::component::bindgen, {
        imports: { default: trappable },
    });
}

wit_types!(lift_types, cfg(false));
link_and_start!();

impl Guest for Adapter {
    guest_methods!();
}

impl tree::Host for State {
    tree_methods!();
}

fn lower_request(request: &ModuleRequest<'_>) -> language::ModuleRequest {
    language::ModuleRequest { from: request.from.into(), specifier: request.specifier.into() }
}
