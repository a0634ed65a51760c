//! The packages that Python applications are built on, as data. See `docs/libraries.md`.
//!
//! A stub declares only what carries the repository's own types or functions. It may use two forms
//! that Python lacks: `(A & B)` is both types at once, and `Registered["key"]` is what the nearest
//! file registers under that key.

use ctxgraph_core::LibraryFile;

pub(super) fn files() -> Vec<LibraryFile> {
    crate::library_files![
        "aiohttp_server.pyi",
        "asgi_client.pyi",
        "celery.pyi",
        "clients.toml",
        "django.pyi",
        "django.toml",
        "django_auth.pyi",
        "django_client.pyi",
        "django_models.pyi",
        "django_ninja.pyi",
        "django_urls.pyi",
        "django_views.pyi",
        "fastapi.pyi",
        "fastapi.toml",
        "flask_client.pyi",
        "flask_login.pyi",
        "flask_restful.pyi",
        "flask_server.pyi",
        "httpx_client.pyi",
        "imports.pyi",
        "imports.toml",
        "mock.pyi",
        "properties.pyi",
        "properties.toml",
        "pytest.pyi",
        "queues.toml",
        "requests_client.pyi",
        "rest_framework.pyi",
        "rq.pyi",
        "servers.toml",
        "sqlalchemy.pyi",
        "sqlalchemy.toml",
        "starlette_server.pyi",
        "strings.pyi",
        "testing.toml",
        "urllib_client.pyi",
        "werkzeug.pyi",
    ]
}
