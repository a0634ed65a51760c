//! Applies the rules of a `macro_rules!` to the tokens of a call.
//!
//! No parser takes part: an expression or a type reaches up to the first token that may follow one.

use rustc_hash::FxHashMap;

use super::tokens::{Class, Token};

/// What a metavariable has matched.
#[derive(Clone)]
enum Bound {
    One(Vec<Token>),
    Many(Vec<Bound>),
}

type Bindings<'s> = FxHashMap<&'s str, Bound>;

/// One element of a rule's pattern or template.
enum Part<'t, 's> {
    /// `$name`, and in a pattern the `ty` of `$name:ty`.
    Variable(&'s str, &'s str),
    /// `$( … ),*`
    Repeated {
        inner: &'t [Token],
        separator: &'t [Token],
        at_most_once: bool,
    },
    Plain(&'t Token),
}

pub(crate) struct Expander<'s, 'b> {
    pub(crate) file: &'s str,
    /// The steps that are left. Without any, nothing matches.
    pub(crate) budget: &'b mut usize,
}

/// The pattern and the template of each rule in the body of a `macro_rules!`.
fn rules(body: &Token) -> impl Iterator<Item = (&Token, &Token)> {
    let mut groups = body.inner().iter().filter(|token| token.is_group());
    std::iter::from_fn(move || groups.next().zip(groups.next()))
}

impl<'s> Expander<'s, '_> {
    /// What the first rule that fits makes of a call.
    pub(crate) fn expand(&mut self, body: &Token, call: &[Token]) -> Option<Vec<Token>> {
        rules(body).find_map(|(pattern, template)| {
            let mut bindings = Bindings::default();
            self.take(pattern.inner(), call, &mut bindings).filter(|rest| rest.is_empty())?;
            self.write(template.inner(), &bindings.iter().map(|(&name, it)| (name, it)).collect())
        })
    }

    /// Each template, with its metavariables left as they are and each repetition written once.
    pub(crate) fn templates(&mut self, body: &Token) -> Vec<Vec<Token>> {
        let none = FxHashMap::default();
        rules(body).filter_map(|(_, template)| self.write(template.inner(), &none)).collect()
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        let left = self.budget.checked_sub(steps);
        *self.budget = left.unwrap_or(0);
        left.map(drop)
    }

