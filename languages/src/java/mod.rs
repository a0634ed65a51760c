//! Java, as a full extractor: packages, imports, inheritance, generics and lambdas.
//!
//! A package is a scope. The overloads of a method in one class are one node. The extractor
//! settles locals and the members that the file declares; an inherited name is left to the
//! resolver, as a list of the places where Java would look for it.

mod calls;
mod declare;
mod expressions;
mod file;
mod imports;
mod javadoc;
mod members;
mod scope;
mod statements;
mod types;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{
    Extension, Language, LanguageError, Located, ModuleRequest, Policy, Prelude, Tree,
};

use crate::syntax;

/// A hidden member of every class with constructors, which holds their signatures.
const CONSTRUCTOR: &str = "<init>";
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
        policy.constructors = vec![CONSTRUCTOR.into()];
        policy.call_member = FUNCTIONAL.into();
        policy.index_member = "$element".into();
        policy
    }

    fn prelude(&self) -> Vec<Prelude> {
        vec![Prelude::new("", "Prelude.java", include_str!("Prelude.java"))]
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
        _tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        Ok(requests.iter().map(|request| Located::Scope(request.specifier.into())).collect())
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
