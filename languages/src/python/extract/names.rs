//! Strings that name a module or a definition.
//!
//! A full dotted path refers to its definition wherever it stands. Any other string is a name only
//! if the function that takes it says so, so each argument is offered in the forms that it could
//! have, and a library's role picks one:
//!
//! | Form | Example |
//! |---|---|
//! | `module` | `import_module("shop.cart")`, `import_module(".cart", __package__)` |
//! | `path` | `patch("shop.cart.total")`, `run("main:app")` |
//! | `member` | `patch.object(Cart, "total")` |
//! | `model` | `ForeignKey("shop.Cart")`, `ForeignKey("self")`, `get_model("shop", "Cart")` |
//! | `class` | `relationship("Cart")` |
//! | `name` | `send_task("mail.send")`, after `@task(name="mail.send")` |
//! | `fixture` | `usefixtures("cart")` |

use ctxgraph_core::facts::{
    Argument, DefKind, MAX_TEXT_BYTES, Name, Position, Quote, SiteKind, Space, Term, TermId,
};

use super::Extractor;
use super::calls::given;
use super::decorators::named_key;
use super::relations::mapped_class_key;
use crate::python::tree::{Kind, Node};
use crate::python::{APP, OWN};

/// A string of more parts is no path.
const MAX_PARTS: usize = 16;

impl<'t> Extractor<'t> {
    /// Notes what a string literal refers to by itself, and gives that if it is a setting's class:
    /// after `BACKEND = "shop.mail.Backend"`, `import_string(BACKEND)` is that class.
    pub(super) fn name_in_string(&mut self, node: Node<'t>) -> Option<TermId> {
        let text = node.literal().filter(|text| is_path(text))?;
        let (is_class, is_setting) = (is_capitalised(last_part(text)), self.in_setting());
        // `"config.json"` and `"user.name"` are more often something else.
        let is_likely = is_class || is_setting || parts(text).count() > 2 || text.contains(':');
        if !is_likely || node.parent().is(Kind::Strings) {
            return None;
        }
        let mut named = self.dotted_path(text);
        if is_setting && let Some(model) = self.labelled_model(text) {
            named = self.either(model, named);
        }
        self.facts.site(SiteKind::Value, named, self.within, position_of(node, last_part(text)));
        // `"shop.cart.Cart.total"` uses `Cart` too.
        if let Some((holder, _)) = text.rsplit_once('.').filter(|(holder, _)| is_path(holder))
            && is_capitalised(last_part(holder))
        {
            let at = node
                .tree()
                .position(node.contents()?.start + holder.len() - last_part(holder).len());
            let class = self.dotted_path(holder);
            self.facts.site(SiteKind::Value, class, self.within, at);
        }
        if is_setting && !is_class {
            self.setting_imports(node, text);
        }
        (is_setting && is_class && node.parent().is(Kind::Assignment)).then_some(named)
    }

    /// Whether this is the value of a constant of the module, or of a class.
    fn in_setting(&self) -> bool {
        let Some(def) = self.within.map(|def| self.facts.def(def)) else { return false };
        matches!(def.kind, DefKind::Variable | DefKind::Field)
            && !self.facts.text(def.name).contains(char::is_lowercase)
    }

    /// `ROOT_URLCONF = "shop.urls"` is as good as `import_module("shop.urls")`.
    fn setting_imports(&mut self, node: Node<'t>, text: &str) {
        let importlib = self.facts.module("importlib");
        let (import, name) = (self.facts.member(importlib, "import_module"), self.facts.name(text));
        let name = self.facts.term(Term::Text(name));
        let (call, module) = (self.facts.call(import, &[name]), self.own_module(text));
        self.offer(call, 0, "module", module, position_of(node, last_part(text)));
    }

    /// Equal calls are one term, but `ForeignKey("self")` means another class in each. This gives
    /// such a call a part that is its own, and says nothing.
    pub(super) fn distinction(&mut self, arguments: Node<'t>) -> Option<TermId> {
        let is_self = |argument| given(argument).literal() == Some("self");
        (self.in_class() && arguments.children().any(is_self)).then(|| {
            let binding = self.facts.binding(Name::NONE);
            self.facts.term(Term::Binding(binding))
        })
    }

