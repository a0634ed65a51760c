//! Node's own modules, which win over any package of the same name.

use ctxgraph_core::Located;

/// `constants`, `domain`, `punycode` and `sys` are left out: they are obsolete, and common names
/// for an alias.
const NAMES: &str = "assert assert/strict async_hooks buffer child_process cluster console crypto \
    dgram diagnostics_channel dns dns/promises fs fs/promises http http2 https inspector inspector/promises module \
    net os path path/posix path/win32 perf_hooks process querystring readline readline/promises \
    repl stream/consumers stream/promises stream/web string_decoder timers timers/promises tls \
    trace_events tty url util util/types v8 vm wasi worker_threads zlib";

pub(super) fn find(name: &str) -> Option<Located> {
    match name {
        "events" | "stream" => Some(Located::Prelude(name.to_owned())),
        _ => NAMES.split(' ').any(|builtin| builtin == name).then_some(Located::External),
    }
}
