//! Declarations of the built-in types through which a repository's own types travel.
//!
//! A member that is not declared counts as external, so only those that carry a type are here.
//! Generics are matched along `extends`, so every container extends `Iterable`. The fields
//! `__element` and `__awaited` hold what a loop and an `await` give.

use ctxgraph_core::Prelude;

const GLOBAL: &str = concat!(include_str!("global.d.ts"), include_str!("templates.d.ts"));

pub(super) fn files() -> Vec<Prelude> {
    vec![
        Prelude::new("", "global.d.ts", GLOBAL),
        Prelude::new("events", "events.d.ts", include_str!("events.d.ts")),
        Prelude::new("stream", "stream.d.ts", include_str!("stream.d.ts")),
    ]
}
