//! Checks the arguments of a call against the tool's parameters.
//!
//! Models quote numbers and fill unused parameters with `null` or `""`. Their meaning is plain, so
//! those pass; anything else is refused with what the tool takes.

use anyhow::{Result, anyhow, bail};
use serde_json::{Map, Value};

use super::catalog::{Form, Parameter, Tool};

/// The most symbols that one call may ask about.
const MOST_TEXTS: usize = 50;

/// Each value has the form of its parameter, and none that is required is missing.
pub(super) struct Arguments(Map<String, Value>);

impl Arguments {
    pub(super) fn check(tool: &Tool, given: &Map<String, Value>) -> Result<Self> {
        let mut checked = Map::new();
        for (name, value) in given {
            let Some(Parameter { form, is_required, .. }) =
                tool.parameters.iter().find(|parameter| parameter.name == name)
            else {
                bail!("there is no argument `{name}`; call {}", usage(tool));
            };
            let is_unused = value.is_null()
                || ((value == "" || value.as_array().is_some_and(Vec::is_empty)) && !is_required)
                || (value == false && matches!(form, Form::Revision));
            if !is_unused {
                let wrong = || anyhow!("`{name}` must be {}, not {value}", expected(*form));
                checked.insert(name.clone(), read(*form, value).ok_or_else(wrong)?);
            }
        }
        let is_missing = |one: &&Parameter| one.is_required && !checked.contains_key(one.name);
        match tool.parameters.iter().find(is_missing) {
            Some(missing) => bail!("`{}` is missing; call {}", missing.name, usage(tool)),
            None => Ok(Self(checked)),
        }
    }

    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str()
    }

    pub(super) fn number(&self, name: &str) -> Option<usize> {
        usize::try_from(self.0.get(name)?.as_u64()?).ok()
    }

    pub(super) fn flag(&self, name: &str) -> Option<bool> {
        self.0.get(name)?.as_bool()
    }

    /// Empty if the argument was not given.
    pub(super) fn texts(&self, name: &str) -> Vec<&str> {
        let list = self.0.get(name).and_then(Value::as_array);
        list.into_iter().flatten().filter_map(Value::as_str).collect()
    }
}

fn read(form: Form, value: &Value) -> Option<Value> {
    let text = value.as_str();
    match form {
        Form::Revision if value == true => Some("HEAD".into()),
        Form::Text | Form::Revision => text.map(Value::from),
        Form::Texts => {
            // A list may come quoted as well.
            let quoted = text.and_then(|text| serde_json::from_str::<Vec<String>>(text).ok());
            let list = quoted.or_else(|| Some(vec![text?.to_owned()]));
            let list = list.or_else(|| serde_json::from_value(value.clone()).ok())?;
            (1..=MOST_TEXTS).contains(&list.len()).then(|| list.into())
        }
        Form::Count => read(Form::Number { least: 0, most: u32::MAX as usize, default: 0 }, value),
        Form::Flag => value.as_bool().or_else(|| text?.parse().ok()).map(Value::from),
        Form::Number { least, most, .. } => {
            let number: f64 = value.as_f64().or_else(|| text?.parse().ok())?;
            let fits = number.fract() == 0.0 && (least as f64..=most as f64).contains(&number);
            fits.then(|| Value::from(number as u64))
        }
        Form::OneOf(words) => text.filter(|word| words().contains(word)).map(Value::from),
    }
}

fn expected(form: Form) -> String {
    match form {
        Form::Text => "a string".into(),
        Form::Texts => format!("a string, or a list of 1 to {MOST_TEXTS} strings"),
        Form::Count => "a whole number from 0".into(),
        Form::Revision => "a git revision such as \"HEAD\"".into(),
        Form::Flag => "true or false".into(),
        Form::Number { least, most, .. } => format!("a whole number from {least} to {most}"),
        Form::OneOf(words) => format!("one of {}", words().join(", ")),
    }
}

/// `search(query, max?, kind?, path?)`
fn usage(tool: &Tool) -> String {
    let name = |one: &Parameter| format!("{}{}", one.name, if one.is_required { "" } else { "?" });
    let names: Vec<_> = tool.parameters.iter().map(name).collect();
    format!("{}({})", tool.name, names.join(", "))
}
