//! Decides where a name that is used may be sought, from what stands around it.
//!
//! | Use | Owners, best first |
//! |---|---|
//! | `total()` | The types around it; none; any |
//! | `this.total()` | The type around it; any |
//! | `Cart.total()` | `Cart` |
//! | `cart.total()` | The type that `cart` is declared with, or else `Cart`; any |
//!
//! A common name is never sought under any owner. It stays an open mention instead.

use ctxgraph_core::facts::{FactsBuilder, Term, TermId};

use super::names::{Receiver, type_names};
use super::query::{Reach, Use};

/// Stands for the definitions that are no type's members.
const NO_OWNER: &str = "";

/// What is known about one use of a name.
pub(super) struct Clues<'a> {
    pub(super) name: &'a str,
    pub(super) kind: Use,
    pub(super) is_common: bool,
    pub(super) reach: Reach,
    pub(super) receiver: Option<Receiver<'a>>,
    /// The receiver has a receiver itself.
    pub(super) is_chained: bool,
    /// If the receiver is a local or a field: its declared type, which may be empty.
    pub(super) declared: Option<&'a str>,
    /// The names of the types around it, innermost first.
    pub(super) around: &'a [String],
    /// The bases of the innermost of them.
    pub(super) bases: &'a [String],
}

impl Clues<'_> {
    pub(super) fn term(&self, facts: &mut FactsBuilder) -> TermId {
        let (owners, any_owner) = self.owners();
        let mut guess = |name: &str| {
            let name = facts.name(name);
            facts.term(Term::Guess(name))
        };
        let any_owner = any_owner && !self.is_common;
        if owners.is_empty() && any_owner {
            return guess(self.name);
        }
        let mut owners: Vec<TermId> = owners.iter().map(|owner| guess(owner)).collect();
        owners.extend(any_owner.then_some(TermId::UNKNOWN));
        let of = match owners[..] {
            [] => TermId::UNKNOWN,
            _ => facts.term(Term::First(owners.into())),
        };
        facts.member(of, self.name)
    }

    /// The names of the likely owners, and whether any other will do.
    fn owners(&self) -> (Vec<String>, bool) {
        let Some(receiver) = &self.receiver else {
            let mut owners =
                if self.reach == Reach::Global { Vec::new() } else { self.around.to_vec() };
            // In `new Logger()` the name means the class, even beside a property `Logger`.
            let at = if self.kind == Use::Construct { 0 } else { owners.len() };
            owners.insert(at, NO_OWNER.into());
            return (owners, self.kind != Use::Value && self.reach == Reach::Anywhere);
        };
        let word = receiver.word;
        if receiver.is_self() && !self.is_chained {
            return (vec![self.around.first().map_or(NO_OWNER, String::as_str).into()], true);
        }
        if let Some(declared) = self.declared.filter(|it| !it.is_empty()) {
            // `cart->total()` reaches through a `unique_ptr<Cart>`.
            let count = if receiver.operator == "->" { 2 } else { 1 };
            let names = type_names(declared).into_iter().take(count).filter(|it| !it.is_empty());
            return (names.map(String::from).collect(), true);
        }
        if matches!(word, "super" | "base" | "parent")
            && self.declared.is_none()
            && !self.is_chained
        {
            return (self.bases.to_vec(), false);
        }
        let is_capitalized =
            word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        let is_path = receiver.operator == "::" || self.kind == Use::Type;
        if is_path {
            // `shop::total()`, where nothing that is indexed is called `shop`: a file, a package.
            let is_module = (!is_capitalized || self.kind == Use::Type) && !self.is_common;
            let owners = [word].into_iter().chain(is_module.then_some(NO_OWNER));
            return (owners.map(String::from).collect(), false);
        }
        let is_type =
            is_capitalized && self.declared.is_none() && !self.is_chained && !receiver.is_called;
        let mut owners = vec![word.to_owned(), type_for_variable(word)];
        owners.retain(|owner| !owner.is_empty());
        owners.dedup();
        (owners, !is_type)
    }
}

/// `LineItem` for `line_item`, `lineItem` and `_lineItem`.
fn type_for_variable(name: &str) -> String {
    let mut type_name = String::new();
    for mut letters in name.split('_').map(str::chars) {
        type_name.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        type_name.extend(letters);
    }
    type_name
}
