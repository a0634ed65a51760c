//! Reads `go.mod` and `go.work`, which share one syntax. A line that makes no sense is skipped,
//! and the first such is reported.

use ctxgraph_core::Tree;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Manifest {
    pub(super) module: Option<String>,
    /// The module paths that it requires.
    pub(super) requires: Vec<String>,
    pub(super) replaces: Vec<Replacement>,
    /// The folders of a workspace's modules, as written.
    pub(super) uses: Vec<String>,
    /// The first line that makes no sense, and what is wrong with it.
    fault: Option<(u32, &'static str)>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Replacement {
    pub(super) module: String,
    /// The folder, as written; none if another published module takes its place.
    pub(super) folder: Option<String>,
}

impl Manifest {
    pub(super) fn read(tree: &dyn Tree, file: &str) -> Option<Self> {
        let manifest = Self::parse(&tree.read(file)?);
        manifest.fault.inspect(|&(line, message)| tree.report(file, line, message));
        Some(manifest)
    }

    fn parse(text: &str) -> Self {
        let mut manifest = Self::default();
        // The verb of the open block, and its line.
        let mut block = None;
        for (number, line) in (1..).zip(text.lines()) {
            let mut is_sound = true;
            match (block, &*words(line)) {
                (_, []) | (None, [_, "(", ")"]) => {}
                (None, &[verb, "("]) => block = Some((verb, number)),
                (Some(_), [")"]) => block = None,
                (Some((verb, _)), arguments) => is_sound = manifest.directive(verb, arguments),
                (None, [verb, arguments @ ..]) => is_sound = manifest.directive(verb, arguments),
            }
            if !is_sound {
                manifest.fault.get_or_insert((number, "this is no directive that Go knows"));
            }
        }
        manifest.fault =
            manifest.fault.or(block.map(|(_, line)| (line, "the block is not closed")));
        manifest
    }

    /// Gives whether it could be a directive. A later Go may know more verbs.
    fn directive(&mut self, verb: &str, arguments: &[&str]) -> bool {
        match (verb, arguments) {
            ("module", &[path]) => self.module = Some(path.to_owned()),
            ("require", &[path, version])
                if version.starts_with(char::is_alphanumeric)
                    && path.starts_with(char::is_alphanumeric) =>
            {
                self.requires.push(path.to_owned());
            }
            ("use", &[folder]) => self.uses.push(folder.to_owned()),
            ("replace", &[module, .., "=>", folder]) => self.replace(module, Some(folder)),
            ("replace", &[module, .., "=>", _, _]) => self.replace(module, None),
            ("module" | "require" | "use" | "replace", _) => return false,
            _ => return verb.bytes().all(|byte| byte.is_ascii_lowercase()),
        }
        true
    }

    fn replace(&mut self, module: &str, folder: Option<&str>) {
        let folder = folder.map(str::to_owned);
        self.replaces.push(Replacement { module: module.to_owned(), folder });
    }
}

fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) {
        let (word, after) = match first {
            '"' | '`' => rest[1..].split_once(first).unwrap_or((&rest[1..], "")),
            '(' | ')' => rest.split_at(1),
            _ => {
                let ends = |&(at, c): &(usize, char)| {
                    c.is_whitespace() || c == '(' || c == ')' || rest[at..].starts_with("//")
                };
                rest.split_at(rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at))
            }
        };
        words.push(word);
        rest = after.trim_start();
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_blocks_quotes_and_comments() {
        let manifest = Manifest::parse(
            "// module decoy\nmodule \"a.io/m\"// why\nrequire(\n\tb.io/x v1.0.0 // indirect\n)\n\
             replace (\n\tb.io/x v1.0.0 => \"../my x\"\n\tc.io/y => d.io/y v2.0.0\n)\nuse ./z\n",
        );
        assert_eq!(manifest.module.as_deref(), Some("a.io/m"));
        assert_eq!(manifest.requires, ["b.io/x"]);
        assert_eq!(manifest.uses, ["./z"]);
        let folders: Vec<_> = manifest.replaces.iter().map(|one| one.folder.as_deref()).collect();
        assert_eq!(folders, [Some("../my x"), None]);
    }
}
