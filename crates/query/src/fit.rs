//! A fitted model, with what is needed to turn its scores into answers.

use std::sync::{Arc, OnceLock};

use lncast_artifact::schema::Prediction;
use lncast_core::{Associations, Disease, DiseaseIndex, LncrnaIndex, Pair, Text};
use lncast_features::Features;
use lncast_models::{Fidelity, Fitted, Method};
use rayon::prelude::*;

use crate::Knowledge;
use crate::hierarchy::Hierarchy;

/// 256 MB of scores.
const MOST_HELD: usize = 32_000_000;
/// Diseases are scored this many at a time, since most models share work among them.
pub(crate) const BLOCK: usize = 32;
/// An lncRNA's popularity is its mean score over this many of the best-studied diseases.
const REFERENCE_DISEASES: usize = 50;

pub(crate) struct Fit {
    pub known: Associations,
    pub features: Features,
    pub fitted: Box<dyn Fitted>,
    pub method: &'static Method,
    pub hierarchy: Hierarchy,
    /// For each lncRNA, whether it may be a candidate.
    pub offered: Vec<bool>,
    ensembl_ids: Vec<Option<Text>>,
    /// For a disease that no source and no heading has, where it was taken to belong.
    placements: Vec<Option<String>>,
    held: OnceLock<Vec<Arc<[f64]>>>,
    popularity: OnceLock<Vec<f64>>,
}

impl Fit {
    pub fn new(
        knowledge: &Knowledge,
        method: &'static Method,
        known: Associations,
        features: Features,
        fitted: Box<dyn Fitted>,
    ) -> Self {
        let places = features.places();
        Self {
            hierarchy: Hierarchy::new(&known, &places),
            offered: known.lncrnas().iter().map(|name| knowledge.may_be_candidate(name)).collect(),
            ensembl_ids: known
                .lncrnas()
                .iter()
                .map(|name| knowledge.lncrna(name)?.ensembl_id.clone())
                .collect(),
            placements: places.iter().map(|&place| knowledge.placement(place?)).collect(),
            known,
            features,
            fitted,
            method,
            held: OnceLock::new(),
            popularity: OnceLock::new(),
        }
    }

    pub fn width(&self) -> usize {
        self.known.lncrnas().len()
    }

    pub fn disease_index(&self, disease: &Disease) -> DiseaseIndex {
        self.known.disease_index(&disease.name).expect("the fit was widened to hold it")
    }

    pub fn lncrna_index(&self, lncrna: &str) -> LncrnaIndex {
        self.known.lncrna_index(lncrna).expect("the fit was widened to hold it")
    }

    /// One row for each disease.
    pub fn scores(&self, diseases: &[DiseaseIndex]) -> Vec<Arc<[f64]>> {
        if let Some(held) = self.held.get() {
            return diseases.iter().map(|disease| held[disease.row()].clone()).collect();
        }
        let score = |block: &[DiseaseIndex]| {
            let mut scores = vec![0.0; block.len() * self.width()];
            self.fitted.score(block, &mut scores);
            Vec::from_iter(scores.chunks(self.width().max(1)).map(Arc::from))
        };
        diseases.par_chunks(BLOCK).flat_map_iter(score).collect()
    }

    pub fn hold_scores(&self) {
        if self.known.diseases().len() * self.width() <= MOST_HELD {
            self.held.set(self.scores(&Vec::from_iter(self.known.all_diseases()))).ok();
        }
    }

    /// What is left of a disease's scores after the best straight line through popularity.
    pub fn specificity(&self, disease: DiseaseIndex, scores: &[f64]) -> Vec<f64> {
        let popularity = self.popularity();
        let is_candidate = |&lncrna: &LncrnaIndex| {
            self.offered[lncrna.column()] && !self.known.contains(Pair { disease, lncrna })
        };
        let candidates: Vec<_> =
            self.known.all_lncrnas().filter(is_candidate).map(LncrnaIndex::column).collect();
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

    pub fn popularity(&self) -> &[f64] {
        if let Some(popularity) = self.popularity.get() {
            return popularity;
        }
        let pairs = |&disease: &DiseaseIndex| self.known.lncrnas_of(disease).len();
        let mut diseases: Vec<_> =
            self.known.all_diseases().filter(|disease| pairs(disease) > 0).collect();
        diseases.sort_by_key(|disease| std::cmp::Reverse(pairs(disease)));
        diseases.truncate(REFERENCE_DISEASES);
        let mut means = vec![0.0; self.width()];
        for row in self.scores(&diseases) {
            means
                .iter_mut()
                .zip(&*row)
                .for_each(|(mean, score)| *mean += score / diseases.len() as f64);
        }
        self.popularity.get_or_init(|| means)
    }

    /// The broader and narrower diseases in which the pair's lncRNA is known.
    pub fn known_for_related(&self, pair: Pair) -> impl Iterator<Item = DiseaseIndex> {
        self.known
            .diseases_of(pair.lncrna)
            .filter(move |&other| self.hierarchy.are_related(pair.disease, other))
    }

    /// A row without its rank and specificity.
    pub fn prediction(&self, pair: Pair, score: f64) -> Prediction {
        let related: Vec<_> = self
            .known_for_related(pair)
            .map(|other| &*self.known.diseases()[other.row()])
            .collect();
        let known = self.known.contains(pair);
        let chance = self.fitted.chance(pair, score).filter(|_| !known);
        Prediction {
            disease: self.known.diseases()[pair.disease.row()].clone(),
            lncrna: self.known.lncrnas()[pair.lncrna.column()].clone(),
            score,
            chance,
            known,
            known_for_related: (!related.is_empty()).then(|| related.join("; ").into()),
            note: self.note(pair, chance.is_some()),
            method: self.method.name.into(),
            ensembl_id: self.ensembl_ids[pair.lncrna.column()].clone(),
            ..Prediction::default()
        }
    }

    /// Whether anything known of the lncRNA informs its scores.
    pub fn knows_lncrna(&self, lncrna: LncrnaIndex) -> bool {
        let is_described = || {
            self.features.side.lncrnas().index_of(&self.known.lncrnas()[lncrna.column()]).is_some()
        };
        self.known.diseases_of(lncrna).len() > 0 || self.method.new_lncrnas && is_described()
    }

    fn note(&self, Pair { disease, lncrna }: Pair, has_chance: bool) -> Option<Text> {
        let mut notes = Vec::new();
        if self.known.lncrnas_of(disease).len() == 0 {
            notes.extend(self.placements[disease.row()].as_deref());
            notes.push(
                match self.method.new_diseases && self.hierarchy.has_studied_relative(disease) {
                    true => "no known lncRNA: inferred from related diseases",
                    false => "prior only: nothing known of this disease was used",
                },
            );
        }
        if self.known.diseases_of(lncrna).len() == 0 {
            notes.push(match self.knows_lncrna(lncrna) {
                true => "no known disease: inferred from side data",
                false => "prior only: nothing known of this lncRNA was used",
            });
        }
        if has_chance && !self.features.cancer()[disease.row()] {
            notes.push("the chance is unvalidated outside cancer");
        }
        if self.method.fidelity == Fidelity::Reconstruction {
            notes.push("the method is a reconstruction");
        }
        (!notes.is_empty()).then(|| notes.join("; ").into())
    }
}
