//! What an evaluation measures. `folds` has what it is made from.

use lncast_core::{Keyword, Text, record};

/// What is hidden from the model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// A share of the pairs in turn, repeated with seeded shuffles.
    #[default]
    Kfold,
    /// Each pair in turn.
    Loocv,
    /// All pairs of each disease in turn.
    NewDisease,
    /// All pairs of each lncRNA in turn.
    NewLncrna,
    /// All that was reported later.
    Forward,
    /// The hits of a screen, among the genes that it tested. The stage `screen` runs it.
    #[value(skip)]
    Screen,
}

impl Keyword for Protocol {}

/// Which hidden pairs and candidates are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Pool {
    /// Those whose lncRNA and disease have a training pair.
    #[default]
    Warm,
    All,
    /// Diseases with a training pair, against lncRNAs of the side data without one.
    Unstudied,
    /// As many unknown pairs as hidden ones, drawn at random, as much of the field does. It flatters.
    Sampled,
}

impl Keyword for Pool {}

/// When the similarities that read pairs are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Similarity {
    #[default]
    PerFold,
    /// Before hiding, which leaks the hidden pairs.
    Once,
}

impl Keyword for Similarity {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Statistic {
    #[default]
    #[strum(to_string = "auc_global")]
    #[serde(rename = "auc_global")]
    AucGlobal,
    #[strum(to_string = "auc_local")]
    #[serde(rename = "auc_local")]
    AucLocal,
    #[strum(to_string = "average_precision")]
    #[serde(rename = "average_precision")]
    AveragePrecision,
    #[strum(to_string = "hits_at_20")]
    #[serde(rename = "hits_at_20")]
    HitsAt20,
    #[strum(to_string = "hits_at_100")]
    #[serde(rename = "hits_at_100")]
    HitsAt100,
    /// How many lncRNAs the top 20s of two unrelated diseases have in common. Lower is better.
    #[strum(to_string = "shared_of_20")]
    #[serde(rename = "shared_of_20")]
    SharedOf20,
    Mrr,
    #[strum(to_string = "precision_at_100")]
    #[serde(rename = "precision_at_100")]
    PrecisionAt100,
    #[strum(to_string = "best_f1")]
    #[serde(rename = "best_f1")]
    BestF1,
    #[strum(to_string = "precision_at_best_f1")]
    #[serde(rename = "precision_at_best_f1")]
    PrecisionAtBestF1,
}

impl Keyword for Statistic {}

/// Some of the hidden pairs: by their disease, or by their lncRNA's training pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Subset {
    #[default]
    All,
    Cancer,
    NotCancer,
    #[strum(to_string = "lncrna-with-0-pairs")]
    #[serde(rename = "lncrna-with-0-pairs")]
    NoPair,
    #[strum(to_string = "lncrna-with-1-pair")]
    #[serde(rename = "lncrna-with-1-pair")]
    OnePair,
    #[strum(to_string = "lncrna-with-2-to-9-pairs")]
    #[serde(rename = "lncrna-with-2-to-9-pairs")]
    FewPairs,
    #[strum(to_string = "lncrna-with-10-or-more-pairs")]
    #[serde(rename = "lncrna-with-10-or-more-pairs")]
    ManyPairs,
}

