//! Decides how the tokens of a macro call are read, and adds what they hold to the tree.
//!
//! | The call | Is read as |
//! |---|---|
//! | Among items, of a macro that the file defines | The items that the macro makes |
//! | `assert_eq!(a, b)`, `vec![a; n]` | A list of expressions |
//! | `thread_local! { static A: B = c(); }` | Items and statements |
//! | `json!({ "size": jar.size() })` | Whichever pieces are code |

use super::super::cfg;
use super::super::tree::lower::Builder;
use super::super::tree::{Field, Kind};
use super::rules::Expander;
use super::snippet::Snippet;
use super::tokens::{Class, Token};
use crate::syntax::flat::NodeId;

/// How deep macro calls and brackets are followed into one another.
const MAX_NESTING: u32 = 48;
/// What stands in these is text, or code for some other place.
const QUOTING: [&str; 6] =
    ["cfg", "parse_quote", "parse_quote_spanned", "quote", "quote_spanned", "stringify"];
/// After the first two, each of these tells the kind of an item.
const ITEM_STARTS: [&str; 9] =
    ["#", "pub", "const", "enum", "fn", "impl", "struct", "trait", "type"];
/// How many of those are tried as the start of one item.
const MAX_STARTS: usize = 6;
/// The name after one of these starts no expression.
const BEFORE_NAMES: [&str; 9] = [".", "::", "$", "#", "@", "fn", "struct", "enum", "trait"];

impl<'s> Builder<'s> {
    /// Gives `call`, the node of a macro call, the children that its tokens make.
    pub(crate) fn read_call(&mut self, call: NodeId, name: &str, group: &Token) {
        let (tokens, node) = (group.inner(), self.tree.node(call));
        let is_item = node.is_among_items();
        let is_plain = node.field(Field::Name).is_some_and(|name| name.is(Kind::Name));
        if tokens.is_empty() && !is_item || QUOTING.contains(&name) {
            return;
        }
        self.deeper(|this| {
            let is_read = is_item && is_plain && this.expansion(call, name, tokens)
                || name.ends_with("matches") && this.matches(call, tokens)
                || name == "bitflags" && this.flags(call, tokens)
                || name == "cfg_select" && this.selection(call, tokens);
            if !is_read {
                this.code(call, tokens, is_item || group.is_braces());
            }
        });
    }

    /// Gives each macro that has made no items here the code of its templates.
    pub(crate) fn read_templates(&mut self) {
        self.visible.clear();
        for rules in std::mem::take(&mut self.macros).iter().filter(|it| !it.is_expanded) {
            let mut expander = Expander { file: self.file, budget: &mut self.budget };
            for template in expander.templates(&rules.body) {
                let holder = self.child(rules.node, rules.body.range.clone());
                self.code(holder, &template, true);
            }
        }
    }

    fn deeper(&mut self, read: impl FnOnce(&mut Self)) {
        if self.nesting < MAX_NESTING {
            self.nesting += 1;
            read(self);
            self.nesting -= 1;
        }
    }

