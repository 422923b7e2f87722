//! Numbers that were measured, whatever their source. A new kind of data is more rows, not a new type.

use crate::{Keyword, Pmid, Text, record};

/// What sort of number a measurement is, which decides how it becomes a model's term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum MeasurementKind {
    /// Any number on any scale. It is standardised, and a missing one counts as average.
    #[default]
    Score,
    /// An amount such as TPM, which is a score once its logarithm is taken.
    Level,
    /// In log2. Up and down are weighed apart.
    FoldChange,
    PValue,
    /// Rows add up.
    Count,
    /// From 0 for nothing to about 1 for strong evidence. It is taken as it is.
    Strength,
}

impl Keyword for MeasurementKind {}

/// The fold change that the control `fold-change` ranks by, and that is counted over cancers.
pub const TUMOUR_OVER_NORMAL: &str = "tumour over normal";
/// The sample of a measurement that holds for every cancer alike.
pub const ALL_CANCERS: &str = "all cancers";

record! {
    /// One number of an lncRNA, of a disease, or of the two together.
    pub struct Measurement("measurements", 1) {
        /// What was measured. A model learns a weight for each name.
        pub name: Text,
        pub kind: MeasurementKind,
        pub lncrna: Option<Text>,
        pub disease: Option<Text>,
        /// In place of a disease: a tissue or a cohort, which `sample-diseases` ties to diseases.
        pub sample: Option<Text>,
        /// In place of an lncRNA: a position on GRCh38 such as `13:43883789`, or a coding gene.
        /// `resolve` gives the row to each lncRNA nearby, with a value that falls with distance.
        pub near: Option<Text>,
        pub value: f64,
        /// The finding as an explanation says it, such as "12 kb from a GWAS hit".
        pub words: Option<Text>,
        /// The source's name, or the file's; for what is derived from side data, its family's.
        pub source: Text,
        pub line: u32,
        /// The paper that dates it. A split in time leaves later rows out.
        pub pmid: Option<Pmid>,
    }
}

record! {
    /// A measurement as a model's term: its rows for one disease, or for none, merged and scaled.
    pub struct Feature("features", 1) {
        /// The measurement's name, with `up` or `down` after that of a fold change.
        pub term: Text,
        pub measurement: Text,
        pub kind: MeasurementKind,
        pub source: Text,
        pub disease: Option<Text>,
        pub sample: Option<Text>,
        /// Whether 0 is the average of the measured lncRNAs, and not the lack of any evidence.
        pub centred: bool,
        /// Empty for a measurement of the disease itself, which has one value.
        pub lncrnas: Vec<Text>,
        pub values: Vec<f64>,
        /// For each value, the number as it was measured.
        pub measured: Vec<f64>,
        /// For each value, the finding in words. Empty if the measurement has none.
        pub words: Vec<Text>,
        /// For each value, the position or the gene that it is near. Empty if the measurement has none.
        pub near: Vec<Text>,
    }
}

/// Before a disease that a sample does not speak for, though it speaks for a broader one.
pub const EXCEPT: &str = "not ";

record! {
    /// The diseases for which a tissue or a cohort speaks.
    pub struct SampleDiseases("sample-diseases", 1) {
        /// As a table names it. In a source, its first words are enough.
        pub sample: Text,
        /// What a reason calls it, such as "kidney cancer".
        pub words: Option<Text>,
        /// A MeSH heading stands for all diseases below it too. After `not `, one is an exception. `resolve` writes their MeSH ids, or else their names.
        pub diseases: Vec<Text>,
        pub source: Text,
        pub line: u32,
    }
}
