//! Declarations of the built-in types through which a repository's own types travel.
//!
//! A member that is not declared counts as external, so only those that carry a type are here.
//! Generics are matched along `extends`, so every container extends `Iterable`. The fields
//! `__element` and `__awaited` hold what a loop and an `await` give.

use ctxgraph_core::Prelude;

pub(super) fn files() -> Vec<Prelude> {
    vec![
        Prelude::new("", "global.d.ts", include_str!("global.d.ts")),
        Prelude::new("events", "events.d.ts", include_str!("events.d.ts")),
        Prelude::new("react", "react.d.ts", include_str!("react.d.ts")),
        Prelude::new("stream", "stream.d.ts", include_str!("stream.d.ts")),
    ]
}
