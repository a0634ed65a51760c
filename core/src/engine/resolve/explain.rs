//! Shows the terms of some sites with their values, for whoever writes an extractor.

use std::fmt::Write;

use super::ty::{Env, Ty, TyId};
use super::{DefRef, Resolver};
use crate::facts::{Part, SiteKind, Space, Term, TermId};

/// How many levels of a term are shown.
const LEVELS: usize = 7;

impl<'a> Resolver<'a> {
    pub(crate) fn explain(mut self, line: u32) -> String {
        let mut text = String::new();
        for site in self.sites().iter().filter(|site| site.position.line == line) {
            self.memo.start_site();
            let typed = matches!(site.kind, SiteKind::Type | SiteKind::Param | SiteKind::Return);
            let _ = writeln!(text, "{:?} at {line}:{}", site.kind, site.position.column);
            self.explain_term(
                site.term,
                if typed { Space::Type } else { Space::Value },
                1,
                &mut text,
            );
        }
        text
    }

    fn explain_term(&mut self, id: TermId, space: Space, level: usize, text: &mut String) {
        let facts = &self.home.0.facts;
        let term = &facts.terms[id.index()];
        let mut label: String =
            format!("{term:?}").chars().take_while(char::is_ascii_alphabetic).collect();
        let mut inner = Vec::new();
        term.parts(|part| {
            let name = match part {
                Part::Term(term) => return inner.push(term),
                Part::Number(_) => return,
                Part::Name(name) => name,
                Part::Import(import) => facts.imports[import.index()].specifier,
                Part::Def(def) => {
                    let def = &facts.defs[def.index()];
                    let is_param = matches!(term, Term::Param { .. });
                    inner.extend(if is_param {
                        def.context
                    } else {
                        def.value.filter(|_| !def.kind.is_callable())
                    });
                    def.name
                }
                Part::Binding(binding) => {
                    inner.push(facts.bindings[binding.index()].value);
                    facts.bindings[binding.index()].name
                }
            };
            label.extend([" ", facts.names.get(name)]);
        });
        let value = self.eval(self.home, id, space);
        let _ = writeln!(text, "{}{} = {}", "  ".repeat(level), label.trim_end(), self.show(value));
        let space = match term {
            Term::Typed(_) | Term::Path { .. } => Space::Type,
            Term::TypeOf(_) | Term::Member { .. } => Space::Value,
            _ => space,
        };
        for term in inner.into_iter().take(4).filter(|_| level < LEVELS) {
            self.explain_term(term, space, level + 1, text);
        }
    }

    fn show(&self, ty: TyId) -> String {
        let name = |def: DefRef<'a>| {
            format!("{}@{}", def.unit.facts.names.get(def.get().name), def.get().span.name.line)
        };
        let list = |types: &[TyId], gap: &str| {
            types.iter().take(6).map(|&ty| self.show(ty)).collect::<Vec<_>>().join(gap)
        };
        let applied = |def: DefRef<'a>, env: Env| {
            let is_param = |pair: &&(TyId, TyId)| matches!(self.types.get(pair.0), Ty::Param(_));
            let args: Vec<TyId> =
                self.types.pairs(env).iter().filter(is_param).map(|pair| pair.1).collect();
            if args.is_empty() {
                name(def)
            } else {
                format!("{}<{}>", name(def), list(&args, ", "))
            }
        };
        match self.types.get(ty) {
            Ty::Nothing => "nothing".into(),
            Ty::Unknown => "unknown".into(),
            Ty::External(_) => "external".into(),
            Ty::Text(_) | Ty::Int(_) => "literal".into(),
            Ty::File(_) | Ty::Package(..) | Ty::Scope(_) => "module".into(),
            Ty::Class(def, env) => format!("class {}", applied(def, env)),
            Ty::Instance(def, env) => applied(def, env),
            Ty::Function(def, env) => format!("function {}", applied(def, env)),
            Ty::Param(def) => format!("'{}", name(def)),
            Ty::Argument(def, index) => format!("argument {index} of {}", name(def)),
            Ty::This(def) => format!("this {}", name(def)),
            Ty::Super(def, _) => format!("super {}", name(def)),
            Ty::ClassOf(of) => format!("class of {}", self.show(of)),
            Ty::InstanceOf(of) => format!("instance of {}", self.show(of)),
            Ty::Mapped(of, _) => format!("mapped {}", self.show(of)),
            Ty::Predicate(of) => format!("is {}", self.show(of)),
            Ty::Union(members) => list(members, " | "),
            Ty::Intersection(members) => list(members, " & "),
            Ty::Tuple(members) => format!("({})", list(members, ", ")),
        }
    }
}
