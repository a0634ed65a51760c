//! Vue's templates.

use super::items::{Attribute, Item, ItemKind};
use super::names::{camel_case, is_native, pascal_case};
use super::tokens::{after_word, is_word, split, split_once, tokens};
use super::writer::{UNKNOWN, Writer, slot_values};
use super::{Bytes, parts};

const BUILT_IN: [&str; 6] =
    ["Component", "KeepAlive", "Suspense", "Teleport", "Transition", "TransitionGroup"];

pub(super) fn translate(out: &mut Writer<'_>, items: &[Item<'_>]) {
    items.iter().filter(|item| item.is_element("script")).for_each(|item| parts::script(out, item));
    out.view(0, |out| {
        for item in items.iter().filter(|item| item.kind == ItemKind::Element) {
            match item.name {
                "style" => parts::style(out, item),
                // Pug, or a template in another file.
                "template" if !item.code.is_empty() => out.damage(item.code.clone()),
                "template" if item.attribute("src").is_some() => out.damage(item.name_bytes()),
                "template" => element(out, item, None, false),
                _ => {}
            }
        }
    });
}

/// `v-name:argument.modifier`, or a short form of it.
struct Directive<'s> {
    name: &'s str,
    argument: &'s str,
    /// Where the argument starts.
    at: usize,
}

impl<'s> Directive<'s> {
    fn of(attribute: &Attribute<'s>) -> Option<Self> {
        let (name, rest) = match attribute.name.split_at_checked(1)? {
            (":" | ".", rest) => ("bind", rest),
            ("@", rest) => ("on", rest),
            ("#", rest) => ("slot", rest),
            _ if attribute.name == "slot-scope" => ("slot", ""),
            _ => {
                let long = attribute.name.strip_prefix("v-")?;
                let (name, rest) = long.split_at(long.find([':', '.']).unwrap_or(long.len()));
                (name, rest.strip_prefix(':').unwrap_or(rest))
            }
        };
        let end =
            if rest.starts_with('[') { rest.rfind(']').map(|at| at + 1) } else { rest.find('.') };
        let argument = &rest[..end.unwrap_or(rest.len())];
        Some(Self { name, argument, at: attribute.name_bytes().end - rest.len() })
    }

    /// The `key` of `:[key]`.
    fn dynamic_argument(&self) -> Option<Bytes> {
        let inner = self.argument.strip_prefix('[')?.strip_suffix(']')?;
        Some(self.at + 1..self.at + 1 + inner.len())
    }
}

/// `parent` is the variable that holds the component whose tag is around them.
fn children(out: &mut Writer<'_>, items: &[Item<'_>], parent: Option<&str>) {
    let mut follows_if = false;
    for item in items {
        match item.kind {
            ItemKind::Element if item.attribute("v-pre").is_some() => {}
            ItemKind::Element => {
                element(out, item, parent, follows_if);
                let has = |name| item.attribute(name).is_some();
                follows_if = has("v-else-if") || (has("v-if") && !has("v-for"));
                continue;
            }
            _ => out.evaluate(item.code.clone()),
        }
        follows_if = false;
    }
}

fn element(out: &mut Writer<'_>, item: &Item<'_>, parent: Option<&str>, follows_if: bool) {
    let has = |name| item.attribute(name).is_some();
    let branch = |out: &mut Writer<'_>, name, body: &dyn Fn(&mut Writer<'_>)| {
        out.glue("if ");
        out.expression(item.value(name).unwrap_or(0..0));
        out.block(body);
    };
    let continues = has("v-else") || has("v-else-if");
    if continues && follows_if {
        out.glue("else ");
    }
    let repeated = |out: &mut Writer<'_>| repeat(out, item, &|out| content(out, item, parent));
    if has("v-else-if") {
        branch(out, "v-else-if", &repeated);
    } else if continues {
        out.block(repeated);
    } else if has("v-if") {
        // Vue 2 lets the condition see the loop's variables, and Vue 3 forbids it.
        repeat(out, item, &|out| branch(out, "v-if", &|out| content(out, item, parent)));
    } else {
        repeated(out);
    }
}

