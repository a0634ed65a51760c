//! The libraries that Java applications are built on, as data. See `docs/libraries.md`.

use ctxgraph_core::LibraryFile;

pub(super) fn files() -> Vec<LibraryFile> {
    crate::library_files![
        "JaxRs.java",
        "Junit.java",
        "MockMvc.java",
        "Mockito.java",
        "SpringBeans.java",
        "SpringData.java",
        "SpringWeb.java",
        "libraries.toml",
    ]
}