impl Keyword for Subset {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum CurveKind {
    /// Its area is `auc_global`.
    #[default]
    RocGlobal,
    /// Its area is `auc_local`.
    RocLocal,
    PrecisionRecall,
}

impl Keyword for CurveKind {}

/// Declares a record that starts with the columns that say which evaluation a row belongs to.
macro_rules! result {
    ($(#[doc = $doc:literal])+ pub struct $name:ident $kind:tt { $($fields:tt)+ }) => {
        record! {
            $(#[doc = $doc])+
            pub struct $name $kind {
                /// The label that the pipeline gives the data, such as `F1`.
                pub dataset: Option<Text>,
                pub method: Text,
                /// The method's parameters, such as `chums=15 overlap=0.4`.
                pub parameters: Option<Text>,
                pub protocol: Protocol,
                pub pool: Pool,
                pub similarity: Similarity,
                /// `leaking`, `reconstruction` or both. Show it wherever the method is named.
                pub caveat: Option<Text>,
                $($fields)+
                /// What `dataset` stands for, in words.
                pub title: Option<Text>,
            }
        }
    };
}

result! {
    /// What one stage evaluated in one pool. The stage's `ranks` hold the outcome.
    pub struct Evaluation("evaluations", 1) {
        /// Whether the other methods are compared with this one.
        pub control: bool,
        /// A fingerprint of the folds. Only methods on the same folds are compared.
        pub split: Text,
        /// How many folds make one repeat.
        pub folds: u32,
        /// From 1.
        pub shard: u32,
        pub shards: u32,
        /// The shard's hidden pairs that are outside the pool, summed over repeats.
        pub left_out: u32,
        /// In `forward`: the lncRNAs common to the top 20s of two unrelated diseases, on average.
        pub shared_of_20: Option<f64>,
    }
}

result! {
    /// One figure of an evaluation.
    pub struct Metric("metrics", 1) {
        pub subset: Subset,
        pub metric: Statistic,
        /// In `kfold`, the mean over repeats.
        pub value: f64,
        /// The lower end of a 95% bootstrap interval over diseases.
        pub low: Option<f64>,
        /// Its upper end.
        pub high: Option<f64>,
        /// The standard deviation over repeats.
        pub sd: Option<f64>,
        /// The hidden pairs behind the figure, summed over repeats.
        pub pairs: u32,
        /// The hidden pairs that are outside the pool, summed over repeats and over all subsets.
        pub left_out: u32,
    }
}

result! {
    /// The main figures of one evaluation, side by side. `metrics` has them with their intervals.
    pub struct Overview("overview", 1) {
        pub auc_global: Option<f64>,
        pub auc_local: Option<f64>,
        pub average_precision: Option<f64>,
        pub hits_at_20: Option<f64>,
        pub pairs: u32,
        pub left_out: u32,
        pub hits_at_100: Option<f64>,
        pub shared_of_20: Option<f64>,
    }
}

result! {
    /// A method's figure less a control's, on the same hidden pairs.
    pub struct Comparison("comparisons", 1) {
        pub subset: Subset,
        pub metric: Statistic,
        pub control: Text,
        /// Above 0 where the method is the better.
        pub difference: f64,
        /// The lower end of a 95% paired bootstrap interval over diseases.
        pub low: Option<f64>,
        /// Its upper end.
        pub high: Option<f64>,
    }
}

result! {
    /// One method against another on the same hidden pairs. Each two have one row for each metric.
    pub struct PairedTest("tests", 1) {
        pub metric: Statistic,
        pub other: Text,
        pub other_parameters: Option<Text>,
        pub other_caveat: Option<Text>,
        /// Above 0 where `method` is the better.
        pub difference: f64,
        /// The lower end of a 95% paired bootstrap interval over diseases.
        pub low: f64,
        /// Its upper end.
        pub high: f64,
        /// Two-sided, from the difference over its bootstrap standard error.
        pub p: f64,
        /// By Holm's method, over all tests of this metric on these hidden pairs.
        pub adjusted_p: f64,
    }
}

result! {
    /// A point of a curve, averaged over folds. A curve's rows are consecutive, in rising `x`.
    pub struct CurvePoint("curves", 1) {
        pub curve: CurveKind,
        /// The false positive rate, or the recall.
        pub x: f64,
        /// The true positive rate, or the precision.
        pub y: f64,
    }
}

result! {
    /// Pairs to which a calibrated model gave a like chance, and how many were reported later.
    pub struct Reliability("reliability", 1) {
        /// Their mean chance.
        pub predicted: f64,
        /// The share of them that was reported.
        pub observed: f64,
        /// Hidden pairs and candidates together.
        pub pairs: u32,
    }
}

record! {
    /// Where a hidden pair stood in one fold and pool. Every metric is computed from these rows.
    pub struct HiddenRank("ranks", 1) {
        pub method: Text,
        /// `leaking`, `reconstruction` or both.
        pub caveat: Option<Text>,
        pub pool: Pool,
        /// From 1, counting on through the repeats.
        pub fold: u32,
        pub disease: Text,
        pub lncrna: Text,
        pub cancer: bool,
        /// The lncRNA's training pairs.
        pub lncrna_pairs: u32,
        pub score: f64,
        /// From 1, among the disease's candidates (the lncRNA's in `new-lncrna`). A tie counts half.
        pub rank: f64,
        /// How many of those candidates have the same score.
        pub tied: u32,
        pub candidates: u32,
        /// The same among the candidates of all diseases, where scores compare across them.
        pub global_rank: Option<f64>,
        pub global_tied: Option<u32>,
        pub global_candidates: Option<u32>,
    }
}
