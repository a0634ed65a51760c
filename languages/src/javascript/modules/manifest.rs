//! Reads JSON manifests, with comments and trailing commas. A damaged one counts as absent.

use std::rc::Rc;

use jsonc_parser::ParseOptions;
use serde_json::Value;

use super::{Locator, path};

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
        ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"]
            .iter()
            .find_map(|table| self.field(table)[name].as_str())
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
        let parse = |text: &str| jsonc_parser::parse_to_serde_value(text, &ParseOptions::default());
        let document = self.tree.read(file).and_then(|text| parse(&text).ok()).map(Rc::new);
        self.documents.insert(file.to_owned(), document.clone());
        document
    }

    pub(super) fn manifest(&mut self, folder: &str) -> Option<Manifest> {
        let json = self.document(&path::child(folder, "package.json"))?;
        Some(Manifest { folder: folder.to_owned(), json })
    }

    pub(super) fn nearest_manifest(&mut self, file: &str) -> Option<Manifest> {
        path::ancestors(file).find_map(|folder| self.manifest(folder))
    }

    /// Passes over the manifests that only set a folder's `type`.
    pub(super) fn named_manifest(&mut self, file: &str) -> Option<Manifest> {
        path::ancestors(file)
            .find_map(|folder| self.manifest(folder).filter(|package| package.name().is_some()))
    }
}
