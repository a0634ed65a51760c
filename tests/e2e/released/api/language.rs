//! `ctxgraph_core`, as released.

use ctxgraph_core::facts::Facts;
use ctxgraph_core::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

open_structs! {
    Extension { suffix: String, label: String }
    LanguageError { message: String, transient: bool }
    ModuleRequest { from: &str, specifier: &str }
    Policy {
        member_order: MemberOrder, conformance: Conformance, shared_statics: bool,
        conversions: bool, external_results: bool, text_type: String, tuple_type: String,
        constructors: Vec<String>, call_member: String, construct_member: String,
        index_member: String, fallback_member: String, await_member: String,
        descriptor_member: String, invokers: Vec<String>, binders: Vec<String>,
        submodules: Vec<String>
    }
    Prelude { module: Cow<'static, str>, path: Cow<'static, str>, text: Cow<'static, str> }
}

open_enums! {
    Conformance { Declared, Names, Signatures }
    Located {
        External, Missing, File(String), Package { file: Option<String>, folders: Vec<String> },
        Scope(String), Prelude(String)
    }
    MemberOrder { Chain, Linearized, Shallowest }
}

implements! {
    Conformance: Copy, Debug, Default, Eq, Serialize, DeserializeOwned, Send, Sync;
    Extension: Clone, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    LanguageError: Clone, std::error::Error, Eq, Send, Sync;
    Located: Clone, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    MemberOrder: Copy, Debug, Default, Eq, Serialize, DeserializeOwned, Send, Sync;
    ModuleRequest<'static>: Copy, Debug, Eq, Send, Sync;
    Policy: Clone, Debug, Default, Eq, Serialize, DeserializeOwned, Send, Sync;
    Prelude: Clone, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
}

functions! {
    fn Extension::new(suffix: impl Into<String>, label: impl Into<String>) -> Extension;
    fn Language::prelude(it: &OwnLanguage) -> Vec<Prelude>;
    fn Language::locate(
        it: &OwnLanguage, requests: &[ModuleRequest<'_>], tree: &dyn Tree
    ) -> Result<Vec<Located>, LanguageError>;
    fn Language::packages(
        it: &OwnLanguage, paths: &[&str], tree: &dyn Tree
    ) -> Result<Vec<Option<String>>, LanguageError>;
    fn LanguageError::new(message: impl Into<String>) -> LanguageError;
    fn LanguageError::transient(message: impl Into<String>) -> LanguageError;
    fn ModuleRequest::new(from: &'a str, specifier: &'a str) -> ModuleRequest<'a>;
    fn Prelude::new(
        module: impl Into<Cow<'static, str>>, path: impl Into<Cow<'static, str>>,
        text: impl Into<Cow<'static, str>>
    ) -> Prelude;
}

struct OwnLanguage;

impl Language for OwnLanguage {
    fn name(&self) -> &str {
        unreachable!("this is only compiled")
    }
    fn version(&self) -> &str {
        unreachable!("this is only compiled")
    }
    fn extensions(&self) -> Vec<Extension> {
        unreachable!("this is only compiled")
    }
    fn policy(&self) -> Policy {
        unreachable!("this is only compiled")
    }
    fn extract(&self, _: &str, _: &str) -> Result<Facts, LanguageError> {
        unreachable!("this is only compiled")
    }
}

const _: &dyn Language = &OwnLanguage;

struct OwnTree;

impl Tree for OwnTree {
    fn is_file(&self, _: &str) -> bool {
        unreachable!("this is only compiled")
    }
    fn is_folder(&self, _: &str) -> bool {
        unreachable!("this is only compiled")
    }
    fn files_named(&self, _: &str) -> Vec<String> {
        unreachable!("this is only compiled")
    }
    fn read(&self, _: &str) -> Option<Arc<str>> {
        unreachable!("this is only compiled")
    }
}

const _: &dyn Tree = &OwnTree;
