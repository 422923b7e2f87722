//! Weighs the terms: each reported lncRNA is set against random ones in the same disease.

use anyhow::Result;
use foldhash::HashMap;
use lncast_core::{Associations, LncrnaIndex, MeasurementKind, Pair, TUMOUR_OVER_NORMAL};
use lncast_features::{Measured, MeasuredTerm, Scope, value_of};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{PRIORS, terms};
use crate::regression::{self, Example, Prior, Sample};
use crate::{Training, priors};

/// A paper with more pairs is taken for a screen, whose list is a measurement and no study.
const LARGEST_PAPER: usize = 10;
const CONTROLS: usize = 40;
/// More would only cost time.
const MOST_CASES: usize = 3000;
/// The precision of a shipped weight, of any other, and of 0 while the shipped ones are fitted.
const SHIPPED_PRECISION: f64 = 25.0;
const UNKNOWN_PRECISION: f64 = 4.0;
const FITTING_PRECISION: f64 = 0.5;

pub fn learn(training: Training) -> Result<Vec<f64>> {
    let shipped = priors::parse(PRIORS.shipped);
    weigh(training, |term| {
        // Any fold change in the disease itself starts from a tumour's weight.
        let is_own_change = term.kind == MeasurementKind::FoldChange && term.scope == Scope::Pair;
        let like =
            is_own_change.then(|| term.name.replacen(&*term.measurement, TUMOUR_OVER_NORMAL, 1));
        match (shipped.get(&*term.name), like.and_then(|name| shipped.get(&*name))) {
            (Some(own), _) => (own[0], SHIPPED_PRECISION),
            (None, like) => (like.map_or(0.0, |like| like[0]), UNKNOWN_PRECISION),
        }
    })
}

pub fn fit_priors(training: Training) -> Result<String> {
    let weights = weigh(training, |_| (0.0, FITTING_PRECISION))?;
    let names = terms(training.features.catalogue().measured()).map(|term| &*term.name);
    Ok(priors::render(names, &[("weight", &weights)]))
}

/// `prior` gives a term's mean and precision.
fn weigh(training: Training, prior: impl Fn(&MeasuredTerm) -> (f64, f64)) -> Result<Vec<f64>> {
    let catalogue = training.features.catalogue();
    let prior = |term| {
        let (mean, precision) = prior(term);
        Prior { mean, precision, only_raises: term.is_evidence() }
    };
    let priors: Vec<_> = terms(catalogue.measured()).map(prior).collect();
    let cases = cases(training.known, &training.features.in_catalogue());
    regression::fit(&[sample(&cases, catalogue.measured(), catalogue.lncrnas.len())], &priors)
}

/// The pairs of focused papers, by the catalogue's lncRNAs. Each lncRNA's weights add up to 1, so
/// that the famous teach no more than the others.
fn cases(known: &Associations, genes: &[Option<LncrnaIndex>]) -> Vec<(Pair, f64)> {
    let mut sizes = HashMap::<_, usize>::default();
    known
        .reports()
        .iter()
        .filter_map(|report| report.pmid)
        .for_each(|pmid| *sizes.entry(pmid).or_default() += 1);
    let focused = known
        .reports()
        .iter()
        .filter(|report| report.pmid.is_none_or(|pmid| sizes[&pmid] <= LARGEST_PAPER));
    let mut pairs: Vec<Pair> = focused
        .filter_map(|report| {
            Some(Pair { lncrna: genes[report.pair.lncrna.column()]?, ..report.pair })
        })
        .collect();
    pairs.dedup();
    let mut diseases = HashMap::<_, f64>::default();
    pairs.iter().for_each(|pair| *diseases.entry(pair.lncrna).or_default() += 1.0);

    // A light case is kept with a chance in proportion to its weight, and then weighs the threshold.
    let threshold =
        if pairs.len() > MOST_CASES { diseases.len() as f64 / MOST_CASES as f64 } else { 0.0 };
    let mut random = Pcg64Mcg::seed_from_u64(0);
    let weighted = pairs.into_iter().map(|pair| (pair, diseases[&pair.lncrna].recip()));
    let kept = weighted.filter(|&(_, weight)| weight >= threshold * random.random::<f64>());
    kept.map(|(pair, weight)| (pair, weight.max(threshold))).collect()
}

/// Each case with its controls, less the controls' mean, which makes the fit converge sooner.
fn sample(cases: &[(Pair, f64)], measured: &Measured, genes: usize) -> Sample {
    let (peers, mut random, mut sample) = (
        Peers::new(measured, genes),
        Pcg64Mcg::seed_from_u64(0),
        Sample { set_size: Some(CONTROLS + 1), ..Sample::default() },
    );
    for cases in cases.chunk_by(|a, b| a.0.disease == b.0.disease) {
        let cells: Vec<_> =
            terms(measured).map(|term| measured.of_pairs(term, cases[0].0.disease)).collect();
        for &(Pair { lncrna, .. }, weight) in cases {
            let peers = peers.of(lncrna);
            let controls = (0..CONTROLS).map(|_| peers[random.random_range(0..peers.len())]);
            let start = sample.values.len();
            for (position, gene) in [lncrna].into_iter().chain(controls).enumerate() {
                sample.examples.push(Example { is_case: position == 0, weight, inclusion: 1.0 });
                sample.values.extend(cells.iter().map(|cells| value_of(cells, gene)));
            }
            for term in 0..cells.len() {
                let values = &mut sample.values[start + term..];
                let mean =
                    values.iter().step_by(cells.len()).skip(1).sum::<f64>() / CONTROLS as f64;
                values.iter_mut().step_by(cells.len()).for_each(|value| *value -= mean);
            }
        }
    }
    sample
}

/// Genes that have rows in the same tables. Studied genes are in more of them, and a control from
/// among its peers keeps that from being learned.
struct Peers {
    tables: Vec<u64>,
    by_tables: HashMap<u64, Vec<LncrnaIndex>>,
}

impl Peers {
    fn new(measured: &Measured, genes: usize) -> Self {
        let mut tables = vec![0; genes];
        let general = terms(measured).filter(|term| term.scope == Scope::Lncrna && term.centred);
        for (position, term) in (0..).zip(general) {
            for &(gene, _) in measured.of_lncrnas(term) {
                tables[gene.column()] |= 1_u64.rotate_left(position);
            }
        }
        let mut by_tables = HashMap::<_, Vec<_>>::default();
        for (&tables, gene) in tables.iter().zip(0..) {
            by_tables.entry(tables).or_default().push(LncrnaIndex(gene));
        }
        Self { tables, by_tables }
    }

    fn of(&self, gene: LncrnaIndex) -> &[LncrnaIndex] {
        &self.by_tables[&self.tables[gene.column()]]
    }
}
