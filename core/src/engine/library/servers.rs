//! What the tables say about servers, for the questions that come up before any stub is read.

use rustc_hash::FxHashSet;

use super::table::{Entry, members};
use crate::engine::reads::Sym;
use crate::engine::server_roles::GeneratedNames;

#[derive(Default)]
pub(crate) struct Servers {
    /// The names of the functions that add routes or routers.
    members: FxHashSet<Sym>,
    /// The classes that a parameter without a type may hold: the stub, the class, and the names
    /// that such a parameter usually has.
    classes: Vec<(usize, Sym, Vec<Sym>)>,
    /// The methods through which an object is served.
    entries: Vec<Sym>,
    generated: GeneratedNames,
}

impl Servers {
    pub(super) fn add(&mut self, stub: usize, entry: &Entry) {
        for (key, roles) in entry.roles.iter().filter(|(_, roles)| roles.serves()) {
            let entry = roles.route.as_ref().and_then(|role| role.entry.as_deref()).map(Sym::of);
            self.entries.extend(entry.filter(|entry| !self.entries.contains(entry)));
            for member in members(key.get_ref()) {
                let name = Sym::of(member.rsplit('.').next().unwrap_or_default());
                self.members.insert(name);
                if let Some(role) = roles.router.as_ref().filter(|role| !role.named.is_empty()) {
                    self.classes.push((
                        stub,
                        name,
                        role.named.iter().map(|it| Sym::of(it)).collect(),
                    ));
                }
            }
        }
    }

    pub(super) fn add_generated(&mut self, names: &GeneratedNames) {
        self.generated.clients.extend_from_slice(&names.clients);
        self.generated.servers.extend_from_slice(&names.servers);
    }

    pub(crate) fn generated(&self) -> &GeneratedNames {
        &self.generated
    }

    pub(crate) fn entries(&self) -> &[Sym] {
        &self.entries
    }

    pub(crate) fn has_any(&self) -> bool {
        !self.members.is_empty()
    }

    pub(crate) fn has_member(&self, name: Sym) -> bool {
        self.members.contains(&name)
    }

    /// Each class with its stub; with a name, those that a parameter of that name may hold.
    pub(crate) fn classes(&self, parameter: Option<Sym>) -> impl Iterator<Item = (usize, Sym)> {
        let fits = move |names: &[Sym]| parameter.is_none_or(|name| names.contains(&name));
        self.classes.iter().filter(move |it| fits(&it.2)).map(|it| (it.0, it.1))
    }
}
