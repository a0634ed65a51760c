//! Checks, in one pass, all that the resolver takes for granted about facts.

use super::term::Part;
use super::{Def, DefId, Facts, Name, Term, TermId};

/// How deep definitions may nest. A qualified name grows with the depth.
const MAX_NESTING: u32 = 256;
/// The longest name, in bytes, of a definition or its owner.
const MAX_NAME: usize = 4096;
/// How many bytes all the qualified names of a file may take.
const MAX_QUALIFIED: usize = 64 << 20;

/// What is wrong with a file's facts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{table} {index} {fault}")]
pub struct InvalidFacts {
    table: &'static str,
    index: usize,
    fault: &'static str,
}

type Checked = Result<(), &'static str>;

impl Facts {
    /// Checks every index, and every position against the number of lines in the file. The
    /// resolver never panics on facts that pass.
    pub fn validate(&self, lines: u32) -> Result<(), InvalidFacts> {
        let check = Checker { facts: self, lines: lines.max(1) };
        each("name", &[()], |_, _| {
            let blank = !self.names.is_empty() && self.names.get(Name::NONE).is_empty();
            require(blank, "must be the empty string")
        })?;
        each("term", &self.terms, |index, term| {
            let mut result = Ok(());
            term.parts(|part| result = result.and(check.part(part, index)));
            result
        })?;
        let mut nesting: Vec<(u32, usize)> = Vec::with_capacity(self.defs.len());
        let mut total = 0;
        each("definition", &self.defs, |_, def| {
            let above = def.parent.map_or(Some(&(0, 0)), |parent| nesting.get(parent.index()));
            let &(depth, prefix) = above.ok_or("comes before its parent")?;
            let owner = def.owner.map_or(Name::NONE, |owner| owner.name);
            let own = [owner, def.name, def.overload.unwrap_or(Name::NONE)];
            let length = prefix + own.map(|name| self.names.get(name).len()).iter().sum::<usize>();
            nesting.push((depth + 1, length));
            total += length;
            require(depth < MAX_NESTING, "is nested more than 256 deep")?;
            require(total <= MAX_QUALIFIED, "takes the file's qualified names past 64 MB")?;
            check.definition(def)
        })?;
        each("binding", &self.bindings, |_, b| check.name(b.name).and(check.term(b.value)))?;
        each("import", &self.imports, |_, import| {
            let names = [Some(import.specifier), import.implicit_name, import.context];
            names.into_iter().flatten().try_for_each(|name| check.name(name))
        })?;
        each("export", &self.exports, |_, e| check.name(e.name).and(check.term(e.term)))?;
        each("registration", &self.registrations, |_, r| {
            check.name(r.key).and(check.term(r.value))
        })?;
        each("wildcard", &self.wildcards, |_, wildcard| check.term(wildcard.from))?;
        each("module value", self.module_value.as_slice(), |_, &value| check.term(value))?;
        each("search path", self.search_path.as_slice(), |_, &it| check.part(Part::Import(it), 0))?;
        each("site", &self.sites, |_, site| {
            site.within.map_or(Ok(()), |within| check.def(within))?;
            site.call.map_or(Ok(()), |call| check.call(call))?;
            check.term(site.term).and(check.lines(&[site.position.line]))
        })?;
        each("quote", &self.quotes, |_, quote| {
            quote.within.map_or(Ok(()), |within| check.def(within))?;
            check.call(quote.call).and(check.name(quote.form))?;
            check.term(quote.term).and(check.lines(&[quote.position.line]))
        })?;
        each("damaged region", &self.damage, |_, d| check.lines(&[d.line, d.end_line]))?;
        each("region", &self.regions, |_, region| {
            require(region.start <= region.end, "ends before it starts")
        })?;
        each("package", self.place.package.as_slice(), |_, package| {
            let plain = |part: &str| !matches!(part, "" | "." | "..");
            let inside = package.path == "." || package.path.split('/').all(plain);
            require(inside, "has a path that is not inside the repository")
        })
    }
}

struct Checker<'a> {
    facts: &'a Facts,
    lines: u32,
}

impl Checker<'_> {
    fn definition(&self, def: &Def) -> Checked {
        let owner = def.owner.map(|owner| owner.name);
        for name in [Some(def.name), owner, def.overload].into_iter().flatten() {
            self.name(name)?;
            require(self.facts.names.get(name).len() <= MAX_NAME, "has a name of over 4096 bytes")?;
        }
        def.terms().try_for_each(|term| self.term(term))?;
        def.params.iter().try_for_each(|param| self.name(param.name))?;
        def.overloads.iter().try_for_each(|&overload| self.def(overload))?;
        def.holder.map_or(Ok(()), |holder| self.def(holder))?;
        if def.has_node() {
            def.bases.iter().try_for_each(|base| self.lines(&[base.line]))?;
            self.lines(&[def.span.start_line, def.span.name.line, def.span.end_line])?;
        }
        Ok(())
    }

    fn part(&self, part: Part, holder: usize) -> Checked {
        match part {
            Part::Term(term) => require(term.index() < holder, "refers to itself or a later term"),
            Part::Name(name) => self.name(name),
            Part::Def(def) => self.def(def),
            Part::Binding(binding) => require(
                binding.index() < self.facts.bindings.len(),
                "refers to a binding that does not exist",
            ),
            Part::Import(import) => require(
                import.index() < self.facts.imports.len(),
                "refers to an import that does not exist",
            ),
            Part::Number(_) => Ok(()),
        }
    }

    fn name(&self, name: Name) -> Checked {
        require(name.index() < self.facts.names.len(), "refers to a name that does not exist")
    }

    fn term(&self, term: TermId) -> Checked {
        require(term.index() < self.facts.terms.len(), "refers to a term that does not exist")
    }

    fn call(&self, call: TermId) -> Checked {
        let is_call = matches!(self.facts.terms.get(call.index()), Some(Term::Call(_)));
        require(is_call, "has a `call` that is not a call")
    }

    fn def(&self, def: DefId) -> Checked {
        require(def.index() < self.facts.defs.len(), "refers to a definition that does not exist")
    }

    fn lines(&self, lines: &[u32]) -> Checked {
        let inside = lines.iter().all(|line| (1..=self.lines).contains(line));
        require(inside, "has a line outside the file")?;
        require(lines.is_sorted(), "has its lines out of order")
    }
}

fn require(holds: bool, fault: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(fault) }
}

fn each<T>(
    table: &'static str,
    rows: &[T],
    mut check: impl FnMut(usize, &T) -> Checked,
) -> Result<(), InvalidFacts> {
    rows.iter().enumerate().try_for_each(|(index, row)| {
        check(index, row).map_err(|fault| InvalidFacts { table, index, fault })
    })
}
