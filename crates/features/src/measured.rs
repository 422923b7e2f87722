//! The measurements' terms for the diseases and lncRNAs of one matrix.

use std::borrow::Cow;

use foldhash::HashMap;
use lncast_core::{
    Disease, DiseaseIndex, Feature, LncrnaIndex, MeasurementKind, Names, Pair, Reach, Text,
};

use crate::Features;

/// From this Wang similarity on, what was measured in another disease has a say.
const LEAST_SIMILARITY: f64 = 0.4;

/// What a term's value depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Disease,
    Lncrna,
    /// Measured in the disease itself, or in a broader one whose measurement reaches it.
    Pair,
    /// Measured in a similar disease. The value is scaled by the similarity.
    SimilarDisease,
}

#[derive(Clone, Debug)]
pub struct MeasuredTerm {
    /// Unique among the terms.
    pub name: Text,
    pub measurement: Text,
    pub kind: MeasurementKind,
    pub source: Text,
    pub scope: Scope,
    /// Whether 0 is the average, and not the lack of evidence.
    pub centred: bool,
    /// Its values, as a range of `Measured::blocks`.
    blocks: std::ops::Range<usize>,
}

impl MeasuredTerm {
    /// Evidence that ties an lncRNA to a disease may prove worthless, but cannot count against them.
    pub fn is_evidence(&self) -> bool {
        use MeasurementKind::{Count, PValue, Strength};
        self.scope >= Scope::Pair && matches!(self.kind, Count | PValue | Strength)
    }
}

/// A term's values for lncRNAs, in rising order. Those that are not listed are 0.
pub type Cells<'a> = Cow<'a, [(LncrnaIndex, f64)]>;

/// A term's values in one disease, or in none.
struct Block {
    disease: Option<Place>,
    reach: Reach,
    cells: Vec<(LncrnaIndex, f64)>,
    /// For a measurement of the disease itself.
    value: f64,
}

/// A disease, with its ancestors' numbers and Wang's weights in rising order.
#[derive(Clone, Default)]
struct Place {
    name: Text,
    own: Option<u32>,
    ancestors: Vec<(u32, f64)>,
}

pub struct Measured {
    /// In the order of their scopes.
    pub terms: Vec<MeasuredTerm>,
    blocks: Vec<Block>,
    diseases: Vec<Place>,
}

impl Measured {
    pub(crate) fn new(features: &Features) -> Self {
        let columns: HashMap<&Text, _> =
            features.lncrnas.iter().zip((0..).map(LncrnaIndex)).collect();
        let rows: HashMap<&Text, &Disease> =
            features.disease_rows().map(|row| (&row.name, row)).collect();
        let ids: Names = rows.values().flat_map(|row| row.ancestors.iter().cloned()).collect();
        let place = |name: &Text| Place::new(name, rows.get(name).copied(), &ids);

        let (mut terms, mut blocks) = (Vec::new(), Vec::new());
        for rows in features.side.features().chunk_by(|a, b| a.term == b.term) {
            let Feature { term, measurement, kind, source, centred, disease, lncrnas, .. } =
                &rows[0];
            let mut add = |name, scope| {
                let (measurement, source) = (measurement.clone(), source.clone());
                let blocks = blocks.len()..blocks.len() + rows.len();
                terms.push(MeasuredTerm {
                    name,
                    measurement,
                    kind: *kind,
                    source,
                    scope,
                    centred: *centred,
                    blocks,
                });
            };
            match (disease, lncrnas.is_empty()) {
                (None, _) => add(term.clone(), Scope::Lncrna),
                (Some(_), true) => add(term.clone(), Scope::Disease),
                (Some(_), false) => {
                    add(term.clone(), Scope::Pair);
                    add(format!("{term}, in a similar disease").into(), Scope::SimilarDisease);
                }
            }
            blocks.extend(rows.iter().map(|row| {
                let cells = row.lncrnas.iter().zip(&row.values);
                Block {
                    disease: row.disease.as_ref().map(place),
                    reach: row.reach,
                    cells: cells
                        .filter_map(|(name, &value)| Some((*columns.get(name)?, value)))
                        .collect(),
                    value: row.values.first().copied().unwrap_or_default(),
                }
            }));
        }
        terms.sort_by_key(|term| term.scope);
        Self { terms, blocks, diseases: features.diseases.iter().map(place).collect() }
    }

    pub fn terms_of(&self, scopes: &[Scope]) -> impl Iterator<Item = &MeasuredTerm> + Clone {
        self.terms.iter().filter(move |term| scopes.contains(&term.scope))
    }

    /// The values of a term of the scope [`Scope::Lncrna`].
    pub fn of_lncrnas(&self, term: &MeasuredTerm) -> &[(LncrnaIndex, f64)] {
        &self.blocks[term.blocks.start].cells
    }

