//! The contract between the plugin host and the SDK: a folder of WIT for each version, and the table
//! that pairs its types with the core's. Only those two crates are meant to use it.

mod types;

include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
