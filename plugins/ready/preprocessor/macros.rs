//! Hides the macros that stand in declarations, where a grammar expects none.
//!
//! A macro is known by its capitals and its place. The bodies of functions are left alone, since
//! there a macro mostly looks like a call.
//!
//! | Written | Parsed as |
//! |---|---|
//! | `class SHOP_API Cart {` | `class Cart {` |
//! | `EXPORT int WINAPI total(void);` | `int total(void);` |
//! | `int count GUARDED_BY(lock);` | `int count;` |
//! | `PUBLIC(int) total(void);` | `PUBLIC total(void);` |
//! | `INLINE(int total(void)) {` | `int total(void) {` |
//! | `Q_OBJECT`, `REGISTER(cart)`, alone on a line | nothing |

use std::ops::Range;

use crate::tokens::Token;

/// A longer declaration, in tokens, is left as it is.
const MAX_HEAD: usize = 400;
/// How many macros on lines of their own are looked past.
const MAX_ROW: usize = 10;
const TYPE_KEYWORDS: [&str; 4] = ["class", "struct", "union", "enum"];
const SPECIFIERS: &str = "static extern inline const constexpr volatile virtual explicit friend \
    typedef mutable register thread_local typename class struct union enum template";
const NUMBER_WORDS: [&str; 7] = ["unsigned", "signed", "long", "short", "int", "char", "double"];

/// A token, with the parentheses that follow it if it is a macro.
#[derive(Clone)]
struct Item<'a> {
    token: Token<'a>,
    arguments: Option<Range<usize>>,
    last_line: usize,
}

