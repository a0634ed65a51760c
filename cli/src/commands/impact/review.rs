//! The text of `impact --diff`. What needs mending comes first, and the changes themselves last.

use ctxgraph_core::answer::{Impact, List};
use ctxgraph_core::graph::NodeKind;
use ctxgraph_index::{Change, ChangeStatus, LostConformance, Review, UnmetMember};

use super::effects::{write_relations, write_tests, write_users};
use crate::output::{Answer, Text, count};
use crate::parts::{label, write_by_file};

impl Answer for Impact<Review> {
    fn write(&self, text: &mut Text) {
        let review = &self.cause;
        let has_effects =
            !review.changes.is_empty() || !review.broken.is_empty() || !self.users.is_empty();
        if !has_effects && review.not_analysed.is_empty() {
            text.line(format_args!("no code has changed since {}", review.revision));
            return;
        }
        write_headline(review, text);
        write_broken(review, text);
        if has_effects {
            write_tests(self, text);
            let noun = if review.dangling.sites > 0 { "other direct user" } else { "direct user" };
            write_users(self, None, noun, text);
            write_relations(self, text);
            write_changes(&review.changes, text);
            text.open_requests(&self.open_requests, "its routes");
            text.unresolved(&self.unresolved, None);
        }
        write_gaps(review, text);
    }
}

fn write_headline(review: &Review, text: &mut Text) {
    let changes = if review.changes.is_empty() {
        "no change seen".to_owned()
    } else {
        count(review.changes.total, "change")
    };
    text.name(changes).plain(format_args!(" since {}", review.revision));
    if !review.not_analysed.is_empty() {
        let files = count(review.not_analysed.total, "changed file");
        text.plain(", ").caution(format_args!("{files} not analysed"));
    }
    text.end();
}

fn write_broken(review: &Review, text: &mut Text) {
    let mut uses = review.broken.clone();
    uses.items.retain(|site| !site.lines.is_empty());
    uses.total -= review.lost_conformance.total;
    if !uses.is_empty() {
        text.error("broken, still using what is gone:").plain(' ').tally(&review.dangling, "use");
        write_by_file(&uses, text.end(), |text, site| {
            text.plain(label(&site.source)).action(site);
        });
        text.rest(&uses, "users");
    }
    for LostConformance { symbol, interface, confidence, members, .. } in
        &review.lost_conformance.items
    {
        text.error("broken:").plain(' ').reference(symbol).plain("  no longer satisfies ");
        text.reference(interface).doubt(*confidence).end();
        for UnmetMember { needs, has, .. } in members {
            match has {
                Some(has) => text.dim("  has ").plain(&has.signature).dim("  but needs "),
                None => text.dim("  lacks "),
            };
            text.line(&needs.signature);
        }
    }
    text.rest(&review.lost_conformance, "broken types");
}

fn write_changes(changes: &List<Change>, text: &mut Text) {
    if !changes.is_empty() {
        text.name("what changed").end();
    }
    for file in changes.items.chunk_by(|a, b| a.symbol.path == b.symbol.path) {
        text.path(&file[0].symbol.path).end();
        file.iter().for_each(|change| write_change(change, text));
    }
    text.rest(changes, "changes");
}

fn write_change(Change { status, symbol, old_signature, .. }: &Change, text: &mut Text) {
    text.plain(match status {
        ChangeStatus::Added => "  added    ",
        ChangeStatus::Deleted => "  deleted  ",
        _ => "  changed  ",
    });
    match (symbol.kind, status) {
        (NodeKind::File, ChangeStatus::Changed) => text.plain(label(symbol)),
        (NodeKind::File, _) => text.plain("(the file)"),
        (kind, ChangeStatus::Deleted) => text.dim(kind).plain(' ').plain(&symbol.qualified_name),
        (kind, _) => {
            text.dim(kind).plain(' ').plain(&symbol.qualified_name).plain(':').number(symbol.line)
        }
    };
    if let Some(old) = old_signature {
        text.plain("   ").caution("new signature").end();
        text.dim("    was ").line(old).dim("    now ").plain(&symbol.signature);
    }
    text.end();
}

fn write_gaps(review: &Review, text: &mut Text) {
    if !review.not_analysed.is_empty() {
        text.caution("not analysed").end();
    }
    for file in &review.not_analysed.items {
        text.plain("  ").path(&file.path).plain("  ").dim(&file.reason).end();
    }
    text.rest(&review.not_analysed, "files");
    if review.absent_files > 0 {
        let files = count(review.absent_files, "source file");
        text.caution(format_args!(
            "the sparse checkout leaves out {files}: uses there are not seen"
        ))
        .end();
    }
}
