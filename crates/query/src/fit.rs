//! A fitted model, with what is needed to turn its scores into answers.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use lncast_artifact::schema::Prediction;
use lncast_core::{Associations, Disease, Names, Text};
use lncast_features::Features;
use lncast_models::{Fidelity, Fitted, Method};
use rayon::prelude::*;

use crate::Knowledge;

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
    /// For each lncRNA, whether it may be a candidate.
    pub offered: Vec<bool>,
    ensembl_ids: Vec<Option<Text>>,
    /// Each disease's ancestors, by number.
    lineages: Vec<Vec<usize>>,
    /// Each disease's own number, unless it is outside MeSH or as broad as "Neoplasms".
    selves: Vec<Option<usize>>,
    /// The ancestors of the diseases that have a pair.
    studied_branches: HashSet<usize>,
    /// For a disease that no source and no heading has, where it was taken to belong.
    placements: Vec<Option<String>>,
    described: OnceLock<HashSet<Text>>,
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
        let rows: HashMap<_, _> = features.side.diseases.iter().map(|it| (&it.name, it)).collect();
        let place = |name| rows.get(name).map(|&it| it.clone()).unwrap_or_default();
        let places: Vec<Disease> = known.diseases().iter().map(place).collect();
        let ancestors: Names = places.iter().flat_map(|it| &it.ancestors).cloned().collect();
        let lineage =
            |it: &Disease| it.ancestors.iter().filter_map(|it| ancestors.index_of(it)).collect();
        let lineages: Vec<Vec<_>> = places.iter().map(lineage).collect();
        let own = |it: &Disease| {
            ancestors
                .index_of(it.mesh_id.as_ref().unwrap_or(&it.name))
                .filter(|_| it.ancestors.len() > 1)
        };
        let studied = lineages.iter().zip(known.by_disease().rows()).filter(|it| !it.1.is_empty());
        Self {
            offered: known.lncrnas().iter().map(|name| knowledge.may_be_candidate(name)).collect(),
            ensembl_ids: known
                .lncrnas()
                .iter()
                .map(|name| knowledge.lncrna(name)?.ensembl_id.clone())
                .collect(),
            studied_branches: studied.flat_map(|it| it.0).copied().collect(),
            selves: places.iter().map(own).collect(),
            placements: places.iter().map(|it| knowledge.placement(it)).collect(),
            lineages,
            known,
            features,
            fitted,
            method,
            described: OnceLock::new(),
            held: OnceLock::new(),
            popularity: OnceLock::new(),
        }
    }

    pub fn width(&self) -> usize {
        self.known.lncrnas().len()
    }

    pub fn disease_index(&self, disease: &Disease) -> usize {
        self.known.diseases().index_of(&disease.name).expect("the fit was widened to hold it")
    }

    pub fn lncrna_index(&self, lncrna: &str) -> usize {
        self.known.lncrnas().index_of(lncrna).expect("the fit was widened to hold it")
    }

    /// One row for each disease.
    pub fn scores(&self, diseases: &[usize]) -> Vec<Arc<[f64]>> {
        if let Some(held) = self.held.get() {
            return diseases.iter().map(|&disease| held[disease].clone()).collect();
        }
        let score = |block: &[usize]| {
            let mut scores = vec![0.0; block.len() * self.width()];
            self.fitted.score(block, &mut scores);
            Vec::from_iter(scores.chunks(self.width().max(1)).map(Arc::from))
        };
        diseases.par_chunks(BLOCK).flat_map_iter(score).collect()
    }

    pub fn hold_scores(&self) {
        if self.lineages.len() * self.width() <= MOST_HELD {
            self.held.set(self.scores(&Vec::from_iter(0..self.lineages.len()))).ok();
        }
    }

    /// What is left of a disease's scores after the best straight line through popularity.
    pub fn specificity(&self, disease: usize, scores: &[f64]) -> Vec<f64> {
        let popularity = self.popularity();
        let is_candidate = |&it: &usize| self.offered[it] && !self.known.contains(disease, it);
        let points: Vec<_> =
            (0..scores.len()).filter(is_candidate).map(|it| (popularity[it], scores[it])).collect();
        let mean = |of: &dyn Fn(&(f64, f64)) -> f64| {
            points.iter().map(of).sum::<f64>() / points.len().max(1) as f64
        };
        let (x, y) = (mean(&|it| it.0), mean(&|it| it.1));
        let spread = mean(&|it| (it.0 - x).powi(2));
        let slope = if spread > 0.0 { mean(&|it| (it.0 - x) * (it.1 - y)) / spread } else { 0.0 };
        // Rounding must not order the candidates of a model that knows nothing but popularity.
        let noise = 1e-10 * scores.iter().fold(0.0, |most, it| it.abs().max(most));
        let gain = |(lncrna, &score): (usize, &f64)| {
            let expected = y + slope * (popularity[lncrna] - x);
            // In log-odds, a rise from one chance in 10,000 to three would lead the list.
            let on_scale = |score| self.fitted.chance(disease, lncrna, score).unwrap_or(score);
            if (score - expected).abs() > noise {
                on_scale(score) - on_scale(expected)
            } else {
                0.0
            }
        };
        scores.iter().enumerate().map(gain).collect()
    }

    pub fn popularity(&self) -> &[f64] {
        if let Some(popularity) = self.popularity.get() {
            return popularity;
        }
        let mut diseases = Vec::from_iter(0..self.lineages.len());
        diseases.retain(|&it| !self.known.by_disease().row(it).is_empty());
        diseases.sort_by_key(|&it| std::cmp::Reverse(self.known.by_disease().row(it).len()));
        diseases.truncate(REFERENCE_DISEASES);
        let mut means = vec![0.0; self.width()];
        for row in self.scores(&diseases) {
            means.iter_mut().zip(&*row).for_each(|(mean, it)| *mean += it / diseases.len() as f64);
        }
        self.popularity.get_or_init(|| means)
    }

    /// For each disease, whether it is broader or narrower than `disease`.
    pub fn relatives(&self, disease: usize) -> Vec<bool> {
        (0..self.lineages.len()).map(|other| self.are_related(disease, other)).collect()
    }

    pub fn are_related(&self, disease: usize, other: usize) -> bool {
        let within = |narrow: usize, broad: usize| {
            self.selves[broad].is_some_and(|it| self.lineages[narrow].contains(&it))
        };
        other != disease && (within(disease, other) || within(other, disease))
    }

    /// A row without its rank and specificity.
    pub fn prediction(
        &self,
        (disease, lncrna): (usize, usize),
        score: f64,
        is_related: impl Fn(usize) -> bool,
    ) -> Prediction {
        let others = self.known.by_lncrna().row(lncrna).iter().map(|&it| it as usize);
        let related: Vec<_> =
            others.filter(|&it| is_related(it)).map(|it| &*self.known.diseases()[it]).collect();
        let known = self.known.contains(disease, lncrna);
        let chance = self.fitted.chance(disease, lncrna, score).filter(|_| !known);
        Prediction {
            disease: self.known.diseases()[disease].clone(),
            lncrna: self.known.lncrnas()[lncrna].clone(),
            score,
            chance,
            known,
            known_for_related: (!related.is_empty()).then(|| related.join("; ").into()),
            note: self.note(disease, lncrna, chance.is_some()),
            method: self.method.name.into(),
            ensembl_id: self.ensembl_ids[lncrna].clone(),
            ..Prediction::default()
        }
    }

    /// Whether anything known of the lncRNA informs its scores.
    pub fn knows_lncrna(&self, lncrna: usize) -> bool {
        let described = || self.described.get_or_init(|| self.features.side.lncrnas().collect());
        !self.known.by_lncrna().row(lncrna).is_empty()
            || self.method.new_lncrnas && described().contains(&self.known.lncrnas()[lncrna])
    }

    fn note(&self, disease: usize, lncrna: usize, has_chance: bool) -> Option<Text> {
        let mut notes = Vec::new();
        if self.known.by_disease().row(disease).is_empty() {
            notes.extend(self.placements[disease].as_deref());
            let mut ancestors = self.lineages[disease].iter();
            notes.push(match ancestors.any(|it| self.studied_branches.contains(it)) {
                true if self.method.new_diseases => {
                    "no known lncRNA: inferred from related diseases"
                }
                _ => "prior only: nothing known of this disease was used",
            });
        }
        if self.known.by_lncrna().row(lncrna).is_empty() {
            notes.push(match self.knows_lncrna(lncrna) {
                true => "no known disease: inferred from side data",
                false => "prior only: nothing known of this lncRNA was used",
            });
        }
        if has_chance && !self.features.cancer()[disease] {
            notes.push("the chance is unvalidated outside cancer");
        }
        if self.method.fidelity == Fidelity::Reconstruction {
            notes.push("the method is a reconstruction");
        }
        (!notes.is_empty()).then(|| notes.join("; ").into())
    }
}
