//! Everything that is known once names are resolved.

use crate::{
    Associations, DiseaseSimilarity, Evidence, Expression, LncrnaMirna, Locus, Measurement,
    MirnaDisease, Names, Pmid, SampleDiseases, Text, record,
};

record! {
    /// A disease of the evidence or of the side data, with its place in MeSH.
    pub struct Disease("diseases", 1) {
        pub name: Text,
        /// The descriptor that is this disease.
        pub mesh_id: Option<Text>,
        /// For a disease without a descriptor: the nearest ones above it.
        pub under: Vec<Text>,
        /// Whether it is among MeSH's neoplasms.
        pub cancer: bool,
        /// Descriptor ids, its own included (its name, if it has none). Empty outside MeSH.
        pub ancestors: Vec<Text>,
        /// For each ancestor, 0.5 to the power of the steps up to it.
        pub ancestor_weights: Vec<f64>,
        /// Whether a matrix lists it, so that it is ranked even without a pair.
        pub listed: bool,
        /// The ids of the Disease Ontology's terms that are this disease.
        pub terms: Option<Vec<Text>>,
        /// The ids of all terms above those.
        pub broader: Option<Vec<Text>>,
        /// Other descriptors that the sources use for the same disease.
        pub twins: Option<Vec<Text>>,
    }
}

record! {
    /// A gene of the evidence or of the side data.
    pub struct Lncrna("lncrnas", 1) {
        pub name: Text,
        pub hgnc_id: Option<Text>,
        pub ensembl_id: Option<Text>,
        /// A plain protein-coding gene that a source lists. It is never offered as a candidate.
        pub coding: bool,
        /// Whether a matrix lists it, so that it is ranked even without a pair.
        pub listed: bool,
        /// Missing if no vocabulary has the gene, or if names are kept as written.
        pub locus: Option<Locus>,
    }
}

impl Lncrna {
    /// Whether it is a candidate once the evidence has it.
    pub fn may_be_candidate(&self) -> bool {
        !self.coding && !self.locus.is_some_and(Locus::rules_out_lncrna)
    }

    /// Whether it is a candidate without any evidence, which a pseudogene is not.
    pub fn is_candidate_unstudied(&self) -> bool {
        !self.coding && self.locus.is_none_or(|locus| locus == Locus::Lncrna)
    }
}

/// What a model may know besides its training evidence.  None of it is a reported pair.
#[derive(Clone, Debug, Default)]
pub struct SideData {
    pub diseases: Vec<Disease>,
    pub expression: Vec<Expression>,
    pub lncrna_mirna: Vec<LncrnaMirna>,
    pub mirna_disease: Vec<MirnaDisease>,
    pub measurements: Vec<Measurement>,
    pub samples: Vec<SampleDiseases>,
    /// Replaces the similarities from MeSH among the diseases that it names.
    pub similarity: Vec<DiseaseSimilarity>,
}

impl SideData {
    /// The lncRNAs that have an expression profile, a miRNA partner or a measurement.
    pub fn lncrnas(&self) -> impl Iterator<Item = Text> {
        let expressed = self.expression.iter().map(|row| row.gene.clone());
        let bound = self.lncrna_mirna.iter().map(|row| row.lncrna.clone());
        expressed.chain(bound).chain(self.measurements.iter().filter_map(|row| row.lncrna.clone()))
    }

    /// Leaves out the rows of later papers, and gives their number.
    pub fn cut_after(&mut self, last: Pmid) -> usize {
        // Every table is named, so that a new one cannot be forgotten here.
        let Self {
            mirna_disease,
            measurements,
            diseases: _,
            expression: _,
            lncrna_mirna: _,
            samples: _,
            similarity: _,
        } = self;
        mirna_disease.extract_if(.., |row| row.pmid > Some(last)).count()
            + measurements.extract_if(.., |row| row.pmid > Some(last)).count()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Dataset {
    pub evidence: Vec<Evidence>,
    pub lncrnas: Vec<Lncrna>,
    pub side: SideData,
}

impl Dataset {
    /// The diseases that have a pair, or that a matrix lists.
    pub fn disease_names(&self) -> Names {
        let listed = self.side.diseases.iter().filter(|row| row.listed).map(|row| &row.name);
        Names::of_rows(self.evidence.iter().map(|row| &row.disease).chain(listed))
    }

    /// The lncRNAs that have a pair, or that a matrix lists.
    pub fn lncrna_names(&self) -> Names {
        let listed = self.lncrnas.iter().filter(|row| row.listed).map(|row| &row.name);
        Names::of_rows(self.evidence.iter().map(|row| &row.lncrna).chain(listed))
    }

    pub fn associations(&self) -> Associations {
        Associations::from_evidence(self.disease_names(), self.lncrna_names(), &self.evidence)
    }
}
