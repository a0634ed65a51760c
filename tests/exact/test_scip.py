"""`build --scip`, with the real output of scip-typescript, scip-python and rust-analyzer."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import BINARY, Repo

TOOLS = Path(__file__).parent / "node_modules/.bin"

TYPESCRIPT = {
    "package.json": '{"name": "shop", "version": "1.0.0"}',
    "tsconfig.json": '{"compilerOptions": {"strict": true, "target": "es2020"}}',
    "books.ts": """
        export class Ledger { save(): void {} }
        export class Draft { save(): void {} static save(): void {} }
        type Book<T> = T extends string ? Ledger : Draft;
        export declare function open<T>(key: T): Book<T>;
        export declare function inner<T>(key: T): [Ledger] extends [infer Held] ? Held : never;
    """,
    "shop.ts": """
        import { Draft, Ledger, inner, open } from "./books";
        export function plain(ledger: Ledger) { "é😀"; ledger.save(); }
        export function sketch(draft: Draft) { draft.save(); }
        export function chosen() { open("key").save(); }
        export function hidden() { inner("key").save(); }
    """,
    "clock.ts": "export function tick() {}\nexport function tock() { tick(); }\n",
}
PLAIN = "calls shop.ts::plain -> books.ts::Ledger.save"
HIDDEN = "calls shop.ts::hidden -> books.ts::Ledger.save"
APART = "calls clock.ts::tock -> clock.ts::tick"


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    made = Repo(tmp_path_factory.mktemp("elsewhere") / "shop")
    made.write(TYPESCRIPT)
    subprocess.run([TOOLS / "scip-typescript", "index"], cwd=made.root, check=True)
    return made.root


@pytest.fixture
def shop(repo, indexed):
    """A checkout in another place than the one that the index was made in."""
    shutil.copytree(indexed, repo.root, dirs_exist_ok=True)
    return repo


def test_answers_confirm_add_and_remove_edges(shop):
    before = shop.edges()
    assert before[PLAIN] == "resolved" and HIDDEN not in before
    assert "Took 3 files" in shop.run("build", "--scip", "index.scip")
    edges = shop.edges()
    for edge in [PLAIN, HIDDEN, "calls shop.ts::chosen -> books.ts::Ledger.save", "imports shop.ts -> books.ts"]:
        assert edges[edge] == "exact", edge
    assert edges.get("calls shop.ts::chosen -> books.ts::Draft.save") != "exact"
    assert [edges[edge] for edge in edges if edge.startswith("calls shop.ts::sketch")] == ["exact"]
    assert "all exact" in shop.run("callers", "Ledger.save")


def test_a_change_takes_exactness_from_all_that_read_it(shop):
    shop.run("build", "--scip", "index.scip")
    shop.replace("books.ts", "[Ledger]", "[Draft]")
    edges = shop.edges()
    assert (edges[PLAIN], edges.get(HIDDEN), edges[APART]) == ("resolved", None, "exact")
    shop.replace("tsconfig.json", "true", "false")
    assert "exact" not in shop.edges().values()


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("shop.ts", "import", "// One more line.\nimport"),
        ("books.ts", "class Draft", "class Paper"),
        ("clock.ts", "{ tick(); }", "{ tock(); }"),
        ("clock.ts", "{ tick(); }\n", "{ tick(); }\nfunction later() {}\n"),
    ],
)
def test_an_index_of_other_sources_is_refused(shop, path, old, new):
    shop.replace(path, old, new)
    complaint = shop.run("build", "--scip", "index.scip", code=2)
    assert "made from other sources" in complaint and path in complaint
    assert "exact" not in shop.edges().values()


def test_an_index_of_another_project_is_refused(repo, indexed):
    repo.write({"other.ts": "export function other() {}\n"})
    assert "none of its files" in repo.run("build", "--scip", str(indexed / "index.scip"), code=2)


def test_a_damaged_index_is_refused_and_never_crashes(shop):
    whole = (shop.root / "index.scip").read_bytes()
    damaged = shop.root / "damaged.scip"
    damaged.write_bytes(whole[: len(whole) // 2])
    assert "it is damaged" in shop.run("build", "--scip", "damaged.scip", code=2)
    chance = random.Random(1)
    for _ in range(40):
        noisy = bytearray(whole)
        noisy[chance.randrange(len(noisy))] = chance.randrange(256)
        damaged.write_bytes(noisy)
        done = subprocess.run([BINARY, "build", "--scip", damaged], cwd=shop.root, capture_output=True, check=False)
        assert done.returncode in (0, 2) and b"panicked" not in done.stderr, done.stderr


def test_lines_end_where_typescript_ends_them(repo):
    files = {
        "a.ts": '// \u2028\nexport function a() {}\n/* \u2029 \r \x85 */ export function b() { "\u2028"; a() }\n',
        "b.ts": '\ufeffimport { b } from "./a";\r\r\nexport function c() { b() }\r\n',
    }
    repo.write({name: TYPESCRIPT[name] for name in ["package.json", "tsconfig.json"]})
    for path, text in files.items():
        (repo.root / path).write_bytes(text.encode())
    subprocess.run([TOOLS / "scip-typescript", "index"], cwd=repo.root, check=True)
    assert "Took 2 files" in repo.run("build", "--scip", "index.scip")
    edges = repo.edges()
    assert edges["calls a.ts::b -> a.ts::a"] == edges["calls b.ts::c -> a.ts::b"] == "exact"
    (repo.root / "a.ts").write_bytes(("\n" + files["a.ts"]).encode())
    assert "made from other sources" in repo.run("build", "--scip", "index.scip", code=2)


def test_python_in_a_subfolder(repo):
    repo.write(
        {
            "service/books.py": """
                class Ledger:
                    def save(self): ...

                class Draft:
                    def save(self): ...
            """,
            "service/shop.py": """
                import os.path
                from books import Draft, Ledger

                def save(book):
                    return os.path.join("a", "b")

                def close():
                    ledger = Ledger()
                    ledger.save()
                    save(Draft())
            """,
        }
    )
    folder = repo.root / "service"
    (folder.parent / "packages.json").write_text("[]")
    command = [TOOLS / "scip-python", "index", ".", "--project-name=shop", "--project-version=1"]
    subprocess.run([*command, "--environment=../packages.json"], cwd=folder, check=True)
    assert "Took 2 files" in repo.run("build", "--scip", "service/index.scip")
    calls = {edge: confidence for edge, confidence in repo.edges().items() if edge.startswith("calls ")}
    targets = ["books.py::Ledger", "books.py::Ledger.save", "books.py::Draft", "shop.py::save"]
    assert calls == {f"calls service/shop.py::close -> service/{target}": "exact" for target in targets}


RUST = {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": """
        pub mod books;

        #[derive(Clone, Copy, PartialEq)]
        pub struct Money(i64);
        impl std::ops::Add for Money {
            type Output = Self;
            fn add(self, other: Self) -> Self { Money(self.0 + other.0) }
        }
        pub fn is_even(all: &[Money]) -> Option<bool> {
            let sum = all[0]  + /* é😀 */ *all.last()?
                + Money(1);
            books::open();
            Some(sum == sum)
        }
        #[cfg(any())]
        pub fn never_built() {}
    """,
    "src/books.rs": "pub fn open() { shut() }\nfn shut() {}\n",
}


@pytest.fixture(scope="module")
def analysed(tmp_path_factory):
    made = Repo(tmp_path_factory.mktemp("rust") / "shop")
    made.write(RUST)
    subprocess.run([os.environ.get("RUST_ANALYZER", "rust-analyzer"), "scip", "."], cwd=made.root, check=True)
    return made.root


@pytest.fixture
def crate(repo, analysed):
    """Its sources are newer than its index, as they are in a new checkout."""
    shutil.copytree(analysed, repo.root, dirs_exist_ok=True)
    repo.write(RUST)
    return repo


def test_rust_with_operators(crate):
    assert b"`Add<Self>`]add()" in (crate.root / "index.scip").read_bytes()
    assert "Took 2 files" in crate.run("build", "--scip", "index.scip")
    assert crate.edges()["calls src/lib.rs::is_even -> src/books.rs::open"] == "exact"


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("src/lib.rs", "pub mod", "\npub mod"),
        ("src/lib.rs", "all[0]  +", "all[0] +"),
        ("src/books.rs", "{ shut() }", "{ open() }"),
        ("src/books.rs", "fn shut", "fn stop"),
        ("src/books.rs", "fn shut", "fn shutter"),
        ("src/books.rs", "fn shut() {}\n", "fn shut() {}\nfn later() {}\n"),
    ],
)
def test_a_stale_index_of_rust_is_refused(crate, path, old, new):
    crate.replace(path, old, new)
    complaint = crate.run("build", "--scip", "index.scip", code=2)
    assert "made from other sources" in complaint and path in complaint
