//! Data that says nothing of lncRNA-disease pairs. Sources write these rows with names as
//! written, and name resolution writes them again with resolved names.

use crate::{Keyword, Pmid, Text, record};

record! {
    /// A gene's expression across tissues.
    pub struct Expression("expression", 1) {
        pub gene: Text,
        /// Without its version.
        pub ensembl_id: Option<Text>,
        /// Other names that the table gives, such as old clone names.
        pub aliases: Vec<Text>,
        pub tissues: Vec<Text>,
        /// One for each tissue, in the table's own unit.
        pub levels: Vec<f64>,
        pub source: Text,
        pub line: u32,
    }
}

impl Expression {
    /// Whether it has a finite level for each tissue.
    pub fn is_complete(&self) -> bool {
        !self.levels.is_empty()
            && self.levels.len() == self.tissues.len()
            && self.levels.iter().all(|level| level.is_finite())
    }
}

record! {
    /// An lncRNA that binds a miRNA.
    pub struct LncrnaMirna("lncrna-mirna", 1) {
        pub lncrna: Text,
        pub mirna: Text,
        pub source: Text,
        pub line: u32,
    }
}

record! {
    /// A miRNA reported in a disease.
    pub struct MirnaDisease("mirna-disease", 1) {
        pub mirna: Text,
        pub disease: Text,
        pub pmid: Option<Pmid>,
        pub source: Text,
        pub line: u32,
    }
}

record! {
    /// A paper that stands retracted.
    pub struct Retraction("retractions", 1) {
        pub pmid: Pmid,
        pub reason: Option<Text>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Measure {
    #[default]
    Wang,
    Content,
}

impl Keyword for Measure {}

record! {
    /// How alike two diseases are. One row serves both orders. Two diseases that the table names,
    /// but not together, have similarity 0.
    pub struct DiseaseSimilarity("disease-similarity", 1) {
        pub disease_a: Text,
        pub disease_b: Text,
        /// From 0 to 1.
        pub similarity: f64,
        /// The semantic similarity that the row stands for; both if it is missing.
        pub measure: Option<Measure>,
    }
}
