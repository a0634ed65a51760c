//! What a library's table can say of a definition. `docs/libraries.md` shows each role in use.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::request_role::{ProceduresRole, RequestRole};
use super::server_roles::{MountRole, PathsRole, RouteRole, RouterRole};
use super::text_role::TextRole;
use crate::facts::DefId;

/// What a stub has beyond its facts.
pub(crate) struct StubInfo {
    /// The hash of the import path under which the names that it lacks are external.
    pub(crate) path: u64,
    pub(crate) roles: FxHashMap<DefId, Roles>,
    /// All its types are [closed](Roles::closed).
    pub(crate) closed: bool,
    /// To its routers, `/users/` is not `/users`.
    pub(crate) strict_slashes: bool,
}

/// What one definition of a stub does, beyond what its types say.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "a table of roles, such as { wraps = \"job\" }")]
pub(crate) struct Roles {
    /// The result stands for this function.
    pub(crate) wraps: Option<Operand>,
    /// A call runs this function, now or later.
    pub(crate) calls: Option<Operand>,
    /// A call uses this function or class, although it does not name it.
    pub(crate) uses: Option<Operand>,
    /// The parameters that take a name in a string, each with its [forms](crate::facts::Quote).
    pub(crate) names: BTreeMap<String, Forms>,
    /// A call offers a value to whoever consumes the same key.
    pub(crate) provides: Option<Provision>,
    /// The result is what was provided for this key.
    pub(crate) consumes: Option<Operand>,
    /// A call makes an HTTP request.
    pub(crate) request: Option<RequestRole>,
    /// The routes that the call adds have this name, which [`TextRole::Route`] takes.
    pub(crate) labels: Option<Operand>,
    pub(crate) procedures: Option<ProceduresRole>,
    /// The result is a string that is made of the operands.
    pub(crate) text: Option<TextRole>,
    /// The result keeps the members of this operand as its options.
    pub(crate) options: Option<Operand>,
    pub(crate) router: Option<RouterRole>,
    pub(crate) mount: Option<MountRole>,
    pub(crate) route: Option<RouteRole>,
    pub(crate) paths: Option<PathsRole>,
    /// Of a type: the members that the stub leaves out are the library's own.
    pub(crate) closed: bool,
    /// Of a class: the only members that it has and the stub leaves out. It then hides no other
    /// member of a later base.
    pub(crate) omits: Option<Vec<String>>,
    /// Of an alias: each member of the aliased type passes through this function of the stub.
    pub(crate) maps: Option<String>,
    /// Of an alias: it is what this function of the stub returns for the aliased type.
    pub(crate) becomes: Option<String>,
    /// Of an alias: it has only those members of the aliased type that are functions.
    pub(crate) functions: bool,
}

impl Roles {
    /// Whether it has one of a server's roles.
    pub(crate) fn serves(&self) -> bool {
        self.router.is_some()
            || self.mount.is_some()
            || self.route.is_some()
            || self.paths.is_some()
    }

    /// The names of the parameters that the roles speak of.
    pub(crate) fn parameters(&self) -> impl Iterator<Item = &str> {
        let provision = self.provides.iter().flat_map(|given| [&given.key, &given.value]);
        let operands = [&self.wraps, &self.calls, &self.uses, &self.consumes].into_iter().flatten();
        let operands = operands
            .chain(&self.options)
            .chain(&self.labels)
            .chain(self.text.iter().flat_map(TextRole::operands));
        let operands = (operands.chain(self.router.iter().flat_map(RouterRole::operands)))
            .chain(self.mount.iter().flat_map(MountRole::operands))
            .chain(self.route.iter().flat_map(RouteRole::operands))
            .chain(self.paths.iter().flat_map(PathsRole::operands));
        let operands = operands.chain(self.request.iter().flat_map(RequestRole::operands));
        let roots = operands.chain(provision).filter_map(|operand| operand.parameter());
        roots.chain(self.names.keys().map(String::as_str))
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `key` and a `value`")]
pub(crate) struct Provision {
    pub(crate) key: Operand,
    pub(crate) value: Operand,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "a form, such as \"module\", or a list of forms")]
pub(crate) enum Forms {
    One(String),
    Several(Vec<String>),
}

impl Forms {
    pub(crate) fn all(&self) -> &[String] {
        match self {
            Self::One(form) => std::slice::from_ref(form),
            Self::Several(forms) => forms,
        }
    }
}

/// A value in a call: `job`, `options.run`, `self` or `result`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Operand {
    pub(crate) root: Root,
    pub(crate) members: Vec<String>,
}

#[derive(Clone)]
pub(crate) enum Root {
    Parameter(String),
    Receiver,
    Result,
}

impl Operand {
    pub(crate) fn parameter(&self) -> Option<&str> {
        if let Root::Parameter(name) = &self.root { Some(name) } else { None }
    }
}

impl TryFrom<String> for Operand {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.split('.').any(str::is_empty) {
            return Err(format!(
                "expected a parameter, as in `job` or `options.run`, not {text:?}"
            ));
        }
        let mut names = text.split('.').map(str::to_owned);
        let root = match names.next().unwrap_or_default() {
            name if name == "self" => Root::Receiver,
            name if name == "result" => Root::Result,
            name => Root::Parameter(name),
        };
        Ok(Self { root, members: names.collect() })
    }
}
