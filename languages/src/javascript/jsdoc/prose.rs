//! Finds the sentence that describes a definition or a file.

use crate::javascript::tree::Tree;
use crate::syntax;

const FILE_TAGS: &[&str] = &["@fileoverview", "@fileOverview", "@overview", "@file"];
const DESCRIPTION_TAGS: &[&str] = &["@summary", "@description", "@desc", "@classdesc"];

/// The first sentence of a comment's description.
pub(crate) fn summary(comment: &str) -> String {
    let opening = until_tag(lines(comment));
    if opening.is_empty() { tagged(comment, DESCRIPTION_TAGS) } else { opening }
}

/// The first sentence of a comment at the top that is about the file: it says so, or stands apart
/// from the code. A licence or a directive to a tool is not about the file.
pub(crate) fn file_summary(tree: &Tree<'_>) -> String {
    let text = tree.text();
    let mut blocks: Vec<std::ops::Range<usize>> = Vec::new();
    for range in tree.header() {
        let is_line = |start: usize| text.get(start..).is_some_and(|rest| rest.starts_with("//"));
        match blocks.last_mut() {
            Some(last)
                if last.end + 1 == range.start && is_line(last.start) && is_line(range.start) =>
            {
                last.end = range.end;
            }
            _ => blocks.push(range.clone()),
        }
    }
    let describe = |range: std::ops::Range<usize>| {
        let (comment, after) = (text.get(range.clone())?, text.get(range.end..)?);
        let declared = tagged(comment, FILE_TAGS);
        if !declared.is_empty() {
            return Some(declared);
        }
        let says_so = comment.contains("@packageDocumentation") || comment.contains("@module");
        let mut below = after.split('\n').map(str::trim_end);
        let opens = |line: &str| ["import ", "\"use ", "'use "].iter().any(|s| line.starts_with(s));
        let apart =
            below.next() == Some("") && below.next().is_some_and(|l| l.is_empty() || opens(l));
        let about_types =
            ["@param", "@typedef", "@callback"].iter().any(|tag| comment.contains(tag));
        let wanted = says_so || (apart && !about_types && !is_boilerplate(comment));
        wanted.then(|| summary(comment)).filter(|sentence| !sentence.is_empty())
    };
    blocks.into_iter().find_map(describe).unwrap_or_default()
}

fn is_boilerplate(comment: &str) -> bool {
    const LEGAL: &[&str] = &["copyright", "license", "licence", "(c)", "©"];
    let lower = comment.to_lowercase();
    LEGAL.iter().any(|word| lower.contains(word))
        || lines(comment).find(|line| !line.is_empty()).is_some_and(is_directive)
}

/// A directive is known by its form, whichever tool reads it. It opens in lower case, unlike a
/// sentence: with a list of globals, a linter's name, or a name and a switch (`tool-ignore-file`,
/// `tool:disable`, `tool ignore next`).
fn is_directive(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let mut parts = words.next().unwrap_or_default().split(['-', ':']);
    let name = parts.next().unwrap_or_default();
    let is_linter = ["lint", "hint"].iter().any(|end| name.ends_with(end) && name != *end);
    let is_switch = |word| matches!(word, "ignore" | "disable" | "enable");
    let declares = ["global ", "globals ", "<reference"].iter().any(|s| line.starts_with(s));
    !line.starts_with(char::is_uppercase)
        && (declares || is_linter || parts.chain(words.next()).any(is_switch))
}

fn lines(comment: &str) -> impl Iterator<Item = &str> {
    let body = comment.strip_suffix("*/").unwrap_or(comment);
    body.lines().map(|line| line.trim_start().trim_start_matches(['/', '*', '!']).trim())
}

fn until_tag<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let sentence = syntax::summary(lines.take_while(|line| !line.starts_with('@')));
    if sentence.contains('@') { without_tags(&sentence) } else { sentence }
}

fn tagged(comment: &str, tags: &[&str]) -> String {
    let mut lines = lines(comment);
    let opening = lines.find_map(|line| {
        let (tag, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        tags.contains(&tag).then_some(rest)
    });
    opening.map(|opening| until_tag(std::iter::once(opening).chain(lines))).unwrap_or_default()
}

/// Replaces `{@link Target}` with its target, and drops the tags at the end of a one-line comment.
fn without_tags(sentence: &str) -> String {
    let mut plain = String::new();
    let mut rest = sentence;
    while let Some((before, tag)) = rest.split_once("{@") {
        let (inside, after) = tag.split_once('}').unwrap_or((tag, ""));
        plain.push_str(before);
        plain.push_str(inside.split_once(' ').map_or("", |(_, target)| target));
        rest = after;
    }
    plain.push_str(rest);
    let tags = [" @type ", " @param ", " @return", " @public", " @internal", " @private"];
    plain.truncate(tags.iter().filter_map(|tag| plain.find(tag)).min().unwrap_or(plain.len()));
    plain
}
