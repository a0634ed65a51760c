//! Svelte's templates. Their names are those of the scripts.

use super::items::{Attribute, Item, ItemKind};
use super::tokens::{after_word, is_word, split, split_once, tokens, trim};
use super::writer::{UNKNOWN, Writer, slot_values, string};
use super::{Bytes, parts};

pub(super) fn translate(out: &mut Writer<'_>, items: &[Item<'_>]) {
    let mut rest = Vec::new();
    for item in items {
        match (item.kind, item.name) {
            (ItemKind::Element, "script") => parts::script(out, item),
            (ItemKind::Element, "style") => parts::style(out, item),
            // The scripts can see a snippet at the top level.
            (ItemKind::Block, "snippet") => snippet(out, item),
            _ => rest.push(item),
        }
    }
    out.view(0, |out| siblings(out, rest));
}

/// The block that a `{:branch}` continues.
enum Before {
    Other,
    If,
    /// With the variable that holds the awaited value.
    Await(String),
}

fn siblings<'a>(out: &mut Writer<'_>, items: impl IntoIterator<Item = &'a Item<'a>>) {
    let mut before = Before::Other;
    for item in items {
        let declares = |word| after_word(out.source, &item.code, word).is_some();
        match item.kind {
            ItemKind::Block => {
                before = block(out, item, before);
                continue;
            }
            ItemKind::Element => element(out, item),
            ItemKind::Code if declares("const") || declares("let") => {
                statement(out, "", item.code.clone());
            }
            ItemKind::Code => out.evaluate(item.code.clone()),
        }
        before = Before::Other;
    }
}

fn block(out: &mut Writer<'_>, item: &Item<'_>, before: Before) -> Before {
    let (source, header) = (out.source, item.code.clone());
    let body = |out: &mut Writer<'_>, pattern: Bytes, value: &str| {
        out.block(|out| {
            out.declare(pattern, value);
            siblings(out, &item.children);
        });
    };
    out.keywords(item.name_bytes());
    match (item.name, before) {
        ("if" | "else", before) => {
            if item.name == "else" && matches!(before, Before::If) {
                out.glue("else ");
            }
            let is_first = item.name == "if";
            let condition = if is_first { Some(header) } else { after_word(source, &header, "if") };
            if let Some(condition) = condition.clone() {
                out.glue("if ");
                out.expression(condition);
            }
            body(out, 0..0, "");
            return if condition.is_some() { Before::If } else { Before::Other };
        }
        ("await", _) => {
            let (promise, pattern) = await_header(source, header.clone());
            let value = out.keep(|out| out.call("latest", |out| out.expression(promise.clone())));
            let succeeds = after_word(source, &(promise.end..header.end), "then").is_some();
            body(out, pattern, if succeeds { &value } else { UNKNOWN });
            return Before::Await(value);
        }
        ("then", Before::Await(value)) => body(out, header, &value),
        ("then" | "catch", _) => body(out, header, UNKNOWN),
        ("each", _) => each(out, item),
        ("snippet", _) => snippet(out, item),
        ("const", _) => statement(out, "const ", header),
        _ => {
            out.evaluate(header);
            body(out, 0..0, "");
        }
    }
    Before::Other
}

fn statement(out: &mut Writer<'_>, keyword: &str, code: Bytes) {
    out.checked(code.clone(), ["", ""], |out| {
        out.glue(keyword);
        out.copy(code);
        out.glue("\n;\n");
    });
}

/// The promise and the pattern of `{#await load().then(parse) then value}`.
fn await_header(source: &str, header: Bytes) -> (Bytes, Bytes) {
    let mut after_operand = false;
    let keyword = tokens(source, header.clone()).find(|token| {
        let is_keyword = token.is("then") || token.is("catch");
        std::mem::replace(&mut after_operand, token.ends_operand()) && is_keyword
    });
    match keyword {
        Some(word) => (header.start..word.start, trim(source, word.end()..header.end)),
        None => (header, 0..0),
    }
}

/// `{#each values as value, index (key)}`, where all but `values` may be left out.
fn each(out: &mut Writer<'_>, item: &Item<'_>) {
    let (source, header) = (out.source, item.code.clone());
    let outer: Vec<_> = tokens(source, header.clone()).filter(|token| token.depth == 0).collect();
    // An earlier `as` is a cast.
    let cut = outer.iter().rfind(|token| token.is("as")).or(outer.iter().find(|t| t.is(",")));
    let values = header.start..cut.map_or(header.end, |cut| cut.start);
    let names = cut.map_or(header.end, |cut| if cut.is(",") { cut.start } else { cut.end() });
    let (names, key) = split_once(source, names..header.end, &["("]);
    let value = out.keep(|out| out.call("item", |out| out.expression(values)));
    out.block(|out| {
        for (index, pattern) in split(source, names, ",").into_iter().enumerate() {
            out.declare(pattern, if index == 0 { &value } else { "0" });
        }
        match key {
            Some(key) if source[key.clone()].ends_with(')') => out.evaluate(key.start..key.end - 1),
            Some(key) => out.damage(key),
            None => {}
        }
        siblings(out, &item.children);
    });
}

fn snippet(out: &mut Writer<'_>, item: &Item<'_>) {
    out.checked(item.code.clone(), ["", "{}"], |out| {
        out.glue("function ");
        out.copy(item.code.clone());
    });
    out.glue(" {\n");
    siblings(out, &item.children);
    out.respell("}", item.end);
    out.glue("\n");
}

