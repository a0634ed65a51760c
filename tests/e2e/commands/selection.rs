//! Which tests `impact` names, in each of its two tiers.

use ctxgraph_tests::repo::{Repo, assert_has};

use super::column;

/// The names in `tests` and in `possible_tests`, each sorted.
fn tiers(repo: &Repo, symbol: &str) -> [String; 2] {
    let answer = repo.json(&["impact", symbol]);
    ["tests", "possible_tests"].map(|tier| {
        let files = answer[tier]["items"].as_array().unwrap();
        let mut names: Vec<_> = files.iter().flat_map(|file| column(file, "/name")).collect();
        names.sort_unstable();
        names.join(" ")
    })
}

#[test]
fn a_test_runs_the_setup_of_its_class_and_file() {
    let repo = crate::repo(
        "--- oven.py
def warm(): ...
def cool(): ...
def light(): ...
--- test_oven.py
import unittest, oven
def setup_module(): oven.light()
class Shared:
    def test_shared(self): ...
class Base(unittest.TestCase):
    def setUp(self): oven.warm()
class Heir(Shared, Base):
    def test_heir(self): ...
class Calls(Base):
    def setUp(self): super().setUp()
    def test_calls(self): ...
class Replaces(Base):
    def setUp(self): oven.cool()
    def test_replaces(self): ...
--- test_other.py
def test_other(): ...",
    );
    assert_eq!(tiers(&repo, "warm"), ["test_calls test_heir test_shared", ""]);
    assert_eq!(tiers(&repo, "cool"), ["test_replaces", ""]);
    assert_eq!(tiers(&repo, "light"), ["test_calls test_heir test_replaces test_shared", ""]);
}

#[test]
fn a_test_runs_the_fixtures_that_it_does_not_take_as_parameters() {
    let repo = crate::repo(
        "--- oven.py
def warm(): ...
def cool(): ...
--- tests/bread/conftest.py
import pytest, oven
@pytest.fixture(autouse=True)
def hot(): oven.warm()
--- tests/conftest.py
import pytest, oven
@pytest.fixture
def cold(): oven.cool()
--- tests/bread/rye/test_rye.py
def test_rye(): ...
--- tests/test_ice.py
import pytest
@pytest.mark.usefixtures('cold')
def test_marked(): ...
@pytest.mark.usefixtures(
    'cold',
)
class TestClass:
    def test_in_class(self): ...
def test_asks(request): request.getfixturevalue('cold')
def test_plain(): ...
--- tests/test_all.py
import pytest
pytestmark = pytest.mark.usefixtures('cold')
def test_in_file(): ...",
    );
    assert_eq!(tiers(&repo, "warm"), ["test_rye", ""]);
    assert_eq!(tiers(&repo, "cool"), ["test_asks test_in_class test_in_file test_marked", ""]);
}

#[test]
fn go_tests_run_test_main_and_a_script_runs_its_hooks() {
    let repo = crate::repo(
        "--- go.mod
module m
--- a/a.go
package a
func Warm() {}
func Cool() {}
--- a/main_test.go
package a
func TestMain(m *M) { Warm() }
type Suite struct{}
func (Suite) SetupTest() { Cool() }
func (Suite) TestInSuite() {}
--- a/a_test.go
package a
func TestA(t *T) {}
--- a/b/b_test.go
package b
func TestB(t *T) {}
--- oven.ts
export function light() {}
--- oven.test.ts
import { light } from './oven';
beforeEach(() => light());
it('bakes', () => {});",
    );
    assert_eq!(tiers(&repo, "Warm"), ["TestA TestInSuite", ""]);
    assert_eq!(tiers(&repo, "Cool"), ["TestInSuite", ""]);
    assert_eq!(tiers(&repo, "light"), ["oven.test.ts", ""]);
}

#[test]
fn a_possible_test_gets_there_by_a_name_or_through_a_class() {
    let repo = crate::repo(
        "--- shapes.py
class Circle:
    def area(self): ...
    def __eq__(self, other): ...
    def visit_name(self): ...
    def grow(self): ...
def measure(shapes): return shapes.get(0).area()
def double(): Circle().grow()
--- test_shapes.py
from shapes import Circle, double, measure
def test_sure(): Circle().area()
def test_by_name(registry): measure(registry)
def test_double(): double()
def test_apart(): ...
--- shapes.test.js
test('other language', (shape) => shape.area());",
    );
    assert_eq!(tiers(&repo, "Circle.area"), ["test_sure", "test_by_name"]);
    assert_eq!(tiers(&repo, "Circle.__eq__"), ["", "test_double test_sure"]);
    assert_eq!(tiers(&repo, "visit_name"), ["", "test_double test_sure"]);
    assert_eq!(tiers(&repo, "grow"), ["test_double", ""]);
    assert_has(&repo.ok(&["impact", "Circle.area"]), &["1 possible test", "test_by_name"]);
}

#[test]
fn a_common_name_is_followed_only_as_far_as_its_class_is_made() {
    let repo = crate::repo(
        "--- heap.py
class Heap:
    def get(self): ...
def drain(queue): queue.items().get()
--- test_heap.py
from heap import Heap, drain
def test_heap(): drain(Heap())
def test_a(table): table.get()
def test_b(table): table.get()
def test_c(table): table.get()",
    );
    assert_eq!(tiers(&repo, "Heap.get"), ["", "test_heap"]);
}

#[test]
fn only_a_sure_way_to_a_hook_of_the_session_names_all_tests() {
    let repo = crate::repo(
        "--- oven.py
class Oven:
    def warm(self): ...
    def cool(self): ...
def light(): ...
--- conftest.py
import oven
def pytest_configure(config):
    oven.light()
    config.oven.warm()
def pytest_runtest_setup(item): item.oven.cool()
--- test_bread.py
def test_rye(): ...",
    );
    assert_eq!(tiers(&repo, "light"), ["test_rye", ""]);
    assert_eq!(tiers(&repo, "Oven.warm"), ["", ""]);
    assert_eq!(tiers(&repo, "Oven.cool"), ["", "test_rye"]);
}

#[test]
fn a_constructor_is_reached_through_a_table_of_classes_and_as_a_metaclass() {
    let repo = crate::repo(
        "--- kinds.py
class Date:
    def __init__(self): ...
class Registering(type):
    def __init__(cls, *parts): ...
class Schema(metaclass=Registering): ...
KINDS = [Date]
--- test_kinds.py
import kinds
def test_table(): assert kinds.KINDS
def test_subclass():
    class Own(kinds.Schema): ...
    Own()
def test_apart(): ...",
    );
    assert_eq!(tiers(&repo, "Date.__init__"), ["", "test_table"]);
    assert_eq!(tiers(&repo, "Registering.__init__"), ["", "test_subclass"]);
}
