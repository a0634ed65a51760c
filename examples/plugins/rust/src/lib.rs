//! The built-in Rust extractor as a plugin. It gives the same graph: built-ins have no privilege.

ctxgraph_plugin_sdk::export_language!(ctxgraph_languages::Rust::default());
