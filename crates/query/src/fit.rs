//! A fitted model, with what is needed to turn its scores into answers.

use std::sync::{Arc, OnceLock};

use lncast_artifact::schema::Prediction;
use lncast_core::{Associations, Disease, DiseaseIndex, LncrnaIndex, Locus, Names, Pair, Text};
use lncast_features::Features;
use lncast_models::{Fidelity, Fitted, Method};
use rayon::prelude::*;

use crate::hierarchy::Hierarchy;
use crate::specificity::References;
use crate::{Knowledge, Predictor};

/// 256 MB of scores.
const MOST_HELD: usize = 32_000_000;
/// Diseases are scored this many at a time, since most models share work among them.
pub(crate) const BLOCK: usize = 32;
const NOTHING_SPECIFIC: &str =
    "nothing measured is specific to this disease: the order is a general one";
pub(crate) const PSEUDOGENE: &str = "a pseudogene";
const NOTHING_OF_PAIR: &str = "nothing measured ties it to this disease";

pub(crate) struct Fit {
    knowledge: Arc<Knowledge>,
    pub known: Associations,
    pub features: Features,
    pub fitted: Box<dyn Fitted>,
    pub method: &'static Method,
    name: Text,
    pub hierarchy: Hierarchy,
    /// For each lncRNA, whether it may be a candidate.
    pub offered: Vec<bool>,
    pub papers: Vec<u32>,
    /// For a disease that no source and no heading has, where it was taken to belong.
    placements: Vec<Option<String>>,
    has_horizon: bool,
    held: OnceLock<Vec<Arc<[f64]>>>,
    /// For other diseases, and for cancers.
    pub references: [OnceLock<References>; 2],
}

