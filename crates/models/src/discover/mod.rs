//! Discover: ranks lncRNAs by what was measured in a disease, and reads nothing of their papers.
//!
//! A score is a weighted sum of the measurements' terms. The literature only teaches the weights,
//! in [`learn`].

mod fitted;
mod learn;

use anyhow::{Context, Result};
use lncast_features::{MIRNA, Measured, MeasuredTerm, Scope};

use crate::priors::of_measurement_named;
use crate::{Fidelity, Fitted, Learned, Method, Model, PriorFile, Role, Training};
use fitted::Discoveries;

pub const METHOD: Method = Method {
    name: "discover",
    title: "Ranks the genome's lncRNAs by what was measured in the disease",
    citation: "",
    role: Role::Ours,
    fidelity: Fidelity::DefinedHere,
    global: true,
    new_diseases: true,
    new_lncrnas: true,
    needs_pmids: false,
    exchangeable: false,
    parameters: &[],
    make: |_| Box::new(Discover),
};

pub const PRIORS: PriorFile = PriorFile {
    path: "discover/priors.tsv",
    shipped: include_str!("priors.tsv"),
    fit: learn::fit_priors,
};

/// A term of the disease alone orders nothing, and miRNA partners are known of studied lncRNAs.
fn terms(measured: &Measured) -> impl Iterator<Item = &MeasuredTerm> + Clone {
    measured.terms.iter().filter(|term| term.scope != Scope::Disease && &*term.source != MIRNA)
}

struct Discover;

impl Model for Discover {
    fn fit(&self, training: Training) -> Result<Box<dyn Fitted>> {
        self.restore(training, &self.learn(training)?)
    }

    fn has_weights(&self) -> bool {
        true
    }

    fn ranks_by_measurements(&self) -> bool {
        true
    }

    fn learn(&self, training: Training) -> Result<Learned> {
        let named = terms(training.features.catalogue().measured()).zip(learn::learn(training)?);
        Ok(named.map(|(term, weight)| (of_measurement_named(&term.name), vec![weight])).collect())
    }

    fn restore(&self, training: Training, learned: &Learned) -> Result<Box<dyn Fitted>> {
        let weighted = |term: &MeasuredTerm| {
            let weight =
                learned.get(&of_measurement_named(&term.name)).and_then(|values| values.first());
            Ok((
                term.clone(),
                *weight.with_context(|| format!("the learned numbers lack `{}`", term.name))?,
            ))
        };
        let terms =
            terms(training.features.catalogue().measured()).map(weighted).collect::<Result<_>>()?;
        Ok(Box::new(Discoveries::new(training.features, terms)))
    }
}
