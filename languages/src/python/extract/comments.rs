//! Reads the `# type:` comments with which older code is annotated.

use ctxgraph_core::facts::{SiteKind, TermId};

use super::Extractor;
use super::annotations::Reading;
use crate::python::tree::{Kind, Node, Quoted};

/// The two sides of `# type: (A, B) -> C`.
#[derive(Default)]
pub(super) struct SignatureComment<'t> {
    parameters: Option<Quoted<'t>>,
    result: Option<Quoted<'t>>,
}

impl SignatureComment<'_> {
    /// The type of each of `count` parameters. The receiver's is usually left out.
    pub(super) fn parameters(&self, count: usize) -> impl Iterator<Item = Option<Node<'_>>> {
        let list = self.parameters.as_ref().map(Quoted::root);
        let types = list.into_iter().flat_map(Node::children).filter(|t| !t.is(Kind::Ellipsis));
        let missing = count.checked_sub(types.clone().count()).filter(|&missing| missing <= 1);
        std::iter::repeat_n(None, missing.unwrap_or(count)).chain(types.map(Some))
    }

    pub(super) fn result(&self) -> Option<Node<'_>> {
        self.result.as_ref().map(Quoted::root)
    }
}

impl<'t> Extractor<'t> {
    /// The type in the comment that ends an assignment to one target.
    pub(super) fn commented_type(&mut self, assignment: Node<'t>) -> Option<TermId> {
        let rest = self.source.get(assignment.end()..)?.trim_start_matches([' ', '\t']);
        let syntax = Quoted::parse(type_comment(rest)?, assignment.tree())?;
        Some(self.type_term(syntax.root(), &mut Reading::new(SiteKind::Type)))
    }

    /// The comment that comes straight after the header of a function.
    pub(super) fn signature_comment(&self, function: Node<'t>) -> SignatureComment<'t> {
        let read = || {
            let list = function.child(Kind::Parameters).filter(|_| function.is(Kind::Function))?;
            let rest = self.source.get(list.end()..)?.strip_prefix(':')?.trim_start();
            let (parameters, result) = type_comment(rest)?.rsplit_once("->")?;
            let parse = |text| Quoted::parse(text, list.tree());
            Some(SignatureComment { parameters: parse(parameters), result: parse(result) })
        };
        read().unwrap_or_default()
    }
}

fn type_comment(text: &str) -> Option<&str> {
    let comment = text.strip_prefix("# type:")?.split(['\n', '#']).next()?;
    Some(comment).filter(|comment| !comment.trim_start().starts_with("ignore"))
}