pub(crate) fn hidden(tokens: &[Token<'_>]) -> Vec<Range<usize>> {
    let (mut hidden, mut head, mut at) = (Vec::new(), Vec::<Item<'_>>::new(), 0);
    while let Some(&token) = tokens.get(at) {
        let mut item = Item { token, arguments: None, last_line: token.line };
        at += 1;
        let is_label = token.text == ":" && head.last().is_some_and(|it| is_access(it.token.text));
        if is_label || matches!(token.text, ";" | "{" | "}") {
            head.push(item);
            let holds_declarations = declaration(&mut head, &mut hidden);
            if token.text == "{" && !holds_declarations {
                at = past_partner(tokens, at, "{", "}");
            }
            head.clear();
        } else if item.is_macro() && wraps_a_function(&tokens[at..]) {
            let close = past_partner(tokens, at + 1, "(", ")") - 1;
            hidden.extend([token.start..tokens[at].range().end, tokens[close].range()]);
            head.push(Item { token: tokens[at], ..item });
            at = close + 1;
        } else if token.text == "(" {
            at = past_partner(tokens, at, "(", ")");
            let close = tokens[at - 1];
            item.last_line = close.line;
            match head.last_mut().filter(|last| last.is_macro() && last.arguments.is_none()) {
                Some(last) => {
                    last.arguments = Some(token.start..close.range().end);
                    last.last_line = close.line;
                }
                None => head.push(item),
            }
        } else if !token.is_directive() {
            head.push(item);
        }
    }
    hidden.extend(head.iter().take_while(|item| item.is_macro()).map(Item::range));
    hidden
}

/// Hides the macros of one declaration, which ends in its `;` or brace. Tells whether more
/// declarations follow within that brace.
fn declaration(head: &mut Vec<Item<'_>>, hidden: &mut Vec<Range<usize>>) -> bool {
    let alone = (0..head.len()).take_while(|&at| stands_alone(&head[at..])).count();
    hidden.extend(head.drain(..alone).map(|item| item.range()));
    if head.len() > MAX_HEAD {
        return false;
    }
    let mut at = 0;
    while at + 1 < head.len() && !matches!(head[at].token.text, "=" | ":") {
        if head[at].is_macro() && is_attribute(&head[..at], &head[at], &head[at + 1..]) {
            hidden.push(head.remove(at).range());
            continue;
        }
        if is_name(head[at + 1].token.text) && !head[at + 1].is_macro() {
            hidden.extend(head[at].arguments.take());
        }
        at += 1;
    }
    // A declaration has one type and one name.
    let mut words = names_before_parameters(head);
    while words.len() > 2 {
        let spare = words[..words.len() - 1].iter().position(|&at| head[at].is_macro());
        let Some(spare) = spare else { break };
        hidden.push(head[words.remove(spare)].range());
    }
    let has = |words: &[&str]| head.iter().any(|item| words.contains(&item.token.text));
    let is_function = has(&["("]) || head.iter().any(|item| item.arguments.is_some());
    (has(&TYPE_KEYWORDS) || has(&["namespace", "extern"])) && !is_function && !has(&["enum"])
}

/// Whether the arguments that these start with are the head of a function: `(int total(void))`.
fn wraps_a_function(tokens: &[Token<'_>]) -> bool {
    let [open, inner @ ..] = &tokens[..tokens.len().min(MAX_HEAD)] else { return false };
    let words = inner.iter().take_while(|it| it.is_word() || it.text == "*").count();
    let is = |at: usize, text| inner.get(at).is_some_and(|it| it.text == text);
    open.text == "("
        && words > 1
        && inner[words - 1].is_word()
        && is(words, "(")
        && is(past_partner(inner, words + 1, "(", ")"), ")")
}

/// Whether the first of these is a macro that makes whole declarations by itself.
fn stands_alone(items: &[Item<'_>]) -> bool {
    let [item, next, rest @ ..] = items else { return false };
    let word = next.token.text;
    let is_apart = next.token.line > item.last_line;
    let starts_declaration =
        is_specifier(word) || is_access(word) || ["namespace", "using", "}"].contains(&word);
    // In `BOOL\ntotal(void)` and `PUBLIC(int)\ntotal(void)` it is the type.
    let is_type = is_name(word) && rest.first().is_some_and(|it| it.token.text == "(");
    let is_far = next.token.line > item.last_line + 1;
    let is_followed = next.token.is_word() && (is_far || (item.arguments.is_some() && !is_type));
    let is_in_a_row = || stands_alone(&items[1..items.len().min(MAX_ROW)]);
    item.is_macro()
        && is_apart
        && word != "const"
        && (starts_declaration || is_followed || is_in_a_row())
}

/// Whether a macro only adds something to the declaration around it.
fn is_attribute(before: &[Item<'_>], item: &Item<'_>, after: &[Item<'_>]) -> bool {
    let back =
        |steps: usize| before.len().checked_sub(steps).map_or("", |at| before[at].token.text);
    let ahead = |steps: usize| after.get(steps).map_or("", |it| it.token.text);
    let is_after_parameters = before.iter().any(|it| it.token.text == "(");
    let is_before_type_name = TYPE_KEYWORDS.contains(&back(1))
        && is_name(ahead(0))
        && (matches!(ahead(1), "{" | ":" | "final" | "<") || back(1) == "class");
    let has_type = is_name(back(2))
        || matches!(back(2), "*" | "&" | ">")
        || (back(2), back(3)) == ("const", "*");
    let is_after_name =
        (is_name(back(1)) && has_type && !NUMBER_WORDS.contains(&back(1))) || back(1) == "]";
    let follows_macro = before.last().is_some_and(Item::is_macro);
    let ends = matches!(ahead(0), ";" | "=")
        && !follows_macro
        && !before.first().is_some_and(Item::is_macro);
    let is_before_specifier = is_specifier(ahead(0)) && !matches!(ahead(0), "const" | "volatile");
    let is_before_type =
        item.arguments.is_some() && is_name(ahead(0)) && (is_name(ahead(1)) || ahead(1) == "*");
    is_after_parameters
        || is_before_type_name
        || (is_after_name && ends)
        || is_before_specifier
        || is_before_type
}

/// The places of the types and names at the start of a declaration. `unsigned long` and `a::b<c>`
/// count once.
fn names_before_parameters(head: &[Item<'_>]) -> Vec<usize> {
    let (mut places, mut angles, mut last) = (Vec::new(), 0, "");
    for (at, item) in head.iter().enumerate() {
        let text = item.token.text;
        angles += i32::from(text == "<") - i32::from(text == ">");
        if angles > 0 {
            continue;
        }
        if matches!(text, "(" | "=" | "[" | "," | ":" | "final") {
            break;
        }
        let continues =
            last == "::" || (NUMBER_WORDS.contains(&text) && NUMBER_WORDS.contains(&last));
        if is_name(text) && !continues {
            places.push(at);
        }
        if text == "operator" || item.arguments.is_some() {
            break;
        }
        last = text;
    }
    places
}

/// The index after the partner of a bracket that was just passed.
fn past_partner(tokens: &[Token<'_>], from: usize, open: &str, close: &str) -> usize {
    let mut depth = 1;
    let is_partner = |token: &Token<'_>| {
        depth += i32::from(token.text == open) - i32::from(token.text == close);
        depth == 0
    };
    tokens[from..].iter().position(is_partner).map_or(tokens.len(), |at| from + at + 1)
}

fn is_specifier(word: &str) -> bool {
    SPECIFIERS.split(' ').any(|specifier| specifier == word)
}

fn is_access(word: &str) -> bool {
    matches!(word, "public" | "protected" | "private")
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_') && !is_specifier(word)
}

impl Item<'_> {
    /// `EXPORT`, `CJSON_PUBLIC`, `__init`.
    fn is_macro(&self) -> bool {
        let word = self.token.text;
        let is_capitals = word.len() > 2 && !word.contains(char::is_lowercase);
        self.token.is_word() && (is_capitals || word.starts_with("__"))
    }

    fn range(&self) -> Range<usize> {
        self.token.start..self.arguments.as_ref().map_or(self.token.range().end, |it| it.end)
    }
}
