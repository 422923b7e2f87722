//! The folds of an evaluation, as an outside program reads them.

use lncast_core::{Entity, Pmid, Text, record};

record! {
    /// One report that a model may train on in a fold.
    pub struct TrainingPair("training", 1) {
        /// The fold's number and the fingerprint of the split, such as `3-of-5c1f09ab`.
        pub fold: Text,
        pub disease: Text,
        pub lncrna: Text,
        pub pmid: Option<Pmid>,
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
