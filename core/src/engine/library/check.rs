//! Finds the first fault in a folder of libraries, so that none is left out in silence.

use super::table::{self, Entry};
use super::{named, reads};
use crate::engine::roles::{Operand, Roles, Root};
use crate::facts::{DefKind, Facts};
use crate::{Language, LibraryFile};

/// What is wrong with a table or a stub, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}:{line}: {message}")]
pub struct LibraryError {
    pub path: String,
    pub line: usize,
    pub message: String,
}

impl LibraryError {
    fn new(file: &LibraryFile, line: usize, message: impl Into<String>) -> Self {
        Self { path: file.path.to_string(), line, message: message.into() }
    }

    pub(super) fn at(file: &LibraryFile, byte: usize, message: impl Into<String>) -> Self {
        let line = file.text.bytes().take(byte).filter(|&byte| byte == b'\n').count() + 1;
        Self::new(file, line, message)
    }
}

/// Checks every table, every stub, and that each role fits the definition that it names. Of
/// several languages that could read a stub, the last does.
pub fn check_libraries(
    languages: &[&dyn Language],
    files: &[LibraryFile],
) -> Result<(), LibraryError> {
    let mut listed = Vec::new();
    for table in files.iter().filter(|file| table::is_table(file)) {
        for entry in table::parse(table)?.stub {
            check_entry(languages, files, table, &entry)?;
            listed.push(entry.file.into_inner());
        }
    }
    let is_forgotten = |file: &&LibraryFile| {
        !table::is_table(file) && !listed.iter().any(|name| *name == file.path)
    };
    files.iter().find(is_forgotten).map_or(Ok(()), |stub| {
        let message = format!(
            "no table lists this stub: add a .toml file with the lines `[[stub]]`, \
             `file = {:?}` and `modules = [\"its-package\"]`",
            stub.path
        );
        Err(LibraryError::new(stub, 1, message))
    })
}

fn check_entry(
    languages: &[&dyn Language],
    files: &[LibraryFile],
    table: &LibraryFile,
    entry: &Entry,
) -> Result<(), LibraryError> {
    let name = entry.file.get_ref();
    let fault = |message: String| LibraryError::at(table, entry.file.span().start, message);
    let language = (languages.iter().rev().find(|language| reads(**language, name)))
        .ok_or_else(|| fault(format!("no language reads {name:?}: a plugin can add one")))?;
    let stub = (files.iter().find(|file| file.path == **name))
        .ok_or_else(|| fault(format!("there is no file {name:?} beside this table")))?;
    if entry.modules.is_empty() && !entry.global {
        return Err(fault(format!("{name:?} needs `modules = [...]` or `global = true`")));
    }

    let facts = language.extract(&stub.path, &stub.text);
    let facts = facts.map_err(|error| LibraryError::new(stub, 1, error.message))?;
    facts.validate(u32::MAX).map_err(|error| LibraryError::new(stub, 1, error.to_string()))?;
    if let Some(damage) = facts.damage.first() {
        return Err(LibraryError::new(stub, damage.line as usize, "this does not parse"));
    }
    for (key, roles) in &entry.roles {
        table::members(key.get_ref())
            .try_for_each(|member| check_roles(&facts, name, &member, roles))
            .map_err(|message| LibraryError::at(table, key.span().start, message))?;
    }
    Ok(())
}

fn check_roles(facts: &Facts, stub: &str, member: &str, roles: &Roles) -> Result<(), String> {
    let defs: Vec<_> = named(facts, member).collect();
    if defs.is_empty() {
        return Err(format!("{stub:?} declares no {member:?}"));
    }
    let own = || defs.iter().map(|id| &facts.defs[id.index()]);
    let parameters: Vec<&str> =
        own().flat_map(|def| &def.params).map(|param| facts.names.get(param.name)).collect();
    if let Some(missing) = roles.parameters().find(|name| !parameters.contains(name)) {
        return Err(format!("{member:?} has no parameter {missing:?}"));
    }

    let function = roles.maps.as_ref().or(roles.becomes.as_ref());
    if (function.is_some() || roles.functions) && own().all(|def| def.kind != DefKind::Alias) {
        return Err(format!("{member:?} has a role that only a type alias can have"));
    }
    let of_result = |operand: &Operand| matches!(operand.root, Root::Result);
    if [&roles.wraps, &roles.consumes].into_iter().flatten().any(of_result) {
        return Err("`wraps` and `consumes` make the result, so it cannot be their operand".into());
    }
    match function {
        Some(function) if named(facts, function).next().is_none() => {
            Err(format!("{stub:?} declares no {function:?}"))
        }
        _ => Ok(()),
    }
}
