//! What is learned, and its stored form.

use std::fmt;

use anyhow::{Context, Result};

use super::terms::Term;
use crate::Learned;

const HORIZON: &str = "horizon";

pub struct Weights {
    /// For an lncRNA with a pair, and for one without.
    pub studied: Vec<f64>,
    pub unstudied: Vec<f64>,
    /// Missing if the scores are not calibrated.
    pub horizon: Option<Horizon>,
}

/// The papers to come that a chance refers to, and how long as many took to appear of late.
#[derive(Clone, Copy)]
pub struct Horizon {
    pub papers: f64,
    pub years: f64,
    /// Whether the newest papers still cover other diseases, and cancers.
    pub covers: [bool; 2],
}

impl fmt::Display for Horizon {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { papers, years, .. } = self;
        write!(
            formatter,
            "The chance that these sources report the pair within their next {papers} papers, half \
             as many as they hold. Their last {papers} took about {years:.1} years."
        )
    }
}

impl Weights {
    /// Each term's two weights under its name.
    pub fn stored(&self, terms: &[Term]) -> Learned {
        let weights = self
            .studied
            .iter()
            .zip(&self.unstudied)
            .map(|(&studied, &unstudied)| vec![studied, unstudied]);
        let horizon = self.horizon.map(|horizon| {
            (
                HORIZON.to_owned(),
                [[horizon.papers, horizon.years], horizon.covers.map(f64::from)].concat(),
            )
        });
        terms.iter().map(|term| term.name.to_string()).zip(weights).chain(horizon).collect()
    }

    pub fn restored(learned: &Learned, terms: &[Term]) -> Result<Self> {
        let two =
            |name: &str| <[f64; 2]>::try_from(&learned.get(name)?[..]).ok().map(<(f64, f64)>::from);
        let weights = |term: &Term| {
            two(&term.name).with_context(|| {
                format!("the learned numbers lack the two weights of `{}`", term.name)
            })
        };
        let (studied, unstudied) = terms.iter().map(weights).collect::<Result<_>>()?;
        let horizon =
            learned.get(HORIZON).and_then(|numbers| <[f64; 4]>::try_from(&numbers[..]).ok());
        let horizon = horizon.map(|[papers, years, others, cancers]| Horizon {
            papers,
            years,
            covers: [others > 0.0, cancers > 0.0],
        });
        Ok(Self { studied, unstudied, horizon })
    }
}
