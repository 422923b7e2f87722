//! What the registry says of a method, and how it makes a model from parameters.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;

use crate::{Fitted, Model, Training};

pub struct Method {
    /// What follows `--method`. To show it, use [`Self::label`].
    pub name: &'static str,
    pub title: &'static str,
    /// Empty unless the method is published.
    pub citation: &'static str,
    pub role: Role,
    pub fidelity: Fidelity,
    /// Whether scores compare across diseases, and not only within one.
    pub global: bool,
    /// Whether the ranking for a disease without a pair depends on which disease it is.
    pub new_diseases: bool,
    /// Whether, given side data, the ranking for an lncRNA without a pair depends on which it is.
    pub new_lncrnas: bool,
    pub needs_pmids: bool,
    /// Whether it reads nothing of an lncRNA but its diseases, its expression and its miRNAs: not its
    /// papers, its measurements or its place in the order of names.
    pub exchangeable: bool,
    pub parameters: &'static [Parameter],
    pub(crate) make: fn(&Values) -> Box<dyn Model>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Published,
    /// A rule that knows no biology, which a model has to beat.
    Control,
    Ours,
}

/// How sure it is that this is the authors' method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fidelity {
    AuthorsProgram,
    Paper,
    Standard,
    Reconstruction,
    DefinedHere,
}

pub struct Parameter {
    pub name: &'static str,
    pub doc: &'static str,
    /// Without one, the model chooses from the data.
    pub default: Option<f64>,
    pub range: Range,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    /// A whole number, with both ends allowed.
    Whole(u32, u32),
    /// A number, with both ends allowed.
    Between(f64, f64),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParameterError {
    /// A dotted path, such as `iclrbbn.chums`.
    pub key: String,
    pub message: String,
}

/// Checked parameters, with the defaults filled in.
pub(crate) type Values = BTreeMap<&'static str, f64>;

impl Method {
    /// The name as it is shown: a reconstruction never passes for the authors' method.
    pub fn label(&self) -> String {
        match self.fidelity {
            Fidelity::Reconstruction => format!("{} (reconstruction)", self.name),
            _ => self.name.to_owned(),
        }
    }

    /// Parameters that are not given take their defaults.
    pub fn build(&self, given: &BTreeMap<String, f64>) -> Result<Box<dyn Model>> {
        Ok((self.make)(&self.values(given)?))
    }

    pub(crate) fn values(&self, given: &BTreeMap<String, f64>) -> Result<Values, ParameterError> {
        let defaults = self
            .parameters
            .iter()
            .filter_map(|parameter| Some((parameter.name, parameter.default?)));
        let mut values: Values = defaults.collect();
        for (name, &value) in given {
            let key = format!("{}.{name}", self.name);
            let Some(parameter) = self.parameters.iter().find(|parameter| parameter.name == name)
            else {
                let names: Vec<_> =
                    self.parameters.iter().map(|parameter| parameter.name).collect();
                let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
                let message = format!("{} has no parameter `{name}`; it has {known}", self.name);
                return Err(ParameterError { key, message });
            };
            if !parameter.range.contains(value) {
                let message = format!("`{key}` must be {}", parameter.range);
                return Err(ParameterError { key, message });
            }
            values.insert(parameter.name, value);
        }
        Ok(values)
    }
}

impl Range {
    fn contains(self, value: f64) -> bool {
        match self {
            Self::Whole(low, high) => {
                value.fract() == 0.0 && (low.into()..=high.into()).contains(&value)
            }
            Self::Between(low, high) => (low..=high).contains(&value),
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(low, high) => write!(formatter, "a whole number from {low} to {high}"),
            Self::Between(low, high) => write!(formatter, "a number from {low} to {high}"),
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Published => "published",
            Self::Control => "control",
            Self::Ours => "ours",
        })
    }
}

impl fmt::Display for Fidelity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::AuthorsProgram => "equals the authors' program",
            Self::Paper => "follows the paper",
            Self::Standard => "standard formulation, some defaults ours",
            Self::Reconstruction => "reconstructed from the abstract",
            Self::DefinedHere => "defined here",
        })
    }
}

/// A model that is one function from its training data to its scores.
pub(crate) fn direct<F: Fitted + 'static>(
    fit: impl Fn(Training) -> Result<F> + Send + Sync + 'static,
) -> Box<dyn Model> {
    struct Direct<T>(T);
    impl<F, T> Model for Direct<T>
    where
        F: Fitted + 'static,
        T: Fn(Training) -> Result<F> + Send + Sync,
    {
        fn fit(&self, training: Training) -> Result<Box<dyn Fitted>> {
            Ok(Box::new((self.0)(training)?))
        }
    }
    Box::new(Direct(fit))
}