impl Fit {
    pub fn new(
        Predictor { knowledge, method, name, .. }: &Predictor,
        known: Associations,
        features: Features,
        fitted: Box<dyn Fitted>,
    ) -> Self {
        let places = features.places();
        Self {
            hierarchy: Hierarchy::new(&known, &places),
            offered: known.lncrnas().iter().map(|name| knowledge.may_be_candidate(name)).collect(),
            papers: knowledge.papers_of(known.lncrnas()),
            placements: places.iter().map(|&place| knowledge.placement(place?)).collect(),
            has_horizon: fitted.horizon().is_some(),
            knowledge: knowledge.clone(),
            known,
            features,
            fitted,
            method,
            name: name.clone(),
            held: OnceLock::new(),
            references: Default::default(),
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

    /// The broader and narrower diseases in which the pair's lncRNA is known.
    pub fn known_for_related(&self, pair: Pair) -> impl Iterator<Item = DiseaseIndex> {
        self.known
            .diseases_of(pair.lncrna)
            .filter(move |&other| self.hierarchy.are_related(pair.disease, other))
    }

    /// Under this heading, or under another for the same disease.
    pub fn is_known(&self, pair: Pair) -> bool {
        let mut diseases = [&pair.disease].into_iter().chain(self.hierarchy.twins(pair.disease));
        diseases.any(|&disease| self.known.contains(Pair { disease, ..pair }))
    }

    /// What a reader should know of the papers on the pair itself.
    fn reports_note(&self, pair: Pair) -> Option<Text> {
        let (disease, lncrna) = (
            &self.known.diseases()[pair.disease.row()],
            &self.known.lncrnas()[pair.lncrna.column()],
        );
        if self.known.contains(pair) {
            let is_mined = self
                .knowledge
                .evidence_of_pair(disease, lncrna)
                .iter()
                .all(|row| row.is_text_mined());
            return is_mined.then(|| "known from text mining alone".into());
        }
        let species: Names = self
            .knowledge
            .in_other_species(disease, lncrna)
            .iter()
            .map(|row| row.species.clone())
            .collect();
        (!species.is_empty()).then(|| format!("reported in {}", species.join(" and ")).into())
    }

    /// A row without its rank and specificity.
    pub fn prediction(&self, pair: Pair, score: f64, caveats: &Caveats) -> Prediction {
        let related: Vec<_> = self
            .known_for_related(pair)
            .map(|other| &*self.known.diseases()[other.row()])
            .collect();
        let known = self.is_known(pair);
        let gene = self.knowledge.lncrna(&self.known.lncrnas()[pair.lncrna.column()]);
        let biotype =
            gene.filter(|gene| gene.locus == Some(Locus::Pseudogene)).map(|_| PSEUDOGENE.into());
        let chance = self.fitted.chance(pair, score).filter(|_| !known);
        Prediction {
            disease: self.known.diseases()[pair.disease.row()].clone(),
            lncrna: self.known.lncrnas()[pair.lncrna.column()].clone(),
            score,
            chance,
            known,
            known_for_related: joined(related),
            note: joined(biotype.into_iter().chain(self.reports_note(pair)).chain(
                match &caveats.specific {
                    Some(specific) => self.measured_note(pair, specific),
                    None => self.note(pair, chance.is_some(), caveats.is_popularity),
                },
            )),
            papers: Some(self.papers[pair.lncrna.column()]),
            reasons: joined(self.fitted.reasons(pair)),
            method: self.name.clone(),
            ensembl_id: gene.and_then(|gene| gene.ensembl_id.clone()),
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

    /// Only a disease without a pair needs its `scores`.
    pub fn caveats<S: AsRef<[f64]>>(
        &self,
        disease: DiseaseIndex,
        scores: impl FnOnce() -> S,
    ) -> Caveats {
        let specific = self.specific(disease);
        let is_inferred = specific.is_none()
            && self.method.new_diseases
            && self.known.lncrnas_of(disease).len() == 0;
        Caveats {
            is_popularity: is_inferred && self.follows_popularity(disease, scores().as_ref()),
            specific,
        }
    }

    /// Missing unless the method ranks by measurements.
    pub fn specific(&self, disease: DiseaseIndex) -> Option<Specific> {
        let parts = self.fitted.specific_parts(disease)?;
        Some(Specific { has_any: parts.iter().any(|&part| part > 0.0), parts })
    }

    fn measured_note(&self, pair: Pair, specific: &Specific) -> Option<Text> {
        let lack = match specific.has_any {
            true => (specific.parts[pair.lncrna.column()] <= 0.0).then_some(NOTHING_OF_PAIR),
            false => Some(NOTHING_SPECIFIC),
        };
        joined(self.placements[pair.disease.row()].as_deref().into_iter().chain(lack))
    }

    fn note(
        &self,
        Pair { disease, lncrna }: Pair,
        has_chance: bool,
        is_popularity: bool,
    ) -> Option<Text> {
        let mut notes = Vec::new();
        if self.known.lncrnas_of(disease).len() == 0 {
            notes.extend(self.placements[disease.row()].as_deref());
            notes.push(
                match self.method.new_diseases && self.hierarchy.has_studied_relative(disease) {
                    true if is_popularity => {
                        "no known lncRNA: these are mostly the ones that are studied everywhere"
                    }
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
        if self.has_horizon && self.fitted.chance(Pair { disease, lncrna }, 0.0).is_none() {
            notes.push("the chance is unknown: the newest sources hardly cover such diseases");
        }
        if self.method.fidelity == Fidelity::Reconstruction {
            notes.push("the method is a reconstruction");
        }
        joined(notes)
    }
}

/// Whether a note says that nothing measured speaks for the pair in particular.
pub(crate) fn says_general(note: Option<&str>) -> bool {
    note.is_some_and(|note| note.contains(NOTHING_SPECIFIC) || note.contains(NOTHING_OF_PAIR))
}

/// What the notes of one disease's rows depend on.
pub(crate) struct Caveats {
    pub specific: Option<Specific>,
    /// Whether the disease has no pair, and its list is next to that of every other.
    pub is_popularity: bool,
}

/// The specific parts of a disease's scores.
pub(crate) struct Specific {
    pub parts: Vec<f64>,
    pub has_any: bool,
}

pub(crate) fn joined<T: std::borrow::Borrow<str>>(
    items: impl IntoIterator<Item = T>,
) -> Option<Text> {
    let items = Vec::from_iter(items);
    (!items.is_empty()).then(|| items.join("; ").into())
}
