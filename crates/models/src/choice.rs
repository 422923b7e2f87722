//! A method and its parameters, as a pipeline gives them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{DEFAULT_METHOD, Method, Model, ParameterError, discover, find, forecast, methods};

/// `method = "iclrbbn"` with keys such as `iclrbbn.chums = 10`.
///
/// A stage embeds it with `#[serde(flatten)]`, and not `deny_unknown_fields`: it takes every key
/// that the stage does not know, and [`Self::check`] refuses those that name no method.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choice {
    pub method: String,
    #[serde(flatten)]
    tables: BTreeMap<String, Value>,
}

impl Default for Choice {
    fn default() -> Self {
        Self::new(DEFAULT_METHOD)
    }
}

impl Choice {
    pub fn new(method: impl Into<String>) -> Self {
        Self { method: method.into(), tables: BTreeMap::new() }
    }

    /// Refuses unknown keys and bad values. Then keeps only the chosen method's parameters, with
    /// their defaults, so that another method's are no part of a cache key.
    pub fn check(&mut self) -> Result<(), ParameterError> {
        for key in self.tables.keys() {
            let method = find(key).ok_or_else(|| ParameterError {
                key: key.clone(),
                message: format!("unknown key `{key}`"),
            })?;
            method.values(&self.given(method)?)?;
        }
        if self.method == DEFAULT_METHOD {
            self.tables.retain(|key, _| key == forecast::METHOD.name);
            return Ok(());
        }
        let method = self.chosen()?;
        let values = method.values(&self.given(method)?)?;
        self.tables.clear();
        if !values.is_empty() {
            let table = values.into_iter().map(|(name, value)| (name, number(value))).collect();
            self.tables.insert(method.name.to_owned(), table);
        }
        Ok(())
    }

    /// The checked choice, with the method that the default stands for on this data.
    pub fn settled(&self, has_measurements: bool) -> Result<Self, ParameterError> {
        let mut settled = self.clone();
        if self.method == DEFAULT_METHOD {
            settled.method =
                if has_measurements { discover::METHOD.name } else { forecast::METHOD.name }.into();
        }
        settled.check().map(|()| settled)
    }

    pub fn chosen(&self) -> Result<&'static Method, ParameterError> {
        find(&self.method).ok_or_else(|| {
            let names: Vec<_> = methods().iter().map(Method::label).collect();
            let message = format!("unknown method `{}`; use {}", self.method, names.join(", "));
            ParameterError { key: "method".to_owned(), message }
        })
    }

    /// The chosen method's parameters; after [`Self::check`], with the defaults.
    pub fn parameters(&self) -> Result<BTreeMap<String, f64>, ParameterError> {
        self.given(self.chosen()?)
    }

    pub fn build(&self) -> anyhow::Result<Box<dyn Model>> {
        self.chosen()?.build(&self.parameters()?)
    }

    fn given(
        &self,
        &Method { name, .. }: &Method,
    ) -> Result<BTreeMap<String, f64>, ParameterError> {
        let Some(table) = self.tables.get(name) else { return Ok(BTreeMap::new()) };
        let table = table.as_object().ok_or_else(|| ParameterError {
            key: name.to_owned(),
            message: format!("`{name}` holds parameters: write `{name}.PARAMETER = VALUE`"),
        })?;
        // What is not a number lies in no range, and is refused with the range's own words.
        Ok(table
            .iter()
            .map(|(key, value)| (key.clone(), value.as_f64().unwrap_or(f64::NAN)))
            .collect())
    }
}

/// `15` and `15.0` are one value, written the short way.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}