fn element(out: &mut Writer<'_>, item: &Item<'_>) {
    let component = component(out, item);
    let attributes = |out: &mut Writer<'_>| {
        for one in &item.attributes {
            match slot_value(out.source, item, one) {
                Some((name, value)) => {
                    out.plain_attribute(one);
                    out.offer("default", name, value);
                }
                None => attribute(out, one, component.as_deref()),
            }
        }
    };
    let slot_props = || item.attributes.iter().filter(|one| one.name.starts_with("let:"));
    // What fills a named slot sees the slot's variables in its own attributes.
    let fills_slot = item.attribute("slot").is_some();
    if !fills_slot {
        attributes(out);
    }
    let content = |out: &mut Writer<'_>| {
        for attribute in slot_props() {
            let name = attribute.start + "let:".len()..attribute.name_bytes().end;
            let values = slot_values(component.as_deref().filter(|_| !fills_slot), "default");
            let value = format!("{values}[{}]", string(&out.source[name.clone()]));
            out.declare(attribute.code.first().cloned().unwrap_or(name), &value);
        }
        if fills_slot {
            attributes(out);
        }
        siblings(out, &item.children);
    };
    if component.is_none() && slot_props().next().is_none() {
        return content(out);
    }
    out.block(content);
    // A snippet right inside a component's tags is one of its props.
    for child in item.children.iter().filter(|child| child.name == "snippet") {
        if let Some((component, name)) =
            component.as_deref().zip(tokens(out.source, child.code.clone()).next())
        {
            out.prop(component, name.text, name.start, None);
        }
    }
}

/// The name and the code of a value for the default slot: `<slot {job} count={1}>`.
fn slot_value<'s>(
    source: &'s str,
    item: &Item<'_>,
    attribute: &Attribute<'s>,
) -> Option<(&'s str, Bytes)> {
    let [code] = &attribute.code[..] else { return None };
    let name = if attribute.name.is_empty() { &source[code.clone()] } else { attribute.name };
    let is_default_slot = item.name == "slot" && item.attribute("name").is_none();
    (is_default_slot && name.chars().all(is_word)).then(|| (name, code.clone()))
}

/// Gives the variable that holds the tag's component, if it has one.
fn component(out: &mut Writer<'_>, item: &Item<'_>) -> Option<String> {
    let render = |out: &mut Writer<'_>, code: Bytes| {
        out.keep(|out| out.call("render", |out| out.expression(code)))
    };
    if item.name.starts_with(char::is_uppercase) || item.name.contains('.') {
        return Some(render(out, item.name_bytes()));
    }
    out.keywords(item.name_bytes());
    match item.name {
        "svelte:component" => {
            let code = item.attribute("this")?.code.first()?.clone();
            Some(out.keep(|out| out.expression(code)))
        }
        "svelte:self" => Some(out.keep(|out| out.call("itself", |out| out.quote("", item.start)))),
        _ => None,
    }
}

fn attribute(out: &mut Writer<'_>, attribute: &Attribute<'_>, component: Option<&str>) {
    let source = out.source;
    let evaluate = |out: &mut Writer<'_>| {
        attribute.code.iter().for_each(|code| out.evaluate(code.clone()));
    };
    let (kind, rest) = attribute.name.split_once(':').unwrap_or(("", attribute.name));
    let name = rest.split('|').next().unwrap_or(rest);
    let at = attribute.name_bytes().end - rest.len();
    // `bind:value` is short for `bind:value={value}`.
    let value = attribute.code.first().cloned().unwrap_or(at..at + name.len());
    out.text_value(attribute);
    out.keywords(attribute.start..at);
    match (kind, component) {
        ("", _) if name.is_empty() => match source[value.clone()].as_bytes() {
            [b'.', b'.', b'.', ..] => out.evaluate(value.start + "...".len()..value.end),
            [b'@', ..] => {
                let code = value.start + 1..value.end;
                out.evaluate(after_word(source, &code, "attach").unwrap_or(value));
            }
            _ => {
                let name = &source[value.clone()];
                out.prop(component.unwrap_or("undefined"), name, value.start, Some(value));
            }
        },
        ("", Some(_)) if name == "this" => {}
        ("", Some(component)) if !name.starts_with("--") && name != "slot" => {
            let is_whole = attribute.code.len() == 1;
            out.prop(component, name, at, is_whole.then_some(value));
            if !is_whole {
                evaluate(out);
            }
        }
        ("bind", Some(component)) if name == "this" => {
            out.assign(value, &format!("__template.instance({component})"));
        }
        ("bind", _) => {
            match component {
                Some(component) => out.prop(component, name, at, None),
                None if attribute.value.is_some() => out.keywords(at..at + name.len()),
                None => {}
            }
            out.assign(value, "undefined");
        }
        ("class" | "style", _) if attribute.value.is_none() => out.evaluate(value),
        ("use" | "transition" | "in" | "out" | "animate", _) => {
            let function = at..at + name.len();
            out.checked(function.clone(), ["", "()"], |out| out.copy(function));
            out.glue(&format!("({UNKNOWN}, "));
            out.expression(attribute.code.first().cloned().unwrap_or(0..0));
            out.glue(");\n");
        }
        ("let", _) => {}
        _ => {
            out.keywords(at..attribute.name_bytes().end);
            evaluate(out);
        }
    }
}
