//! Whatever the resolver misses must come back open, never as another meaning or as prose.
//!
//! The built-in languages are wrapped so that a random share of what they say is lost. Each line that
//! loses its edge must then be among the open mentions.

use std::collections::BTreeSet;
use std::sync::Arc;

use ctxgraph_core::answer::{Question, Users};
use ctxgraph_core::facts::{Facts, SiteKind, Term, TermId};
use ctxgraph_core::graph::{Graph, Node, NodeKind};
use ctxgraph_core::{
    Extension, Language, LanguageError, Located, ModuleRequest, Policy, Prelude, Tree,
};
use ctxgraph_index::{Index, Snapshot};
use fastrand::Rng;

use crate::shop;

struct Forgetful {
    language: Arc<dyn Language>,
    seed: u64,
    version: String,
}

impl Language for Forgetful {
    fn name(&self) -> &str {
        self.language.name()
    }

    fn version(&self) -> &str {
        &self.version
    }

    fn extensions(&self) -> Vec<Extension> {
        self.language.extensions()
    }

    fn policy(&self) -> Policy {
        self.language.policy()
    }

    fn prelude(&self) -> Vec<Prelude> {
        self.language.prelude()
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        let mut facts = self.language.extract(path, text)?;
        let mut rng = Rng::with_seed(self.seed ^ text.len() as u64);
        // An extractor overlooks a use.
        facts.sites.retain(|site| site.kind == SiteKind::Import || rng.u8(..4) > 0);
        // The resolver loses the type of a receiver.
        for term in &mut facts.terms {
            if let (Term::Member { of, .. }, 0) = (term, rng.u8(..6)) {
                *of = TermId::UNKNOWN;
            }
        }
        Ok(facts)
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        self.language.locate(requests, tree)
    }
}

type Lines = BTreeSet<(String, u32)>;

/// The lines of the uses that hold the symbol's name, and the open lines.
fn used_and_open(snapshot: &Snapshot, node: &Node) -> (Lines, Lines) {
    let answer = snapshot.usedby(&Question::new(&node.id)).unwrap();
    let (Users::OfDefinition { uses, .. }, Some(mentions)) = (answer.users, answer.mentions) else {
        panic!("{} has no mentions", node.id);
    };
    let mut used = Lines::new();
    for site in &uses.items {
        for (&line, text) in site.lines.iter().zip(&site.texts) {
            if text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == node.name)
            {
                used.insert((site.path.clone(), line));
            }
        }
    }
    // The line of the definition is listed whatever else stands on it.
    used.remove(&(node.path.clone(), node.line));
    (used, mentions.open.items.into_iter().map(|one| (one.path, one.line)).collect())
}

#[test]
fn a_line_whose_edge_is_hidden_comes_back_open() {
    let shop = shop();
    let index =
        |languages: Vec<_>| Index::builder(shop.root()).languages(languages).open().unwrap();
    let whole = index(ctxgraph_languages::all()).fresh().unwrap();
    let mut truth = Vec::new();
    whole
        .each_node(&mut |node| {
            if !matches!(node.kind, NodeKind::File | NodeKind::Package | NodeKind::Route) {
                truth.push((used_and_open(&whole, &node).0, node));
            }
        })
        .unwrap();
    drop(whole);

    let mut lost = 0;
    for seed in 1..=4 {
        let forgetful = ctxgraph_languages::all().into_iter().map(|language| {
            Arc::new(Forgetful { language, seed, version: seed.to_string() }) as Arc<dyn Language>
        });
        let partial = index(forgetful.collect()).fresh().unwrap();
        for (lines, node) in &truth {
            let (used, open) = used_and_open(&partial, node);
            for line in lines.difference(&used) {
                lost += 1;
                assert!(
                    open.contains(line),
                    "seed {seed}: {line:?} uses {}, and is closed",
                    node.id
                );
            }
        }
    }
    assert!(lost > 200, "only {lost} uses were hidden");
}
