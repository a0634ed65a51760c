//! C++: definitions, includes, and calls as guesses. It reads C too, since the two share headers.

use ctxgraph_plugin_sdk::{Tags, export_language};

/// Members of the standard library, beyond those that most languages have.
const COMMON: &str = "
    assign capacity cbegin const_iterator difference_type emplace emplace_back erase exchange
    fetch_add find_first_of front has_value lower_bound max_size notify_all notify_one pop_back
    pop_front push_back push_front rbegin reference reserve rfind size_type try_emplace
    try_lock upper_bound value_or value_type wait_for";

export_language!(language());

pub(crate) fn language() -> Tags {
    Tags::new(
        "cpp",
        tree_sitter_cpp::LANGUAGE,
        concat!(include_str!("tags.scm"), include_str!("../c/tags.scm")),
        "",
    )
    .with_extensions(&[
        "cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "h++", "inl", "ipp", "tpp",
    ])
    .with_extensions_of("c", &["c"])
    .with_respelling(preprocessor::without_macros)
    .with_common_names(COMMON)
    .with_version(env!("CARGO_PKG_VERSION"))
}
