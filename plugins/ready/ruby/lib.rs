//! Ruby: definitions, requires, and calls as guesses.

use ctxgraph_plugin_sdk::{Tags, export_language};

/// Members of the standard library, beyond those that most languages have.
const COMMON: &str = "
    ancestors attributes backtrace blank bytesize capitalize chomp class_eval compact const_get
    define_method delete_if detect downcase each_key each_pair each_value each_with_index
    each_with_object encoding exist filter_map find_all force_encoding freeze frozen group_by
    has_key inject inspect instance_eval instance_of instance_variable_get kind_of merge method
    method_missing params present private protected public public_send raise respond_to rewind
    sample sort_by start_with end_with subject succ synchronize times to_ary to_hash to_path
    to_proc to_str to_sym transform_keys transform_values upcase values_at";

export_language!(language());

pub(crate) fn language() -> Tags {
    Tags::new("ruby", tree_sitter_ruby::LANGUAGE, include_str!("tags.scm"), "")
        .with_extensions(&["rb", "rake", "gemspec", "ru"])
        .with_interpreters(&["ruby"])
        .with_common_names(COMMON)
        .with_version(env!("CARGO_PKG_VERSION"))
}
