//! Marks the definitions that Python or a test runner calls although no code names them, and those
//! that a subclass must define.

use ctxgraph_core::facts::{Def, DefFlags, DefKind, Facts, Name, Term, TermId};

/// What unittest and pytest call around the tests of a class. Django adds `setUpTestData`.
const CLASS_SETUP: &[&str] = &[
    "setUp",
    "tearDown",
    "setUpClass",
    "tearDownClass",
    "asyncSetUp",
    "asyncTearDown",
    "setUpTestData",
    "setup",
    "teardown",
    "setup_method",
    "teardown_method",
    "setup_class",
    "teardown_class",
];

/// What they call around the tests of a file.
const MODULE_SETUP: &[&str] = &[
    "setUpModule",
    "tearDownModule",
    "setup_module",
    "teardown_module",
    "setup_function",
    "teardown_function",
];

/// How the hooks start that pytest calls for each test. The others are about the whole session.
const TEST_HOOKS: &[&str] =
    &["pytest_runtest_", "pytest_pyfunc_", "pytest_fixture_", "pytest_generate_tests"];

/// `pytestmark = pytest.mark.usefixtures("db")` applies to the tests of its class or file.
const MARKS: &str = "pytestmark";

pub(super) fn mark(facts: &mut Facts, is_conftest: bool) {
    for index in 0..facts.defs.len() {
        let def = &facts.defs[index];
        let (flags, parent) = (flags_of(facts, def, is_conftest), def.parent);
        facts.defs[index].flags |= flags;
        // A class that declares an abstract method cannot be instantiated.
        if let Some(class) = parent.filter(|_| flags.contains(DefFlags::ABSTRACT)) {
            facts.defs[class.index()].flags |= DefFlags::ABSTRACT;
        }
    }
}

fn flags_of(facts: &Facts, def: &Def, is_conftest: bool) -> DefFlags {
    let (name, is_method) = (facts.names.get(def.name), def.kind == DefKind::Method);
    let is_top_level = def.parent.is_none();
    let mut flags = DefFlags::empty();
    let is_special = name.starts_with("__") && name.ends_with("__");
    flags.set(DefFlags::IMPLICIT, is_special && (is_method || is_top_level));
    let is_abstract = |&decorator: &TermId| {
        let name = last_name(facts, decorator);
        name.starts_with("abstract") && (name.ends_with("method") || name.ends_with("property"))
    };
    flags.set(DefFlags::ABSTRACT, is_method && def.decorators.iter().any(is_abstract));
    if !facts.test || !def.has_node() {
        return flags;
    }
    let is_autouse = def.decorators.iter().any(|&decorator| is_autouse(facts, decorator));
    let is_hook = def.kind == DefKind::Function && name.starts_with("pytest_");
    if is_conftest && is_top_level {
        flags.set(DefFlags::FOLDER_SETUP, is_autouse || is_hook);
        flags.set(DefFlags::IMPLICIT, is_hook && !TEST_HOOKS.iter().any(|it| name.starts_with(it)));
    } else if is_method || is_top_level || name == MARKS {
        let names = if is_method { CLASS_SETUP } else { MODULE_SETUP };
        flags.set(DefFlags::SETUP, is_autouse || is_hook || name == MARKS || names.contains(&name));
    }
    flags
}

/// Whether a decorator is `@pytest.fixture(autouse=...)`.
fn is_autouse(facts: &Facts, decorator: TermId) -> bool {
    let Term::Call(call) = &facts.terms[decorator.index()] else { return false };
    last_name(facts, call.callee).ends_with("fixture")
        && call.args.iter().any(|argument| facts.names.get(argument.name) == "autouse")
}

/// `fixture` for `pytest.fixture`, however that was imported.
pub(super) fn last_name(facts: &Facts, term: TermId) -> &str {
    facts.names.get(match facts.terms[term.index()] {
        Term::Member { name, .. } | Term::Free(name) => name,
        _ => Name::NONE,
    })
}