    /// Offers each string among the arguments of a call in the forms that it could have.
    pub(super) fn quote_arguments(&mut self, call: TermId, arguments: Node<'t>) {
        self.quote_own_name(call, arguments);
        let Term::Call(written) = self.facts.get(call) else { return };
        let is_name = |(index, argument): (usize, &Argument)| {
            let text = self.constant_text(argument.value).filter(|text| is_dotted(text))?;
            Some((index, text))
        };
        let names: Vec<_> = written.args.iter().enumerate().filter_map(is_name).collect();
        if names.is_empty() {
            return;
        }
        let (callee, first) = (self.callee_name(written.callee).to_owned(), written.args[0]);
        let nodes: Vec<_> = arguments.children().map(given).collect();
        let second = names.iter().find(|(index, _)| *index == 1).map(|(_, text)| &**text);
        for (index, text) in &names {
            let at = position_of(nodes[*index], last_part(text));
            let offer = |this: &mut Self, form, term| this.offer(call, *index, form, term, at);
            let is_word = !text.contains(['.', ':']);
            // Nearly any word could be a module or a fixture, and looking for each would be slow.
            let takes = |words: &[&str]| words.iter().any(|word| callee.contains(word));
            if takes(&["import", "include", "module"]) || is_path(text) && is_module(text) {
                let module = match second.filter(|_| *index == 0 && text.starts_with('.')) {
                    Some(package) => self.facts.module(&absolute(text, package)),
                    None => self.facts.module(text),
                };
                offer(self, "module", module);
            }
            if is_path(text) {
                let path = self.dotted_path(text);
                offer(self, "path", path);
            }
            if let Some(model) = self.labelled_model(text) {
                offer(self, "model", model);
            }
            if *index == 0 && takes(&["task", "signature"]) {
                let named = self.facts.registered_nearest(&named_key(text));
                offer(self, "name", named);
            }
            if !is_word {
                continue;
            }
            if *index == 1 && names[0].0 != 0 {
                let member = self.facts.member(first.value, text);
                offer(self, "member", member);
            }
            if self.is_test && takes(&["fixture"]) {
                let fixture = self.fixture(self.within, text);
                offer(self, "fixture", fixture);
            }
            if self.in_class() {
                for (form, class) in self.class_named(nodes[*index]) {
                    offer(self, form, class);
                }
            } else if let Some(name) = second.filter(|name| *index == 0 && is_capitalised(name)) {
                let model = self.model(text, name);
                self.offer(call, 0, "model", model, position_of(nodes[1], name));
            }
        }
        self.offer_default(&callee, &names);
    }

    /// Offers `f"{__name__}.total"`, as the first argument, as the path of the file's own `total`.
    fn quote_own_name(&mut self, call: TermId, arguments: Node<'t>) -> Option<()> {
        let string = given(arguments.first()?);
        let text = string.text();
        let path = (text.strip_prefix('f').map(|it| it.trim_start_matches(['"', '\''])))
            .and_then(|it| it.strip_prefix("{__name__}"))
            .or_else(|| Some(text.strip_prefix("__name__ + ")?.trim_start_matches(['"', '\''])))?;
        let path = path.strip_prefix('.')?.trim_end_matches(['"', '\'']);
        let mut names = is_dotted(path).then(|| parts(path))?;
        let first = names.next().filter(|first| self.scopes.global_value(first).is_some())?;
        let var = self.scopes.global(first);
        let start = self.scopes.var(var).settled.or_else(|| self.flow.get(var))?;
        let named = names.fold(start, |of, name| self.facts.member(of, name));
        self.offer(call, 0, "path", named, position_of(string, last_part(path)));
        Some(())
    }

    /// Registers the module in `os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")`,
    /// for a stub that asks for it.
    fn offer_default(&mut self, callee: &str, names: &[(usize, String)]) {
        if let ("setdefault", [(0, variable), (1, module)]) = (callee, names)
            && !variable.contains(char::is_lowercase)
        {
            let module = self.own_module(module);
            self.facts.register(&format!("default {variable}"), module);
        }
    }

    fn offer(&mut self, call: TermId, argument: usize, form: &str, term: TermId, at: Position) {
        let form = self.facts.name(form);
        self.facts.quote(Quote::new(call, argument as u32, form, term, self.within, at));
    }

    /// The readings of a bare `"Cart"` or `"self"` in the body of a class.
    fn class_named(&mut self, node: Node<'t>) -> Vec<(&'static str, TermId)> {
        match (node.literal(), self.scopes.current().class) {
            (Some("self"), Some(class)) => vec![("model", self.this(class, true))],
            (Some(name), _) if is_capitalised(name) => {
                let meaning = self.lookup(name, Space::Type);
                let here = meaning.var.map_or(TermId::UNKNOWN, |_| meaning.value);
                let model = self.model("", name);
                let mapped = self.facts.registered_nearest(&mapped_class_key(name));
                vec![("model", self.either(here, model)), ("class", self.either(here, mapped))]
            }
            _ => Vec::new(),
        }
    }

