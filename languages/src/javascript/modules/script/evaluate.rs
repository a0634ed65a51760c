//! Works out the value of a setting, as far as literals, constants and Node's path functions go.
//!
//! An absolute path is a text that starts with [`ROOT`], so that `__dirname + "/src"` needs no rule
//! of its own. Whatever else a value rests on makes it unknown.

use std::rc::Rc;

use super::{Expr, Function, Script, Setting};
use crate::javascript::modules::{Locator, path};

/// Stands for the absolute path of the repository.
const ROOT: &str = "\0";

/// These bound what a file costs whose constants refer to each other in a circle or a lattice.
const MAX_STEPS: usize = 200_000;
const MAX_DEPTH: u32 = 64;
const MAX_TEXT_BYTES: usize = 4096;

#[derive(Clone)]
pub(in crate::javascript::modules) enum Value {
    Text(String),
    Regex(String),
    List(Rc<[Value]>),
    Table(Rc<[(String, Value)]>),
    Code(Code),
    Unknown,
}

/// A value that is only a step on the way to a setting.
#[derive(Clone)]
pub(in crate::javascript::modules) struct Code(CodeKind);

#[derive(Clone)]
enum CodeKind {
    Function(Rc<Script>, Rc<Function>),
    Module(Rc<Script>),
    /// Something of Node's, by its last name: `path.join` is `join`.
    Builtin(String),
}

impl Value {
    /// A text, or the texts in a list.
    pub(in crate::javascript::modules) fn texts(&self) -> impl Iterator<Item = &str> {
        let items = if let Self::List(items) = self { items } else { std::slice::from_ref(self) };
        items.iter().filter_map(Self::text)
    }

    pub(in crate::javascript::modules) fn field(&self, name: &str) -> Option<&Self> {
        let Self::Table(entries) = self else { return None };
        entries.iter().rfind(|(key, _)| key == name).map(|(_, value)| value)
    }

    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn builtin(name: &str) -> Self {
        Self::Code(Code(CodeKind::Builtin(name.to_owned())))
    }
}

/// The absolute form of a path from the root.
pub(in crate::javascript::modules) fn marked(path: &str) -> String {
    if path.is_empty() { ROOT.to_owned() } else { format!("{ROOT}/{path}") }
}

/// The path from the root that a text names, as seen from `cwd`. `None` if it lies outside.
pub(in crate::javascript::modules) fn in_repository(cwd: &str, text: &str) -> Option<String> {
    match text.strip_prefix(ROOT) {
        Some(rest) => path::join("", rest.trim_start_matches('/')),
        None => path::join(cwd, text),
    }
}

impl Locator<'_> {
    pub(super) fn evaluate_settings(
        &mut self,
        script: &Rc<Script>,
        cwd: &str,
    ) -> Vec<Setting<Value>> {
        let mut evaluator = Evaluator { locator: self, cwd, steps: 0 };
        let scope = Scope { script, arguments: &[], depth: 0 };
        let evaluated = script.settings.iter().map(|Setting { holder, key, value }| {
            let value = evaluator.value(value, scope);
            Setting {
                holder: holder.clone(),
                key: key.clone(),
                value: evaluator.data(value, scope),
            }
        });
        evaluated.collect()
    }
}

struct Evaluator<'l, 'a> {
    locator: &'l mut Locator<'a>,
    cwd: &'l str,
    steps: usize,
}

#[derive(Clone, Copy)]
struct Scope<'s> {
    script: &'s Rc<Script>,
    arguments: &'s [(&'s str, Value)],
    depth: u32,
}

impl Evaluator<'_, '_> {
    fn value(&mut self, expr: &Expr, scope: Scope<'_>) -> Value {
        self.steps += 1;
        if self.steps > MAX_STEPS || scope.depth > MAX_DEPTH {
            return Value::Unknown;
        }
        match self.try_value(expr, Scope { depth: scope.depth + 1, ..scope }) {
            Some(Value::Text(text)) if text.len() > MAX_TEXT_BYTES => Value::Unknown,
            value => value.unwrap_or(Value::Unknown),
        }
    }

    fn try_value(&mut self, expr: &Expr, scope: Scope<'_>) -> Option<Value> {
        Some(match expr {
            Expr::Text(text) => Value::Text(text.clone()),
            Expr::Regex(pattern) => Value::Regex(pattern.clone()),
            Expr::Name(name) => self.name(name, scope),
            Expr::Member(of, name) => {
                let of = self.value(of, scope);
                self.member(of, name, scope)?
            }
            Expr::Call(callee, arguments) => {
                let arguments = self.items(arguments, scope);
                let Value::Code(Code(callee)) = self.value(callee, scope) else { return None };
                self.call(callee, &arguments, scope)?
            }
            Expr::Concat(parts) => Value::Text(
                self.items(parts, scope).iter().map(Value::text).collect::<Option<_>>()?,
            ),
            Expr::List(items) => Value::List(self.items(items, scope).into()),
            Expr::Table(entries) => self.table(entries, scope),
            Expr::Spread(inner) => {
                let value = self.value(inner, scope);
                self.data(value, scope)
            }
            Expr::Function(function) => {
                Value::Code(Code(CodeKind::Function(scope.script.clone(), function.clone())))
            }
            Expr::Other => return None,
        })
    }

