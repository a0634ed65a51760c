//! What implements, extends or overrides something, as text.

use ctxgraph_core::answer::{List, Site};
use ctxgraph_core::graph::Direction;
use ctxgraph_core::query::Route;

use crate::output::Text;

/// A line for each relative, with the one through which it is related if that is not the subject.
pub fn write_relatives(relatives: &List<Site>, direction: Direction, text: &mut Text) {
    for site in &relatives.items {
        let relative = site.far_end(direction);
        text.plain("  ").dim(relative.kind).plain(' ');
        text.reference(relative);
        if site.route == Route::Through {
            text.dim("   in a subtype");
        } else if site.distance > 1 {
            let nearer = if direction == Direction::Incoming { &site.target } else { &site.source };
            text.dim(format_args!("   via {}", nearer.qualified_name));
        }
        text.doubt(site.confidence);
        text.end();
    }
    text.rest_for_tools(relatives, "relatives");
}
