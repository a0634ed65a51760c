//! Serves the WIT world from a [`Language`].

mod lower;

use std::sync::{Arc, OnceLock};

use ctxgraph_core::{Language, ModuleRequest, Tree};
use lower::Lower;
use wit::ctxgraph::plugin::{process, tree};
use wit::exports::ctxgraph::plugin::language as wire;

pub mod wit {
    ctxgraph_plugin_wit::bindings!("0.2.0", wit_bindgen::generate, { pub_export_macro: true });
}

/// What `export_language!` implements.
pub trait Plugin {
    fn create() -> Box<dyn Language>;
}

impl<P: Plugin> wire::Guest for P {
    fn name() -> String {
        language::<P>().name().into()
    }

    fn version() -> String {
        language::<P>().version().into()
    }

    fn extensions() -> Vec<wire::Extension> {
        language::<P>().extensions().lower()
    }

    fn interpreters() -> Vec<wire::Extension> {
        language::<P>().interpreters().lower()
    }

    fn template_extensions() -> Vec<wire::Extension> {
        language::<P>().template_extensions().lower()
    }

    fn libraries() -> Vec<wire::LibraryFile> {
        language::<P>().libraries().lower()
    }

    fn get_policy() -> wire::Policy {
        language::<P>().policy().lower()
    }

    fn get_prelude() -> Vec<wire::Prelude> {
        language::<P>().prelude().lower()
    }

    fn encoding(head: Vec<u8>) -> Option<String> {
        language::<P>().encoding(&head)
    }

    fn is_built(path: String, text: String) -> bool {
        language::<P>().is_built(&path, &text)
    }

    fn extract(path: String, text: String) -> Result<wire::Facts, String> {
        language::<P>().extract(&path, &text).map(Lower::lower).map_err(|error| error.message)
    }

    fn locate(requests: Vec<wire::ModuleRequest>) -> Result<Vec<wire::Located>, String> {
        let requests: Vec<_> = requests.iter().map(request).collect();
        language::<P>().locate(&requests, &HostTree).map(Lower::lower).map_err(|e| e.message)
    }

    fn packages(paths: Vec<String>) -> Result<Vec<Option<String>>, String> {
        let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        language::<P>().packages(&paths, &HostTree).map_err(|error| error.message)
    }
}

fn request(sent: &wire::ModuleRequest) -> ModuleRequest<'_> {
    ModuleRequest::new(&sent.from, &sent.specifier).in_context(&sent.context)
}

fn language<P: Plugin>() -> &'static dyn Language {
    static LANGUAGE: OnceLock<Box<dyn Language>> = OnceLock::new();
    let language = LANGUAGE.get_or_init(|| {
        // There is no stderr, so a panic would otherwise be a trap without a message.
        std::panic::set_hook(Box::new(|panic| process::abort(&panic.to_string())));
        P::create()
    });
    language.as_ref()
}

struct HostTree;

impl Tree for HostTree {
    fn is_file(&self, path: &str) -> bool {
        tree::is_file(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        tree::is_folder(path)
    }

    fn files_named(&self, name: &str) -> Vec<String> {
        tree::files_named(name)
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        tree::read(path).map(Arc::from)
    }

    fn files_below(&self, folder: &str) -> Vec<String> {
        tree::files_below(folder)
    }

    fn read_ignored(&self, path: &str) -> Option<Arc<str>> {
        tree::read_ignored(path).map(Arc::from)
    }

    fn real_path(&self, path: &str) -> String {
        tree::real_path(path)
    }

    fn report(&self, path: &str, line: u32, message: &str) {
        tree::report(path, line, message);
    }
}
