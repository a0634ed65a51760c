//! Writes the config file. The user's comments and other keys are kept.

use std::fs;
use std::path::Path;

use toml::de::DeTable;

use super::{BuildOptions, Config};
use crate::home::{own_folder, replace};
use crate::{Error, Result};

const TEMPLATE: &str = r#"[graph]
# The extensions to index. Without this key: all that a built-in language or a plugin claims.
# extensions = [".py", ".js", ".ts"]

# What to leave out, in gitignore syntax, as in ["tests/", "*.generated.py"].
# Whatever .gitignore and .ignore name is left out already, and so are node_modules,
# virtual environments, caches and build output.
exclude = []

# Brings back what a default or an ignore file leaves out, as in ["vendor/ours/"].
include = []

# A link that leaves the repository also needs `ctxgraph allow-link`.
follow_symlinks = false

# Larger files are skipped. `ctxgraph info --skipped` lists them.
max_file_size_mb = 5
"#;

impl Config {
    /// Writes a commented default config, unless there is a config. Returns whether it wrote one.
    pub fn init(root: &Path) -> Result<bool> {
        own_folder(root)?;
        let path = root.join(Self::PATH);
        if fs::symlink_metadata(&path).is_ok() {
            return Ok(false);
        }
        replace(&path, TEMPLATE).map(|()| true)
    }

    /// Sets the given keys in the config file, which is made if there is none. Returns whether the
    /// file changed. A file that cannot be parsed is an error, and is left alone.
    pub fn edit(
        root: &Path,
        extensions: Option<&[String]>,
        exclude: Option<&[String]>,
    ) -> Result<bool> {
        let options = BuildOptions::new().extensions(extensions.unwrap_or_default());
        let wanted = options.exclude(exclude.unwrap_or_default()).checked()?;
        let path = root.join(Self::PATH);
        let before = Self::text(root)?;
        let mut text = before.clone().unwrap_or_else(|| TEMPLATE.to_owned());
        let current = Self::parse(&text)?;
        if extensions.is_some() && wanted.extensions != current.extensions {
            set_list(&mut text, "extensions", &wanted.extensions.unwrap_or_default());
        }
        if exclude.is_some() && wanted.exclude != current.exclude {
            set_list(&mut text, "exclude", &wanted.exclude);
        }
        if Self::parse(&text).is_err() {
            let message = format!("{} has no `[graph]` line to add keys below", Self::PATH);
            return Err(Error::Setting(message));
        }
        let changed = before.as_ref() != Some(&text);
        if changed {
            own_folder(root)?;
            replace(&path, &text)?;
        }
        Ok(changed)
    }
}

pub(super) fn toml_list(items: &[String]) -> String {
    toml::Value::from(items.to_vec()).to_string()
}

fn set_list(text: &mut String, key: &str, items: &[String]) {
    let list = toml_list(items);
    let span = DeTable::parse(text)
        .ok()
        .and_then(|document| Some(document.get_ref().get("graph")?.get_ref().get(key)?.span()));
    if let Some(span) = span {
        return text.replace_range(span, &list);
    }
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let is_header = |line: &String| line.replace([' ', '\t', '"'], "").starts_with("[graph]");
    let header = lines.iter().position(is_header).unwrap_or_else(|| {
        lines.push("[graph]".to_owned());
        lines.len() - 1
    });
    let example = lines.iter().rposition(|line| line.starts_with(&format!("# {key} =")));
    lines.insert(example.unwrap_or(0).max(header) + 1, format!("{key} = {list}"));
    *text = lines.join("\n") + "\n";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_says_the_defaults() {
        assert_eq!(Config::parse(TEMPLATE).unwrap(), Config::default());
    }

    #[test]
    fn an_edit_keeps_the_rest_and_is_idempotent() {
        let temp = tempfile::tempdir().unwrap();
        let path = own_folder(temp.path()).unwrap().join("config.toml");
        fs::write(&path, "# mine\n[graph]\nexclude = [\n 'a',\n] # why\ninclude = ['b']").unwrap();
        let edit = || Config::edit(temp.path(), Some(&["PY".into()]), Some(&["c/".into()]));
        assert!(edit().unwrap());
        assert_eq!(
            fs::read_to_string(&path).unwrap(),
            "# mine\n[graph]\nextensions = [\".py\"]\nexclude = [\"c/\"] # why\ninclude = ['b']\n"
        );
        assert!(!edit().unwrap());
    }
}
