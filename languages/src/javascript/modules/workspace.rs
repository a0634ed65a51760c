//! Finds the folder of a package that a package manager would link rather than download.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use yaml_rust2::ScanError;
use yaml_rust2::parser::{Event, Parser};

use super::Locator;
use super::manifest::{Manifest, strings};
use super::path::{self, Pattern, Patterns};

/// The packages of a workspace, by name.
pub(super) type Members = FxHashMap<String, Manifest>;

impl Locator<'_> {
    /// The package that `name` means in the file `from`, if it is in the repository.
    pub(super) fn package(&mut self, from: &str, name: &str) -> Option<Manifest> {
        let own = self.named_manifest(from).filter(|own| own.name() == Some(name));
        if own.as_ref().is_some_and(|own| !own.field("exports").is_null()) {
            return own;
        }
        let declared = path::folders_of(from)
            .find_map(|folder| Some((folder, self.manifest(folder)?.dependency(name)?.to_owned())));
        let Some((folder, range)) = declared else {
            return own.or_else(|| self.member(from, name));
        };
        match range.split_once(':') {
            Some(("file" | "link" | "portal", place)) => self.manifest(&path::join(folder, place)?),
            Some(("workspace", place)) if path::is_relative(place) => {
                self.manifest(&path::join(folder, place)?)
            }
            Some(("workspace", alias)) => {
                self.member(from, alias.rsplit_once('@').map_or(name, |(real, _)| real))
            }
            Some(("catalog", _)) => self.member(from, name),
            Some(_) => None,
            None if path::is_relative(&range) => self.manifest(&path::join(folder, &range)?),
            None => self.member(from, name).filter(|member| may_satisfy(member, &range)),
        }
    }

    /// Whether a manifest above the file depends on the package or on its types. So may another
    /// member of the workspace, since a package manager installs for them all in one place.
    pub(super) fn is_declared(&mut self, from: &str, name: &str) -> bool {
        let types = format!("@types/{}", name.trim_start_matches('@').replace('/', "__"));
        let declares = |package: Manifest| {
            package.dependency(name).or(package.dependency(&types)).is_some()
                || !package.field("engines")[name].is_null()
        };
        path::folders_of(from).any(|folder| self.manifest(folder).is_some_and(declares))
            || path::folders_of(from).any(|root| self.is_hoisted(root, name))
    }

    fn is_hoisted(&mut self, root: &str, name: &str) -> bool {
        let members = self.members(root);
        let all = || members.values().flat_map(Manifest::dependencies).cloned().collect();
        !members.is_empty()
            && self.hoisted.entry(root.to_owned()).or_insert_with(all).contains(name)
    }

    fn member(&mut self, from: &str, name: &str) -> Option<Manifest> {
        path::folders_of(from).find_map(|root| self.members(root).get(name).cloned())
    }

    fn members(&mut self, root: &str) -> Rc<Members> {
        if let Some(known) = self.workspaces.get(root) {
            return known.clone();
        }
        let members = Rc::new(self.list_members(root));
        self.workspaces.insert(root.to_owned(), members.clone());
        members
    }

    fn list_members(&mut self, root: &str) -> Members {
        let mut members = Members::default();
        let globs = self.member_globs(root);
        if globs.is_empty() {
            return members;
        }
        let patterns = |negated: bool| -> Patterns {
            let chosen = globs.iter().filter(|glob| glob.starts_with('!') == negated);
            chosen.filter_map(|glob| Pattern::new(root, glob.trim_start_matches('!'))).collect()
        };
        let (listed, barred) = (patterns(false), patterns(true));
        for file in self.tree.files_named("package.json") {
            let folder = path::parent(&file);
            let is_member =
                listed.matches(folder) && !barred.matches(folder) && !barred.matches(&file);
            if (is_member || folder == root)
                && let Some(package) = self.manifest(folder)
                && let Some(name) = package.name()
            {
                members.entry(name.to_owned()).or_insert(package);
            }
        }
        members
    }

    /// From npm's and yarn's `workspaces`, and from the files of pnpm, Lerna and Rush.
    fn member_globs(&mut self, root: &str) -> Vec<String> {
        let mut globs = Vec::new();
        if let Some(package) = self.manifest(root) {
            let listed = package.field("workspaces");
            globs.extend(strings(listed).chain(strings(&listed["packages"])).map(str::to_owned));
        }
        let pnpm = path::child(root, "pnpm-workspace.yaml");
        if let Some(Err(error)) = self.tree.read(&pnpm).map(|text| pnpm_globs(&text, &mut globs)) {
            self.tree.report(&pnpm, error.marker().line() as u32, error.info());
        }
        if let Some(lerna) = self.document(&path::child(root, "lerna.json")) {
            globs.extend(strings(&lerna["packages"]).map(str::to_owned));
        }
        if let Some(rush) = self.document(&path::child(root, "rush.json")) {
            let projects = rush["projects"].as_array().into_iter().flatten();
            globs.extend(projects.flat_map(|it| strings(&it["projectFolder"])).map(str::to_owned));
        }
        globs
    }
}

/// False when the range pins another major version, which then comes from the registry.
fn may_satisfy(package: &Manifest, range: &str) -> bool {
    let major = |version: &str| version.split('.').next()?.parse::<u64>().ok();
    let wanted = major(range.trim_start_matches(['^', '~', '='])).filter(|_| !range.contains(' '));
    let present = package.field("version").as_str().and_then(major);
    wanted.zip(present).is_none_or(|(wanted, present)| wanted == present)
}

/// Reads events, not a tree, so that neither nesting nor aliases can make it costly.
fn pnpm_globs(text: &str, globs: &mut Vec<String>) -> Result<(), ScanError> {
    let mut parser = Parser::new_from_str(text);
    let (mut depth, mut wanted) = (0_usize, false);
    loop {
        match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
            Event::MappingEnd | Event::SequenceEnd => depth = depth.saturating_sub(1),
            Event::Scalar(key, ..) if depth == 1 => wanted = key == "packages",
            Event::Scalar(glob, ..) if depth == 2 && wanted => globs.push(glob),
            _ => {}
        }
    }
}
