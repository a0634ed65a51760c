//! The packages that Go applications are built on, as data. See `docs/libraries.md`.

use ctxgraph_core::LibraryFile;

pub(super) fn files() -> Vec<LibraryFile> {
    crate::library_files![
        "chi.go",
        "clients.toml",
        "echo.go",
        "fiber.go",
        "fmt.go",
        "gin.go",
        "gorilla.go",
        "http_client.go",
        "http_server.go",
        "httprouter.go",
        "httptest_client.go",
        "path.go",
        "resty_client.go",
        "servers.toml",
        "strings.go",
        "text_methods.go",
        "url.go",
    ]
}
