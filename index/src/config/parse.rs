//! Reads a config strictly: whatever is not understood is named, with its line.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Config, normal_extensions, normal_pattern};
use crate::{Error, Result};

const KEYS: [&str; 5] = ["extensions", "exclude", "include", "follow_symlinks", "max_file_size_mb"];

type Value<'a> = Spanned<DeValue<'a>>;

pub(super) fn parse(text: &str, file: &str) -> Result<Config> {
    let source = Source { text, file };
    let document = DeTable::parse(text).map_err(|error| {
        source.fault(error.span().map_or(0, |span| span.start), error.message().to_owned())
    })?;
    let mut config = Config::default();
    for (key, value) in document.get_ref() {
        let (name, at) = (key.get_ref().as_ref(), key.span().start);
        match value.get_ref() {
            DeValue::Table(table) if name == "graph" => {
                for (key, value) in table {
                    source.set(&mut config, key.get_ref(), key.span().start, value)?;
                }
            }
            _ if name == "graph" => return Err(source.wrong(name, "a table, `[graph]`", value)),
            _ if KEYS.contains(&name) => {
                return Err(source.fault(at, format!("`{name}` belongs below a `[graph]` line")));
            }
            _ => {
                let message = format!("unknown key `{name}`: the only table is `[graph]`");
                return Err(source.fault(at, message));
            }
        }
    }
    Ok(config)
}

struct Source<'a> {
    text: &'a str,
    file: &'a str,
}

impl Source<'_> {
    fn set(&self, config: &mut Config, key: &str, at: usize, value: &Value) -> Result<()> {
        match key {
            "extensions" => {
                let extensions = self.list(key, value, normal_extensions)?.concat();
                config.extensions = (!extensions.is_empty()).then_some(extensions);
            }
            "exclude" => config.exclude = self.list(key, value, normal_pattern)?,
            "include" => config.include = self.list(key, value, normal_pattern)?,
            "follow_symlinks" => {
                let flag = value.get_ref().as_bool();
                config.follow_symlinks =
                    flag.ok_or_else(|| self.wrong(key, "true or false", value))?;
            }
            "max_file_size_mb" => config.max_file_size_mb = self.size(key, value)?,
            _ => {
                let message = format!("unknown key `{key}`: the keys are {}", KEYS.join(", "));
                return Err(self.fault(at, message));
            }
        }
        Ok(())
    }

    fn list<T>(
        &self,
        key: &str,
        value: &Value,
        check: fn(&str) -> Result<T, String>,
    ) -> Result<Vec<T>> {
        let wrong = |value| self.wrong(key, "a list of strings", value);
        let items = value.get_ref().as_array().ok_or_else(|| wrong(value))?;
        let checked = items.iter().map(|item| {
            let text = item.get_ref().as_str().ok_or_else(|| wrong(item))?;
            check(text).map_err(|why| self.fault(item.span().start, format!("`{key}`: {why}")))
        });
        checked.collect()
    }

    fn size(&self, key: &str, value: &Value) -> Result<f64> {
        let number = match value.get_ref() {
            DeValue::Integer(n) => {
                i64::from_str_radix(n.as_str(), n.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(n) => n.as_str().parse().ok(),
            _ => None,
        };
        match number {
            Some(size) if size > 0.0 => Ok(size),
            Some(_) => Err(self.wrong(key, "more than 0", value)),
            None => Err(self.wrong(key, "a number", value)),
        }
    }

    fn wrong(&self, key: &str, expected: &str, value: &Value) -> Error {
        let written = self.text.get(value.span()).and_then(|text| text.lines().next());
        let written: String = written.unwrap_or_default().chars().take(60).collect();
        self.fault(value.span().start, format!("`{key}` must be {expected}, not {written}"))
    }

    fn fault(&self, offset: usize, message: String) -> Error {
        let offset = offset.min(self.text.trim_end().len());
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Error::Config { file: self.file.to_owned(), line, message }
    }
}
