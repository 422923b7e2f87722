//! What speaks for an lncRNA in one disease and not in others.

use lncast_core::{DiseaseIndex, LncrnaIndex, Pair, best};
use lncast_features::Features;

use crate::fit::Fit;

/// An lncRNA's popularity is its mean score over this many of the best-studied diseases.
const REFERENCE_DISEASES: usize = 50;
/// With fewer of its own kind, a disease is compared with all.
const FEWEST_OF_A_KIND: usize = 10;
/// A list is not specific if unrelated diseases share, on average, over a quarter of its head.
const HEAD: usize = 20;
const MOST_SHARED: usize = HEAD / 4;
pub const NOT_SPECIFIC: &str =
    "this method cannot rank specifically for this disease: others get much the same list";

/// Cancers are compared with cancers, and other diseases with others. Otherwise all that is specific
/// to a disease would be its kind.
pub struct References {
    popularity: Vec<f64>,
    /// Each reference with the head of its own specific list.
    heads: Vec<(DiseaseIndex, Vec<usize>)>,
}

impl Fit {
    /// What is left of a disease's scores without what they have in common with other diseases'.
    pub fn specificity(&self, disease: DiseaseIndex, scores: &[f64]) -> Vec<f64> {
        let own = self.fitted.specific_parts(disease);
        own.unwrap_or_else(|| {
            self.gains_over(&self.references(disease).popularity, disease, scores)
        })
    }

    /// Whether the head of the order by `gains` is the disease's own.
    pub fn is_specific(&self, disease: DiseaseIndex, gains: &[f64]) -> bool {
        let (head, mut similarities) =
            (self.head(disease, gains), vec![0.0; self.known.diseases().len()]);
        self.features.wang_rows().write_row(disease.row(), &mut similarities);
        let unrelated = self.references(disease).heads.iter().filter(|(other, _)| {
            *other != disease && similarities[other.row()] < Features::UNRELATED
        });
        let shared =
            unrelated.clone().flat_map(|(_, other)| other).filter(|column| head.contains(column));
        let is_chosen_from_many = self.width() > 5 * HEAD;
        head.first().is_some_and(|&first| gains[first] > 0.0)
            && (!is_chosen_from_many || shared.count() <= MOST_SHARED * unrelated.count())
    }

    /// Whether three quarters of the head are those of popularity alone.
    pub fn follows_popularity(&self, disease: DiseaseIndex, scores: &[f64]) -> bool {
        let (own, popular) =
            (self.head(disease, scores), self.head(disease, &self.references(disease).popularity));
        4 * own.iter().filter(|column| popular.contains(column)).count() >= 3 * own.len()
    }

    fn candidate_columns(&self, disease: DiseaseIndex) -> impl Iterator<Item = usize> {
        let is_candidate = move |&lncrna: &LncrnaIndex| {
            self.offered[lncrna.column()] && !self.known.contains(Pair { disease, lncrna })
        };
        self.known.all_lncrnas().filter(is_candidate).map(LncrnaIndex::column)
    }

    fn head(&self, disease: DiseaseIndex, gains: &[f64]) -> Vec<usize> {
        best(self.candidate_columns(disease), gains, Some(HEAD))
    }

    /// What is left of the scores after the best straight line through popularity.
    fn gains_over(&self, popularity: &[f64], disease: DiseaseIndex, scores: &[f64]) -> Vec<f64> {
        let candidates: Vec<_> = self.candidate_columns(disease).collect();
        let mean = |of: &dyn Fn(usize) -> f64| {
            candidates.iter().map(|&column| of(column)).sum::<f64>()
                / candidates.len().max(1) as f64
        };
        let (mean_popularity, mean_score) =
            (mean(&|column| popularity[column]), mean(&|column| scores[column]));
        let variance = mean(&|column| (popularity[column] - mean_popularity).powi(2));
        let covariance =
            mean(&|column| (popularity[column] - mean_popularity) * (scores[column] - mean_score));
        let slope = if variance > 0.0 { covariance / variance } else { 0.0 };
        // Rounding must not order the candidates of a model that knows nothing but popularity.
        let noise = 1e-10 * scores.iter().fold(0.0, |most, score| score.abs().max(most));
        let gain = |(lncrna, &score): (LncrnaIndex, &f64)| {
            let expected = mean_score + slope * (popularity[lncrna.column()] - mean_popularity);
            // Compare chances where the model gives them. A difference of log-odds would put a rise
            // from 0.01% to 0.03% above one from 20% to 30%.
            let on_scale =
                |score| self.fitted.chance(Pair { disease, lncrna }, score).unwrap_or(score);
            if (score - expected).abs() > noise {
                on_scale(score) - on_scale(expected)
            } else {
                0.0
            }
        };
        self.known.all_lncrnas().zip(scores).map(gain).collect()
    }

    pub fn references(&self, disease: DiseaseIndex) -> &References {
        let is_cancer = |disease: DiseaseIndex| self.features.cancer()[disease.row()];
        let held = &self.references[usize::from(is_cancer(disease))];
        if let Some(references) = held.get() {
            return references;
        }
        let pairs = |&disease: &DiseaseIndex| self.known.lncrnas_of(disease).len();
        let mut diseases: Vec<_> =
            self.known.all_diseases().filter(|disease| pairs(disease) > 0).collect();
        let is_of_kind = |&other: &DiseaseIndex| is_cancer(other) == is_cancer(disease);
        if diseases.iter().filter(|other| is_of_kind(other)).count() >= FEWEST_OF_A_KIND {
            diseases.retain(is_of_kind);
        }
        diseases.sort_by_key(|disease| std::cmp::Reverse(pairs(disease)));
        diseases.truncate(REFERENCE_DISEASES);
        let (rows, mut popularity) = (self.scores(&diseases), vec![0.0; self.width()]);
        for row in &rows {
            popularity
                .iter_mut()
                .zip(&**row)
                .for_each(|(mean, score)| *mean += score / rows.len() as f64);
        }
        let head = |(&other, row): (&DiseaseIndex, &std::sync::Arc<[f64]>)| {
            (other, self.head(other, &self.gains_over(&popularity, other, row)))
        };
        let heads = diseases.iter().zip(&rows).map(head).collect();
        held.get_or_init(|| References { popularity, heads })
    }
}
