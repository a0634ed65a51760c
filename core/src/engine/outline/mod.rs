//! What a file tells the [joins](super::join): one input for each.
//!
//! Only routes and requests have positions here, so most edits leave an outline as it was and no
//! join runs.

pub(crate) mod flow;
pub(crate) mod requests;
pub(crate) mod routes;
pub(crate) mod shapes;

use serde::{Deserialize, Serialize};

use self::flow::FileFlow;
use self::routes::FileRoutes;
use self::shapes::FileShapes;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    pub(crate) package: Option<PackageClaim>,
    pub(crate) shapes: Option<FileShapes>,
    pub(crate) flow: Option<FileFlow>,
    pub(crate) routes: FileRoutes,
}

/// What one file says about its package, as in `package lease`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PackageClaim {
    pub(crate) path: String,
    pub(crate) name: String,
    pub(crate) summary: String,
    pub(crate) language: String,
    pub(crate) import_path: Option<String>,
    /// The file is no test and is in the default build, so its name for the package counts first.
    pub(crate) leading: bool,
}
