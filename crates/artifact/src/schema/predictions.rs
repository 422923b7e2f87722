use lncast_core::{Direction, Grade, Keyword, Text, record};

record! {
    /// A fitted model: its weights, or its scores by disease for each group of equal lncRNAs.
    pub struct Learned("learned", 1) {
        /// The method and its parameters, as JSON.
        pub model: Text,
        pub name: Text,
        pub values: Vec<f64>,
    }
}

record! {
    /// A ranked candidate.
    pub struct Prediction("predictions", 1) {
        pub disease: Text,
        pub lncrna: Text,
        /// From 1, within the disease; within the lncRNA when its diseases were asked for.
        pub rank: u32,
        /// Higher is better. Not a probability.
        pub score: f64,
        /// The calibrated chance of being reported, from a model that has one.
        pub chance: Option<f64>,
        /// For `discover`, the part of the score that was measured in this disease; for others, the gain
        /// over what popularity alone predicts. Given when it decides the order.
        pub specificity: Option<f64>,
        /// Whether the evidence already has the pair.
        pub known: bool,
        /// Broader or narrower diseases for which the lncRNA is known.
        pub known_for_related: Option<Text>,
        /// A caution, such as that nothing but a prior is behind the score.
        pub note: Option<Text>,
        pub method: Text,
        /// The lncRNA's, where it has one.
        pub ensembl_id: Option<Text>,
        /// The lncRNA's papers in the evidence, on any disease.
        pub papers: Option<u32>,
        /// The strongest findings behind the score, from a method that ranks by measurements.
        pub reasons: Option<Text>,
    }
}

/// What a gene of the user's list is to the disease.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    #[default]
    New,
    KnownForRelated,
    Known,
    /// Another row of the list has the same gene, and its rank.
    Duplicate,
    /// A pseudogene that the evidence does not have.
    Pseudogene,
    NotLncrna,
    Unrecognised,
    /// It does not pass a limit that was asked for.
    Filtered,
}

impl Keyword for Standing {}

record! {
    /// One row of the user's gene list, ranked for a disease or else accounted for.
    pub struct RankedGene("ranked-genes", 1) {
        pub disease: Text,
        /// The resolved name; the name as written if it is not recognised.
        pub lncrna: Text,
        /// From 1, among the list's candidates.
        pub rank: Option<u32>,
        pub score: Option<f64>,
        /// The calibrated chance of being reported, from a model that has one.
        pub chance: Option<f64>,
        /// For `discover`, the part of the score that was measured in this disease; for others, the gain
        /// over what popularity alone predicts. Given when it decides the order.
        pub specificity: Option<f64>,
        pub status: Standing,
        /// Broader or narrower diseases for which the lncRNA is known.
        pub known_for_related: Option<Text>,
        /// A caution, or what an unrecognised name might have meant.
        pub note: Option<Text>,
        pub method: Text,
        /// The row's line in the list.
        pub line: u32,
        /// The list's own header.
        pub columns: Vec<Text>,
        /// The row's own cells, as written.
        pub cells: Vec<Text>,
        /// The gene's name in the list.
        pub as_written: Option<Text>,
        pub ensembl_id: Option<Text>,
        /// The row's effect, if it is finite.
        pub log2_fold_change: Option<f64>,
        /// The row's adjusted p.
        pub adjusted_p: Option<f64>,
        /// The lncRNA's papers in the evidence, on any disease.
        pub papers: Option<u32>,
        /// The row's own change where it counts, and the strongest findings behind the score.
        pub reasons: Option<Text>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Section {
    #[default]
    Score,
    Contribution,
    /// A paper on the pair itself.
    Known,
    /// A paper on the pair in another species.
    OtherSpecies,
    SimilarDisease,
    SharedMirna,
    Coexpressed,
    /// Where the lncRNA lies. Its `value` is the strand, 1 or -1, as is a neighbour's.
    Locus,
    Neighbour,
    /// The nearest hit of a disease.
    GwasHit,
    /// In a tissue, in the unit of the table that `detail` names.
    Level,
    /// In log2, in a cohort or a disease.
    FoldChange,
    /// A paper on the lncRNA, with the diseases that it reports.
    Paper,
    Caution,
}

impl Keyword for Section {}

record! {
    /// One line of the explanation of a pair. Its `contribution` lines add up to the score.
    pub struct Reason("explanation", 1) {
        pub disease: Text,
        pub lncrna: Text,
        pub section: Section,
        /// A figure's name, a part of the score, a source, a disease, a miRNA or an lncRNA.
        pub item: Text,
        /// The figure, the part's size, Wang's similarity, or Spearman's correlation.
        pub value: Option<f64>,
        /// The papers that tie the item to the pair, newest first.
        pub pmids: Vec<Text>,
        /// The strongest experiment in those papers.
        pub grade: Option<Grade>,
        /// Given if those papers agree on it.
        pub direction: Option<Direction>,
        pub detail: Option<Text>,
        pub method: Text,
        /// Whether all of its papers are text-mined.
        pub text_mined: Option<bool>,
        /// On GRCh38.
        pub start: Option<u32>,
        pub end: Option<u32>,
        /// A paper's, by its PubMed ID.
        pub year: Option<u32>,
    }
}
