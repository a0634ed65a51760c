//! Angular's control flow: `@if`, `@for`, `@let`, `@switch` and `@defer`.

use super::expressions::{evaluate, expression};
use super::translate;
use crate::javascript::markup::items::Item;
use crate::javascript::markup::tokens::{after_word, split, split_once, tokens};
use crate::javascript::markup::writer::Writer;

/// Tells whether it wrote an `if` that an `else` may follow.
pub(super) fn block(out: &mut Writer<'_>, item: &Item<'_>, follows_if: bool) -> bool {
    let source = out.source;
    let parameters = split(source, item.code.clone(), ";");
    let first = parameters.first().cloned().unwrap_or_default();
    let each_after = |word| parameters.iter().filter_map(move |at| after_word(source, at, word));
    match item.name {
        "if" | "else" if !first.is_empty() => {
            let alias = each_after("as").next();
            let value = alias.as_ref().map(|_| out.keep(|out| expression(out, first.clone())));
            let continues = follows_if && item.name == "else" && alias.is_none();
            out.glue(if continues { "else if " } else { "if " });
            match &value {
                Some(value) => out.glue(&format!("({value})")),
                None => expression(out, first),
            }
            out.block(|out| {
                alias.zip(value).into_iter().for_each(|(name, value)| out.declare(name, &value));
                translate(out, &item.children);
            });
            return true;
        }
        "for" => {
            let (name, values) = split_once(source, first.clone(), &["of"]);
            let values = values.unwrap_or(first);
            let value = out.keep(|out| out.call("item", |out| expression(out, values)));
            out.block(|out| {
                out.glue(
                    "const $index = 0, $count = 0, $first = 0, $last = 0, $even = 0, $odd = 0;\n",
                );
                out.declare(name, &value);
                for alias in each_after("let").flat_map(|list| split(source, list, ",")) {
                    tokens(source, alias).take(1).for_each(|name| out.declare(name.bytes(), "0"));
                }
                each_after("track").for_each(|key| evaluate(out, key));
                translate(out, &item.children);
            });
            return false;
        }
        "let" => {
            let (name, value) = split_once(source, item.code.clone(), &["="]);
            let value = out.keep(|out| expression(out, value.unwrap_or_default()));
            out.declare(name, &value);
            return false;
        }
        "else" if follows_if => out.glue("else "),
        "defer" => {
            let unprefixed = parameters.iter().map(|at| {
                let prefixed = ["prefetch", "hydrate"].map(|word| after_word(source, at, word));
                prefixed.into_iter().flatten().next().unwrap_or(at.clone())
            });
            let conditions = unprefixed.filter_map(|at| after_word(source, &at, "when"));
            conditions.for_each(|condition| evaluate(out, condition));
        }
        "else" | "placeholder" | "loading" => {}
        _ => evaluate(out, first),
    }
    out.block(|out| translate(out, &item.children));
    false
}
