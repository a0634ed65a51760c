//! The strings that libraries make: the role `text`.

use smallvec::smallvec;

use super::{Evaluator, Expr, FrameId, Gap, Part, Text, Value, Values, merge};
use crate::engine::reads::Sym;
use crate::engine::resolve::overloads::{Passed, Slot};
use crate::engine::text_role::{ROUTE_MARK, TextRole};
use crate::engine::words;
use crate::facts::{Call, Term};

/// A stretch of a format.
enum Field<'a> {
    Plain(&'a str),
    /// `%s` or `{}`, which take the next value, or `{1}`.
    Numbered(Option<usize>),
    Named(&'a str),
}

impl<'a> Evaluator<'_, 'a> {
    /// What the call that `frame` runs gives.
    pub(super) fn made_text(&mut self, role: &'a TextRole, frame: FrameId) -> Values<'a> {
        let mut given = Vec::new();
        for operand in role.operands() {
            given.push(self.operand(frame, operand));
            if let (TextRole::Percent(_) | TextRole::Braces(_), [formats]) = (role, &given[..])
                && let Some(prose) = self.as_prose(formats)
            {
                return prose;
            }
        }
        match (role, &given[..]) {
            (TextRole::Same(_), [same]) => same.clone(),
            (TextRole::Route(_), [name]) => self
                .concat(&[smallvec![Value::Text(Text::written(ROUTE_MARK, false))], name.clone()]),
            (TextRole::Concat(_), _) => {
                let items: Vec<_> = given.iter().flat_map(|one| self.items(one)).collect();
                self.concat(&items)
            }
            (TextRole::Path(_), _) => {
                let items: Vec<_> = given.iter().flat_map(|one| self.items(one)).collect();
                self.joined(items, &smallvec![Value::Text(Text::written("/", false))])
            }
            (TextRole::Join(_), [list, separator]) if matches!(list[..], [Value::List(_)]) => {
                let items = self.items(list);
                self.joined(items, separator)
            }
            (TextRole::Resolve(_), [base, url]) => self.resolved(base, url),
            (TextRole::Percent(_), [format, values]) => {
                let values = self.items(values);
                self.formatted(format, percent_fields, &values, &[])
            }
            (TextRole::Braces(_), [format]) => {
                let (mut values, mut named) = (Vec::new(), Vec::new());
                let Some(call) = self.frame(frame).call.clone() else { return format.clone() };
                for &(slot, passed) in &call.args.list {
                    let Passed::Term(unit, term) = passed else { continue };
                    let value = self.evaluate(Expr::new(unit, term, call.caller));
                    match slot {
                        Slot::Position(_) => values.push(value),
                        Slot::Named(name) => named.push((name, value)),
                        Slot::Unplaced => {}
                    }
                }
                self.formatted(format, brace_fields, &values, &named)
            }
            (TextRole::Member(_), [holders, names]) => self.named_members(holders, names, frame),
            _ => smallvec![Value::UNKNOWN],
        }
    }

    /// What formats such as `SELECT %s` give where a URL is sought: their values cannot matter.
    fn as_prose(&mut self, formats: &Values<'a>) -> Option<Values<'a>> {
        let [Value::Text(format)] = &formats[..] else { return None };
        let &Part::Written { text, is_callers } = format.parts().first()? else { return None };
        let start = &text[..text.find(['%', '{'])?];
        let parts = [Part::Written { text: start, is_callers }, Part::Hole(Gap::Unknown)];
        (self.drops_queries && !words::fits_path(start))
            .then(|| smallvec![Value::Text(Text::of_parts(parts))])
    }

    /// What a function that cannot be followed makes of a path, if its name tells:
    /// `urlJoin(base, "/users", id)`, `withQuery("/users", query)`, `generatePath("/users/:id", user)`.
    pub(super) fn reshaped_path(&mut self, expr: Expr<'a>, call: &Call) -> Option<Values<'a>> {
        let names = &expr.unit.0.facts.names;
        let name = match *expr.unit.term(call.callee) {
            Term::Member { name, .. } | Term::Free(name) => names.get(name),
            Term::Def(def) => names.get(self.resolver.def(expr.unit, def).get().name),
            _ => return None,
        };
        let joins = words::joins_paths(name);
        (joins || words::reshapes_path(name)).then_some(())?;
        let args = call.args.iter().take(if joins { usize::MAX } else { 1 });
        let args: Vec<_> = args.map(|arg| self.evaluate(expr.with(arg.value))).collect();
        let is_path = |value: &Value<'a>| matches!(value, Value::Text(text) if text.texts().any(|it| it.contains('/') && words::fits_path(it)));
        let slash = smallvec![Value::Text(Text::written("/", false))];
        args.iter().flatten().any(is_path).then(|| self.joined(args, &slash))
    }

    /// The elements of a list, or else the value itself.
    fn items(&mut self, values: &Values<'a>) -> Vec<Values<'a>> {
        match &values[..] {
            [Value::List(list)] => list.iter().map(|&item| self.evaluate(item)).collect(),
            _ => vec![values.clone()],
        }
    }

    fn joined(&mut self, items: Vec<Values<'a>>, separator: &Values<'a>) -> Values<'a> {
        let parts = items.into_iter().flat_map(|item| [separator.clone(), item]);
        self.concat(&parts.skip(1).collect::<Vec<_>>())
    }

    fn resolved(&mut self, bases: &Values<'a>, urls: &Values<'a>) -> Values<'a> {
        let mut all = Values::new();
        for url in urls.iter().filter_map(Text::of) {
            for base in bases {
                let is_rooted = matches!(url.parts().first(),
                    Some(Part::Written { text, .. }) if text.starts_with('/'));
                let text =
                    match Text::of(base).filter(|_| !url.has_scheme() && !url.has_unknown_head()) {
                        Some(base) if is_rooted => origin(&base).then(&url),
                        Some(base) => base.then(&Text::written("/", false)).then(&url),
                        None => url.clone(),
                    };
                merge(&mut all, [Value::Text(text)]);
            }
        }
        all
    }

    fn formatted(
        &mut self,
        formats: &Values<'a>,
        fields: fn(&'a str) -> Vec<Field<'a>>,
        values: &[Values<'a>],
        named: &[(Sym, Values<'a>)],
    ) -> Values<'a> {
        let mut all = Values::new();
        for format in formats {
            let Value::Text(format) = format else { return smallvec![Value::UNKNOWN] };
            let (mut parts, mut next) = (Vec::new(), 0..);
            for &part in format.parts() {
                let Part::Written { text, is_callers } = part else {
                    parts.push(smallvec![Value::Text(Text::of_parts([part]))]);
                    continue;
                };
                parts.extend(fields(text).into_iter().map(|field| {
                    let value = match field {
                        Field::Plain(text) => {
                            return smallvec![Value::Text(Text::written(text, is_callers))];
                        }
                        Field::Numbered(at) => {
                            at.or_else(|| next.next()).and_then(|at| values.get(at))
                        }
                        Field::Named(name) => {
                            named.iter().find(|it| it.0 == Sym::of(name)).map(|it| &it.1)
                        }
                    };
                    value.cloned().unwrap_or(smallvec![Value::UNKNOWN])
                }));
            }
            let texts = self.concat(&parts);
            merge(&mut all, texts);
        }
        all
    }
}

/// The `https://host` of a URL, or the hole that it starts with.
fn origin<'a>(url: &Text<'a>) -> Text<'a> {
    let mut parts = Vec::new();
    for &part in url.parts() {
        if let Part::Written { text, is_callers } = part {
            let start = text.find("://").map_or(0, |at| at + 3);
            if let Some(slash) = text[start..].find('/') {
                parts.push(Part::Written { text: &text[..start + slash], is_callers });
                break;
            }
        }
        parts.push(part);
    }
    Text::of_parts(parts)
}

fn percent_fields(format: &str) -> Vec<Field<'_>> {
    let (mut fields, mut rest) = (Vec::new(), format);
    while let Some((before, after)) = rest.split_once('%') {
        fields.push(Field::Plain(before));
        // `%(name)s`
        let (name, after) = match after.strip_prefix('(').and_then(|it| it.split_once(')')) {
            Some((name, after)) => (Some(name), after),
            None => (None, after),
        };
        let Some(verb) = after.find(|c: char| c.is_ascii_alphabetic() || c == '%') else {
            return fields;
        };
        // `%[2]d`
        let number = after[..verb].strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        fields.push(match name {
            _ if after[verb..].starts_with('%') => Field::Plain("%"),
            Some(name) => Field::Named(name),
            None => Field::Numbered(number.and_then(|it| it.parse::<usize>().ok()?.checked_sub(1))),
        });
        rest = &after[verb + 1..];
    }
    fields.push(Field::Plain(rest));
    fields
}

fn brace_fields(format: &str) -> Vec<Field<'_>> {
    let (mut fields, mut rest) = (Vec::new(), format);
    while let Some((before, after)) = rest.split_once('{')
        && let Some((inside, after)) = after.split_once('}')
    {
        fields.push(Field::Plain(before));
        let name = inside.split([':', '!']).next().unwrap_or_default();
        rest = after;
        match name.parse() {
            // `{{id}}` is `{id}`.
            _ if name.starts_with('{') => fields.push(Field::Plain(inside)),
            Ok(number) => fields.push(Field::Numbered(Some(number))),
            Err(_) if name.is_empty() => fields.push(Field::Numbered(None)),
            Err(_) => fields.push(Field::Named(name)),
        }
    }
    fields.push(Field::Plain(rest));
    fields
}
