//! Scores, which are log-odds of being reported, and their parts.

use lncast_core::{DiseaseIndex, LncrnaIndex, Pair, TUMOUR_OVER_NORMAL};
use lncast_features::{Scope, fold_change_term};

use super::groups::GROUPS;
use super::learn::shipped_weight;
use super::neighbours::Neighbours;
use super::snapshot::{LncrnaFacts, Snapshot};
use super::terms::{self, FIRST_MEASURED, FIRST_OF_LNCRNA, FIRST_OF_PAIR, PAIR_SCOPES};
use super::weights::Weights;
use crate::priors::of_measurement_named;
use crate::regression::logistic;
use crate::{Contribution, Fitted};

pub struct Forecasts {
    present: Snapshot,
    weights: Weights,
    /// The part of each lncRNA's score that is the same for every disease.
    own_parts: Vec<f64>,
    /// The matrix's column for each gene of the side data.
    columns: Vec<Option<usize>>,
    /// Where the measured terms of a pair start among the weights.
    first_measured_of_pair: usize,
    weighs_copies: bool,
}

impl Forecasts {
    pub fn new(present: Snapshot, weights: Weights) -> Self {
        let side = &present.side;
        let first_measured_of_lncrna =
            FIRST_MEASURED + side.measured().terms_of(&[Scope::Disease]).count();
        let own_part = |lncrna: &LncrnaFacts| {
            let weights = weights.of(lncrna);
            weighted(terms::of_lncrna(lncrna), &weights[FIRST_OF_LNCRNA..])
                + weighted(present.measured_of_lncrna(lncrna), &weights[first_measured_of_lncrna..])
        };
        let mut columns = vec![None; side.catalogue.lncrnas.len()];
        for (column, gene) in side.genes.iter().enumerate() {
            gene.iter().for_each(|gene| columns[gene.column()] = Some(column));
        }
        Self {
            own_parts: present.lncrnas.iter().map(own_part).collect(),
            first_measured_of_pair: first_measured_of_lncrna + side.gene_term_count(),
            columns,
            weighs_copies: (present
                .side
                .terms
                .iter()
                .zip(weights.studied.iter().zip(&weights.unstudied)))
            .any(|(term, weights)| {
                terms::OF_COPIES.contains(&&*term.name) && weights != (&0.0, &0.0)
            }),
            present,
            weights,
        }
    }

    fn score_columns(
        &self,
        disease: DiseaseIndex,
        columns: impl Iterator<Item = usize>,
        row: &mut [f64],
    ) {
        let Self { present, weights, own_parts, .. } = self;
        let mut neighbours = Neighbours::new(present, disease);
        neighbours.has_kinship = self.weighs_copies;
        let [unstudied_base, studied_base] =
            [&weights.unstudied, &weights.studied].map(|weights| {
                weighted(terms::of_disease(&present.diseases[disease.row()]), weights)
                    + weighted(
                        neighbours.measured_of_disease.iter().copied(),
                        &weights[FIRST_MEASURED..],
                    )
            });
        for column in columns {
            let lncrna = &present.lncrnas[column];
            let values =
                terms::of_pair(&neighbours.features(lncrna, present.by_lncrna.row(column)));
            let base = if lncrna.is_studied() { studied_base } else { unstudied_base };
            row[column] =
                base + own_parts[column] + weighted(values, &weights.of(lncrna)[FIRST_OF_PAIR..]);
        }
        let measured = present.side.measured();
        for (term, position) in measured.terms_of(PAIR_SCOPES).zip(self.first_measured_of_pair..) {
            for &(gene, value) in measured.of_pairs(term, disease).iter() {
                if let Some(column) = self.columns[gene.column()] {
                    row[column] += value * weights.of(&present.lncrnas[column])[position];
                }
            }
        }
    }
}

impl Weights {
    fn of(&self, lncrna: &LncrnaFacts) -> &[f64] {
        if lncrna.is_studied() { &self.studied } else { &self.unstudied }
    }
}

impl Fitted for Forecasts {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        let width = self.own_parts.len();
        for (&disease, row) in diseases.iter().zip(scores.chunks_mut(width.max(1))) {
            self.score_columns(disease, 0..width, row);
        }
    }

    fn score_some(&self, disease: DiseaseIndex, lncrnas: &[LncrnaIndex], row: &mut [f64]) {
        self.score_columns(disease, lncrnas.iter().map(|lncrna| lncrna.column()), row);
    }

    /// One for each group of the terms that read the pairs, then one for each measured term. Those
    /// that add nothing, and have no finding, are left out.
    fn contributions(&self, pair: Pair) -> Vec<Contribution> {
        let (present, column) = (&self.present, pair.lncrna.column());
        let (lncrna, mut parts) = (&present.lncrnas[column], Vec::new());
        Neighbours::new(present, pair.disease).push_values(
            lncrna,
            present.by_lncrna.row(column),
            &mut parts,
        );
        parts.iter_mut().zip(self.weights.of(lncrna)).for_each(|(value, weight)| *value *= weight);

        let groups = GROUPS.iter().map(|&(group, _, name)| {
            let own = present.side.terms.iter().zip(&parts[..FIRST_MEASURED]);
            let value = own.filter(|(term, _)| term.group == group).map(|(_, part)| part).sum();
            Contribution { kind: None, name: name.into(), value, finding: None }
        });
        let measured = present.side.measured();
        let measurements =
            measured.terms.iter().zip(&parts[FIRST_MEASURED..]).map(|(term, &value)| {
                let gene = lncrna.gene.or((term.scope == Scope::Disease).then_some(pair.lncrna));
                let finding =
                    gene.and_then(|lncrna| measured.finding(term, Pair { lncrna, ..pair }));
                Contribution { kind: None, name: term.name.clone(), value, finding }
            });
        groups
            .chain(measurements)
            .filter(|part| part.value != 0.0 || part.finding.is_some())
            .collect()
    }

    /// As a tumour's fold change weighs.
    fn own_effect(&self, pair: Pair, log2_fold_change: f64) -> Option<f64> {
        let (term, value) = fold_change_term(TUMOUR_OVER_NORMAL, log2_fold_change);
        let is_studied = self.present.lncrnas[pair.lncrna.column()].is_studied();
        Some(value * shipped_weight(&of_measurement_named(&term), is_studied)?.max(0.0))
    }

    fn chance(&self, pair: Pair, score: f64) -> Option<f64> {
        let is_cancer = self.present.diseases[pair.disease.row()].cancer;
        self.weights.horizon?.covers[usize::from(is_cancer)].then(|| logistic(score))
    }

    fn horizon(&self) -> Option<String> {
        self.weights.horizon.map(|horizon| horizon.to_string())
    }
}

/// Weighs `values` by as many of the first `weights`.
#[inline]
fn weighted(values: impl IntoIterator<Item = f64>, weights: &[f64]) -> f64 {
    values.into_iter().zip(weights).map(|(value, weight)| value * weight).sum()
}
