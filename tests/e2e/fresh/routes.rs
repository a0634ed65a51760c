//! Routes stay fresh, although other files decide their paths.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};

use super::{settle, work};
use crate::repo;
use crate::scan::support::{assert_same_graph, clean_export};

const SHOP: &str = r#"
    --- main.py
    from fastapi import FastAPI
    import books
    app = FastAPI()
    app.include_router(books.router, prefix="/api")
    --- books.py
    from fastapi import APIRouter
    from helpers import serve
    router = APIRouter()
    @router.get("/books")
    def books(): ...
    serve(router, "/pens", books)
    --- helpers.py
    from fastapi import APIRouter
    def serve(router: APIRouter, path, run):
        router.add_api_route(path, run, methods=["PUT"])
    "#;

/// The name and the line of each route.
fn routes(repo: &Repo) -> Vec<String> {
    let export = repo.export();
    assert_same_graph(&export, &clean_export(repo), "after the edit");
    let rows = export.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let routes = rows.filter(|row| row["kind"] == "route");
    routes.map(|row| format!("{} {}", row["name"].as_str().unwrap(), row["line"])).collect()
}

#[test]
fn an_edit_to_a_prefix_or_a_wrapper_renames_the_routes_of_other_files() {
    let repo = repo(SHOP);
    settle(&repo);
    assert_eq!(routes(&repo), ["GET /api/books 4", "PUT /api/pens 6"]);

    repo.replace("main.py", "/api", "/v2");
    assert_eq!(work(&repo), (1, 1), "only the join knows the prefix");
    assert_eq!(routes(&repo), ["GET /v2/books 4", "PUT /v2/pens 6"]);

    repo.replace("helpers.py", "PUT", "POST");
    assert_eq!(routes(&repo), ["GET /v2/books 4", "POST /v2/pens 6"]);

    repo.write("books.py", format!("\n\n{}", repo.read("books.py")));
    assert_eq!(work(&repo), (1, 1), "lines moved");
    assert_eq!(routes(&repo), ["GET /v2/books 6", "POST /v2/pens 8"]);

    repo.remove("main.py");
    assert_eq!(routes(&repo), ["GET /books 6", "POST /pens 8"]);
}

#[test]
fn search_and_symbols_follow_a_prefix_in_another_file() {
    let repo = repo(SHOP);
    assert_has(&repo.ok(&["query", "api pens"]), &["PUT /api/pens"]);
    repo.replace("main.py", "/api", "/storefront");
    assert_has(&repo.ok(&["query", "storefront pens"]), &["PUT /storefront/pens"]);
    let symbols = repo.ok(&["symbols", "books.py"]);
    assert_has(&symbols, &["GET /storefront/books"]);
    assert_lacks(&symbols, &["/api"]);
}

#[test]
fn a_schema_that_comes_later_reaches_the_code_that_serves_it() {
    let repo = repo(
        "
        --- worker.py
        import shop_pb2_grpc
        class Worker(shop_pb2_grpc.OrdersServicer):
            def Place(self, request, context): ...
        ",
    );
    settle(&repo);
    repo.write("shop.proto", "service Orders { rpc Cancel(A) returns (A); }");
    assert_eq!(routes(&repo), ["RPC Orders/Cancel 1"]);
    repo.replace("shop.proto", "Cancel", "Place");
    assert_eq!(routes(&repo), ["RPC Orders/Place 1"]);
    assert_has(&repo.export(), &[r#""target":"func:worker.py::Worker.Place","kind":"handles""#]);
}