/// `v-for="(value, key, index) in values"`.
fn repeat(out: &mut Writer<'_>, item: &Item<'_>, body: &dyn Fn(&mut Writer<'_>)) {
    let Some(header) = item.value("v-for") else { return body(out) };
    let source = out.source;
    let (names, Some(values)) = split_once(source, header.clone(), &["in", "of"]) else {
        out.damage(header);
        return body(out);
    };
    let value = out.keep(|out| out.call("item", |out| out.expression(values)));
    let listed = source[names.clone()].strip_prefix('(').is_some_and(|rest| rest.ends_with(')'));
    let names = if listed { names.start + 1..names.end - 1 } else { names };
    out.block(|out| {
        for (index, pattern) in split(source, names, ",").into_iter().enumerate() {
            out.declare(pattern, if index == 0 { &value } else { "\"\"" });
        }
        body(out);
    });
}

fn content(out: &mut Writer<'_>, item: &Item<'_>, parent: Option<&str>) {
    let component = component(out, item);
    let component = component.as_deref();
    let slot_name = |attribute| item.value(attribute).map_or("default", |name| &out.source[name]);
    let (own_slot, filled_slot) = (slot_name("name"), slot_name("slot"));
    let mut variables = None;
    for attribute in &item.attributes {
        match (Directive::of(attribute), attribute.value.clone()) {
            (Some(Directive { name: "slot", argument, .. }), Some(pattern))
                if !argument.starts_with('[') =>
            {
                out.keywords(attribute.name_bytes());
                let slot = if argument.is_empty() { filled_slot } else { argument };
                let owner =
                    if attribute.name == "slot-scope" { parent } else { component.or(parent) };
                variables = Some((pattern, slot_values(owner, slot)));
            }
            (Some(Directive { name: "bind", argument, .. }), Some(value))
                if item.name == "slot" && !argument.starts_with('[') =>
            {
                out.keywords(attribute.name_bytes());
                out.offer(own_slot, &camel_case(argument), value);
            }
            (Some(found), value) => {
                let pattern = value.filter(|_| found.name == "slot");
                variables = pattern.map(|pattern| (pattern, UNKNOWN.to_owned())).or(variables);
                directive(out, attribute, &found, component);
            }
            (None, _) => plain(out, attribute, component),
        }
    }
    match variables {
        Some((pattern, values)) => out.block(|out| {
            out.declare(pattern, &values);
            children(out, &item.children, component);
        }),
        None => children(out, &item.children, component),
    }
}

/// Gives the variable that holds the tag's component, if it has one.
fn component(out: &mut Writer<'_>, item: &Item<'_>) -> Option<String> {
    let source = out.source;
    let (mut tag, mut at) = (item.name, item.start);
    if is_native(tag) || BUILT_IN.contains(&&*pascal_case(tag)) {
        out.keywords(item.name_bytes());
        tag.eq_ignore_ascii_case("component").then_some(())?;
        if let Some(code) = item.value(":is").or_else(|| item.value("v-bind:is")) {
            return Some(out.keep(|out| out.call("dynamic", |out| out.expression(code))));
        }
        let name = item.value("is").filter(|name| !is_native(&source[name.clone()]))?;
        (tag, at) = (&source[name.clone()], name.start);
    }
    let is_name = |part: &str| part.starts_with(char::is_alphabetic) && part.chars().all(is_word);
    if tag.contains('.') && tag.split('.').all(is_name) {
        return Some(out.keep(|out| out.call("render", |out| out.copy(at..at + tag.len()))));
    }
    Some(out.keep(|out| out.call("component", |out| out.quote(tag, at))))
}

fn plain(out: &mut Writer<'_>, attribute: &Attribute<'_>, component: Option<&str>) {
    match (attribute.name, attribute.value.clone(), component) {
        ("ref", Some(name), _) => {
            out.keywords(attribute.name_bytes());
            out.call("ref", |out| {
                out.glue(&format!("{}, ", component.unwrap_or("undefined")));
                out.quote(&out.source[name.clone()], name.start);
            });
            out.glue(";\n");
        }
        (name, _, Some(component)) if !is_reserved(name) => {
            out.text_value(attribute);
            out.prop(component, &camel_case(name), attribute.start, None);
        }
        _ => out.plain_attribute(attribute),
    }
}

fn directive(
    out: &mut Writer<'_>,
    attribute: &Attribute<'_>,
    directive: &Directive<'_>,
    component: Option<&str>,
) {
    let (value, at) = (attribute.value.clone(), directive.at);
    let dynamic = directive.dynamic_argument();
    let name = camel_case(if dynamic.is_some() { "" } else { directive.argument });
    let component = component.filter(|_| dynamic.is_none() && !is_reserved(&name));
    let names_prop = component.is_some() && matches!(directive.name, "bind" | "model");
    let names_variable = directive.name == "bind" && value.is_none();
    if let Some(code) = dynamic {
        out.evaluate(code);
    } else if is_built_in(directive.name) && !names_prop && !names_variable {
        out.keywords(attribute.name_bytes());
    }
    match (directive.name, value, component.filter(|_| !name.is_empty())) {
        ("if" | "else-if" | "else" | "for" | "slot" | "once" | "cloak", ..) => {}
        // These were read with the tag.
        ("bind", Some(_), _) if name == "is" => {}
        // `:id` is short for `:id="id"`.
        ("bind", None, component) if !name.is_empty() => {
            let value = |out: &mut Writer<'_>| {
                out.expression_by(attribute.name_bytes(), |out| out.respell(&name, at));
            };
            out.prop_by(component.unwrap_or("undefined"), &name, at, value);
        }
        ("bind", value, Some(component)) => out.prop(component, &name, at, value),
        ("model", Some(place), _) => {
            if let Some(component) = component {
                let is_named = !name.is_empty();
                let (name, at) =
                    if is_named { (&*name, at) } else { ("modelValue", attribute.start) };
                out.prop(component, name, at, None);
            }
            out.assign(place, "undefined");
        }
        ("on", Some(code), component) if !directive.argument.is_empty() => {
            let event = component.map(|component| {
                out.keep(|out| {
                    out.call("event", |out| {
                        out.glue(&format!("{component}, "));
                        out.quote(directive.argument, at);
                    });
                })
            });
            handler(out, code, event.as_deref().unwrap_or(UNKNOWN));
        }
        (own, value, _) => {
            if !is_built_in(own) {
                out.call("directive", |out| out.quote(own, attribute.start));
                out.glue(";\n");
            }
            value.into_iter().for_each(|code| out.evaluate(code));
        }
    }
}

/// A handler is a function, or statements that may read `$event`.
fn handler(out: &mut Writer<'_>, code: Bytes, event: &str) {
    let after_async = after_word(out.source, &code, "async").unwrap_or(code.clone());
    if tokens(out.source, after_async).next().is_some_and(|first| first.is("function")) {
        out.evaluate(code);
    } else {
        out.handler(code.clone(), event, |out| out.copy(code));
    }
}

fn is_built_in(directive: &str) -> bool {
    matches!(directive, "bind" | "on" | "model" | "slot" | "for" | "if" | "else-if" | "else")
        || matches!(directive, "show" | "html" | "text" | "memo" | "once" | "cloak")
}

/// Attributes that are never props.
fn is_reserved(name: &str) -> bool {
    matches!(name, "class" | "style" | "key" | "ref" | "is" | "slot")
}
