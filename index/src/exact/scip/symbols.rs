//! Finds the definitions behind the symbols of a SCIP index.
//!
//! An indexer's word overrules inference only where the name in the file is the symbol's own.
//! Under another name, such as that of a renamed import, it can only confirm.

use ctxgraph_core::facts::Position;
use ctxgraph_core::graph::NodeKind;
use rustc_hash::{FxHashMap, FxHashSet};
use scip::types::{Index, SymbolRole};

use super::document::{Document, Mention, is_word};
use crate::exact::answers::{Definition, Site};

/// The last part of a symbol.
pub(super) struct Descriptor<'a> {
    pub name: &'a str,
    pub suffix: Suffix,
    /// The symbol of what holds it.
    owner: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Suffix {
    Type,
    Method,
    Term,
    /// A local symbol or a parameter.
    Local,
    /// A module, or whatever else an indexer makes up.
    Other,
}

impl<'a> Descriptor<'a> {
    /// The parser of the `scip` crate allocates every part of a symbol, and does not give the
    /// owner's symbol as text. This runs for every occurrence.
    pub fn last_of(symbol: &'a str) -> Self {
        let method = symbol.strip_suffix(").").and_then(|rest| rest.rsplit_once('('));
        let (rest, suffix) = match (method, symbol.as_bytes().last()) {
            _ if is_local(symbol) => ("", Suffix::Local),
            (Some((rest, _)), _) => (rest, Suffix::Method),
            (_, Some(b'#')) => (&symbol[..symbol.len() - 1], Suffix::Type),
            (_, Some(b'.')) => (&symbol[..symbol.len() - 1], Suffix::Term),
            (_, Some(b':')) => (&symbol[..symbol.len() - 1], Suffix::Other),
            (_, Some(b')' | b']')) => ("", Suffix::Local),
            _ => ("", Suffix::Other),
        };
        let quoted = rest.strip_suffix('`').and_then(|rest| rest.rsplit_once('`'));
        let (owner, name) = quoted.unwrap_or_else(|| {
            rest.split_at(rest.trim_end_matches(|c| is_word(c) || "$+-".contains(c)).len())
        });
        Self { name, suffix, owner }
    }

    /// A range of another length was never the name: a macro may make `test_put` of `put`.
    pub fn may_be_defined_as(&self, text: &str) -> bool {
        let plain = |name: &str| !name.is_empty() && name.chars().all(is_word);
        let is_other_name = self.name != text && self.name.chars().count() == text.chars().count();
        self.suffix == Suffix::Other || !plain(self.name) || !plain(text) || !is_other_name
    }

    /// Indexers decorate some names: `<get>size` for a getter, `size0` for a key of a literal.
    fn is_spelled(&self, text: &str) -> bool {
        let numbered = self.name.strip_prefix(text).is_some_and(|n| n.parse::<u32>().is_ok());
        self.name.rsplit('>').next() == Some(text) || (numbered && self.suffix == Suffix::Other)
    }

    fn is_constructor(&self) -> bool {
        self.suffix == Suffix::Method && self.name.starts_with('<') && self.name.ends_with('>')
    }
}

/// A symbol, with the file that it is private to if it is local.
type Scoped<'a> = (&'a str, &'a str);

struct Defined<'a> {
    document: &'a Document<'a>,
    mention: &'a Mention<'a>,
}

pub(super) struct Symbols<'a> {
    defined: FxHashMap<Scoped<'a>, Vec<Defined<'a>>>,
    /// The names of the types and methods that the indexed files define.
    code_names: FxHashSet<&'a str>,
    /// The packages that the index or the repository has sources of.
    own_packages: FxHashSet<&'a str>,
    definitions: FxHashMap<(&'a str, Position), usize>,
}

impl<'a> Symbols<'a> {
    pub fn new(index: &'a Index, documents: &'a [Document<'a>], published: &'a [String]) -> Self {
        let mut defined: FxHashMap<Scoped, Vec<Defined>> = FxHashMap::default();
        let mut code_names = FxHashSet::default();
        for document in documents {
            for mention in document.mentions.iter().filter(|mention| mention.defines) {
                let all = defined.entry(scoped(document, mention.symbol)).or_default();
                all.push(Defined { document, mention });
                code_names.extend(is_code(mention.symbol).then_some(&*mention.text));
            }
        }
        let occurrences = index.documents.iter().flat_map(|document| &document.occurrences);
        let definitions =
            occurrences.filter(|o| o.symbol_roles & SymbolRole::Definition as i32 != 0);
        let mut own_packages: FxHashSet<&str> =
            definitions.filter_map(|o| package(&o.symbol)).collect();
        own_packages.extend(published.iter().flat_map(|name| [name, first_segment(name)]));
        Self { defined, code_names, own_packages, definitions: FxHashMap::default() }
    }

    /// Looks in a file that is newer than the index for edits that moved no range.
    pub fn misfit(&self, document: &Document) -> Option<String> {
        if !document.is_newer {
            return None;
        }
        let lines: FxHashSet<u32> = document.mentions.iter().map(|one| one.position.line).collect();
        let is_code = |kind: NodeKind| kind.is_callable() || kind.is_type();
        // In a file that has not grown, what the index lacks is code that its build left out.
        let mut nodes =
            document.nodes.iter().filter(|node| is_code(node.kind) && !document.has_same_extent);
        let added =
            nodes.find(|node| !(node.start_line..=node.line).any(|line| lines.contains(&line)));
        let found = added.map(|node| (node.line, &*node.name)).or_else(|| self.swapped(document));
        found.map(|(line, name)| {
            format!("{}:{line} has a `{name}` that the index lacks", document.path)
        })
    }

    /// A place that has the name of one type or function where the index has another. A file that
    /// brings in a symbol under another name never uses that name for anything else.
    fn swapped<'d>(&self, document: &'d Document) -> Option<(u32, &'d str)> {
        let named = || {
            let code = document.mentions.iter().filter(|one| is_code(one.symbol));
            code.filter(|one| self.code_names.contains(&*one.text))
                .map(|one| (one, Descriptor::last_of(self.named_symbol(one))))
        };
        let own: FxHashSet<&str> =
            named().filter(|(one, d)| d.is_spelled(&one.text)).map(|(one, _)| &*one.text).collect();
        let mut uses: FxHashMap<(&str, &str), u32> = FxHashMap::default();
        for mention in &document.mentions {
            *uses.entry((&mention.text, self.named_symbol(mention))).or_default() += 1;
        }
        let (found, _) = named().find(|(one, descriptor)| {
            let alone = uses.get(&(&*one.text, self.named_symbol(one))) == Some(&1);
            let alias = !alone && !own.contains(&*one.text);
            !one.defines && !descriptor.is_spelled(&one.text) && !alias
        })?;
        Some((found.position.line, &found.text))
    }

