//! Lists the nodes of the reading that has won, as tree-sitter shows them.
//!
//! A rule whose name starts with `_` makes no node of the tree: its children stand in its place.
//! A parent may give a child another name, and then that is shown in any case.

use super::forest::{Forest, NodeId};
use super::tables::{Place, Tables};
use crate::syntax::listing::Listing;

/// A node whose children are being listed.
struct Visit<'f> {
    /// Those that are left, last one first.
    children: &'f [NodeId],
    places: &'f [Place],
    /// A node that is not shown hands its field down to the children that have none.
    field: u16,
    /// Its place in the listing.
    open: Option<usize>,
}

/// `whole` is the root, with the extras before and after it.
#[inline(never)]
pub(super) fn list(
    tables: &Tables,
    forest: &Forest,
    whole: impl Iterator<Item = NodeId>,
) -> Listing {
    let mut listing = Listing::with_capacity(forest.len() / 2);
    for id in whole {
        let (children, places) = match forest[id].is_extra {
            true => (&[id][..], &[][..]),
            false => (forest.children(id), tables.places(forest[id].production)),
        };
        list_below(tables, forest, Visit { children, places, field: 0, open: None }, &mut listing);
    }
    listing
}

fn list_below<'f>(
    tables: &'f Tables,
    forest: &'f Forest,
    mut visit: Visit<'f>,
    listing: &mut Listing,
) {
    let mut above = Vec::new();
    loop {
        let Some(&id) = visit.children.split_off_last() else {
            if let Some(place) = visit.open {
                listing.close(place);
            }
            let Some(outer) = above.pop() else { return };
            visit = outer;
            continue;
        };
        let node = &forest[id];
        let Place { alias, field } =
            if node.is_extra { Place::default() } else { visit.next_place() };
        let symbol = if alias == 0 { node.symbol } else { alias };
        let is_shown = alias != 0 || tables.is_shown(symbol);
        let open =
            is_shown.then(|| listing.open(tables.public(symbol), field, node.start..node.end));
        let children = forest.children(id);
        if !children.is_empty() {
            let places = tables.places(node.production);
            let inner = Visit { children, places, field: if is_shown { 0 } else { field }, open };
            above.push(std::mem::replace(&mut visit, inner));
        }
    }
}

impl Visit<'_> {
    #[inline]
    fn next_place(&mut self) -> Place {
        let place = self.places.split_off_first().copied().unwrap_or_default();
        Place { field: if place.field == 0 { self.field } else { place.field }, ..place }
    }
}
