//! The requests that one file makes.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::template::Template;
use crate::facts::Position;
use crate::graph::NodeKey;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileRequests {
    pub(crate) sites: Vec<RequestSite>,
    /// What a call in a class's method requests for one of this file's subclasses or instances, by
    /// the [`RequestSite::anchor`] of that call.
    pub(crate) inherited: Vec<(u64, Request)>,
    /// The names of the routes that the calls at these positions add.
    pub(crate) labels: Vec<(Position, String)>,
    pub(crate) in_tests: bool,
}

/// A call that writes a URL.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RequestSite {
    pub(crate) source: NodeKey,
    pub(crate) position: Position,
    /// How other files know it: a hash of its file and its term. 0 outside a class.
    pub(crate) anchor: u64,
    pub(crate) requests: Vec<Request>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Request {
    /// In capitals. Empty if it is not known.
    pub(crate) methods: Vec<String>,
    pub(crate) address: Address,
    /// See [`RequestRole::local`](crate::engine::request_role::RequestRole::local).
    pub(crate) is_local: bool,
    pub(crate) evidence: Evidence,
}

/// What says that a call is a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Evidence {
    /// A library's role, or its look in generated code.
    Role,
    /// Its look, and the name of its receiver or parameter: `this.$http.get("/users")`. It is one if
    /// several such calls fit routes.
    Name,
    /// Only its look.
    Look,
}

/// A URL without its query.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Address {
    pub(crate) head: Head,
    pub(crate) segments: Vec<Segment>,
    pub(crate) ends_in_slash: bool,
    /// Any more segments may follow, as in `"/v1" + path`.
    pub(crate) is_open: bool,
    /// It has a hole for a field of the receiver, which a subclass may fill.
    pub(crate) awaits_field: bool,
}

/// What stands before the path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Head {
    /// Nothing, or this machine.
    #[default]
    Root,
    /// A value that is not known. It may end in a prefix of the path.
    Unknown,
    /// A host without a domain, as the services of one network have.
    Service(String),
    /// There is no path, but the name of a route, with any `namespace:` before it.
    Named(String),
    /// Somebody else's host.
    Foreign,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Segment {
    pub(crate) text: Template,
    /// It counts as written at the site. A word that is passed to `user(name)` does not make the
    /// caller's a request, unless it chooses the route.
    pub(crate) is_own: bool,
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.head {
            Head::Root => {}
            Head::Service(host) => write!(out, "//{host}")?,
            Head::Unknown | Head::Named(_) | Head::Foreign => out.write_str("{}")?,
        }
        self.segments.iter().try_for_each(|segment| write!(out, "/{}", segment.text))?;
        match (self.is_open, self.ends_in_slash) {
            (true, _) if self.segments.is_empty() && self.head == Head::Unknown => Ok(()),
            (true, _) => out.write_str("/{...}"),
            (_, true) => out.write_str("/"),
            _ => Ok(()),
        }
    }
}
