//! Reads JSON manifests, with comments and trailing commas. A damaged one is reported, and counts as
//! absent.

use std::rc::Rc;

use jsonc_parser::ParseOptions;
use jsonc_parser::errors::ParseError;
use serde_json::{Map, Value};

use super::{Locator, path};

const DEPENDENCIES: [&str; 4] =
    ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

/// A `package.json`.
#[derive(Clone)]
pub(super) struct Manifest {
    pub(super) folder: String,
    json: Rc<Value>,
}

impl Manifest {
    /// `Null` if there is no such field.
    pub(super) fn field(&self, name: &str) -> &Value {
        &self.json[name]
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.field("name").as_str().filter(|name| !name.is_empty())
    }

    /// The version range or location that it asks for.
    pub(super) fn dependency(&self, name: &str) -> Option<&str> {
        DEPENDENCIES.iter().find_map(|table| self.field(table)[name].as_str())
    }

    pub(super) fn dependencies(&self) -> impl Iterator<Item = &String> {
        DEPENDENCIES.iter().filter_map(|table| self.field(table).as_object()).flat_map(Map::keys)
    }
}

/// A string, or the strings in a list.
pub(super) fn strings(value: &Value) -> impl DoubleEndedIterator<Item = &str> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_str)
}

impl Locator<'_> {
    pub(super) fn document(&mut self, file: &str) -> Option<Rc<Value>> {
        if let Some(known) = self.documents.get(file) {
            return known.clone();
        }
        let document = self.tree.read(file).and_then(|text| self.parse(file, &text));
        self.documents.insert(file.to_owned(), document.clone());
        document
    }

    /// As [`Self::document`], for one that a tool may have generated and git ignores. What is
    /// installed stays unread, so that the graph does not depend on it.
    pub(super) fn document_even_if_ignored(&mut self, file: &str) -> Option<Rc<Value>> {
        if self.tree.is_file(file) || path::is_installed(file) {
            return self.document(file);
        }
        if let Some(known) = self.ignored_documents.get(file) {
            return known.clone();
        }
        let document = self.tree.read_ignored(file).and_then(|text| self.parse(file, &text));
        self.ignored_documents.insert(file.to_owned(), document.clone());
        document
    }

    fn parse(&self, file: &str, text: &str) -> Option<Rc<Value>> {
        let parsed = jsonc_parser::parse_to_serde_value(text, &ParseOptions::default());
        let report = |error: ParseError| {
            self.tree.report(file, error.line_display() as u32, &error.kind().to_string());
        };
        parsed.map_err(report).ok().map(Rc::new)
    }

    pub(super) fn manifest(&mut self, folder: &str) -> Option<Manifest> {
        let json = self.document(&path::child(folder, "package.json"))?;
        Some(Manifest { folder: folder.to_owned(), json })
    }

    pub(super) fn nearest_manifest(&mut self, file: &str) -> Option<Manifest> {
        path::folders_of(file).find_map(|folder| self.manifest(folder))
    }

    /// Passes over the manifests that only set a folder's `type`.
    pub(super) fn named_manifest(&mut self, file: &str) -> Option<Manifest> {
        path::folders_of(file)
            .find_map(|folder| self.manifest(folder).filter(|package| package.name().is_some()))
    }
}
