//! Walks the parser's tree once, without recursion, so that a language can copy what it needs.

use tree_sitter::{Language, Node, TreeCursor};

use super::NodeId;

/// Decides what becomes of each node of the parser's tree.
pub(crate) trait Lowering {
    /// Meets the cursor's node, whose nearest kept ancestor is `parent`. Returns the node that
    /// takes its children (its copy, or `parent` to dissolve it), or `None` to skip them.
    fn enter(&mut self, node: Node<'_>, cursor: &TreeCursor<'_>, parent: NodeId) -> Option<NodeId>;

    /// All the children that [`Self::enter`] asked for have been met.
    fn leave(&mut self, _node: NodeId) {}
}

/// Shows `lowering` all that lies below the root of `parsed`, in order. `root` stands for that root.
pub(crate) fn lower(parsed: &tree_sitter::Tree, root: NodeId, lowering: &mut impl Lowering) {
    let mut cursor = parsed.walk();
    // It is dear to ask the cursor for a sibling that is not there, so those left are counted.
    let (mut parent, mut left, mut above) = (root, parsed.root_node().child_count(), Vec::new());
    if !cursor.goto_first_child() {
        return;
    }
    loop {
        let node = cursor.node();
        left = left.saturating_sub(1);
        if let Some(inner) = lowering.enter(node, &cursor, parent)
            && cursor.goto_first_child()
        {
            above.push((parent, left));
            (parent, left) = (inner, node.child_count());
            continue;
        }
        while left == 0 || !cursor.goto_next_sibling() {
            let Some(outer) = above.pop() else { return };
            lowering.leave(parent);
            (parent, left) = outer;
            cursor.goto_parent();
        }
    }
}

/// A grammar, with what each of its numbered symbols and fields means to a language.
pub(crate) struct Grammar<Role, Field> {
    /// In WebAssembly a `Language` cannot lie in a static.
    load: fn() -> Language,
    roles: Vec<Role>,
    fields: Vec<Field>,
}

impl<Role: Copy, Field: Copy + Default> Grammar<Role, Field> {
    /// `role` is given a symbol's name, and whether it is a rule rather than a literal token.
    pub(crate) fn new(
        load: fn() -> Language,
        role: impl Fn(&str, bool) -> Role,
        field: impl Fn(&str) -> Field,
    ) -> Self {
        let language = load();
        let name = |id| language.node_kind_for_id(id).unwrap_or_default();
        let roles = (0..language.node_kind_count() as u16)
            .map(|id| role(name(id), language.node_kind_is_named(id)))
            .collect();
        let fields = (0..=language.field_count() as u16)
            .map(|id| language.field_name_for_id(id).map(&field).unwrap_or_default())
            .collect();
        Self { load, roles, fields }
    }

    pub(crate) fn language(&self) -> Language {
        (self.load)()
    }

    /// An error node has none.
    pub(crate) fn role(&self, node: Node<'_>) -> Option<Role> {
        self.roles.get(usize::from(node.kind_id())).copied()
    }

    pub(crate) fn field(&self, cursor: &TreeCursor<'_>) -> Field {
        let id = cursor.field_id().map(|id| usize::from(id.get()));
        id.and_then(|id| self.fields.get(id)).copied().unwrap_or_default()
    }
}

/// Declares an enum, and `named`, which gives the case for a name of the grammar.
macro_rules! grammar_names {
    ($name:ident, $default:ident: $($variant:ident = $($text:literal)|+,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) enum $name { #[default] $default, $($variant,)* }

        impl $name {
            fn named(text: &str) -> Self {
                match text {
                    $($($text)|+ => Self::$variant,)*
                    _ => Self::$default,
                }
            }
        }
    };
}
pub(crate) use grammar_names;
