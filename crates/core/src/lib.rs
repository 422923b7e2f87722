//! Identifiers, evidence and the association matrix. This crate knows nothing of files.

mod associations;
mod dataset;
mod evidence;
mod keywords;
mod mesh;
mod names;
pub mod record;
mod side;
mod vocabulary;
pub mod words;

pub use associations::{Associations, Pair, Report, SparseRows};
pub use dataset::{Dataset, Disease, Lncrna, SideData};
pub use evidence::{Category, Direction, Dropped, Evidence, Grade, Listed, Mention, circrna_stem};
pub use mesh::{Descriptor, Mesh};
pub use names::Names;
pub use record::{Record, Text, Value};
pub use side::{DiseaseSimilarity, Expression, LncrnaMirna, Measure, MirnaDisease, Retraction};
pub use vocabulary::{Entity, Gene, Locus, OntologyTerm, Override};

#[doc(hidden)]
pub use serde;
