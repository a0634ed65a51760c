//! Writes a term as an expression that a plugin's author can compare with the source.

use ctxgraph_core::facts::{DefId, Facts, Term, TermId};

/// How many terms one expression spells out. Terms share their parts, so one can be exponential.
const MAX_TERMS: u32 = 24;

/// The facts must be valid.
pub fn show(facts: &Facts, term: TermId) -> String {
    Writer { facts, left: MAX_TERMS }.term(term)
}

/// The names of a definition's parents, then its own.
pub fn qualified(facts: &Facts, def: DefId) -> String {
    let chain = std::iter::successors(Some(def), |def| facts.defs[def.index()].parent);
    let defs = chain.map(|def| &facts.defs[def.index()]);
    let names = defs.flat_map(|def| [Some(def.name), def.owner.map(|owner| owner.name)]).flatten();
    let mut names: Vec<_> = names.map(|name| facts.names.get(name)).collect();
    names.retain(|name| !name.is_empty());
    names.reverse();
    names.join(".")
}

struct Writer<'a> {
    facts: &'a Facts,
    left: u32,
}

impl Writer<'_> {
    fn term(&mut self, term: TermId) -> String {
        let Some(left) = self.left.checked_sub(1) else { return "…".into() };
        self.left = left;
        let facts = self.facts;
        let text = |name| facts.names.get(name);
        match facts.terms[term.index()] {
            Term::Unknown => "unknown".into(),
            Term::Nothing => "nothing".into(),
            Term::External => "external".into(),
            Term::Text(name) => format!("{:?}", text(name)),
            Term::Int(value) => value.to_string(),
            Term::Def(def) => format!("def({})", qualified(facts, def)),
            Term::Binding(id) => format!("binding({})", text(facts.bindings[id.index()].name)),
            Term::Param { function, index } => {
                format!("param({}, {index})", qualified(facts, function))
            }
            Term::Free(name) => format!("free({})", text(name)),
            Term::Builtin(name) => format!("builtin({})", text(name)),
            Term::Guess(name) => format!("guess({})", text(name)),
            Term::Module(id) => format!("module({})", text(facts.imports[id.index()].specifier)),
            Term::Member { of, name } => format!("{}.{}", self.term(of), text(name)),
            Term::Select { of, name, arguments } => {
                let arity = arguments.map(|count| format!("/{count}")).unwrap_or_default();
                format!("{}.{}{arity}", self.term(of), text(name))
            }
            Term::This { owner, .. } => self.around("this", &[owner]),
            Term::Super { owner, .. } => self.around("super", &[owner]),
            Term::Call(ref call) => {
                let args: Vec<_> = call.args.iter().map(|arg| arg.value).collect();
                let callee = self.term(call.callee);
                if call.construct { "new " } else { "" }.to_owned() + &self.around(&callee, &args)
            }
            Term::Index { of, key } => format!("{}[{}]", self.term(of), self.term(key)),
            Term::Apply { of, ref args } => format!("{}<{}>", self.term(of), self.list(args)),
            Term::Expected { call, .. } => self.around("expected", &[call]),
            Term::Await(of) => self.around("await", &[of]),
            Term::Typed(of) => self.around("typed", &[of]),
            Term::TypeOf(of) => self.around("type-of", &[of]),
            Term::ClassOf(of) => self.around("class-of", &[of]),
            Term::Marked { mark, of } => self.around(text(mark), &[of]),
            Term::Union(ref terms) => self.around("union", terms),
            Term::Intersection(ref terms) => self.around("intersection", terms),
            Term::Tuple(ref terms) => self.around("tuple", terms),
            Term::First(ref terms) => self.around("first", terms),
            Term::Concat(ref terms) => self.around("concat", terms),
            Term::Narrow { of, to, .. } => self.around("narrow", &[of, to]),
            Term::Guard { of, test, .. } => self.around("guard", &[of, test]),
            Term::Predicate(of) => self.around("predicate", &[of]),
            Term::Having { of, .. } => self.around("having", &[of]),
            Term::Assigned { declared, value } => self.around("assigned", &[declared, value]),
            Term::Keyword { call, name } => format!("keyword({}, {})", self.term(call), text(name)),
            ref other => format!("{other:?}"),
        }
    }

    fn around(&mut self, head: &str, terms: &[TermId]) -> String {
        format!("{head}({})", self.list(terms))
    }

    fn list(&mut self, terms: &[TermId]) -> String {
        let mut parts = Vec::new();
        for &term in terms {
            let last = self.left == 0;
            parts.push(self.term(term));
            if last {
                break;
            }
        }
        parts.join(", ")
    }
}