    /// The answers for a document, and the files that they cite.
    pub fn sites(&mut self, document: &'a Document<'a>) -> (Vec<Site>, Vec<&'a str>) {
        let (mut sites, mut cited) = (Vec::new(), FxHashSet::default());
        for here in document.mentions.chunk_by(|a, b| a.position == b.position) {
            let Position { line, column } = here[0].position;
            let mut site = Site { line, column, settled: true, ..Site::default() };
            let mut references = here.iter().filter(|mention| !mention.defines).peekable();
            if references.peek().is_none() {
                continue;
            }
            for mention in references {
                let (targets, settled) = self.targets(document, mention);
                site.settled &= settled;
                for target in targets {
                    cited.insert(target.0);
                    let next = self.definitions.len();
                    site.targets.push(*self.definitions.entry(target).or_insert(next));
                }
            }
            if site.settled || !site.targets.is_empty() {
                sites.push(site);
            }
        }
        (sites, cited.into_iter().collect())
    }

    pub fn into_definitions(self) -> Vec<Definition> {
        let mut all: Vec<_> = self.definitions.into_iter().collect();
        all.sort_unstable_by_key(|&(_, index)| index);
        let definition = |((path, Position { line, column }), _): ((&str, _), _)| Definition {
            path: path.to_owned(),
            line,
            column,
        };
        all.into_iter().map(definition).collect()
    }

    /// The name at a construction is that of the class, whatever symbol the indexer gives it.
    fn named_symbol<'m>(&self, mention: &Mention<'m>) -> &'m str {
        let descriptor = Descriptor::last_of(mention.symbol);
        if descriptor.is_constructor() && !mention.defines {
            descriptor.owner
        } else {
            mention.symbol
        }
    }

    /// Where a reference leads, and whether that settles it.
    fn targets(
        &self,
        document: &'a Document,
        mention: &Mention<'a>,
    ) -> (Vec<(&'a str, Position)>, bool) {
        let symbol = self.named_symbol(mention);
        let Some(defined) = self.defined.get(&scoped(document, symbol)) else {
            let is_spelled = Descriptor::last_of(symbol).is_spelled(&mention.text);
            return (Vec::new(), is_spelled && is_code(symbol) && self.is_outside(symbol));
        };
        let all: Vec<&Defined> =
            defined.iter().flat_map(|one| self.through_shorthand(one)).collect();
        let settled = all.iter().all(|one| one.mention.text == mention.text);
        (all.iter().map(|one| (&*one.document.path, one.mention.position)).collect(), settled)
    }

    /// `{ name }` defines one symbol and refers to another, which is the one that matters.
    fn through_shorthand<'s>(&'s self, one: &'s Defined<'a>) -> Vec<&'s Defined<'a>> {
        let Defined { document, mention } = *one;
        let first = document.mentions.partition_point(|other| other.position < mention.position);
        let here = document.mentions[first..].iter().take_while(|m| m.position == mention.position);
        let meant = here.filter(|other| !other.defines);
        let meant = meant.filter_map(|other| self.defined.get(&scoped(document, other.symbol)));
        let meant: Vec<&Defined> = meant.flatten().collect();
        let is_function = || {
            let mut here = document.nodes.iter().filter(|node| node.line == mention.position.line);
            here.any(|node| node.name == mention.text && node.kind.is_callable())
        };
        if meant.is_empty() || is_function() { vec![one] } else { meant }
    }

    /// A symbol without a definition may still be the repository's, seen through a built or an
    /// installed copy.
    fn is_outside(&self, symbol: &str) -> bool {
        let module =
            symbol.splitn(5, ' ').nth(4).map(|path| first_segment(path.trim_start_matches('`')));
        let names = package(symbol).zip(module);
        names.is_some_and(|(package, module)| {
            !self.own_packages.contains(package) && !self.own_packages.contains(module)
        })
    }
}

fn is_local(symbol: &str) -> bool {
    symbol.starts_with("local ")
}

fn is_code(symbol: &str) -> bool {
    matches!(Descriptor::last_of(symbol).suffix, Suffix::Type | Suffix::Method)
}

fn scoped<'a>(document: &'a Document, symbol: &'a str) -> Scoped<'a> {
    (if is_local(symbol) { &document.path } else { "" }, symbol)
}

/// A symbol starts with a scheme, a package manager, a package and a version.
fn package(symbol: &str) -> Option<&str> {
    symbol.split(' ').nth(2)
}

fn first_segment(name: &str) -> &str {
    name.split(['.', '/', '`']).next().unwrap_or(name)
}
