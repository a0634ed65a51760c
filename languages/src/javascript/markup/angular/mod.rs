//! Angular's templates, in files of their own and in the decorators of classes.

mod blocks;
mod expressions;
mod structural;

use expressions::{evaluate, expression, handler};
use structural::Header;

use super::items::{Attribute, Item, ItemKind};
use super::names::pascal_case;
use super::writer::{Check, UNKNOWN, Writer};
use super::{Bytes, Framework, Translation};

/// The inside of a string, in the decorator of a class, that holds template code.
pub(in crate::javascript) struct Embedded {
    /// Where the class starts.
    pub(in crate::javascript) owner: usize,
    pub(in crate::javascript) kind: EmbeddedKind,
    pub(in crate::javascript) bytes: Bytes,
}

#[derive(Clone, Copy)]
pub(in crate::javascript) enum EmbeddedKind {
    Template,
    /// The value of a host's `[property]`.
    Binding,
    /// The value of a host's `(event)`.
    Handler,
}

/// Appends to a script the code that its strings stand for.
pub(in crate::javascript) fn translate_embedded(
    text: &str,
    embedded: &[Embedded],
    check: Option<Check<'_>>,
) -> Translation {
    let mut in_order: Vec<_> = embedded.iter().collect();
    in_order.sort_by_key(|one| one.bytes.start);
    let source = unescaped(text, &in_order);
    let mut out = Writer::new(&source, text.to_owned(), check);
    for Embedded { owner, kind, bytes } in in_order {
        out.claim(bytes.clone());
        out.view(*owner, |out| match kind {
            EmbeddedKind::Template => {
                let items = out.parse(bytes.clone(), Framework::Angular);
                translate(out, &items);
            }
            EmbeddedKind::Binding => evaluate(out, bytes.clone()),
            EmbeddedKind::Handler => handler(out, bytes.clone(), UNKNOWN),
        });
    }
    out.finish()
}

/// The text with spaces for the backslashes in some strings, and for their `\n` and `\t`.
fn unescaped(text: &str, strings: &[&Embedded]) -> String {
    let mut plain = text.to_owned();
    for Embedded { bytes, .. } in strings {
        let blanked = text[bytes.clone()].replace("\\n", "  ").replace("\\t", "  ");
        plain.replace_range(bytes.clone(), &blanked.replace('\\', " "));
    }
    plain
}

pub(super) fn translate(out: &mut Writer<'_>, items: &[Item<'_>]) {
    let mut follows_if = false;
    for item in items {
        match item.kind {
            ItemKind::Block => {
                out.keywords(item.name_bytes());
                follows_if = blocks::block(out, item, follows_if);
                continue;
            }
            ItemKind::Element => element(out, item),
            ItemKind::Code => evaluate(out, item.code.clone()),
        }
        follows_if = false;
    }
}

/// What the punctuation of an attribute's name makes of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Plain,
    Property,
    Event,
    TwoWay,
    Reference,
    Variable,
    Structural,
}

/// The form of an attribute, its name without the punctuation, and where that starts.
fn form_of<'s>(attribute: &Attribute<'s>) -> (Form, &'s str, usize) {
    const FORMS: [(&str, &str, Form); 10] = [
        ("[(", ")]", Form::TwoWay),
        ("[", "]", Form::Property),
        ("(", ")", Form::Event),
        ("#", "", Form::Reference),
        ("*", "", Form::Structural),
        ("let-", "", Form::Variable),
        ("bindon-", "", Form::TwoWay),
        ("bind-", "", Form::Property),
        ("on-", "", Form::Event),
        ("ref-", "", Form::Reference),
    ];
    let found = FORMS.into_iter().find_map(|(open, close, form)| {
        let name = attribute.name.strip_prefix(open)?.strip_suffix(close)?;
        Some((form, name, attribute.start + open.len()))
    });
    found.unwrap_or((Form::Plain, attribute.name, attribute.start))
}

/// Whether a name may be a directive's selector, input or output, unlike `class.wide` or `i18n`.
fn may_bind(name: &str) -> bool {
    !name.contains(['.', '@']) && !matches!(name, "class" | "style") && !name.starts_with("i18n")
}

fn element(out: &mut Writer<'_>, item: &Item<'_>) {
    match item.attributes.iter().find(|attribute| attribute.name.starts_with('*')) {
        Some(attribute) => structural(out, attribute, |out| content(out, item)),
        None => content(out, item),
    }
}

