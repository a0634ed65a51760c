//! The sections that the impact of a symbol and that of a diff share.

use ctxgraph_core::answer::{Impact, List, Subject, TestFile};
use ctxgraph_core::graph::{Direction, EdgeKind, NodeKind};

use crate::output::{Text, count};
use crate::parts::{label, write_by_file, write_relatives};

pub fn write_relations<C>(impact: &Impact<C>, text: &mut Text) {
    if !impact.implementations.is_empty() {
        text.name(count(impact.implementations.total, "implementation")).end();
        write_relatives(&impact.implementations, Direction::Incoming, text);
    }
    if !impact.implements.is_empty() {
        text.name("must keep agreeing with").end();
        write_relatives(&impact.implements, Direction::Outgoing, text);
    }
}

/// `noun` is what to call a user at distance 1.
pub fn write_users<C>(impact: &Impact<C>, subject: Option<&Subject>, noun: &str, text: &mut Text) {
    let listed = impact.users_by_distance.len().min(impact.depth as usize);
    let (near, far) = impact.users_by_distance.split_at(listed);
    text.name(count(near.first().copied().unwrap_or(0), noun));
    text.confidence(&impact.count);
    for (distance, users) in (1..).zip(near).skip(1).filter(|(_, users)| **users > 0) {
        text.plain(format_args!(", {users} at distance {distance}"));
    }
    if !far.is_empty() {
        text.plain(format_args!(", {} further off and not listed", far.iter().sum::<usize>()));
    }
    write_by_file(&impact.users, text.end(), |text, site| {
        text.plain(label(&site.source));
        let of_subject = subject.is_some_and(|it| it.symbol.id == site.target.id);
        if !of_subject || site.kind != EdgeKind::Calls {
            text.action(site);
        }
    });
    text.rest_of_page(&impact.users, "uses");
}

pub fn write_tests<C>(impact: &Impact<C>, text: &mut Text) {
    text.name(count(impact.test_count, "test"));
    if impact.test_count > 0 && impact.tests.hidden.is_empty() {
        text.plain(" in ").plain(count(impact.tests.total, "file"));
    }
    if impact.direct_test_count > 0 {
        text.plain(format_args!(", {} direct", impact.direct_test_count));
    }
    if impact.test_count > 1 {
        text.dim("; nearest first");
    }
    write_test_files(&impact.tests, true, text.end());
    if impact.possible_test_count > 0 {
        text.caution(count(impact.possible_test_count, "possible test"));
        if impact.possible_tests.hidden.is_empty() {
            text.plain(" in ").plain(count(impact.possible_tests.total, "file"));
        }
        text.dim("; by way of unresolved or implicit calls").end();
    }
    write_test_files(&impact.possible_tests, false, text);
}

fn write_test_files(files: &List<TestFile>, are_sure: bool, text: &mut Text) {
    for TestFile { path, tests, .. } in &files.items {
        text.plain("  ").path(path).plain("  ");
        text.inline(tests, |text, test| {
            let top_level = test.symbol.kind == NodeKind::File;
            let line = test.lines.first().filter(|_| top_level).unwrap_or(&test.symbol.line);
            text.plain(label(&test.symbol)).plain(':').number(line);
            if are_sure {
                text.doubt(test.confidence);
            }
        });
        text.end();
    }
    text.rest(files, if are_sure { "files of tests" } else { "files of possible tests" });
    text.hidden(files.hidden, if are_sure { "tests" } else { "possible tests" });
}
