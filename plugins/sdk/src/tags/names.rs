//! Finds the name in a captured node, and reads what is written before it.
//!
//! Queries cannot recurse, and a name may lie at any depth: `char *(*table[4])(void)`.

use std::ops::Range;

use tree_sitter::Node;

/// How far back a receiver is read, in bytes.
const MAX_RECEIVER: usize = 200;
/// A longer text is no name, but some larger piece of syntax that a loose pattern has captured.
const MAX_NAME: usize = 1000;

/// What the declarators of a C-like language make of a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Declarator {
    None,
    /// `int *make(void)`
    Function,
    /// `int (*make)(void)`
    Data,
}

type Found = Option<(Range<usize>, Declarator)>;

/// The name of a definition. Several captures make one name, as `operator` and `+` do.
pub(super) fn defined<'t>(mut captures: impl Iterator<Item = Node<'t>>, text: &str) -> Found {
    let (mut node, mut declarator) = (captures.next()?, Declarator::None);
    let end = captures.last().map(|last| last.end_byte());
    while let Some(inner) = inner_name(node).filter(|_| end.is_none()) {
        declarator = match node.kind().strip_suffix("_declarator") {
            Some("function") => Declarator::Function,
            Some("pointer" | "array" | "reference" | "init") => Declarator::Data,
            _ => declarator,
        };
        node = inner;
    }
    let mut range = node.start_byte()..end.unwrap_or(node.end_byte());
    // `operator bool() const` is named `operator bool`.
    if node.kind() == "operator_cast" {
        range.end = node.child_by_field_name("declarator")?.start_byte();
        declarator = Declarator::Function;
    }
    // A symbol, as in `attr_reader :total`.
    range.start += usize::from(text.get(range.clone())?.starts_with(':'));
    (range.len() <= MAX_NAME).then_some((range, declarator))
}

/// One step towards the name: into a declarator, past a qualifier, or away from type arguments.
fn inner_name(node: Node<'_>) -> Option<Node<'_>> {
    if node.kind().ends_with("_declarator") {
        let mut cursor = node.walk();
        let is_inner = |it: &Node<'_>| !it.is_extra() && !it.kind().ends_with("modifier");
        let inner = node.child_by_field_name("declarator").or(node.child_by_field_name("name"));
        return inner.or_else(|| node.named_children(&mut cursor).find(is_inner));
    }
    let has = |field| node.child_by_field_name(field).is_some();
    node.child_by_field_name("name").filter(|_| has("scope") || has("arguments"))
}

/// The name that an expression or a type ends in: `save` in `shop.cart.save<T>`.
pub(super) fn used(mut node: Node<'_>, text: &str) -> Found {
    while node.named_child_count() > 0 {
        let field = |name| node.child_by_field_name(name);
        let mut cursor = node.walk();
        let last = || {
            let is_name = |it: &Node<'_>| !it.kind().starts_with("type_arg");
            let last = node.children(&mut cursor).filter(is_name).last()?;
            last.is_named().then_some(last)
        };
        // `make()()` calls no name.
        if ["call", "invocation"].iter().any(|call| node.kind().contains(call)) {
            return None;
        }
        node = field("declarator").or_else(|| field("name")).or_else(last)?;
    }
    let name = text.get(node.byte_range())?;
    let is_word = !name.starts_with(|c: char| c.is_numeric() || "\"'".contains(c));
    (is_word && name.len() <= MAX_NAME).then(|| (node.byte_range(), Declarator::None))
}

/// What a name is a member of: `cart` in `cart.total`, `cart->total`, `Cart<T>::total`, `cart:total`.
pub(super) struct Receiver<'t> {
    /// Its last word; empty if it ends in none.
    pub(super) word: &'t str,
    /// Where that word starts.
    pub(super) start: usize,
    pub(super) operator: &'static str,
    /// The word is called: `cart().total`.
    pub(super) is_called: bool,
}

impl<'t> Receiver<'t> {
    /// The receiver of the name that starts at a byte.
    pub(super) fn before(text: &'t str, name: usize) -> Option<Self> {
        let from = text.ceil_char_boundary(name.saturating_sub(MAX_RECEIVER));
        let before = text.get(from..name)?.trim_end_matches('$');
        let operator = ["::", "->", ".", ":"].into_iter().find(|it| before.ends_with(it))?;
        let rest = &before[..before.len() - operator.len()];
        let follows_word = rest.ends_with(|c| is_word(c) || c == ')' || c == '>');
        // These are a range, a symbol, and a name in the outermost scope.
        if rest.ends_with('.') || (operator.starts_with(':') && !follows_word) {
            return None;
        }
        let rest = rest.trim_end().trim_end_matches(['?', '!', '&']);
        let is_called = rest.ends_with(')');
        let rest = without_brackets(without_brackets(rest, '(', ')'), '<', '>');
        let start = rest.trim_end_matches(is_word).len();
        Some(Self { word: &rest[start..], start: from + start, operator, is_called })
    }

    pub(super) fn is_self(&self) -> bool {
        matches!(self.word, "self" | "this" | "Self" | "static")
    }
}

/// The owner that is written before a definition's name: `Shop.Cart` for `Shop::Cart::total`.
pub(super) fn written_owner(text: &str, name: usize, definition: usize) -> String {
    let before = |at| Receiver::before(text, at).filter(|it| it.start >= definition);
    let chain = std::iter::successors(before(name), |inner| before(inner.start));
    let chain = chain.take_while(|it| !it.word.is_empty() && !it.is_self());
    let mut words: Vec<&str> = chain.map(|it| it.word).take(16).collect();
    words.reverse();
    words.join(".")
}

/// The name of a type, then that of its last argument: `Box` and `Cart` in `std::Box<Cart>`.
pub(super) fn type_names(written: &str) -> [&str; 2] {
    fn last(text: &str) -> &str {
        let mut words = text.rsplit(|c| !is_word(c));
        words.find(|word| !word.is_empty() && *word != "const").unwrap_or_default()
    }
    if written.len() > MAX_RECEIVER {
        return [""; 2];
    }
    let (outer, inner) = written.split_once('<').unwrap_or((written, ""));
    [last(outer), last(inner)]
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The text less the pair of brackets that it ends in.
fn without_brackets(text: &str, open: char, close: char) -> &str {
    let mut depth = 0;
    let is_start = |c: char| {
        depth += i32::from(c == close) - i32::from(c == open);
        depth == 0
    };
    if text.ends_with(close) { &text[..text.rfind(is_start).unwrap_or(0)] } else { text }
}
