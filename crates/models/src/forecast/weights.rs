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
}

impl fmt::Display for Horizon {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { papers, years } = self;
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
        let horizon =
            self.horizon.map(|horizon| (HORIZON.to_owned(), vec![horizon.papers, horizon.years]));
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
        let horizon = two(HORIZON).map(|(papers, years)| Horizon { papers, years });
        Ok(Self { studied, unstudied, horizon })
    }
}
