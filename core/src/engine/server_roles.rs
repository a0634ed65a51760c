//! The roles that make a library a server. `docs/routes.md` shows each in use.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::roles::Operand;

/// The result is a router. On a class: so is each instance.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "a table, such as { prefix = \"path\" }")]
pub(crate) struct RouterRole {
    /// It is no new router, but a part of this one: `api.Group("/users")`.
    pub(crate) of: Operands,
    pub(crate) prefix: Operands,
    /// The routes that are added through the result, or were by the call before, take only these.
    pub(crate) methods: Operands,
    /// As a decorator, it makes the class a router of the nearest application of this name.
    pub(crate) within: Option<String>,
    pub(crate) version: Operands,
    /// Each member of this object is a procedure, or a router of more.
    pub(crate) procedures: Operands,
    /// Of a class: a parameter that has no type and one of these names is such a router.
    pub(crate) named: Vec<String>,
}

/// The call puts routers below another.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "a table, such as { router = \"child\" }")]
pub(crate) struct MountRole {
    /// The router above. By default the receiver.
    pub(crate) on: Option<Operand>,
    pub(crate) router: Operands,
    /// A function that is given the router, below the prefix, as its first argument.
    pub(crate) setup: Operands,
    /// A folder, relative to the file, each of whose modules exports such a function by default.
    pub(crate) folder: Operands,
    pub(crate) prefix: Operands,
    /// The prefix is a regular expression.
    pub(crate) regex: bool,
    /// The prefix, if there is one, stands in place of the router's own.
    pub(crate) replaces: bool,
    /// The router sees the whole path, so no prefix of the receiver is added to its routes.
    pub(crate) whole_path: bool,
    /// The operands above are members of each entry of this list, and of the lists that the entries
    /// hold under the name `children`.
    pub(crate) each: Option<Operand>,
    pub(crate) children: Option<String>,
}

/// The call adds a route. As a decorator, its handler is what it decorates.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "a table, such as { path = \"path\" }")]
pub(crate) struct RouteRole {
    /// The router. By default the receiver, or else the class of what is decorated.
    pub(crate) on: Option<Operand>,
    pub(crate) path: Operands,
    /// The path is a regular expression.
    pub(crate) regex: bool,
    /// A path that ends in a slash also stands for all below it.
    pub(crate) subtree: bool,
    /// Without a path, the name of what is decorated is the path.
    pub(crate) by_name: bool,
    /// More of the path: what goes before it if this operand is true, and what goes after it.
    pub(crate) before: BTreeMap<String, String>,
    pub(crate) after: String,
    /// By default the function's own name if that is a method, as `get` is, and else `ANY`.
    pub(crate) method: Option<String>,
    /// The methods that the call gives in place of that.
    pub(crate) methods: Operands,
    /// The last function among these is the handler, and those before it are middleware.
    pub(crate) handler: Operands,
    pub(crate) middleware: Operands,
    /// The method that runs if the handler is an object.
    pub(crate) entry: Option<String>,
    /// If the handler is a class: the route of each of its methods, as in `list = "GET /"`. By
    /// default a method that is named `get` answers `GET`, and so on.
    pub(crate) actions: BTreeMap<String, String>,
}

/// The call changes the paths of a router, or of a whole application. As a decorator, it gives the
/// routes of a function their version.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "a table, such as { prefix = \"path\" }")]
pub(crate) struct PathsRole {
    /// See [`RouterRole::within`]. Without it, the receiver is meant.
    pub(crate) application: Option<String>,
    pub(crate) prefix: Operands,
    /// The routes that get no prefix.
    pub(crate) except: Operands,
    /// That of the routes that have none of their own.
    pub(crate) version: Operands,
    /// Versions are part of the path, after this text. An empty one keeps them out.
    pub(crate) version_mark: Operands,
    pub(crate) default_mark: Option<String>,
}

/// What generated code calls the clients and the servers of a service, whose name stands for `{}`.
/// A name without `{}` takes the service as its first argument.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "a table with `clients` and `servers`")]
pub(crate) struct GeneratedNames {
    /// Types, and the functions that make their values.
    pub(crate) clients: Vec<String>,
    /// Bases, functions that are given a server, and decorators of its methods.
    pub(crate) servers: Vec<String>,
}

/// One operand, or several that are tried in turn.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "OneOrSeveral")]
pub(crate) struct Operands(pub(crate) Vec<Operand>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a parameter, as in \"options.prefix\", or a list of parameters")]
enum OneOrSeveral {
    One(Operand),
    Several(Vec<Operand>),
}

impl From<OneOrSeveral> for Operands {
    fn from(given: OneOrSeveral) -> Self {
        match given {
            OneOrSeveral::One(operand) => Self(vec![operand]),
            OneOrSeveral::Several(operands) => Self(operands),
        }
    }
}

impl RouterRole {
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Operand> {
        let Self { of, prefix, methods, version, procedures, .. } = self;
        [of, prefix, methods, version, procedures].into_iter().flat_map(|it| &it.0)
    }
}

impl MountRole {
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Operand> {
        let own = [&self.router, &self.setup, &self.folder, &self.prefix]
            .into_iter()
            .flat_map(|it| &it.0);
        own.chain(&self.on).chain(&self.each)
    }
}

impl RouteRole {
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Operand> {
        let Self { path, methods, handler, middleware, .. } = self;
        [path, methods, handler, middleware].into_iter().flat_map(|it| &it.0).chain(&self.on)
    }
}

impl PathsRole {
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Operand> {
        let Self { prefix, except, version, version_mark, .. } = self;
        [prefix, except, version, version_mark].into_iter().flat_map(|it| &it.0)
    }
}