    /// The value of a term of the scope [`Scope::Disease`].
    pub fn of_disease(&self, term: &MeasuredTerm, disease: DiseaseIndex) -> f64 {
        self.applying(term, disease).map(|(block, _)| block.value).fold(0.0, stronger)
    }

    /// The values in one disease of a term of either other scope. Of several, the strongest holds.
    pub fn of_pairs(&self, term: &MeasuredTerm, disease: DiseaseIndex) -> Cells<'_> {
        let blocks: Vec<_> = self.applying(term, disease).collect();
        if let [(only, 1.0)] = blocks[..] {
            return Cow::Borrowed(&only.cells);
        }
        let weighted = blocks.iter().flat_map(|&(block, weight)| {
            block.cells.iter().map(move |&(lncrna, value)| (lncrna, weight * value))
        });
        let mut cells: Vec<_> = weighted.collect();
        cells.sort_by_key(|&(lncrna, _)| lncrna);
        cells.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                kept.1 = stronger(kept.1, later.1);
            }
            later.0 == kept.0
        });
        Cow::Owned(cells)
    }

    /// One pair's value of any term, and the disease in which that was measured.
    pub fn of_pair(&self, term: &MeasuredTerm, pair: Pair) -> (f64, Option<&Text>) {
        let values = self.applying(term, pair.disease).map(|(block, weight)| {
            let value = if term.scope == Scope::Disease {
                block.value
            } else {
                value_of(&block.cells, pair.lncrna)
            };
            (weight * value, block.disease.as_ref().map(|place| &place.name))
        });
        values.fold((0.0, None), |best, next| if next.0.abs() > best.0.abs() { next } else { best })
    }

    /// The diseases whose measurements give a term its values in `disease`.
    pub fn origins(
        &self,
        term: &MeasuredTerm,
        disease: DiseaseIndex,
    ) -> impl Iterator<Item = &Text> {
        self.applying(term, disease).filter_map(|(block, _)| Some(&block.disease.as_ref()?.name))
    }

    /// The term's blocks that bear on the disease, each with its weight.
    fn applying(
        &self,
        term: &MeasuredTerm,
        disease: DiseaseIndex,
    ) -> impl Iterator<Item = (&Block, f64)> + use<'_> {
        let (asked, scope) = (&self.diseases[disease.row()], term.scope);
        self.blocks[term.blocks.clone()].iter().filter_map(move |block| {
            let Some(measured) = &block.disease else { return Some((block, 1.0)) };
            let holds = measured.name == asked.name
                || block.reach == Reach::Narrower && asked.is_within(measured);
            match scope {
                Scope::SimilarDisease if holds => None,
                Scope::SimilarDisease => Some((block, asked.similarity(measured)))
                    .filter(|&(_, weight)| weight >= LEAST_SIMILARITY),
                _ => holds.then_some((block, 1.0)),
            }
        })
    }
}

/// The value of one lncRNA among a term's cells.
pub fn value_of(cells: &[(LncrnaIndex, f64)], lncrna: LncrnaIndex) -> f64 {
    cells.binary_search_by_key(&lncrna, |cell| cell.0).map_or(0.0, |position| cells[position].1)
}

fn stronger(one: f64, other: f64) -> f64 {
    if other.abs() > one.abs() { other } else { one }
}

impl Place {
    fn new(name: &Text, row: Option<&Disease>, ids: &Names) -> Self {
        let number = |id: &Text| ids.index_of(id).map(|number| number as u32);
        let weighted =
            row.into_iter().flat_map(|row| row.ancestors.iter().zip(&row.ancestor_weights));
        let mut ancestors: Vec<_> =
            weighted.filter_map(|(id, &weight)| Some((number(id)?, weight))).collect();
        ancestors.sort_by_key(|&(ancestor, _)| ancestor);
        Self {
            name: name.clone(),
            own: row.and_then(|row| number(row.mesh_id.as_ref().unwrap_or(name))),
            ancestors,
        }
    }

    fn weight(&self, ancestor: u32) -> Option<f64> {
        Some(
            self.ancestors[self.ancestors.binary_search_by_key(&ancestor, |entry| entry.0).ok()?].1,
        )
    }

    fn is_within(&self, broader: &Self) -> bool {
        broader.own.is_some_and(|own| self.weight(own).is_some())
    }

    /// Wang's similarity.
    fn similarity(&self, other: &Self) -> f64 {
        let shared = self
            .ancestors
            .iter()
            .filter_map(|&(ancestor, weight)| Some(weight + other.weight(ancestor)?));
        let all = self.ancestors.iter().chain(&other.ancestors).map(|&(_, weight)| weight);
        lncast_linalg::ratio(shared.sum(), all.sum())
    }
}
