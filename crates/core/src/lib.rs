//! Identifiers, evidence and the association matrix. This crate knows nothing of files.

mod associations;
mod best;
mod dataset;
mod evidence;

mod measurement;
mod mesh;
mod names;
mod pmid;
pub mod record;
mod side;
pub mod species;
pub mod synonyms;
mod vocabulary;
pub mod words;

pub use associations::{Associations, DiseaseIndex, LncrnaIndex, Pair, Report, SparseRows};
pub use best::best;
pub use dataset::{Dataset, Disease, Lncrna, SideData};
pub use evidence::{
    Category, Direction, Dropped, Evidence, Grade, Listed, Mention, OtherSpecies, Paper,
    circrna_stem,
};
pub use measurement::{
    ALL_CANCERS, EXCEPT, Feature, Measurement, MeasurementKind, SampleDiseases, TUMOUR_OVER_NORMAL,
};
pub use mesh::{Descriptor, Mesh};
pub use names::Names;
pub use pmid::{Month, Pmid};
pub use record::{Keyword, Record, Text, Value};
pub use side::{DiseaseSimilarity, Expression, LncrnaMirna, Measure, MirnaDisease, Retraction};
pub use vocabulary::{Entity, Gene, Locus, OntologyTerm, Override};

#[doc(hidden)]
pub use serde;
