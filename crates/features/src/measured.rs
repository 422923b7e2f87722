//! The measurements' terms for the diseases and lncRNAs of one matrix.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use lncast_core::{
    ALL_CANCERS, Disease, DiseaseIndex, EXCEPT, Feature, LncrnaIndex, MeasurementKind, Names, Pair,
    Text,
};

use crate::places::{Place, Site};
use crate::{Features, Side, findings};

/// From this Wang similarity on, what was measured in another disease has a say.
const LEAST_SIMILARITY: f64 = 0.4;

/// What a term's value depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Disease,
    Lncrna,
    /// The lncRNA, in any cancer alike.
    Cancer,
    /// Measured in the disease itself, or in its tissue or cohort.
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
    /// Its place in `Measured::terms`.
    position: usize,
    /// Its values, as a range of `Measured::blocks`.
    blocks: Range<usize>,
}

impl MeasuredTerm {
    /// Whether it tells one disease from another of the same kind.
    pub fn is_specific(&self) -> bool {
        self.scope >= Scope::Pair
    }

    /// Evidence that ties an lncRNA to a disease may prove worthless, but cannot count against them.
    pub fn is_evidence(&self) -> bool {
        use MeasurementKind::{Count, PValue, Strength};
        self.is_specific() && matches!(self.kind, Count | PValue | Strength)
    }
}

/// A term's values for lncRNAs, in rising order. Those that are not listed are 0.
pub type Cells<'a> = Cow<'a, [(LncrnaIndex, f64)]>;

/// One row of the features: a term's values in one disease or sample, or in none.
struct Block {
    site: Site,
    /// Made when first needed, since a question reads few blocks.
    cells: OnceLock<Vec<(LncrnaIndex, f64)>>,
    /// For a measurement of the disease itself.
    value: f64,
}

/// The blocks that bear on a disease, each with its weight.
type Applying = Vec<(usize, f64)>;

struct Asked {
    place: Place,
    is_cancer: bool,
    /// For each term.
    applying: OnceLock<Vec<Applying>>,
}

pub struct Measured {
    /// In the order of their scopes.
    pub terms: Vec<MeasuredTerm>,
    blocks: Vec<Block>,
    diseases: Vec<Asked>,
    lncrnas: Names,
    columns: HashMap<Text, LncrnaIndex>,
    side: Arc<Side>,
}

impl Measured {
    pub(crate) fn new(features: &Features) -> Self {
        let rows: HashMap<&Text, &Disease> =
            features.disease_rows().map(|row| (&row.name, row)).collect();
        let ids: Names = rows.values().flat_map(|row| row.ancestors.iter().cloned()).collect();
        let place = |name: &Text| Place::new(name, rows.get(name).copied(), &ids);
        let site = |row: &Feature| match (&row.disease, &row.sample) {
            (Some(disease), _) => Site::Disease(place(disease)),
            (None, None) => Site::Anywhere,
            (None, Some(sample)) if &**sample == ALL_CANCERS => Site::AnyCancer,
            (None, Some(sample)) => {
                let known = features.side.data.samples.iter().find(|known| known.sample == *sample);
                let diseases = || known.into_iter().flat_map(|known| &known.diseases);
                let number = |id: &str| Some(ids.index_of(id)? as u32);
                Site::Sample {
                    words: known.and_then(|known| known.words.clone()).unwrap_or(sample.clone()),
                    headings: diseases().filter_map(|id| number(id)).collect(),
                    exceptions: diseases()
                        .filter_map(|id| number(id.strip_prefix(EXCEPT)?))
                        .collect(),
                }
            }
        };
        let block = |row: &Feature| Block {
            site: site(row),
            cells: OnceLock::new(),
            value: row.values.first().copied().unwrap_or_default(),
        };
        let asked =
            |(name, &is_cancer)| Asked { place: place(name), is_cancer, applying: OnceLock::new() };
        Self {
            terms: terms(features.side.features()),
            blocks: features.side.features().iter().map(block).collect(),
            diseases: features.diseases.iter().zip(features.cancer()).map(asked).collect(),
            lncrnas: features.lncrnas.clone(),
            columns: features.lncrnas.iter().cloned().zip((0..).map(LncrnaIndex)).collect(),
            side: features.side.clone(),
        }
    }

    pub fn terms_of(&self, scopes: &[Scope]) -> impl Iterator<Item = &MeasuredTerm> + Clone {
        self.terms.iter().filter(move |term| scopes.contains(&term.scope))
    }

    /// The values of a term of the scope [`Scope::Lncrna`] or [`Scope::Cancer`].
    pub fn of_lncrnas(&self, term: &MeasuredTerm) -> &[(LncrnaIndex, f64)] {
        self.cells(term.blocks.start)
    }

    /// The value of a term of the scope [`Scope::Disease`].
    pub fn of_disease(&self, term: &MeasuredTerm, disease: DiseaseIndex) -> f64 {
        self.applying(term, disease)
            .iter()
            .map(|&(block, _)| self.blocks[block].value)
            .fold(0.0, stronger)
    }

