//! The packages that JavaScript applications are built on, as data. See `docs/libraries.md`.
//!
//! A stub declares only what carries the repository's own types or functions.

use std::sync::LazyLock;

use ctxgraph_core::LibraryFile;

pub(super) fn files() -> Vec<LibraryFile> {
    crate::library_files![
        "angular-services.d.ts",
        "angular.d.ts",
        "angular.toml",
        "axios-client.d.ts",
        "clients.toml",
        "cypress-client.d.ts",
        "enhancers.d.ts",
        "express-router.d.ts",
        "express.d.ts",
        "fastify-plugin.d.ts",
        "fastify-types.d.ts",
        "fastify.d.ts",
        "fetch-client.d.ts",
        "globals.d.ts",
        "hono.d.ts",
        "jquery-client.d.ts",
        "koa-mount.d.ts",
        "koa-router.d.ts",
        "koa.d.ts",
        "ky-client.d.ts",
        "lazy.d.ts",
        "lodash.d.ts",
        "module-loader.d.ts",
        "nest-routes.d.ts",
        "nest.d.ts",
        "nest.toml",
        "ngrx-signals.d.ts",
        "node-path.d.ts",
        "node.d.ts",
        "node.toml",
        "oazapfts-client.d.ts",
        "openapi-client.d.ts",
        "pinia.d.ts",
        "react.d.ts",
        "react.toml",
        "redux.d.ts",
        "rtk-query-client.d.ts",
        "rxjs.d.ts",
        "rxjs.toml",
        "servers.toml",
        "sinon.d.ts",
        "stores.toml",
        "storybook.d.ts",
        "styled.d.ts",
        "superagent-client.d.ts",
        "svelte-reactivity.d.ts",
        "svelte-store.d.ts",
        "svelte.d.ts",
        "svelte.toml",
        "swr-client.d.ts",
        "tanstack-query.d.ts",
        "test-runners.d.ts",
        "testing-library.d.ts",
        "testing.toml",
        "trpc-client.d.ts",
        "trpc.d.ts",
        "vue.d.ts",
        "vue.toml",
        "vueuse.d.ts",
        "web-client.d.ts",
        "wrapper.d.ts",
        "wrappers.toml",
        "zustand.d.ts",
    ]
}

/// A list of `spellings.txt`, which says what each one is for.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Wrapper,
    BareWrapper,
    Interop,
    Inheritance,
    Test,
    TestMode,
}

impl Spelling {
    pub(super) fn has(self, word: &str) -> bool {
        static LISTS: LazyLock<[Vec<&str>; 6]> = LazyLock::new(|| {
            ["wrapper ", "bare-wrapper ", "interop ", "inheritance ", "test ", "test-mode "].map(
                |list| {
                    let lines = include_str!("spellings.txt").lines();
                    let words = lines.filter_map(|line| line.strip_prefix(list));
                    words.flat_map(str::split_whitespace).collect()
                },
            )
        });
        LISTS[self as usize].contains(&word)
    }
}
