//! One entry of a bundler's aliases, in any of the forms that the tools accept.

use rustc_hash::FxHashMap;

use super::path;
use super::script::{Value, in_repository, marked};

/// Aliases by their prefixes, each with its place in the order of all.
#[derive(Default)]
pub(super) struct Aliases {
    by_prefix: FxHashMap<String, Vec<(usize, Alias)>>,
    count: usize,
}

impl Aliases {
    pub(super) fn push(&mut self, alias: Alias) {
        self.by_prefix.entry(alias.prefix.clone()).or_default().push((self.count, alias));
        self.count += 1;
    }

    pub(super) fn extend(&mut self, aliases: impl IntoIterator<Item = Alias>) {
        aliases.into_iter().for_each(|alias| self.push(alias));
    }

    /// What each alias that fits makes of a specifier, in their order.
    pub(super) fn apply(&self, specifier: &str) -> Vec<Replaced> {
        let prefixes = (0..=specifier.len()).filter_map(|end| specifier.get(..end));
        let mut found: Vec<_> =
            prefixes.filter_map(|it| self.by_prefix.get(it)).flatten().collect();
        found.sort_by_key(|(place, _)| *place);
        found.into_iter().filter_map(|(_, alias)| alias.apply(specifier)).collect()
    }
}

pub(super) struct Alias {
    prefix: String,
    rest: Rest,
    /// What takes the place of the prefix.
    replacement: String,
    /// The folder that a relative replacement starts from.
    cwd: String,
}

/// What may follow the prefix in a specifier.
#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Nothing,
    /// Nothing, or a slash and more: `@` matches `@/a` but not `@scope/a`.
    Subpath,
    Anything,
}

/// What an alias makes of a specifier. `preact/compat` and `src/lib` look alike, so it may be both.
pub(super) struct Replaced {
    pub(super) path: Option<String>,
    pub(super) package: Option<String>,
}

impl Alias {
    /// `name` stands for a folder, which is given from the root.
    pub(super) fn of_folder(name: &str, folder: &str) -> Self {
        let (prefix, replacement) = (name.to_owned(), marked(folder));
        Self { prefix, rest: Rest::Subpath, replacement, cwd: String::new() }
    }

    /// The aliases in `{ "@": target }`, or in `[{ find: "@", replacement: target }]`.
    pub(super) fn all_in(setting: &Value, cwd: &str) -> Vec<Self> {
        let mut aliases = Vec::new();
        let mut add = |key: &Value, targets: &Value| {
            aliases.extend(targets.texts().filter_map(|target| Self::new(key, target, cwd)));
        };
        match setting {
            Value::Table(entries) => {
                entries.iter().for_each(|(key, targets)| add(&Value::Text(key.clone()), targets));
            }
            Value::List(entries) => {
                for entry in entries.iter() {
                    let either = |vite, webpack| entry.field(vite).or(entry.field(webpack));
                    let pair = either("find", "name").zip(either("replacement", "alias"));
                    pair.into_iter().for_each(|(key, targets)| add(key, targets));
                }
            }
            _ => {}
        }
        aliases
    }

    fn apply(&self, specifier: &str) -> Option<Replaced> {
        let rest = specifier.strip_prefix(&self.prefix)?;
        let fits = rest.is_empty() || self.rest == Rest::Anything || {
            self.rest == Rest::Subpath && rest.starts_with('/')
        };
        // `path.resolve` drops the slash that a prefix such as `@/` ends in.
        let slash =
            if self.prefix.ends_with('/') && !self.replacement.is_empty() { "/" } else { "" };
        let whole = fits.then(|| [&self.replacement, slash, rest].concat())?;
        let is_bare = whole.starts_with(|c: char| c == '@' || c.is_alphanumeric());
        Some(Replaced {
            // To Vite, `/src` starts at the project's own folder.
            path: in_repository(&self.cwd, whole.trim_start_matches('/')),
            package: is_bare.then(|| whole.replace("//", "/")),
        })
    }

    fn new(key: &Value, target: &str, cwd: &str) -> Option<Self> {
        let (prefix, rest) = match key {
            Value::Regex(pattern) => literal_start(pattern)?,
            Value::Text(key) if key.starts_with('^') => literal_start(key)?,
            Value::Text(key) => match (key.strip_suffix('$'), key.strip_suffix('*')) {
                (Some(exact), _) if !exact.is_empty() => (exact.to_owned(), Rest::Nothing),
                (_, Some(start)) => (start.to_owned(), Rest::Anything),
                _ => (key.clone(), if key.ends_with('/') { Rest::Anything } else { Rest::Subpath }),
            },
            _ => return None,
        };
        let replacement = ["$1", "\\1", "*"].iter().find_map(|hole| target.strip_suffix(hole));
        let replacement = replacement.unwrap_or(target).to_owned();
        let is_plain = !["$1", "\\1"].iter().any(|hole| replacement.contains(hole));
        (is_plain && !prefix.is_empty() && !path::is_relative(&prefix)).then(|| Self {
            prefix,
            rest,
            replacement,
            cwd: cwd.to_owned(),
        })
    }
}

/// The text that a regular expression such as `^@app\/(.*)$` asks a specifier to start with.
/// `None` if it asks for more than that.
fn literal_start(pattern: &str) -> Option<(String, Rest)> {
    let pattern = pattern.trim_start_matches('^');
    let open = pattern.trim_end_matches('$');
    let (start, rest) =
        match ["(.*)", "(.+)", "(?=\\/)"].iter().find_map(|it| open.strip_suffix(it)) {
            Some(start) if open.ends_with("/)") => (start, Rest::Subpath),
            Some(start) => (start, Rest::Anything),
            None => (open, if open == pattern { Rest::Anything } else { Rest::Nothing }),
        };
    let (mut text, mut characters) = (String::new(), start.chars());
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => characters.next().filter(char::is_ascii_punctuation)?,
            '(' | '[' | '{' | '*' | '+' | '?' | '|' => return None,
            plain => plain,
        });
    }
    Some((text, rest))
}