    fn snippet(&self) -> Snippet<'s> {
        Snippet::new(self.file, self.budget)
    }

    fn child(&mut self, parent: NodeId, range: std::ops::Range<usize>) -> NodeId {
        self.add(parent, Field::Other, Kind::Macro, range)
    }

    fn expansion(&mut self, call: NodeId, name: &str, tokens: &[Token]) -> bool {
        let Some(&index) = self.visible.get(name) else { return false };
        let mut expander = Expander { file: self.file, budget: &mut self.budget };
        let Some(made) = expander.expand(&self.macros[index].body, tokens) else { return false };
        let outer = std::mem::replace(&mut self.is_expanding, true);
        let is_read = self.statements(call, &made);
        self.is_expanding = outer;
        self.macros[index].is_expanded |= is_read;
        self.tree.slot(call).tokens.expanded = is_read;
        is_read
    }

    /// `matches!(value, pattern if guard)` is a `match`.
    fn matches(&mut self, call: NodeId, tokens: &[Token]) -> bool {
        let mut parts = tokens.splitn(3, |token| token.text(self.file) == ",");
        let (Some(value), Some(pattern)) = (parts.next(), parts.next()) else { return false };
        let is_last = parts.next().is_none_or(<[Token]>::is_empty);
        let snippet = self.snippet().glue("match (").tokens(value).glue(") {").tokens(pattern);
        is_last && self.graft(call, &snippet.glue("=> true }"))
    }

    /// `struct Mode: u8 { const READ = 1; }` is a struct with constants of its own type.
    fn flags(&mut self, call: NodeId, tokens: &[Token]) -> bool {
        let file = self.file;
        let mut snippet = self.snippet();
        for item in tokens.split_inclusive(Token::is_braces) {
            let colon = item.iter().position(|token| token.text(file) == ":");
            let Some((colon @ 1.., body)) = colon.zip(item.last()) else { return false };
            let name = &item[colon - 1..colon];
            snippet = snippet.tokens(&item[..colon]).glue("; impl").tokens(name).glue("{");
            for flag in body.inner().split_inclusive(|token| token.text(file) == ";") {
                let equals = flag.iter().position(|token| token.text(file) == "=").unwrap_or(0);
                snippet =
                    snippet.tokens(&flag[..equals]).glue(":").tokens(name).tokens(&flag[equals..]);
            }
            snippet = snippet.glue("}");
        }
        self.graft(call, &snippet)
    }

    /// `cfg_select! { unix => { … } _ => { … } }`, unless an arm lacks its braces.
    fn selection(&mut self, call: NodeId, tokens: &[Token]) -> bool {
        let (file, mut is_taken) = (self.file, false);
        let is_comma = |token: &Token| token.text(file) == ",";
        let arms = tokens.split(is_comma).flat_map(|arms| arms.split_inclusive(Token::is_braces));
        if !arms.clone().all(|arm| matches!(arm, [_, .., _, body] if body.is_braces())) {
            return false;
        }
        for arm in arms {
            let [condition @ .., _, body] = arm else { continue };
            let holds = condition[0].text(file) == "_" || cfg::is_true(file, condition);
            let inner = self.child(call, body.range.clone());
            self.tree.slot(inner).tokens.left_out = is_taken || !holds;
            is_taken |= holds;
            self.code(inner, body.inner(), true);
        }
        true
    }

    fn statements(&mut self, holder: NodeId, tokens: &[Token]) -> bool {
        may_be_code(self.file, tokens)
            && self.graft(holder, &self.snippet().tokens(tokens).glue(";"))
    }

    fn list(&mut self, holder: NodeId, tokens: &[Token]) -> bool {
        may_be_code(self.file, tokens)
            && self.graft(holder, &self.snippet().glue("[").tokens(tokens).glue("];"))
    }

    fn code(&mut self, holder: NodeId, tokens: &[Token], statements_first: bool) {
        let is_whole = match statements_first {
            true => self.statements(holder, tokens) || self.list(holder, tokens),
            false => self.list(holder, tokens) || self.statements(holder, tokens),
        };
        if is_whole {
            return;
        }
        self.tree.slot(holder).tokens.loose = true;
        if !self.tree.node(holder).is_among_items() {
            return self.pieces(holder, tokens);
        }
        let (file, mut start, mut end) = (self.file, 0, 0);
        for part in parts(file, tokens) {
            end += part.len();
            if let Some(item) = self.salvaged(part, true) {
                self.pieces(holder, &tokens[start..end - part.len()]);
                self.statements(holder, &item);
                start = end;
            }
        }
        self.pieces(holder, &tokens[start..]);
    }

    /// The item that some tokens end in, without the macro's own words before it or its members:
    /// `trait Weigh { fn grams(&self); }` of `@public trait Weigh { @forward fn grams(&self); }`.
    fn salvaged(&mut self, part: &[Token], may_have_members: bool) -> Option<Vec<Token>> {
        let file = self.file;
        let starts = (0..part.len()).filter(|&at| ITEM_STARTS.contains(&part[at].text(file)));
        for item in starts.take(MAX_STARTS).map(|start| &part[start..]) {
            let (body, head) = item.split_last()?;
            let has = |words: &[&str]| head.iter().any(|token| words.contains(&token.text(file)));
            if !has(&ITEM_STARTS[2..]) {
                break;
            }
            if self.parsed(&self.snippet().tokens(item)).is_some() {
                return Some(item.to_vec());
            }
            if may_have_members && body.is_braces() && has(&["impl", "trait"]) {
                let members = parts(file, body.inner()).filter_map(|it| self.salvaged(it, false));
                let body =
                    Token::around(body.class, body.range.clone(), members.flatten().collect());
                let item = [head, &[body]].concat();
                if self.parsed(&self.snippet().tokens(&item)).is_some() {
                    return Some(item);
                }
            }
        }
        None
    }

    fn pieces(&mut self, holder: NodeId, tokens: &[Token]) {
        let file = self.file;
        let is_end = |token: &Token| matches!(token.text(file), "," | ";" | "=>" | ":");
        for piece in tokens.split_inclusive(is_end) {
            let (piece, end) = match piece.split_last() {
                Some((last, code)) if is_end(last) => (code, last.text(file)),
                _ => (piece, ""),
            };
            match piece {
                [] => {}
                [only]
                    if only.class == Class::Literal || only.class == Class::Word && end == ":" => {}
                // Its items are no block's own.
                [only] if only.is_braces() => self.chains(holder, piece),
                _ if self.statements(holder, piece) => {}
                _ => self.chains(holder, piece),
            }
        }
    }

    /// Reads each run of tokens like `jar.open()?.lid`, and whatever stands in other brackets.
    fn chains(&mut self, holder: NodeId, tokens: &[Token]) {
        let file = self.file;
        let text = |at: usize| tokens.get(at).map_or("", |token| token.text(file));
        let (mut at, mut branch_taken) = (0, false);
        while let Some(token) = tokens.get(at) {
            let before = at.checked_sub(1).map_or("", text);
            let is_start = token.class == Class::Word && !BEFORE_NAMES.contains(&before);
            let end = if is_start { chain_end(file, tokens, at) } else { at };
            if end > at + 1 && self.statements(holder, &tokens[at..end]) {
                at = end;
                continue;
            }
            if !token.inner().is_empty() && before != "#" {
                let inner = self.child(holder, token.range.clone());
                // `cfg_if! { if #[cfg(unix)] { … } else { … } }`
                let condition = match &tokens[..at] {
                    [.., hash, attribute] if hash.text(file) == "#" => {
                        cfg::holds(file, attribute.inner())
                    }
                    _ => (before == "else" && branch_taken).then_some(false),
                };
                if let Some(holds) = condition {
                    self.tree.slot(inner).tokens.left_out = branch_taken || !holds;
                    branch_taken |= holds;
                }
                self.deeper(|this| this.code(inner, token.inner(), token.is_braces()));
            }
            at += 1;
        }
    }
}

