//! Tells which names of a file mean something else after an edit.
//!
//! All that a file says under one name is hashed, without positions. Where a term reaches another
//! definition or binding, the hash holds only which one that is: a reader that goes on to it
//! records that name too.

use super::barrel::{self, Outlet};
use super::fingerprints::Fingerprints;
use super::naming::Naming;
use super::project::folders_of;
use super::reads::{Origin, Sym};
use super::{Links, ReadKey};
use crate::facts::Facts;

/// The keys whose readers must be resolved again, sorted. `None` is a file that does not exist.
pub fn changed_keys(
    language: &str,
    path: &str,
    old: Option<(&Facts, &Links)>,
    new: Option<(&Facts, &Links)>,
) -> Vec<ReadKey> {
    let fingerprints = |side: Option<(&Facts, &Links)>| {
        let hashes = |(facts, links)| {
            let names = Naming::new(Some(path), facts);
            let all = Fingerprints::new(facts, links, &names);
            (
                all.by_name(facts, &names),
                all.by_registered_key(facts, &names),
                Some(Outlet::of(facts, &all)),
            )
        };
        side.map(hashes).unwrap_or_default()
    };
    let (before, registered, offered) = fingerprints(old);
    let (after, registers, offers) = fingerprints(new);
    let places = [old, new].map(|side| side.map(|(facts, _)| &facts.place));
    let [was, is] = places.map(|place| {
        place.map(|p| (&p.scope, p.builds, p.package.as_ref().map(|p| (&p.path, &p.name))))
    });
    // A file that enters another scope, build or package changes the meaning of all its names.
    let moved = was != is;

    let scopes = places.iter().flatten().filter_map(|place| place.scope.as_deref());
    let mut origins: Vec<Origin> = scopes.map(|scope| Origin::scope(language, scope)).collect();
    origins.push(Origin::file(path));
    let mut keys = barrel::changed_keys(path, offered, offers);
    for &name in before.keys().chain(after.keys()) {
        if moved || before.get(&name) != after.get(&name) {
            keys.extend(origins.iter().map(|origin| origin.key(name)));
        }
    }
    for &key in registered.keys().chain(registers.keys()) {
        if moved || registered.get(&key) != registers.get(&key) {
            keys.push(Origin::registry(language).key(key));
        }
    }
    if old.is_some() != new.is_some() {
        keys.extend(folders_of(path).map(|folder| Origin::folder(folder).key(Sym::WHOLE)));
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}
