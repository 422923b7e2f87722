//! A data set, indexed for questions.

use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Result, anyhow};
use foldhash::HashMap;
use lncast_core::{
    Associations, Dataset, Disease, Entity, Evidence, Lncrna, Locus, Names, OtherSpecies, Pmid,
    Text,
};
use lncast_features::{Side, Stored};
use lncast_resolve::{DiseaseResolver, GeneResolver, Place};

use crate::spellings::Spellings;

type Lazy<T> = LazyLock<Result<T>, Box<dyn FnOnce() -> Result<T> + Send>>;

/// The resolvers, each built only if a question needs it.
pub struct Vocabulary {
    genes: Lazy<GeneResolver>,
    diseases: Lazy<DiseaseResolver>,
}

impl Vocabulary {
    pub fn new(
        genes: impl FnOnce() -> Result<GeneResolver> + Send + 'static,
        diseases: impl FnOnce() -> Result<DiseaseResolver> + Send + 'static,
    ) -> Self {
        Self { genes: LazyLock::new(Box::new(genes)), diseases: LazyLock::new(Box::new(diseases)) }
    }

    pub fn genes(&self) -> Result<&GeneResolver> {
        self.genes.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    pub fn diseases(&self) -> Result<&DiseaseResolver> {
        self.diseases.as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}

pub struct Knowledge {
    pub known: Associations,
    pub side: Arc<Side>,
    pub vocabulary: Vocabulary,
    /// Ordered by disease and lncRNA, the newest paper first.
    evidence: Vec<Evidence>,
    pub(crate) lncrnas: HashMap<Text, Lncrna>,
    diseases: HashMap<Text, usize>,
    papers: Vec<u32>,
    /// For each disease.
    lncrna_counts: Vec<usize>,
    /// Ordered by disease and lncRNA.
    other_species: Vec<OtherSpecies>,
    pub(crate) disease_spellings: OnceLock<Spellings>,
    pub(crate) lncrna_spellings: OnceLock<Spellings>,
}

impl Knowledge {
    pub fn new(
        dataset: Dataset,
        stored: Stored,
        mut other_species: Vec<OtherSpecies>,
        vocabulary: Vocabulary,
    ) -> Self {
        other_species
            .sort_by(|a, b| (&a.disease, &a.lncrna, b.pmid).cmp(&(&b.disease, &b.lncrna, a.pmid)));
        let known = dataset.associations();
        let Dataset { mut evidence, lncrnas, side } = dataset;
        // In two steps, since the pairs come in order and their papers in the reverse one.
        evidence.sort_by(|a, b| (&a.disease, &a.lncrna).cmp(&(&b.disease, &b.lncrna)));
        for pair in evidence.chunk_by_mut(|a, b| a.lncrna == b.lncrna && a.disease == b.disease) {
            pair.sort_by_key(|row| std::cmp::Reverse(row.pmid));
        }
        let lncrnas: HashMap<_, _> =
            lncrnas.into_iter().map(|row| (row.name.clone(), row)).collect();
        let is_lncrna = Vec::from_iter(
            known
                .lncrnas()
                .iter()
                .map(|name| lncrnas.get(name).is_none_or(Lncrna::may_be_candidate)),
        );
        Self {
            lncrna_counts: known
                .by_disease()
                .rows()
                .map(|row| row.iter().filter(|&&column| is_lncrna[column as usize]).count())
                .collect(),
            other_species,
            papers: papers(&known),
            known,
            vocabulary,
            evidence,
            lncrnas,
            diseases: side.diseases.iter().map(|row| row.name.clone()).zip(0..).collect(),
            side: Side::new(side, stored),
            disease_spellings: OnceLock::new(),
            lncrna_spellings: OnceLock::new(),
        }
    }

    /// Ordered by disease and lncRNA, the newest paper first.
    pub fn evidence(&self) -> &[Evidence] {
        &self.evidence
    }

    pub fn evidence_of_disease(&self, disease: &str) -> &[Evidence] {
        equal_range(&self.evidence, disease, |row| &row.disease)
    }

    /// The rows of each of its pairs.
    pub fn evidence_of_lncrna(&self, lncrna: &str) -> impl Iterator<Item = &[Evidence]> {
        let index = self.known.lncrna_index(lncrna).into_iter();
        index.flat_map(move |index| {
            self.known.diseases_of(index).map(move |disease| {
                self.evidence_of_pair(
                    &self.known.diseases()[disease.row()],
                    &self.known.lncrnas()[index.column()],
                )
            })
        })
    }

    pub fn evidence_of_pair(&self, disease: &str, lncrna: &str) -> &[Evidence] {
        equal_range(self.evidence_of_disease(disease), lncrna, |row| &row.lncrna)
    }

    pub fn in_other_species(&self, disease: &str, lncrna: &str) -> &[OtherSpecies] {
        equal_range(equal_range(&self.other_species, disease, |row| &row.disease), lncrna, |row| {
            &row.lncrna
        })
    }

    /// When the evidence ends, and that of a disease, as a sentence.
    pub fn ending(&self, disease: Option<&str>) -> Option<String> {
        let month =
            |rows: &[Evidence]| Some(Pmid::end_of(rows.iter().filter_map(|row| row.pmid))?.month());
        let own = disease.and_then(|name| {
            Some(format!(
                ", and that on {name} in about {}",
                month(self.evidence_of_disease(name))?
            ))
        });
        Some(format!("The evidence ends in {}{}.", month(&self.evidence)?, own.unwrap_or_default()))
    }

    /// A disease of the evidence or of the side data, by its exact name.
    pub fn disease(&self, name: &str) -> Option<&Disease> {
        self.diseases.get(name).map(|&row| &self.side.data.diseases[row])
    }

    /// A gene of the evidence or of the side data, by its exact name.
    pub fn lncrna(&self, name: &str) -> Option<&Lncrna> {
        self.lncrnas.get(name)
    }

    /// The diseases that are ranked unless others are asked for.
    pub fn studied_diseases(&self) -> Vec<Disease> {
        self.known.diseases().iter().map(|name| self.disease_or_unplaced(name)).collect()
    }

    /// Those, and every other disease of MeSH, by name.
    pub fn all_diseases(&self) -> Result<Vec<Disease>> {
        let mut diseases = self.studied_diseases();
        let studied: foldhash::HashSet<_> =
            diseases.iter().filter_map(|row| row.mesh_id.clone()).collect();
        let resolver = self.vocabulary.diseases()?;
        let mesh = resolver.mesh();
        let others =
            mesh.descriptors().iter().filter(|descriptor| !studied.contains(&descriptor.id));
        diseases.extend(others.map(|descriptor| {
            resolver.disease(descriptor.heading.clone(), &Place::At(descriptor.id.clone()))
        }));
        diseases.sort_by(|a, b| a.name.cmp(&b.name));
        diseases.dedup_by(|a, b| a.name == b.name);
        Ok(diseases)
    }

    pub(crate) fn disease_or_unplaced(&self, name: &Text) -> Disease {
        self.disease(name).cloned().unwrap_or(Disease { name: name.clone(), ..Disease::default() })
    }

    /// Says where a disease was placed, if neither a source nor a MeSH heading has it.
    pub(crate) fn placement(&self, disease: &Disease) -> Option<String> {
        if disease.under.is_empty() || self.known.diseases().index_of(&disease.name).is_some() {
            return None;
        }
        let mesh = self.vocabulary.diseases().ok()?.mesh();
        let headings = disease.under.iter().filter_map(|id| Some(&*mesh.get(id)?.heading));
        Some(format!("not in MeSH: taken as a kind of {}", Vec::from_iter(headings).join(" and ")))
    }

    /// Whether a gene is not known to be a protein's or a small RNA's.
    pub fn may_be_candidate(&self, name: &str) -> bool {
        self.lncrna(name).is_none_or(Lncrna::may_be_candidate)
    }

    /// How many papers report an lncRNA, in any disease.
    pub fn papers(&self, lncrna: &str) -> u32 {
        self.known.lncrnas().index_of(lncrna).map_or(0, |column| self.papers[column])
    }

    /// The same for many.
    pub(crate) fn papers_of(&self, lncrnas: &Names) -> Vec<u32> {
        let columns = self.known.lncrnas().positions_of(lncrnas);
        columns.map(|column| column.map_or(0, |column| self.papers[column])).collect()
    }

    /// The lncRNAs that only the side data has, if they are candidates.
    pub(crate) fn unstudied(&self, with_pseudogenes: bool) -> Vec<Text> {
        let is_candidate = |gene: &Lncrna| {
            gene.is_candidate_unstudied()
                || with_pseudogenes && gene.locus == Some(Locus::Pseudogene)
        };
        let all = self.side.lncrnas();
        let unstudied = all
            .iter()
            .zip(self.known.lncrnas().positions_of(all))
            .filter_map(|(name, studied)| studied.is_none().then_some(name));
        unstudied.filter(|name| self.lncrna(name).is_none_or(is_candidate)).cloned().collect()
    }

    /// How many known pairs a disease or an lncRNA has. Coding genes that a source lists do not count.
    pub fn pair_count(&self, kind: Entity, name: &str) -> usize {
        let known = &self.known;
        match kind {
            Entity::Disease => {
                known.disease_index(name).map_or(0, |disease| self.lncrna_counts[disease.row()])
            }
            Entity::Lncrna => {
                known.lncrna_index(name).map_or(0, |lncrna| known.diseases_of(lncrna).len())
            }
        }
    }
}

/// For each lncRNA. A pair without any PubMed ID counts as one paper.
fn papers(known: &Associations) -> Vec<u32> {
    let (mut papers, mut seen) = (vec![0; known.lncrnas().len()], foldhash::HashSet::default());
    for reports in known.reports().chunk_by(|a, b| a.pair == b.pair) {
        let lncrna = reports[0].pair.lncrna;
        let pmids = reports.iter().filter_map(|report| report.pmid);
        let is_undated = pmids.clone().next().is_none();
        papers[lncrna.column()] += pmids.filter(|&pmid| seen.insert((lncrna, pmid))).count() as u32
            + u32::from(is_undated);
    }
    papers
}

fn equal_range<'a, R>(rows: &'a [R], name: &str, key: fn(&R) -> &Text) -> &'a [R] {
    let start = rows.partition_point(|row| **key(row) < *name);
    &rows[start..rows.partition_point(|row| **key(row) <= *name)]
}
