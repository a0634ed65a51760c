//! `show`: the source of definitions, files and ranges of lines.

use serde::Serialize;

use super::codebase::Codebase;
use super::error::{AnswerError, Result, Unfound};
use super::excerpt::is_comment;
use super::find::Finder;
use super::question::Question;
use super::subject::Subject;
use crate::graph::{NodeKind, StoreError};
use crate::query::{Found, Role};

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Sources {
    pub sources: Vec<Source>,
    /// One wrong name does not cost the sources of the others.
    #[serde(skip)]
    pub unfound: Vec<Unfound>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Source {
    #[serde(flatten)]
    pub subject: Subject,
    /// The line at which `source` starts.
    pub start_line: usize,
    /// Of the whole source, which `max` may have cut.
    pub total_lines: usize,
    pub source: String,
    #[serde(skip)]
    pub max: usize,
}

/// A target may also be a range of lines: `store/mem.go:100-130`.
pub fn show(codebase: &dyn Codebase, questions: &[Question]) -> Result<Sources> {
    let (mut sources, mut unfound) = (Vec::new(), Vec::new());
    for question in questions {
        match source(codebase, question) {
            Ok(source) => sources.push(source),
            Err(AnswerError::Unfound(error)) => unfound.push(error),
            Err(error) => return Err(error),
        }
    }
    Ok(Sources { sources, unfound })
}

fn source(codebase: &dyn Codebase, question: &Question) -> Result<Source> {
    let (found, range) = find(codebase, question)?;
    let (node, target, max) = (&found.node, &question.target, question.max);
    if node.kind == NodeKind::Package {
        let message = format!("`{target}` is a package; name a file or symbol in it");
        return Err(Unfound::plain(message).into());
    }
    let gone = || StoreError::new(format!("{} is gone", node.path));
    let text = codebase.text(&node.path)?.ok_or_else(gone)?;
    let lines: Vec<_> = text.lines().collect();
    let (start, end) = match range {
        Some((first, _)) if first > lines.len() => {
            let message = format!("{} ends at line {}", node.path, lines.len());
            return Err(Unfound::plain(message).into());
        }
        Some((first, last)) => (first - 1, last.min(lines.len())),
        None if node.kind == NodeKind::File => (0, lines.len()),
        None => {
            let end = (node.end_line as usize).min(lines.len());
            let start = (node.start_line as usize).saturating_sub(1).min(end);
            let comment = lines[..start].iter().rev().take_while(|line| is_comment(line)).count();
            (start - comment, end)
        }
    };
    Ok(Source {
        start_line: start + 1,
        total_lines: end - start,
        source: lines[start..end].iter().take(max).flat_map(|line| [line, "\n"]).collect(),
        max,
        subject: Subject::new(found, max),
    })
}

/// The node, and the first and last line if the target is a range of a file.
fn find(codebase: &dyn Codebase, question: &Question) -> Result<(Found, Option<(usize, usize)>)> {
    let range = question.target.rsplit_once(':').and_then(|(path, range)| {
        let (first, last) = range.split_once('-')?;
        Some((path, first.parse().ok()?, last.parse().ok()?))
    });
    let Some((path, first, last)) = range else {
        return Ok((Finder::new(codebase, question).node(Role::Any)?, None));
    };
    let target = &question.target;
    if first == 0 || last < first {
        let message =
            format!("`{target}` is no range: lines count from 1, and the lower comes first");
        return Err(AnswerError::Invalid(message));
    }
    let file = Question::new(path).folder(&question.folder);
    let found = Finder::new(codebase, &file).node(Role::Any)?;
    if found.node.kind != NodeKind::File {
        return Err(
            Unfound::plain(format!("`{path}` is no file, so `{target}` is no range")).into()
        );
    }
    Ok((found, Some((first, last))))
}
