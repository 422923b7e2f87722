//! Scores, their parts and their reasons.

use std::sync::Arc;

use lncast_core::{DiseaseIndex, LncrnaIndex, Pair, Text};
use lncast_features::{Features, MeasuredTerm, Scope};

use crate::{Contribution, Fitted};

/// What holds for every disease loses this share above its value at this rank, or at the best tenth.
/// Otherwise the same well-expressed genes would lead every list.
const DAMPING: f64 = 0.3;
const DAMPED_RANKS: usize = 1300;
const DAMPED: &str = "damping of general evidence";
/// Her own significant change adds this, times `1 + ln(1 + |log2|)`. No benchmark can set it: it is
/// about a GWAS hit within the gene, so that her data leads and the rest orders like changes.
const OWN_WEIGHT: f64 = 2.0;
const GENERAL: &str = "for any disease";
const MOST_REASONS: usize = 3;
/// A finding that adds less is no reason, and one that holds for all cancers needs more.
const LEAST_REASON: f64 = 0.1;
const LEAST_GENERAL_REASON: f64 = 0.8;

pub struct Discoveries {
    catalogue: Arc<Features>,
    /// The catalogue's gene for each of the matrix's lncRNAs, and the reverse.
    genes: Vec<Option<LncrnaIndex>>,
    columns: Vec<Option<usize>>,
    terms: Vec<(MeasuredTerm, f64)>,
    /// For other diseases, and for cancers.
    general: [General; 2],
}

/// The part of each lncRNA's score that is the same for all diseases of a kind.
struct General {
    parts: Vec<f64>,
    damped_above: f64,
}

impl Discoveries {
    pub fn new(features: &Features, terms: Vec<(MeasuredTerm, f64)>) -> Self {
        let (catalogue, genes) = (features.catalogue().clone(), features.in_catalogue());
        let mut columns = vec![None; catalogue.lncrnas.len()];
        for (column, gene) in genes.iter().enumerate() {
            gene.iter().for_each(|gene| columns[gene.column()] = Some(column));
        }
        let general = [Scope::Lncrna, Scope::Cancer].map(|widest| {
            let mut sums = vec![0.0; columns.len()];
            for (term, weight) in terms.iter().filter(|(term, _)| term.scope <= widest) {
                for &(gene, value) in catalogue.measured().of_lncrnas(term) {
                    sums[gene.column()] += weight * value;
                }
            }
            let rank = DAMPED_RANKS.min(sums.len() / 10);
            let damped_above = match rank {
                0 => f64::MAX,
                _ => *sums.clone().select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1,
            };
            let damped = |sum: f64| sum - damping(sum, damped_above);
            let parts =
                genes.iter().map(|gene| gene.map_or(0.0, |gene| damped(sums[gene.column()])));
            General { parts: parts.collect(), damped_above }
        });
        Self { catalogue, genes, columns, terms, general }
    }

    fn general(&self, disease: DiseaseIndex) -> &General {
        &self.general[usize::from(self.catalogue.cancer()[disease.row()])]
    }

    fn add_specific(&self, disease: DiseaseIndex, row: &mut [f64]) {
        for (term, weight) in
            self.terms.iter().filter(|(term, weight)| term.is_specific() && *weight != 0.0)
        {
            for &(gene, value) in self.catalogue.measured().of_pairs(term, disease).iter() {
                self.columns[gene.column()]
                    .into_iter()
                    .for_each(|column| row[column] += weight * value);
            }
        }
    }

    /// The pair under the catalogue's gene, if it has the lncRNA.
    fn in_catalogue(&self, pair: Pair) -> Option<Pair> {
        Some(Pair { lncrna: self.genes[pair.lncrna.column()]?, ..pair })
    }
}

fn kind(term: &MeasuredTerm) -> Text {
    match term.scope {
        Scope::Disease | Scope::Lncrna => GENERAL.into(),
        Scope::Cancer => "for any cancer".into(),
        Scope::Pair | Scope::SimilarDisease => term.measurement.clone(),
    }
}

fn damping(sum: f64, above: f64) -> f64 {
    DAMPING * (sum - above).max(0.0)
}

impl Fitted for Discoveries {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        for (&disease, row) in diseases.iter().zip(scores.chunks_mut(self.genes.len().max(1))) {
            row.copy_from_slice(&self.general(disease).parts);
            self.add_specific(disease, row);
        }
    }

    /// The specific ones first, and the larger before the smaller.
    fn contributions(&self, pair: Pair) -> Vec<Contribution> {
        let Some(pair) = self.in_catalogue(pair) else { return Vec::new() };
        let (measured, mut general) = (self.catalogue.measured(), 0.0);
        let parts = self.terms.iter().filter_map(|(term, weight)| {
            let (value, finding) =
                (weight * measured.of_pair(term, pair), measured.finding(term, pair)?);
            general += if term.is_specific() { 0.0 } else { value };
            Some((
                term.is_specific(),
                Contribution {
                    kind: Some(kind(term)),
                    name: term.name.clone(),
                    value,
                    finding: Some(finding),
                },
            ))
        });
        let mut parts: Vec<_> = parts.collect();
        parts.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.value.total_cmp(&a.1.value)));
        let value = -damping(general, self.general(pair.disease).damped_above);
        let damped = (value < 0.0).then(|| Contribution {
            kind: Some(GENERAL.into()),
            name: DAMPED.into(),
            value,
            finding: None,
        });
        parts.into_iter().map(|(_, part)| part).chain(damped).collect()
    }

    /// A measurement gives one reason, from the disease itself if it can.
    fn reasons(&self, pair: Pair) -> Vec<Text> {
        let Some(pair) = self.in_catalogue(pair) else { return Vec::new() };
        let measured = self.catalogue.measured();
        let terms = self.terms.iter().filter(|(term, _)| term.scope > Scope::Lncrna);
        let parts = terms.map(|(term, weight)| (term, weight * measured.of_pair(term, pair)));
        let mut parts: Vec<_> = parts
            .filter(|&(term, part)| {
                part >= if term.is_specific() { LEAST_REASON } else { LEAST_GENERAL_REASON }
            })
            .collect();
        let own: Vec<_> = parts
            .iter()
            .filter(|(term, _)| term.scope == Scope::Pair)
            .map(|&(term, _)| &term.measurement)
            .collect();
        parts.retain(|(term, _)| {
            term.scope != Scope::SimilarDisease || !own.contains(&&term.measurement)
        });
        parts.sort_by(|a, b| b.0.is_specific().cmp(&a.0.is_specific()).then(b.1.total_cmp(&a.1)));
        parts
            .into_iter()
            .take(MOST_REASONS)
            .filter_map(|(term, _)| measured.finding(term, pair))
            .collect()
    }

    fn specific_parts(&self, disease: DiseaseIndex) -> Option<Vec<f64>> {
        let mut parts = vec![0.0; self.genes.len()];
        self.add_specific(disease, &mut parts);
        Some(parts)
    }

    fn own_effect(&self, _pair: Pair, log2_fold_change: f64) -> Option<f64> {
        Some(OWN_WEIGHT * (1.0 + log2_fold_change.abs().ln_1p()))
    }
}
