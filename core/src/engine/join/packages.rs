//! Makes one node for each package, from what its files say about it.

use std::collections::BTreeMap;

use crate::engine::outline::PackageClaim;
use crate::graph::{Node, NodeKind};

/// The packages, by id. Where files disagree, as `package lease` and `package lease_test` do, a
/// leading file wins, and then one that documents the package.
pub(super) fn nodes(claims: &[PackageClaim]) -> Vec<Node> {
    let mut by_path: BTreeMap<&str, Vec<&PackageClaim>> = BTreeMap::new();
    for claim in claims {
        by_path.entry(&claim.path).or_default().push(claim);
    }
    let package = |(path, mut claims): (&str, Vec<&PackageClaim>)| {
        claims.sort_by_key(|claim| (!claim.leading, claim.summary.is_empty()));
        let best = claims[0];
        let mut node =
            Node::new(format!("package:{path}"), NodeKind::Package, path.into(), path.into());
        node.name.clone_from(&best.name);
        node.summary.clone_from(&best.summary);
        node.language.clone_from(&best.language);
        node.package.clone_from(&best.import_path);
        node
    };
    by_path.into_iter().map(package).collect()
}
