//! Which modules of the repository a `pom.xml` depends on.

use ctxgraph_core::Tree;
use rustc_hash::FxHashMap;
use xmlparser::{ElementEnd, Token, Tokenizer};

use crate::syntax::path;

#[derive(Default)]
struct Pom {
    artifact: String,
    dependencies: Vec<String>,
    /// Its dependencies are the module's too.
    parent: Option<String>,
}

/// Every `pom.xml` of the repository.
pub(super) struct Poms {
    by_folder: FxHashMap<String, Pom>,
    folders: FxHashMap<String, Vec<String>>,
}

impl Poms {
    pub(super) fn read(tree: &dyn Tree) -> Self {
        let mut all = Self { by_folder: FxHashMap::default(), folders: FxHashMap::default() };
        for file in tree.files_named("pom.xml") {
            match tree.read(&file).map(|text| parse(&text)) {
                Some(Ok(pom)) => {
                    let folder = path::parent(&file).to_owned();
                    all.folders.entry(pom.artifact.clone()).or_default().push(folder.clone());
                    all.by_folder.insert(folder, pom);
                }
                Some(Err(error)) => tree.report(&file, error.pos().row, &error.to_string()),
                None => {}
            }
        }
        all
    }

    /// Their folders. Of several modules of one name the nearest counts.
    pub(super) fn dependencies(&self, module: &str) -> Vec<String> {
        let Some(pom) = self.by_folder.get(module) else { return Vec::new() };
        let nearness = |folder: &&String| {
            folder.split('/').zip(module.split('/')).take_while(|(a, b)| a == b).count()
        };
        let folder_of = |artifact: &String| self.folders.get(artifact)?.iter().max_by_key(nearness);
        let parent = pom.parent.as_ref().and_then(folder_of).and_then(|it| self.by_folder.get(it));
        let inherited = parent.into_iter().flat_map(|parent| &parent.dependencies);
        pom.dependencies.iter().chain(inherited).filter_map(folder_of).cloned().collect()
    }
}

fn parse(text: &str) -> Result<Pom, xmlparser::Error> {
    let (mut pom, mut open) = (Pom::default(), Vec::new());
    for token in Tokenizer::from(text) {
        match token? {
            Token::ElementStart { local, .. } => open.push(local.as_str()),
            Token::ElementEnd { end: ElementEnd::Close(..) | ElementEnd::Empty, .. } => {
                open.pop();
            }
            Token::Text { text } if !text.trim().is_empty() => {
                let name = text.trim().to_owned();
                match open[..] {
                    ["project", "artifactId"] => pom.artifact = name,
                    ["project", "parent", "artifactId"] => pom.parent = Some(name),
                    ["project", "dependencies", "dependency", "artifactId"] => {
                        pom.dependencies.push(name)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    Ok(pom)
}
