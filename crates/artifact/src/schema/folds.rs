//! The folds of an evaluation, as an outside program reads them.

use lncast_core::{Direction, Entity, Grade, Pmid, Text, record};

record! {
    /// One report that a model may train on in a fold.
    pub struct TrainingPair("training", 1) {
        /// The fold's number and the fingerprint of the split, such as `3-of-5c1f09ab`.
        pub fold: Text,
        pub disease: Text,
        pub lncrna: Text,
        pub pmid: Option<Pmid>,
        pub grade: Option<Grade>,
        pub direction: Option<Direction>,
        pub causal: Option<bool>,
    }
}

record! {
    /// One row of a similarity or a kernel, computed from nothing that a fold hides.
    pub struct SimilarityRow("similarities", 1) {
        /// Missing for one that reads no pair, and so serves every fold.
        pub fold: Option<Text>,
        /// `wang`, `content`, `disease-kernel`, `lncrna-kernel` or `lncsim`.
        pub similarity: Text,
        pub name: Text,
        /// One for each disease, or each lncRNA, in the order of `scored-names`.
        pub values: Vec<f64>,
    }
}

record! {
    /// A pair that a fold hides. A model must not read these.
    pub struct HiddenPair("hidden", 1) {
        pub fold: Text,
        pub disease: Text,
        pub lncrna: Text,
    }
}

record! {
    /// A disease or lncRNA to be scored in every fold, with a training pair or without.
    pub struct ScoredName("scored-names", 1) {
        pub kind: Entity,
        pub name: Text,
    }
}
