//! Ties the parameters of pytest's tests and fixtures to the fixtures that they ask for.
//!
//! A fixture is exported, or is a member of its class, under a name that no code can spell, so that
//! a parameter never refers to anything else. It is sought in the class and its bases, the file,
//! what the file imports, and each `conftest.py` above. The last of those leads to pytest's stub.

use ctxgraph_core::facts::{
    Call, Def, DefFlags, DefId, DefKind, Export, Name, SiteKind, Term, TermId, Wildcard,
};
use rustc_hash::FxHashMap;

use super::Extractor;
use super::lazy::strings_in;
use crate::python::CONFTEST;
use crate::python::tree::{Node, Op};

/// The function of the prelude that gives what a fixture returns or yields.
const VALUE_OF: &str = "__fixture__";

/// The method of pytest's `request` that gives it a `param`.
const WITH_PARAM: &str = "__with_param__";

/// The file's fixtures, by the class that they are in and their name.
pub(super) type Fixtures = FxHashMap<(Option<DefId>, String), DefId>;

impl<'t> Extractor<'t> {
    pub(super) fn offer_fixture(&mut self, def: DefId) {
        let Def { name, parent, span, ref decorators, .. } = *self.facts.def(def);
        // `@fixture(name="db")`
        let given = decorators.iter().find_map(|&it| self.given_name(it));
        let name = given.unwrap_or(self.facts.text(name)).to_owned();
        let (key, term) = (self.facts.name(&exported(&name)), self.facts.term(Term::Def(def)));
        self.fixtures.insert((parent, name), def);
        if parent.is_none() {
            self.facts.export(Export::new(key, term));
        } else {
            let mut member = Def::new(key, DefKind::Field, parent, span);
            member.value = Some(term);
            self.facts.define(member.with_flags(DefFlags::HIDDEN | DefFlags::MEMBER));
        }
    }

    /// Makes a `conftest.py` offer the fixtures that it imports, those of its `pytest_plugins`, and
    /// those of the `conftest.py` above it.
    pub(super) fn inherit_fixtures(&mut self, root: Node<'t>) {
        let above = self.facts.module(CONFTEST);
        for var in self.scopes.globals() {
            let name = self.scopes.var(var).name;
            if let Some(imported) = self.imported_fixture(name) {
                let outer = self.facts.member(above, &exported(name));
                let (key, term) = (self.facts.name(&exported(name)), self.either(imported, outer));
                self.facts.export(Export::new(key, term));
            }
        }
        let assignments = root.children().filter_map(Node::first);
        let lists =
            assignments.filter(|it| it.first().is_some_and(|it| it.text() == "pytest_plugins"));
        for plugin in lists.filter_map(Node::last).flat_map(strings_in) {
            let module = self.own_module(plugin);
            self.facts.wildcard(Wildcard::new(module, false, true));
        }
        self.facts.wildcard(Wildcard::new(above, false, true));
    }

    /// Notes that a parameter asks for a fixture, and gives what it then holds.
    pub(super) fn request_fixture(
        &mut self,
        function: DefId,
        name: Node<'t>,
        own: TermId,
    ) -> TermId {
        let Term::Param { index, .. } = *self.facts.get(own) else { return own };
        let param = self.facts.def(function).params[index as usize];
        if param.default.is_some() || (index as usize) < self.patched_in(function) {
            return own;
        }
        if let Some(value) = self.parametrized(function, name.text()) {
            return if param.declared.is_some() { own } else { self.either(value, own) };
        }
        let fixture = self.fixture(Some(function), name.text());
        self.site(SiteKind::Value, fixture, name);
        if param.declared.is_some() {
            return own;
        }
        let value_of = self.facts.builtin(VALUE_OF, &[]);
        let mut value = self.facts.call(value_of, &[fixture]);
        // `request.param` in a `@fixture(params=[...])`.
        let decorators = &self.facts.def(function).decorators;
        let listed = decorators.iter().find_map(|&it| self.keyword(self.call_in(it)?, "params"));
        if let Some(listed) = listed.filter(|_| name.text() == "request") {
            let each = self.element(listed, Op::Absent);
            value = self.send(value, WITH_PARAM, &[each]);
        }
        self.either(value, own)
    }