    /// The first part of `tokens`, and the tokens after it.
    fn part<'t>(
        &self,
        tokens: &'t [Token],
        in_pattern: bool,
    ) -> Option<(Part<'t, 's>, &'t [Token])> {
        let text = |token: &Token| token.text(self.file);
        Some(match tokens {
            [dollar, group, rest @ ..] if text(dollar) == "$" && group.is_group() => {
                let is_count = |token: &Token| matches!(text(token), "*" | "+" | "?");
                // In `$(…)+*` the `+` is the separator.
                let is_doubled = rest
                    .get(1)
                    .is_some_and(|it| is_count(it) && it.range.start == rest[0].range.end);
                let count = if is_doubled { 1 } else { rest.iter().take(3).position(is_count)? };
                let at_most_once = text(&rest[count]) == "?";
                let (inner, separator) = (group.inner(), &rest[..count]);
                (Part::Repeated { inner, separator, at_most_once }, &rest[count + 1..])
            }
            [dollar, name, rest @ ..] if text(dollar) == "$" && text(name) == "crate" => {
                (Part::Plain(name), rest)
            }
            [dollar, name, _, kind, rest @ ..] if in_pattern && text(dollar) == "$" => {
                (Part::Variable(text(name), text(kind)), rest)
            }
            [dollar, name, rest @ ..] if text(dollar) == "$" => {
                (Part::Variable(text(name), ""), rest)
            }
            [token, rest @ ..] => (Part::Plain(token), rest),
            [] => return None,
        })
    }

    /// Matches a pattern against the start of `input`, and gives what is left.
    fn take<'t>(
        &mut self,
        mut pattern: &[Token],
        mut input: &'t [Token],
        bindings: &mut Bindings<'s>,
    ) -> Option<&'t [Token]> {
        while let Some((part, rest)) = self.part(pattern, true) {
            self.spend(1)?;
            pattern = rest;
            input = match part {
                Part::Plain(wanted) => {
                    let (given, rest) = input.split_first()?;
                    let is_same = wanted.class == given.class
                        && wanted.text(self.file) == given.text(self.file);
                    is_same.then_some(())?;
                    self.take(wanted.inner(), given.inner(), bindings)?
                        .is_empty()
                        .then_some(rest)?
                }
                Part::Variable(name, kind) => {
                    let (taken, rest) = input.split_at_checked(self.fragment(kind, input)?)?;
                    self.spend(taken.len())?;
                    let mut taken = taken.to_vec();
                    if let [first, .., last] = &taken[..]
                        && kind.starts_with("expr")
                    {
                        let range = first.range.start..last.range.end;
                        taken = vec![Token::around(Class::Operand, range, taken)];
                    }
                    bindings.insert(name, Bound::One(taken));
                    rest
                }
                Part::Repeated { inner, separator, at_most_once } => {
                    self.take_repeated(inner, separator, at_most_once, input, bindings)?
                }
            };
        }
        Some(input)
    }

    fn take_repeated<'t>(
        &mut self,
        inner: &[Token],
        separator: &[Token],
        at_most_once: bool,
        mut input: &'t [Token],
        bindings: &mut Bindings<'s>,
    ) -> Option<&'t [Token]> {
        let mut rounds: Vec<Bindings<'s>> = Vec::new();
        while !at_most_once || rounds.is_empty() {
            let mut round = Bindings::default();
            let before = if rounds.is_empty() { &[] } else { separator };
            let rest = self.take(before, input, &mut round);
            let rest = rest.and_then(|rest| self.take(inner, rest, &mut round));
            let Some(rest) = rest.filter(|rest| rest.len() < input.len()) else { break };
            rounds.push(round);
            input = rest;
        }
        for name in self.variables(inner)? {
            let each: Vec<_> = rounds.iter_mut().filter_map(|round| round.remove(name)).collect();
            bindings.entry(name).or_insert(Bound::Many(each));
        }
        Some(input)
    }

    /// How many tokens a fragment of this kind takes from the start of `input`.
    fn fragment(&self, kind: &str, input: &[Token]) -> Option<usize> {
        let text = |at: usize| input.get(at).map_or("", |token| token.text(self.file));
        let one = |class| (input.first()?.class == class).then_some(1);
        let length = match kind {
            "vis" if text(0) != "pub" => return Some(0),
            "vis" => 1 + usize::from(input.get(1).is_some_and(Token::is_group)),
            "tt" => 1,
            "ident" => one(Class::Word)?,
            "lifetime" => one(Class::Lifetime)?,
            "block" => one(Class::Group(b'{'))?,
            "literal" if text(0) == "-" => 2,
            "literal" if matches!(text(0), "true" | "false") => 1,
            "literal" => one(Class::Literal)?,
            "item" => {
                1 + (0..input.len()).position(|at| text(at) == ";" || input[at].is_braces())?
            }
            _ => {
                let is_type = matches!(kind, "ty" | "path");
                let (mut angles, mut in_parameters) = (0, false);
                let ends = |at: &usize| {
                    let before = at.checked_sub(1).map_or("move", text);
                    match text(*at) {
                        "<" if is_type || angles > 0 || before == "::" => angles += 1,
                        ">" if angles > 0 => angles -= 1,
                        "|" if kind.starts_with("expr") && (in_parameters || before == "move") => {
                            in_parameters = !in_parameters;
                        }
                        _ if angles > 0 || in_parameters => {}
                        "," | ";" | "=>" => return true,
                        "=" | "if" | "in" if kind.starts_with("pat") => return true,
                        "=" | ">" | ":" | "|" | "as" | "where" => return is_type,
                        _ => return is_type && input[*at].is_braces(),
                    }
                    false
                };
                (0..input.len()).find(ends).unwrap_or(input.len())
            }
        };
        (length > 0).then_some(length)
    }

    /// The metavariables that these tokens name, at any depth.
    fn variables(&mut self, tokens: &[Token]) -> Option<Vec<&'s str>> {
        self.spend(tokens.len())?;
        let mut names = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            if token.class == Class::Word && at > 0 && tokens[at - 1].text(self.file) == "$" {
                names.push(token.text(self.file));
            }
            names.extend(self.variables(token.inner())?);
        }
        Some(names)
    }

    fn write(
        &mut self,
        mut template: &[Token],
        bindings: &FxHashMap<&'s str, &Bound>,
    ) -> Option<Vec<Token>> {
        let mut written = Vec::new();
        while let Some((part, rest)) = self.part(template, false) {
            let before = written.len();
            match part {
                Part::Plain(group) if group.is_group() => {
                    let inner = self.write(group.inner(), bindings)?;
                    written.push(Token::around(group.class, group.range.clone(), inner));
                }
                Part::Plain(token) => written.push(token.clone()),
                Part::Variable(name, _) => match bindings.get(name) {
                    Some(Bound::One(tokens)) => written.extend_from_slice(tokens),
                    _ => written.extend_from_slice(&template[..2]),
                },
                Part::Repeated { inner, separator, .. } => {
                    let list = |name| match bindings.get(name) {
                        Some(Bound::Many(each)) => Some((name, each)),
                        _ => None,
                    };
                    let lists: Vec<_> =
                        self.variables(inner)?.into_iter().filter_map(list).collect();
                    let mut round = bindings.clone();
                    for at in 0..lists.iter().map(|(_, each)| each.len()).min().unwrap_or(1) {
                        round.extend(lists.iter().map(|&(name, each)| (name, &each[at])));
                        written.extend_from_slice(if at > 0 { separator } else { &[] });
                        written.extend(self.write(inner, &round)?);
                    }
                }
            }
            self.spend(1 + written.len() - before)?;
            template = rest;
        }
        Some(written)
    }
}
