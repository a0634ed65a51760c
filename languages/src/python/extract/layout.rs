//! Finds the strings, the local names and the writes of a file that has been read.

use std::sync::LazyLock;

use ctxgraph_core::facts::{RegionKind, SiteKind};
use rustc_hash::FxHashSet;

use super::Extractor;
use super::scopes::{ScopeKind, VarId};
use crate::python::tree::{Kind, Node};
use crate::syntax::layout::offset_in;

type Layout = crate::syntax::layout::Layout<VarId>;

/// What `dir(builtins)` lists.
const BUILTINS: &str = "\
    ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup \
    BlockingIOError BrokenPipeError BufferError BytesWarning ChildProcessError \
    ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError \
    DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception \
    ExceptionGroup FileExistsError FileNotFoundError FloatingPointError FutureWarning \
    GeneratorExit IOError ImportCycleError ImportError ImportWarning IndentationError IndexError \
    InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError \
    ModuleNotFoundError NameError NotADirectoryError NotImplemented NotImplementedError OSError \
    OverflowError PendingDeprecationWarning PermissionError ProcessLookupError \
    PythonFinalizationError RecursionError ReferenceError ResourceWarning RuntimeError \
    RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError \
    SystemExit TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError \
    UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError \
    Warning ZeroDivisionError abs aiter all anext any ascii bin bool breakpoint bytearray bytes \
    callable chr classmethod compile complex copyright credits delattr dict dir divmod enumerate \
    eval exec exit filter float format frozendict frozenset getattr globals hasattr hash help \
    hex id input int isinstance issubclass iter len license list locals map max memoryview min \
    next object oct open ord pow print property quit range repr reversed round sentinel set \
    setattr slice sorted staticmethod str sum super tuple type vars zip";

impl<'t> Extractor<'t> {
    pub(super) fn layout(&self, root: Node<'t>) -> Layout {
        let mut layout = Layout::default();
        self.note_names(root, &mut layout);
        root.visit(|node| {
            match node.kind() {
                Kind::String if is_documentation(node) => {
                    layout.region(RegionKind::Prose, node.range());
                }
                Kind::String => layout.text_around(node.range(), node.children().map(Node::range)),
                Kind::ImportFrom => note_module(node.first(), &mut layout),
                Kind::Import => node.children().for_each(|item| {
                    let is_aliased = item.is(Kind::Aliased);
                    note_module(if is_aliased { item.first() } else { Some(item) }, &mut layout);
                }),
                // In `import save as save` the first name says all.
                Kind::Aliased => {
                    let repeats =
                        |(name, alias): &(Node<'_>, Node<'_>)| name.text() == alias.text();
                    let alias = node.pair().filter(repeats).map(|(_, alias)| alias.start());
                    alias.into_iter().for_each(|at| layout.local(at));
                }
                Kind::Inert if node.first().is_some() => note_module(node.first(), &mut layout),
                // The body of a stub is not read, so its parameters never become variables.
                Kind::Parameters if self.is_stub => node.children().for_each(|parameter| {
                    let innermost = std::iter::successors(Some(parameter), |node| node.first());
                    innermost.last().into_iter().for_each(|name| layout.local(name.start()));
                }),
                Kind::Assignment | Kind::Augmented | Kind::For | Kind::ForClause | Kind::Walrus => {
                    note_writes(node.first(), &mut layout);
                }
                Kind::AsTarget | Kind::Delete => note_writes(node.first(), &mut layout),
                _ => {}
            }
            true
        });
        layout
    }

    fn note_names(&self, root: Node<'t>, layout: &mut Layout) {
        static BUILT_IN: LazyLock<FxHashSet<&str>> =
            LazyLock::new(|| BUILTINS.split(' ').collect());
        // The parameter of a test is a local variable, but it also names a fixture.
        let sites = self.facts.facts().sites.iter().filter(|site| site.kind == SiteKind::Value);
        let uses: FxHashSet<_> = match self.is_test || !self.fixtures.is_empty() {
            true => sites.filter_map(|site| root.tree().byte(site.position)).collect(),
            false => FxHashSet::default(),
        };
        for &(name, var) in &self.scopes.met {
            let Some(at) = offset_in(self.source, name) else { continue };
            let Some(var) = var else {
                let may_be_ours = self.interface.has_wildcard || self.scopes.is_global(name);
                if !may_be_ours && BUILT_IN.contains(name) {
                    layout.local(at);
                }
                continue;
            };
            let variable = self.scopes.var(var);
            let is_local = match variable.scope {
                ScopeKind::Class => false,
                _ if variable.is_named => variable.aliases == variable.writes,
                ScopeKind::Module => false,
                _ => !uses.contains(&at),
            };
            if is_local {
                layout.variable(at, var);
            }
        }
    }
}

/// A plain string that is a whole statement.
fn is_documentation(string: Node<'_>) -> bool {
    string.parent().is(Kind::Expression) && string.first().is_none()
}

fn note_module(name: Option<Node<'_>>, layout: &mut Layout) {
    name.into_iter().for_each(|name| layout.region(RegionKind::Module, name.range()));
}

/// The names that an assignment to `target` changes: in `a, (cart.total, row["key"]) = …` all three.
fn note_writes(target: Option<Node<'_>>, layout: &mut Layout) {
    let Some(target) = target else { return };
    target.visit(|node| {
        let key = node.second().filter(|key| node.is(Kind::Subscript) && key.is(Kind::String));
        let name = node.last_name().map(Node::range).or_else(|| key?.contents());
        name.into_iter().for_each(|name| layout.write(name.start));
        matches!(node.kind(), Kind::Tuple | Kind::List | Kind::Splat | Kind::Parenthesized)
    });
}
