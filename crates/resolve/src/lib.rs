//! Resolves names to HGNC and MeSH, with a record of each decision. This crate knows nothing of
//! models.

mod corrections;
mod disease;
mod evidence;
mod gene;
mod index;
mod mining;
mod mirna;
mod resolved;
mod spelling;
pub mod stages;

pub use disease::{DiseaseResolver, Place, ResolvedDisease, Words, plain};
pub use gene::{Context, GeneFacts, GeneResolver, ResolvedGene};
pub use mirna::precursor;
pub use resolved::{Identity, Resolved, Rule};
pub use spelling::is_near;