/// Cuts tokens where an item could end.
fn parts<'t>(file: &str, tokens: &'t [Token]) -> impl Iterator<Item = &'t [Token]> {
    tokens.split_inclusive(move |token| token.is_braces() || token.text(file) == ";")
}

/// To fail costs the parser far more than to succeed, and most that fails starts as `key: value` or
/// as `two words`.
fn may_be_code(file: &str, tokens: &[Token]) -> bool {
    const BEFORE_WORDS: &str = "as async break const default dyn else enum extern fn for gen if impl in let \
        macro match mod move mut pub return static struct trait type union unsafe use while yield";
    let [first, second, ..] = tokens else { return true };
    let is_keyword = |token: &Token| BEFORE_WORDS.split(' ').any(|word| word == token.text(file));
    match (first.class, second.class) {
        (Class::Word, Class::Word | Class::Literal) => is_keyword(first) || is_keyword(second),
        (Class::Lifetime, _) => true,
        _ => second.text(file) != ":",
    }
}

/// The index after the names, dots and brackets that follow the name at `start`.
fn chain_end(file: &str, tokens: &[Token], start: usize) -> usize {
    let mut at = start + 1;
    loop {
        at += match &tokens[at..] {
            [group, ..] if group.is_group() && !group.is_braces() => 1,
            [mark, ..] if mark.text(file) == "?" => 1,
            [mark, next, ..] => match (mark.text(file), next.class) {
                ("." | "::", Class::Word | Class::Literal) | ("!", Class::Group(_)) => 2,
                _ => return at,
            },
            _ => return at,
        };
    }
}
