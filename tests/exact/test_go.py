"""`build --exact`, with the `go` command on PATH."""

import json
import socket

import pytest

PUT = "calls api/api.go::Handle -> store/store.go::Store.Put"
IMPLEMENTS = "implements store/store.go::Mem -> store/store.go::Store"
APART = "calls clock/clock.go::Tock -> clock/clock.go::Tick"


@pytest.fixture
def module(repo):
    repo.write(
        {
            "go.mod": "module example.com/shop\n\ngo 1.18\n",
            "store/store.go": """
                package store

                type Key string

                type Store interface{ Put(key Key) error }

                type Mem struct{}

                func (*Mem) Put(key Key) error { return nil }

                type Draft struct{}

                func (Draft) Put(key int) error { return nil }

                func Open() Store { return &Mem{} }
            """,
            "store/store_test.go": """
                package store_test

                import (
                    "testing"

                    "example.com/shop/store"
                )

                func TestOpen(t *testing.T) { store.Open() }
            """,
            "api/api.go": """
                package api

                import "example.com/shop/store"

                func Handle(key store.Key) { store.Open().Put(key) }
            """,
            "clock/clock.go": "package clock\n\nfunc Tick() {}\n\nfunc Tock() { Tick() }\n",
        }
    )
    return repo


def test_every_kind_of_answer_is_exact(module):
    assert set(module.edges().values()) == {"resolved"}
    assert "Checked 4 of 4 Go files" in module.run("build", "--exact")
    edges = module.edges()
    for edge in [
        PUT,
        IMPLEMENTS,
        "overrides store/store.go::Mem.Put -> store/store.go::Store.Put",
        "imports api/api.go -> store",
        "params api/api.go::Handle -> store/store.go::Key",
        "returns store/store.go::Open -> store/store.go::Store",
        "calls store/store_test.go::TestOpen -> store/store.go::Open",
    ]:
        assert edges[edge] == "exact", edge
    assert "implements store/store.go::Draft -> store/store.go::Store" not in edges
    assert "exact" in module.run("callers", "Mem.Put")
    assert "exact" in module.run("info")


def test_every_module_is_checked(module):
    module.write(
        {
            "tools/go.mod": """
                module example.com/tools

                go 1.18

                require example.com/shop v0.0.0

                replace example.com/shop => ../
            """,
            "tools/main.go": 'package main\n\nimport "example.com/shop/clock"\n\nfunc main() { clock.Tick() }\n',
        }
    )
    module.run("build", "--exact")
    assert module.edges()["calls tools/main.go::main -> clock/clock.go::Tick"] == "exact"


def test_it_finds_a_call_through_a_dependency_that_inference_cannot_see(module):
    module.write(
        {
            "go.mod": "module example.com/shop\n\ngo 1.18\n\nrequire example.org/box v1.0.0\n",
            "vendor/modules.txt": "# example.org/box v1.0.0\n## explicit\nexample.org/box\n",
            "vendor/example.org/box/box.go": "package box\n\nfunc Same[T any](value T) T { return value }\n",
            "store/boxed.go": 'package store\n\nimport "example.org/box"\n\nfunc Boxed() { box.Same(&Mem{}).Put("") }\n',
        }
    )
    edge = "calls store/boxed.go::Boxed -> store/store.go::Mem.Put"
    assert edge not in module.edges()
    module.run("build", "--exact")
    assert module.edges()[edge] == "exact"
    module.replace("vendor/example.org/box/box.go", "T { return value }", "any { return value }")
    assert edge not in module.edges()


@pytest.mark.parametrize(
    ("files", "spared"),
    [
        ({"store/store.go": None}, True),
        ({"store/more.go": "package store\n"}, True),
        ({"go.mod": "module example.com/shop\n\ngo 1.19\n"}, False),
    ],
)
def test_a_change_takes_exactness_from_all_that_read_it(module, files, spared):
    module.run("build", "--exact")
    for path, text in files.items():
        module.write({path: text or (module.root / path).read_text() + "\nfunc Other() {}\n"})
    edges = module.edges()
    assert (edges[PUT], edges[IMPLEMENTS]) == ("resolved", "resolved")
    assert edges[APART] == ("exact" if spared else "resolved")


def test_a_refresh_runs_no_compiler_and_a_build_keeps_what_holds(module):
    module.run("build", "--exact")
    module.write({"clock/more.go": "package clock\n"})
    module.run("build", env={"PATH": ""})
    edges = module.edges()
    assert (edges[PUT], edges[APART]) == ("exact", "resolved")


def test_code_that_does_not_compile_keeps_its_inferred_edges(module):
    module.write({"clock/draft.go": "package clock\n\nfunc Whole() { Tick() }\n\nfunc half( {\n"})
    report = module.run("build", "--exact")
    assert "Checked 4 of 5 Go files" in report and "clock/draft.go:5" in report
    edges = module.edges()
    assert (edges[PUT], edges["calls clock/draft.go::Whole -> clock/clock.go::Tick"]) == ("exact", "resolved")


def test_a_missing_dependency_is_not_fetched_and_proves_nothing(module):
    module.write(
        {
            "go.mod": "module example.com/shop\n\ngo 1.99\n\ntoolchain go1.99.0\n\nrequire example.org/gone v1.0.0\n",
            "store/remote.go": """
                package store

                import "example.org/gone"

                type Remote interface {
                    gone.Conn
                    Put(key Key) error
                }

                type Wrapper struct{ gone.Client }
            """,
        }
    )
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy.setblocking(False)
        env = {"GOPROXY": f"http://127.0.0.1:{proxy.getsockname()[1]}", "GOTOOLCHAIN": "auto", "GOFLAGS": "-mod=mod"}
        checked = json.loads(module.run("build", "--exact", "--json", env=env))["exact"]["go"]
        with pytest.raises(BlockingIOError):
            proxy.accept()
    assert checked["missing_imports"] == ["example.org/gone"]
    edges = module.edges()
    assert [edge for edge in edges if edge.startswith("implements ")] == [IMPLEMENTS]
    assert edges[PUT] == "exact"


def test_the_repository_s_code_is_not_run(module, tmp_path):
    mark = tmp_path / "ran"
    source = f"""
        package clock

        import "os"

        //go:generate touch {mark}
        func init() {{ os.WriteFile("{mark}", nil, 0o600) }}
    """
    module.write({"clock/init.go": source})
    assert "Checked 5 of 5 Go files" in module.run("build", "--exact")
    assert not mark.exists()
