//! The local variables that are in scope.

use ctxgraph_core::facts::{BindingId, TermId};
use rustc_hash::FxHashMap;

/// How many later uses may add to what is known of a variable's type.
const MAX_HINTS: usize = 4;

pub(super) struct Local<'a> {
    name: &'a str,
    pub(super) term: TermId,
    /// It is another name for the function or the type that this path names.
    pub(super) names: Option<TermId>,
    /// For a closure whose parameters have no types: the context that its first call gives it.
    pub(super) context: Option<BindingId>,
    /// For one whose type only later uses may tell, as after `let mut jars = Vec::new()`.
    pub(super) open: Option<Open>,
    /// The variable of the same name that it hides.
    hides: Option<usize>,
}

pub(super) struct Open {
    pub(super) binding: BindingId,
    /// Its first value, and then values of the same type.
    pub(super) values: Vec<TermId>,
}

#[derive(Default)]
pub(super) struct Locals<'a> {
    all: Vec<Local<'a>>,
    by_name: FxHashMap<&'a str, usize>,
    /// Those before this index belong to a function around the current item.
    first_visible: usize,
}

impl<'a> Locals<'a> {
    pub(super) fn declare(&mut self, name: &'a str, term: TermId) -> &mut Local<'a> {
        let hides = self.by_name.insert(name, self.all.len());
        self.all.push(Local { name, term, names: None, context: None, open: None, hides });
        self.all.last_mut().expect("it was just added")
    }

    pub(super) fn find(&mut self, name: &str) -> Option<&mut Local<'a>> {
        let index = *self.by_name.get(name).filter(|&&index| index >= self.first_visible)?;
        self.all.get_mut(index)
    }

    /// Notes that a variable has the type of this value.
    pub(super) fn hint(&mut self, name: &str, value: TermId) {
        let open = self.find(name).and_then(|local| local.open.as_mut());
        if let Some(open) = open.filter(|open| open.values.len() <= MAX_HINTS) {
            open.values.push(value);
        }
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    /// Ends the scope of the last variable, unless only `count` are left.
    pub(super) fn pop_above(&mut self, count: usize) -> Option<Local<'a>> {
        let local = (self.all.len() > count).then(|| self.all.pop())??;
        match local.hides {
            Some(hidden) => self.by_name.insert(local.name, hidden),
            None => self.by_name.remove(local.name),
        };
        Some(local)
    }

    /// Gives what [`Self::reveal`] takes.
    pub(super) fn hide_all(&mut self) -> usize {
        std::mem::replace(&mut self.first_visible, self.all.len())
    }

    pub(super) fn reveal(&mut self, first_visible: usize) {
        self.first_visible = first_visible;
    }
}