    /// The values in one disease of a term of any other scope. Of several, the strongest holds.
    pub fn of_pairs(&self, term: &MeasuredTerm, disease: DiseaseIndex) -> Cells<'_> {
        let blocks = self.applying(term, disease);
        if let [(only, 1.0)] = blocks[..] {
            return Cow::Borrowed(self.cells(only));
        }
        let weighted = blocks.iter().flat_map(|&(block, weight)| {
            self.cells(block).iter().map(move |&(lncrna, value)| (lncrna, weight * value))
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

    /// One pair's value of any term.
    pub fn of_pair(&self, term: &MeasuredTerm, pair: Pair) -> f64 {
        self.strongest(term, pair).map_or(0.0, |(_, value)| value)
    }

    /// What was measured of the pair, in a biologist's words.
    pub fn finding(&self, term: &MeasuredTerm, pair: Pair) -> Option<Text> {
        let (block, _) = self.strongest(term, pair)?;
        let feature = &self.side.features()[block];
        let position = match term.scope {
            Scope::Disease => 0,
            _ => feature.lncrnas.binary_search(&self.lncrnas[pair.lncrna.column()]).ok()?,
        };
        Some(findings::words(feature, position, &self.blocks[block].site, term.scope))
    }

    /// The tissues or cohorts that give a term its values in `disease`.
    pub fn samples(
        &self,
        term: &MeasuredTerm,
        disease: DiseaseIndex,
    ) -> impl Iterator<Item = &Text> {
        self.applying(term, disease)
            .iter()
            .filter_map(|&(block, _)| self.side.features()[block].sample.as_ref())
    }

    /// The block that gives the pair its value, and that value.
    fn strongest(&self, term: &MeasuredTerm, pair: Pair) -> Option<(usize, f64)> {
        let values = self.applying(term, pair.disease).iter().filter_map(|&(block, weight)| {
            let value = match term.scope {
                Scope::Disease => self.blocks[block].value,
                _ => {
                    let cells = self.cells(block);
                    cells[cells.binary_search_by_key(&pair.lncrna, |cell| cell.0).ok()?].1
                }
            };
            Some((block, weight * value))
        });
        values.reduce(|best, next| if next.1.abs() > best.1.abs() { next } else { best })
    }

    fn cells(&self, block: usize) -> &[(LncrnaIndex, f64)] {
        self.blocks[block].cells.get_or_init(|| {
            let Feature { lncrnas, values, .. } = &self.side.features()[block];
            let cell = |(name, &value)| Some((*self.columns.get(name)?, value));
            lncrnas.iter().zip(values).filter_map(cell).collect()
        })
    }

    fn applying(&self, term: &MeasuredTerm, disease: DiseaseIndex) -> &Applying {
        let asked = &self.diseases[disease.row()];
        let all = || self.terms.iter().map(|term| self.find_applying(term, asked)).collect();
        &asked.applying.get_or_init(all)[term.position]
    }

    /// Of a term's samples, only those nearest to the disease in MeSH speak for it: lung
    /// adenocarcinoma takes its own cohort, and lung cancer both.
    fn find_applying(&self, term: &MeasuredTerm, asked: &Asked) -> Applying {
        let sites = term.blocks.clone().map(|block| (block, &self.blocks[block].site));
        let nearness = |site: &Site| match site {
            Site::Sample { headings, exceptions, .. } => {
                let nearness = asked.place.nearness(headings);
                if nearness > asked.place.nearness(exceptions) { nearness } else { 0.0 }
            }
            _ => 0.0,
        };
        let nearest =
            sites.clone().map(|(_, site)| nearness(site)).fold(f64::MIN_POSITIVE, f64::max);
        let weight = |site: &Site| match (site, term.scope) {
            (Site::Anywhere, _) => 1.0,
            (Site::AnyCancer, _) => f64::from(asked.is_cancer),
            (Site::Sample { .. }, _) => f64::from(nearness(site) == nearest),
            (Site::Disease(place), Scope::SimilarDisease)
                if place.name != asked.place.name && !place.is_broad() =>
            {
                asked.place.similarity(place)
            }
            (Site::Disease(_), Scope::SimilarDisease) => 0.0,
            (Site::Disease(place), _) => f64::from(place.name == asked.place.name),
        };
        sites
            .map(|(block, site)| (block, weight(site)))
            .filter(|&(_, weight)| weight >= LEAST_SIMILARITY)
            .collect()
    }
}

fn terms(features: &[Feature]) -> Vec<MeasuredTerm> {
    let (mut terms, mut first) = (Vec::new(), 0);
    for rows in features.chunk_by(|a, b| a.term == b.term) {
        let Feature { term, measurement, kind, source, centred, disease, sample, lncrnas, .. } =
            &rows[0];
        let mut add = |name, scope| {
            let (measurement, source, blocks) =
                (measurement.clone(), source.clone(), first..first + rows.len());
            terms.push(MeasuredTerm {
                name,
                measurement,
                kind: *kind,
                source,
                scope,
                centred: *centred,
                position: 0,
                blocks,
            });
        };
        match (disease, sample.as_deref()) {
            (None, None) => add(term.clone(), Scope::Lncrna),
            _ if lncrnas.is_empty() => add(term.clone(), Scope::Disease),
            (None, Some(ALL_CANCERS)) if rows.len() == 1 => add(term.clone(), Scope::Cancer),
            (None, Some(_)) => add(term.clone(), Scope::Pair),
            (Some(_), _) => {
                add(term.clone(), Scope::Pair);
                add(format!("{term}, in a similar disease").into(), Scope::SimilarDisease);
            }
        }
        first += rows.len();
    }
    terms.sort_by_key(|term| term.scope);
    terms.iter_mut().enumerate().for_each(|(position, term)| term.position = position);
    terms
}

/// The value of one lncRNA among a term's cells.
pub fn value_of(cells: &[(LncrnaIndex, f64)], lncrna: LncrnaIndex) -> f64 {
    cells.binary_search_by_key(&lncrna, |cell| cell.0).map_or(0.0, |position| cells[position].1)
}

fn stronger(one: f64, other: f64) -> f64 {
    if other.abs() > one.abs() { other } else { one }
}
