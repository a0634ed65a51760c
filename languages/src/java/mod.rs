//! Java: packages, imports, inheritance, overloads, generics and lambdas.
//!
//! A package is a scope. Each overload has a node, and the resolver chooses among them. The extractor
//! settles locals and the members that the file declares; an inherited name is left to the
//! resolver, as a list of the places where Java would look for it.

mod annotations;
mod calls;
mod declare;
mod expressions;
mod file;
mod gradle;
mod implied;
mod imports;
mod javadoc;
mod layout;
mod libraries;
mod lombok;
mod maven;
mod members;
mod operators;
mod overloads;
mod regions;
mod scope;
mod statements;
mod types;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{
    Extension, Language, LanguageError, LibraryFile, Located, ModuleRequest, Policy, Prelude, Tree,
};

use crate::syntax;

/// The path that the prelude is extracted under.
const PRELUDE: &str = "<prelude>.java";
/// What every file imports to learn its search path. No package has this name.
const SEARCH_PATH: &str = "<search path>";
/// A hidden member of every functional interface, which stands for its one abstract method.
const FUNCTIONAL: &str = "()";

/// The Java language.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Java {}

impl Language for Java {
    fn name(&self) -> &str {
        "java"
    }

    fn version(&self) -> &str {
        crate::VERSION
    }

    fn extensions(&self) -> Vec<Extension> {
        vec![Extension::new("java", "java")]
    }

    fn policy(&self) -> Policy {
        let mut policy = Policy::default();
        policy.shared_statics = true;
        policy.overloads_by_type = true;
        policy.root_type = "Object".into();
        policy.conversion_member = "$converted".into();
        policy.text_type = "String".into();
        policy.tuple_type = "$Array".into();
        policy.constructor_functions = false;
        policy.call_member = FUNCTIONAL.into();
        policy.index_member = "$element".into();
        policy
    }

    fn prelude(&self) -> Vec<Prelude> {
        let text = concat!(
            include_str!("prelude/lang.java"),
            include_str!("prelude/collections.java"),
            include_str!("prelude/functions.java"),
            include_str!("prelude/io.java"),
        );
        vec![Prelude::new("", PRELUDE, text)]
    }

    fn libraries(&self) -> Vec<LibraryFile> {
        libraries::files()
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        let parsed = syntax::parse(&tree_sitter_java::LANGUAGE.into(), text, starts_declaration)?;
        let mut facts = file::extract(path, text, parsed.tree.root_node())?;
        facts.damage = parsed.damage;
        Ok(facts)
    }

    /// A specifier is the name of a package. One that no file declares counts as external.
    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        let mut modules = layout::Modules::new(tree);
        let located = requests.iter().map(|request| match request.specifier {
            SEARCH_PATH => {
                Located::Package { file: None, folders: modules.search_path(request.from) }
            }
            package => Located::Scope(package.into()),
        });
        Ok(located.collect())
    }
}

/// Where parsing can start again after a syntax error.
fn starts_declaration(line: &str) -> bool {
    const WORDS: [&str; 11] = [
        "public ",
        "protected ",
        "private ",
        "static ",
        "abstract ",
        "class ",
        "interface ",
        "enum ",
        "record ",
        "void ",
        "import ",
    ];
    WORDS.iter().any(|word| line.starts_with(word))
}