/// Writes the directives that a tag and its attributes select, and gives their variable.
fn directives(out: &mut Writer<'_>, tag: (&str, usize), attributes: &[(&str, usize)]) -> String {
    out.keep(|out| {
        out.call("directives", |out| {
            for (name, at) in [tag].iter().chain(attributes) {
                out.quote(name, *at);
                out.glue(", ");
            }
        });
    })
}

fn structural(out: &mut Writer<'_>, attribute: &Attribute<'_>, body: impl FnOnce(&mut Writer<'_>)) {
    let (_, name, at) = form_of(attribute);
    let header = Header::parse(out.source, attribute.value.clone().unwrap_or_default());
    let directive = directives(out, ("ng-template", attribute.start), &[(name, at)]);
    let mut implicit = UNKNOWN.to_owned();
    let (mut condition, mut aliases) = (None, Vec::new());
    for input in &header.inputs {
        let value = out.keep(|out| expression(out, input.value.clone()));
        let (key, at) = input.key.map_or(("", at), |key| (key.text, key.start));
        out.prop_by(&directive, &format!("{name}{}", pascal_case(key)), at, |out| out.glue(&value));
        match (name, key) {
            ("ngIf", "") => (implicit, condition) = (value.clone(), Some(value.clone())),
            (_, "of") => implicit = format!("__template.item({value})"),
            _ => {}
        }
        aliases.extend(input.alias.clone().map(|alias| (alias, value)));
    }
    condition.into_iter().for_each(|value| out.glue(&format!("if ({value})")));
    out.block(|out| {
        aliases.into_iter().for_each(|(alias, value)| out.declare(alias, &value));
        header.implicit.into_iter().for_each(|name| out.declare(name, &implicit));
        header.named.into_iter().for_each(|name| out.declare(name, UNKNOWN));
        body(out);
    });
}

fn content(out: &mut Writer<'_>, item: &Item<'_>) {
    let forms: Vec<_> = item.attributes.iter().map(form_of).collect();
    let selects = |form| matches!(form, Form::Plain | Form::Property | Form::Event | Form::TwoWay);
    let selectors = forms.iter().filter(|&&(form, name, _)| selects(form) && may_bind(name));
    let selectors: Vec<_> = selectors.map(|&(_, name, at)| (name, at)).collect();
    out.keywords(item.name_bytes());
    let element = directives(out, (item.name, item.start), &selectors);
    for attribute in &item.attributes {
        binding(out, attribute, &element);
    }
    if item.name == "ng-template" {
        out.block(|out| {
            for &(_, name, at) in forms.iter().filter(|(form, ..)| *form == Form::Variable) {
                out.declare(at..at + name.len(), UNKNOWN);
            }
            translate(out, &item.children);
        });
    } else if item.attribute("ngNonBindable").is_none() {
        translate(out, &item.children);
    }
}

fn binding(out: &mut Writer<'_>, attribute: &Attribute<'_>, element: &str) {
    let (form, name, at) = form_of(attribute);
    let value = attribute.value.clone().unwrap_or_default();
    let binds = may_bind(name);
    if !binds {
        out.keywords(attribute.name_bytes());
    }
    match form {
        Form::Plain => {
            out.text_value(attribute);
            attribute.code.iter().for_each(|code| evaluate(out, code.clone()));
            if binds {
                out.prop(element, name, at, None);
            }
        }
        Form::Property if binds => out.prop_by(element, name, at, |out| expression(out, value)),
        Form::Property => evaluate(out, value),
        Form::TwoWay => {
            out.prop(element, name, at, None);
            event(out, element, &format!("{name}Change"), at);
            out.assign(value, "undefined");
        }
        Form::Event => {
            let payload = if binds { event(out, element, name, at) } else { UNKNOWN.to_owned() };
            handler(out, value, &payload);
        }
        // `#form="ngForm"` asks for the directive that is exported under that name.
        Form::Reference if !value.is_empty() => {
            let name_of = |out: &mut Writer<'_>| out.quote(&out.source[value.clone()], value.start);
            let directive = out.keep(|out| out.call("exported", name_of));
            out.declare(at..at + name.len(), &directive);
        }
        Form::Reference if !name.contains('-') => out.declare(at..at + name.len(), element),
        Form::Reference | Form::Variable | Form::Structural => {}
    }
}

/// Gives the variable that holds what an output emits.
fn event(out: &mut Writer<'_>, element: &str, name: &str, at: usize) -> String {
    out.keep(|out| {
        out.call("event", |out| {
            out.glue(&format!("{element}, "));
            out.quote(name, at);
        });
    })
}
