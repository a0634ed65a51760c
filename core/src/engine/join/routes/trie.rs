//! Finds the patterns whose plain segments agree with an address, without a look at the others.

use rustc_hash::FxHashMap;

/// Patterns by their segments. All segments that are not plain text count as the same.
pub(super) struct Trie(Vec<Branch>);

#[derive(Default)]
struct Branch {
    patterns: Vec<usize>,
    plain: FxHashMap<String, usize>,
    other: Option<usize>,
}

impl Trie {
    pub(super) fn new() -> Self {
        Self(vec![Branch::default()])
    }

    /// A segment that is not plain is `None`.
    pub(super) fn add<'t>(
        &mut self,
        segments: impl Iterator<Item = Option<&'t str>>,
        pattern: usize,
    ) {
        let mut at = 0;
        for segment in segments {
            let new = self.0.len();
            at = match segment {
                Some(text) => *self.0[at].plain.entry(text.to_owned()).or_insert(new),
                None => *self.0[at].other.get_or_insert(new),
            };
            self.0.extend((at == new).then(Branch::default));
        }
        self.0[at].patterns.push(pattern);
    }

    /// The patterns that end within `texts`. With `longer`, those too that agree with some of the
    /// text and go on with plain segments.
    pub(super) fn find<'t>(
        &self,
        texts: impl Iterator<Item = &'t String>,
        longer: bool,
    ) -> Vec<usize> {
        let mut found = self.0[0].patterns.clone();
        // Each with whether a plain segment leads to it.
        let mut reached = vec![(&self.0[0], false)];
        for text in texts {
            let next = |(branch, has_text): (&Branch, bool)| {
                let plain = branch.plain.get(text).map(|&at| (&self.0[at], true));
                plain.into_iter().chain(branch.other.map(|at| (&self.0[at], has_text)))
            };
            reached = reached.into_iter().flat_map(next).collect();
            found.extend(reached.iter().flat_map(|(branch, _)| &branch.patterns));
        }
        reached.retain(|&(_, has_text)| has_text && longer);
        while let Some((branch, _)) = reached.pop() {
            for below in branch.plain.values().map(|&at| &self.0[at]) {
                found.extend(&below.patterns);
                reached.push((below, true));
            }
        }
        found
    }
}