    fn items(&mut self, exprs: &[Expr], scope: Scope<'_>) -> Vec<Value> {
        let mut items = Vec::new();
        for expr in exprs {
            match (expr, self.value(expr, scope)) {
                (Expr::Spread(_), Value::List(more)) => {
                    self.steps += more.len();
                    items.extend(more.iter().cloned());
                }
                (_, item) => items.push(item),
            }
        }
        items
    }

    fn table(&mut self, exprs: &[(Expr, Expr)], scope: Scope<'_>) -> Value {
        let mut entries = Vec::new();
        for (key, expr) in exprs {
            match (self.value(key, scope), expr, self.value(expr, scope)) {
                (Value::Text(key), _, value) => entries.push((key, value)),
                (_, Expr::Spread(_), Value::Table(more)) => {
                    self.steps += more.len();
                    entries.extend(more.iter().cloned());
                }
                _ => {}
            }
        }
        Value::Table(entries.into())
    }

    fn name(&mut self, name: &str, scope: Scope<'_>) -> Value {
        if let Some((_, value)) = scope.arguments.iter().find(|(parameter, _)| *parameter == name) {
            return value.clone();
        }
        match name {
            // An ES module declares these itself, in one of many ways.
            "__dirname" => Value::Text(marked(path::parent(&scope.script.path))),
            "__filename" => Value::Text(marked(&scope.script.path)),
            "require" => Value::builtin(name),
            _ => match scope.script.names.get(name) {
                Some(expr) => self.value(expr, Scope { arguments: &[], ..scope }),
                None => Value::builtin(name),
            },
        }
    }

    /// A module stands for what it exports as a whole.
    fn data(&mut self, value: Value, scope: Scope<'_>) -> Value {
        match &value {
            Value::Code(Code(CodeKind::Module(script))) => {
                self.name("default", Scope { script, arguments: &[], ..scope })
            }
            _ => value,
        }
    }

    fn member(&mut self, of: Value, name: &str, scope: Scope<'_>) -> Option<Value> {
        match &of {
            Value::Code(Code(CodeKind::Builtin(holder))) => Some(match (holder.as_str(), name) {
                ("import.meta" | "meta", "url" | "filename") => self.name("__filename", scope),
                ("import.meta" | "meta", "dirname") => self.name("__dirname", scope),
                ("require", "resolve") => Value::builtin("require.resolve"),
                _ => Value::builtin(name),
            }),
            Value::Code(Code(CodeKind::Module(script))) => {
                let exported = self.data(of.clone(), scope).field(name).cloned();
                exported
                    .or_else(|| Some(self.name(name, Scope { script, arguments: &[], ..scope })))
            }
            Value::Text(_) => matches!(name, "pathname" | "href").then_some(of),
            _ => of.field(name).cloned(),
        }
    }

    fn call(&mut self, callee: CodeKind, arguments: &[Value], scope: Scope<'_>) -> Option<Value> {
        let (script, function) = match callee {
            CodeKind::Builtin(name) => return self.call_builtin(&name, arguments, scope),
            CodeKind::Function(script, function) => (script, function),
            CodeKind::Module(_) => return None,
        };
        self.steps += function.parameters.len() + arguments.len();
        let bound = function.parameters.iter().enumerate().map(|(at, name)| {
            match name.strip_prefix("...") {
                Some(rest) => (rest, Value::List(arguments.get(at..).unwrap_or_default().into())),
                None => (name.as_str(), arguments.get(at).cloned().unwrap_or(Value::Unknown)),
            }
        });
        let arguments: &Vec<_> = &bound.collect();
        Some(self.value(&function.result, Scope { script: &script, arguments, ..scope }))
    }

    fn call_builtin(&mut self, name: &str, arguments: &[Value], scope: Scope<'_>) -> Option<Value> {
        let texts: Vec<&str> = arguments.iter().map(Value::text).collect::<Option<_>>()?;
        let here = path::parent(&scope.script.path);
        Some(Value::Text(match (name, &texts[..]) {
            ("require", &[specifier]) if path::is_relative(specifier) => {
                let file = self.locator.imported_file(scope.script, specifier)?;
                return Some(Value::Code(Code(CodeKind::Module(self.locator.script(&file)?))));
            }
            ("require", &[specifier]) => return Some(Value::builtin(specifier)),
            ("require.resolve", &[it]) if path::is_relative(it) => marked(&path::join(here, it)?),
            ("resolve", _) => {
                let step = |from: String, to: &&str| in_repository(&from, to);
                marked(&texts.iter().try_fold(self.cwd.to_owned(), step)?)
            }
            ("join", _) => texts.join("/"),
            ("cwd", []) => marked(self.cwd),
            ("dirname", &[file]) => marked(path::parent(&in_repository(self.cwd, file)?)),
            // A URL is relative to the folder of its base, and keeps a final slash.
            ("URL", &[relative, base]) => format!("{}/{relative}", base.rsplit_once('/')?.0),
            (
                "require.resolve" | "fileURLToPath" | "normalize" | "normalizePath"
                | "realpathSync" | "slash",
                &[text],
            ) => text.to_owned(),
            _ => return None,
        }))
    }
}
