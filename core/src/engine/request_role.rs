//! The role `request`: where a call of an HTTP client has its method and its URL.

use serde::Deserialize;

use super::roles::Operand;
use super::server_roles::Operands;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `url`")]
pub(crate) struct RequestRole {
    pub(crate) url: Operands,
    /// An operand in capitals is the method itself. Without any, it is the function's name.
    #[serde(default)]
    pub(crate) method: Operands,
    /// What goes before a URL that has no scheme.
    #[serde(default)]
    pub(crate) base: Operands,
    /// A call that gives this is a POST rather than a GET.
    #[serde(default)]
    pub(crate) posts: Operands,
    /// It calls an application in the same process, as a framework's test client does.
    #[serde(default)]
    pub(crate) local: bool,
}

/// Of a type: `client.orders.place.mutate()` calls the procedure `orders.place`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `endings`")]
pub(crate) struct ProceduresRole {
    /// The members of a procedure that call it.
    pub(crate) endings: Vec<String>,
}

impl RequestRole {
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Operand> {
        let methods = self.method.0.iter().filter(|operand| fixed_method(operand).is_none());
        self.url.0.iter().chain(&self.base.0).chain(&self.posts.0).chain(methods)
    }
}

pub(crate) fn fixed_method(operand: &Operand) -> Option<&str> {
    operand.parameter().filter(|name| name.bytes().all(|byte| byte.is_ascii_uppercase()))
}
