//! C#: definitions, and calls as guesses.

use ctxgraph_plugin_sdk::{Tags, export_language};

/// Members of the standard library, beyond those that most languages have.
const COMMON: &str = "
    AddRange Aggregate AppendFormat AppendLine AsSpan ConfigureAwait CopyTo CreateInstance
    Dequeue DisposeAsync Distinct Enqueue Except FirstOrDefault FlushAsync GetEnumerator
    GetMethod GetProperties GetProperty GetResult GetString GroupBy HasValue LastOrDefault
    MoveNext OfType OrderBy ReadAsync RemoveAt Returns SelectMany SendAsync Single
    SingleOrDefault ToDictionary ToListAsync TryAdd TryGetValue TryParse Union Verify WriteAsync";

export_language!(language());

pub(crate) fn language() -> Tags {
    Tags::new("csharp", tree_sitter_c_sharp::LANGUAGE, include_str!("tags.scm"), "")
        .with_extensions(&["cs", "csx"])
        .with_respelling(preprocessor::without_conditionals)
        .with_common_names(COMMON)
        .with_version(env!("CARGO_PKG_VERSION"))
}
