//! Forecast: a logistic model of which pair is reported next, learned from the evidence's own past.
//!
//! A [`snapshot`] sums up the reports known at one time, and [`terms`] turns that into numbers.
//! [`backtests`] gives earlier snapshots with the pairs that followed, and [`learn`] weighs the terms.

mod backtests;
mod fitted;
mod groups;
mod learn;
mod neighbours;
mod papers;
mod sample;
mod side;
mod snapshot;
mod terms;
mod weights;

use anyhow::Result;

use crate::{Fidelity, Fitted, Learned, Method, Model, PriorFile, Role, Training};
use fitted::Forecasts;
use groups::{Group, SWITCHES};
use side::SideFacts;
use snapshot::Snapshot;
use weights::Weights;

pub const METHOD: Method = Method {
    name: "forecast",
    title: "Learns from the evidence's own past which pairs are reported next",
    citation: "",
    role: Role::Ours,
    fidelity: Fidelity::DefinedHere,
    global: true,
    new_diseases: true,
    new_lncrnas: true,
    needs_pmids: false,
    exchangeable: false,
    parameters: &SWITCHES,
    make: |values| Box::new(Forecast { off: groups::switched_off(values) }),
};

pub const PRIORS: PriorFile = PriorFile {
    path: "forecast/priors.tsv",
    shipped: include_str!("priors.tsv"),
    fit: learn::fit_priors,
};

struct Forecast {
    off: Vec<Group>,
}

impl Model for Forecast {
    fn fit(&self, training: Training) -> Result<Box<dyn Fitted>> {
        let (reports, side) =
            (papers::distinct(training.known), SideFacts::new(training.features)?);
        let present = Snapshot::new(&reports, &side);
        let weights = learn::learn(&reports, &present, &self.off)?;
        Ok(Box::new(Forecasts::new(present, weights)))
    }

    fn has_weights(&self) -> bool {
        true
    }

    fn learn(&self, training: Training) -> Result<Learned> {
        let (reports, side) =
            (papers::distinct(training.known), SideFacts::new(training.features)?);
        Ok(learn::learn(&reports, &Snapshot::new(&reports, &side), &self.off)?.stored(&side.terms))
    }

    fn restore(&self, training: Training, learned: &Learned) -> Result<Box<dyn Fitted>> {
        let side = SideFacts::new(training.features)?;
        let weights = Weights::restored(learned, &side.terms)?;
        Ok(Box::new(Forecasts::new(
            Snapshot::new(&papers::distinct(training.known), &side),
            weights,
        )))
    }
}
