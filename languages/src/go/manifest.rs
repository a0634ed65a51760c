//! Reads `go.mod` and `go.work`, which share one syntax. A line that makes no sense is skipped.

#[derive(Debug, Default, PartialEq)]
pub(super) struct Manifest {
    pub(super) module: Option<String>,
    /// The module paths that it requires.
    pub(super) requires: Vec<String>,
    pub(super) replaces: Vec<Replacement>,
    /// The folders of a workspace's modules, as written.
    pub(super) uses: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Replacement {
    pub(super) module: String,
    /// The folder, as written; none if another published module takes its place.
    pub(super) folder: Option<String>,
}

impl Manifest {
    pub(super) fn parse(text: &str) -> Self {
        let mut manifest = Self::default();
        let mut block = None;
        for line in text.lines() {
            match (block, &*words(line)) {
                (None, &[verb, "("]) => block = Some(verb),
                (Some(_), [")"]) => block = None,
                (Some(verb), arguments) => manifest.directive(verb, arguments),
                (None, [verb, arguments @ ..]) => manifest.directive(verb, arguments),
                (None, []) => {}
            }
        }
        manifest
    }

    fn directive(&mut self, verb: &str, arguments: &[&str]) {
        match (verb, arguments) {
            ("module", &[path]) => self.module = Some(path.to_owned()),
            ("require", &[path, _]) => self.requires.push(path.to_owned()),
            ("use", &[folder]) => self.uses.push(folder.to_owned()),
            ("replace", &[module, .., "=>", folder]) => self.replace(module, Some(folder)),
            ("replace", &[module, .., "=>", _, _]) => self.replace(module, None),
            _ => {}
        }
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
