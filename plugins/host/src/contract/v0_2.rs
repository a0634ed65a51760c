//! The adapter for version 0.2.0 of the WIT world.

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
    ctxgraph_plugin_wit::bindings!("0.2.0", wasmtime::component::bindgen, {
        imports: { default: trappable },
    });
}

wit_types!(lift_types, cfg(true));
link_and_start!();

impl Guest for Adapter {
    guest_methods!();

    fn interpreters(&self, store: &mut Store<State>) -> Result<Vec<Extension>> {
        Ok(self.0.call_interpreters(store)?.lift())
    }

    fn template_extensions(&self, store: &mut Store<State>) -> Result<Vec<Extension>> {
        Ok(self.0.call_template_extensions(store)?.lift())
    }

    fn libraries(&self, store: &mut Store<State>) -> Result<Vec<LibraryFile>> {
        Ok(self.0.call_libraries(store)?.lift())
    }

    fn encoding(&self, store: &mut Store<State>, head: &[u8]) -> Result<Option<String>> {
        self.0.call_encoding(store, head)
    }

    fn is_built(&self, store: &mut Store<State>, path: &str, text: &str) -> Result<bool> {
        self.0.call_is_built(store, path, text)
    }
}

impl tree::Host for State {
    tree_methods!();

    fn files_below(&mut self, folder: String) -> Result<Vec<String>> {
        self.find_below(&folder)
    }

    fn read_ignored(&mut self, path: String) -> Result<Option<String>> {
        self.read_file(&path, |tree| tree.read_ignored(&path))
    }

    fn real_path(&mut self, path: String) -> Result<String> {
        self.follow_links(&path)
    }

    fn report(&mut self, path: String, line: u32, message: String) -> Result<()> {
        self.report_manifest(&path, line, &message)
    }
}

fn lower_request(request: &ModuleRequest<'_>) -> language::ModuleRequest {
    language::ModuleRequest {
        from: request.from.into(),
        specifier: request.specifier.into(),
        context: request.context.into(),
    }
}
