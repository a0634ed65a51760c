//! A whole language without a grammar. Each line is one statement:
//!
//! ```text
//! use lib/text
//!
//! # Greets whoever is there.
//! def greet
//!   call shout
//! ```
//!
//! `use` makes the functions of another file visible. It takes a path from the root, less the
//! extension. A `call` belongs to the `def` above it.

use ctxgraph_plugin_sdk::facts::{
    Def, DefId, DefKind, Export, Facts, FactsBuilder, Position, SiteKind, Span, Term, Wildcard,
};
use ctxgraph_plugin_sdk::{
    Extension, Language, LanguageError, Located, ModuleRequest, Policy, Tree, export_language,
};

const NAME: &str = "tiny";
const EXTENSIONS: &[&str] = &["tiny"];

export_language!(Plugin);

struct Plugin;

impl Language for Plugin {
    fn name(&self) -> &str {
        NAME
    }

    fn version(&self) -> &str {
        env!("CARGO_PKG_VERSION")
    }

    fn extensions(&self) -> Vec<Extension> {
        EXTENSIONS.iter().map(|&suffix| Extension::new(suffix, NAME)).collect()
    }

    fn policy(&self) -> Policy {
        Policy::default()
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        let mut file = File::default();
        // The files of a scope see each other's exports. Here each file is a scope of its own.
        file.facts.place_mut().scope = Some(path.into());
        for (line, number) in text.lines().zip(1..) {
            file.statement(line, number);
        }
        Ok(file.facts.finish())
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        let locate = |request: &ModuleRequest<'_>| {
            let mut paths = EXTENSIONS.iter().map(|end| format!("{}.{end}", request.specifier));
            paths.find(|path| tree.is_file(path)).map_or(Located::Missing, Located::File)
        };
        Ok(requests.iter().map(locate).collect())
    }
}

#[derive(Default)]
struct File<'a> {
    facts: FactsBuilder,
    /// The function that the current line belongs to.
    function: Option<DefId>,
    /// The comment on the line before.
    comment: &'a str,
}

impl<'a> File<'a> {
    fn statement(&mut self, line: &'a str, number: u32) {
        let line = line.trim_end();
        let (keyword, rest) = line.trim_start().split_once(' ').unwrap_or((line.trim_start(), ""));
        let name = rest.trim_start();
        let at = Position { line: number, column: (line.len() - name.len()) as u32 };
        let comment = std::mem::take(&mut self.comment);
        match keyword {
            "" => {}
            "#" => self.comment = name,
            "use" if !name.is_empty() => self.import(name, at),
            "def" if !name.is_empty() => self.define(name, at, comment),
            "call" if !name.is_empty() => self.call(name, at),
            _ => self.facts.damage(number, number),
        }
    }

    fn import(&mut self, specifier: &str, at: Position) {
        let module = self.facts.module(specifier);
        self.facts.site(SiteKind::Import, module, None, at);
        self.facts.wildcard(Wildcard::new(module, true, false));
    }

    fn define(&mut self, name: &str, at: Position, comment: &str) {
        let span = Span { name: at, start_line: at.line, end_line: at.line };
        let id = self.facts.name(name);
        let mut def = Def::new(id, DefKind::Function, None, span);
        def.signature = format!("def {name}");
        def.summary = comment.into();
        let function = self.facts.define(def);
        let term = self.facts.term(Term::Def(function));
        self.facts.export(Export::new(id, term));
        self.function = Some(function);
    }

    fn call(&mut self, name: &str, at: Position) {
        // The resolver looks for a free name in this file's scope, then in the files that it uses.
        let callee = self.facts.free(name);
        self.facts.site(SiteKind::Call, callee, self.function, at);
        if let Some(function) = self.function {
            self.facts.def_mut(function).span.end_line = at.line;
        }
    }
}