    /// How many of a test's first parameters are the mocks that `@patch(...)` makes.
    fn patched_in(&self, test: DefId) -> usize {
        let passes_mock = |call: &&Call| {
            let names = match *self.facts.get(call.callee) {
                Term::Member { of, .. } if self.callee_name(of) == "patch" => {
                    usize::from(self.callee_name(call.callee) == "object") * 2
                }
                _ => usize::from(self.callee_name(call.callee) == "patch"),
            };
            let by_position = call.args.iter().filter(|argument| argument.name == Name::NONE);
            names > 0 && by_position.count() <= names && self.keyword(call, "new").is_none()
        };
        self.marks(test).filter(passes_mock).count()
    }

    /// The calls among the decorators of a test and of its class.
    fn marks(&self, test: DefId) -> impl Iterator<Item = &Call> {
        let marked = [Some(test), self.facts.def(test).parent].into_iter().flatten();
        marked.flat_map(|def| &self.facts.def(def).decorators).filter_map(|&it| self.call_in(it))
    }

    /// What `@mark.parametrize("size, ride", ...)` gives to the parameter of this name, if anything.
    fn parametrized(&mut self, test: DefId, name: &str) -> Option<TermId> {
        let text = |term: &TermId| match *self.facts.get(*term) {
            Term::Text(names) => self.facts.text(names),
            _ => "",
        };
        let (rows, column) = self.marks(test).find_map(|mark| {
            let is_direct = self.callee_name(mark.callee) == "parametrize"
                && self.keyword(mark, "indirect").is_none();
            let [names, rows, ..] = mark.args.get(..).filter(|_| is_direct)? else { return None };
            let (names, is_listed): (Vec<_>, _) = match self.listed(names.value) {
                Some(each) => (each.iter().map(text).collect(), true),
                None => (text(&names.value).split(',').map(str::trim).collect(), false),
            };
            let column = names.iter().position(|&it| it == name)?;
            Some((rows.value, (is_listed || names.len() > 1).then_some(column as i32)))
        })?;
        let row = self.element(rows, Op::Absent);
        Some(column.map_or(row, |column| self.facts.nth(row, column)))
    }

    /// The items of a tuple, or of a list of strings.
    fn listed(&self, term: TermId) -> Option<&[TermId]> {
        match self.facts.get(term) {
            Term::Tuple(items) => Some(items),
            Term::First(readings) => self.listed(*readings.last()?),
            _ => None,
        }
    }

    /// The fixture that `user` gets when it asks for this name.
    pub(super) fn fixture(&mut self, user: Option<DefId>, name: &str) -> TermId {
        let holders = [user, user.and_then(|user| self.facts.def(user).parent)];
        let class =
            holders.into_iter().flatten().find(|&it| self.facts.def(it).kind == DefKind::Class);
        // A fixture that asks for its own name wraps the one further out.
        let own = |this: &mut Self, holder| {
            let found = this.fixtures.get(&(holder, name.to_owned())).copied();
            found
                .filter(|&found| Some(found) != user)
                .map(|found| this.facts.term(Term::Def(found)))
        };
        if let Some(found) = class.and_then(|class| own(self, Some(class))) {
            return found;
        }
        let (key, mut places) = (exported(name), Vec::new());
        if let Some(class) = class.filter(|&class| !self.facts.def(class).bases.is_empty()) {
            let owner = self.facts.term(Term::Def(class));
            let bases = self.facts.term(Term::Super { owner, is_static: false });
            places.push(self.facts.member(bases, &key));
        }
        if let Some(found) = own(self, None) {
            places.push(found);
        } else {
            places.extend(self.imported_fixture(name));
            let conftest = self.facts.module(CONFTEST);
            let starred = self.interface.wildcards.iter().rev().take(MAX_WILDCARDS).copied();
            places.extend(starred.chain([conftest]).map(|module| self.facts.member(module, &key)));
        }
        match *places {
            [only] => only,
            _ => self.facts.term(Term::First(places.into())),
        }
    }

    /// What `from tests.support import db` offers under the name `db`, if that is a fixture.
    fn imported_fixture(&mut self, name: &str) -> Option<TermId> {
        let value = self.scopes.global_value(name)?;
        let Term::Member { of, name } = *self.facts.get(value) else { return None };
        let (module, name) = (self.specifier(of)?.to_owned(), exported(self.facts.text(name)));
        let module = self.own_module(&module);
        Some(self.facts.member(module, &name))
    }
}

/// How many of a file's `import *` are searched for a fixture.
const MAX_WILDCARDS: usize = 8;

fn exported(name: &str) -> String {
    format!("fixture {name}")
}