    /// `"shop.Cart"`: the class `Cart` among the models of the application `shop`.
    fn labelled_model(&mut self, text: &str) -> Option<TermId> {
        let (label, name) = text.split_once('.')?;
        (!label.is_empty() && is_capitalised(name) && !name.contains('.'))
            .then(|| self.model(label, name))
    }

    fn model(&mut self, label: &str, name: &str) -> TermId {
        let models = self.facts.module(&format!("{APP}{label}"));
        self.facts.member(models, name)
    }

    /// What `"shop.cart.Cart.total"` or `"shop.cart:Cart"` names in the repository.
    pub(super) fn dotted_path(&mut self, text: &str) -> TermId {
        let (module, members) = text.split_once(':').or(text.split_once('.')).unwrap_or((text, ""));
        let start = self.own_module(module);
        let walked = parts(members).fold(start, |of, name| self.facts.member(of, name));
        // The walk misses `shop.cart.total` where the package `shop` exports another `cart`.
        let dots = text.match_indices('.').map(|(dot, _)| dot);
        match dots.take_while(|&dot| is_module(&text[..dot])).last() {
            Some(dot) if dot > module.len() => {
                let innermost = self.own_module(&text[..dot]);
                let direct =
                    parts(&text[dot..]).fold(innermost, |of, it| self.facts.member(of, it));
                self.either(walked, direct)
            }
            _ => walked,
        }
    }

    /// A module that is unknown unless it is the repository's: `"user.profile.name"` may well be
    /// about something of the repository, although no module is called `user`.
    pub(super) fn own_module(&mut self, dotted: &str) -> TermId {
        self.facts.module(&format!("{OWN}{dotted}"))
    }

    /// The text of a string that is made of literals and of the module's constants, as in
    /// `f"{MODULE}.total"`.
    fn constant_text(&self, term: TermId) -> Option<String> {
        let plain = |term: TermId| match *self.facts.get(term) {
            Term::Text(text) => Some(self.facts.text(text)),
            Term::Def(variable) => self.constants.get(&variable).map(|&text| self.facts.text(text)),
            _ => None,
        };
        let joined = |term: TermId| match self.facts.get(term) {
            Term::Concat(pieces) => pieces.iter().map(|&piece| plain(piece)).collect(),
            _ => None,
        };
        match self.facts.get(term) {
            Term::Concat(_) => joined(term),
            Term::First(readings) => joined(*readings.last()?),
            _ => plain(term).filter(|text| is_dotted(text)).map(str::to_owned),
        }
    }

    /// The name that a callee was defined or imported with.
    pub(super) fn callee_name(&self, callee: TermId) -> &str {
        match *self.facts.get(callee) {
            Term::Member { name, .. } | Term::Free(name) => self.facts.text(name),
            Term::Def(def) => self.facts.text(self.facts.def(def).name),
            _ => "",
        }
    }
}

/// Identifiers between dots, with at most one colon among them. A relative one starts with dots.
pub(super) fn is_dotted(text: &str) -> bool {
    let is_identifier = |part: &str| {
        part.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    text.len() <= MAX_TEXT_BYTES
        && text.trim_start_matches('.').split(['.', ':']).all(is_identifier)
        && text.matches(':').count() <= 1
        && parts(text).count() <= MAX_PARTS
}

/// An absolute name of several parts.
fn is_path(text: &str) -> bool {
    text.contains(['.', ':']) && !text.starts_with('.') && is_dotted(text)
}

fn is_module(text: &str) -> bool {
    !text.contains(':') && !is_capitalised(last_part(text))
}

fn is_capitalised(name: &str) -> bool {
    name.trim_start_matches('_').starts_with(char::is_uppercase)
}

fn parts(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['.', ':']).filter(|part| !part.is_empty())
}

fn last_part(text: &str) -> &str {
    parts(text).next_back().unwrap_or(text)
}

/// `"..cart"` from the package `"shop.web"` is `"shop.cart"`.
fn absolute(relative: &str, package: &str) -> String {
    let name = relative.trim_start_matches('.');
    let levels = relative.len() - name.len();
    format!("{}.{name}", package.rsplitn(levels, '.').last().unwrap_or(package))
}

/// Where a name last stands in an argument; else where the argument starts.
fn position_of(argument: Node<'_>, name: &str) -> Position {
    argument.tree().position(argument.start() + argument.text().rfind(name).unwrap_or(0))
}
