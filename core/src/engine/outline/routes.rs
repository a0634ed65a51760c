//! What one file adds to a server, and what it asks of one: its input to the routes join.
//!
//! A file knows only its own part of a path. It says which router a route is on, and which routers
//! lie below which, and the join puts the parts together.

use serde::{Deserialize, Serialize};

use super::requests::FileRequests;
use crate::facts::Position;
use crate::graph::{NodeFlags, NodeKey};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileRoutes {
    /// In the order of their positions.
    pub(crate) endpoints: Vec<Endpoint>,
    /// Sorted.
    pub(crate) ties: Vec<Tie>,
    /// Those that all nodes of the file have. Empty if the file adds nothing to a server.
    pub(crate) flags: NodeFlags,
    pub(crate) requests: FileRequests,
}

impl FileRoutes {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A router, by a hash of the call or the class that makes it. Or a *holder*: a parameter or a field
/// that stands for whatever routers other code [gives](Tie::Holds) to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct RouterId(#[serde(with = "postcard::fixint::le")] pub(crate) u64);

/// A place on a router: `api.Group("/v1").Group("/users")` is `api`, and two parts of a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub(crate) router: RouterId,
    pub(crate) path: Vec<Fragment>,
}

/// A part of a path, as one call writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Fragment {
    pub(crate) parts: Vec<Part>,
    pub(crate) is_regex: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Part {
    Text(String),
    Unknown,
    /// Whatever callers [give](Tie::Gives) to a parameter.
    Argument(RouterId),
}

/// A route, as far as its own file knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Endpoint {
    pub(crate) at: Spot,
    pub(crate) method: String,
    pub(crate) handlers: Vec<NodeKey>,
    pub(crate) middleware: Vec<NodeKey>,
    /// `None` leaves it to the router, and an empty text means no version.
    pub(crate) versions: Option<Vec<String>>,
    pub(crate) position: Position,
    /// The last line of a handler that is written in the call.
    pub(crate) end_line: u32,
    pub(crate) traits: Traits,
    /// The method of a service that it stands for, which other files [answer](Tie::Answers).
    pub(crate) procedure: Option<RouterId>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Traits: u8 {
        /// It counts only if its router is mounted, or its holder is given a router.
        const NEEDS_ROUTER = 1;
        /// `/` below `/users` is `/users/`, and not `/users`.
        const STRICT_SLASHES = 1 << 1;
        /// See [`RouteRole::subtree`](crate::engine::server_roles::RouteRole::subtree).
        const SUBTREE = 1 << 2;
    }
}

/// What a file knows about routers, which may be those of other files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Tie {
    /// The routes of `router` are served below `on`. With `replaces`, without their own prefix.
    Mount {
        on: Spot,
        router: RouterId,
        replaces: bool,
    },
    /// `router` is one instance of the class, or one result of the function, that makes `model`. It
    /// has the routes of that, and its prefix unless it has one itself.
    Copy {
        router: RouterId,
        model: RouterId,
    },
    Prefix {
        router: RouterId,
        prefix: Fragment,
    },
    /// A parameter or a field is given a router, by a call that gives these `texts` to parameters.
    Holds {
        holder: RouterId,
        spot: Spot,
        texts: Vec<(RouterId, Fragment)>,
    },
    /// The first parameter of the function that the file exports by default.
    Exports {
        holder: RouterId,
    },
    /// That parameter is given a router in each file below a folder, whose path ends in a slash.
    Loads {
        folder: String,
        spot: Spot,
    },
    /// A function implements a method of a service.
    Answers {
        procedure: RouterId,
        handler: NodeKey,
    },
    /// A client calls it.
    Calls {
        procedure: RouterId,
        source: NodeKey,
        position: Position,
        is_guess: bool,
    },
    /// A method's parameter may be given what calls through an interface give to `calls`.
    Inherits {
        holder: RouterId,
        calls: RouterId,
    },
    /// A parameter is given a part of a path.
    Gives {
        parameter: RouterId,
        text: Fragment,
    },
    /// The router belongs to the nearest application of this name.
    Within {
        router: RouterId,
        application: String,
        versions: Option<Vec<String>>,
    },
    /// The file sets up an application.
    Application {
        name: String,
        settings: Settings,
    },
}

/// See [`PathsRole`](crate::engine::server_roles::PathsRole).
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) prefix: Option<Fragment>,
    pub(crate) except: Vec<Fragment>,
    pub(crate) versions: Option<Vec<String>>,
    pub(crate) version_mark: Option<String>,
}

impl Endpoint {
    pub(crate) fn new(at: Spot, method: &str, position: Position) -> Self {
        let (handlers, middleware, versions, end_line, traits, procedure) = Default::default();
        let method = method.to_owned();
        Self { at, method, handlers, middleware, versions, position, end_line, traits, procedure }
    }
}

impl Fragment {
    pub(crate) fn text(text: &str) -> Self {
        Self { parts: vec![Part::Text(text.to_owned())], is_regex: false }
    }

    pub(crate) fn literal(&self) -> Option<&str> {
        match &self.parts[..] {
            [] => Some(""),
            [Part::Text(text)] => Some(text),
            _ => None,
        }
    }

    /// Whether it is more than empty, and has no text.
    pub(crate) fn is_unknown(&self) -> bool {
        !self.parts.is_empty() && !self.parts.iter().any(|part| matches!(part, Part::Text(_)))
    }

    pub(crate) fn has_argument(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Argument(_)))
    }

    pub(crate) fn push(&mut self, part: Part) {
        match (self.parts.last_mut(), part) {
            (Some(Part::Text(text)), Part::Text(more)) => text.push_str(&more),
            (Some(Part::Unknown), Part::Unknown) => {}
            (_, Part::Text(text)) if text.is_empty() => {}
            (_, part) => self.parts.push(part),
        }
    }
}

impl Spot {
    pub(crate) fn root(router: RouterId) -> Self {
        Self { router, path: Vec::new() }
    }

    pub(crate) fn below(&self, more: &[Fragment]) -> Self {
        Self { router: self.router, path: [&self.path[..], more].concat() }
    }
}
