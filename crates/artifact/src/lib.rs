//! The Parquet schemas, with typed reading and writing.

mod job;
mod reader;
pub mod schema;
mod values;
mod writer;

pub use job::{ReadArtifacts, WriteArtifacts, dataset_inputs, kind, many, one};
pub use reader::{Reader, read};
pub use writer::{Writer, write};

const KIND_KEY: &str = "lncast.kind";
const VERSION_KEY: &str = "lncast.version";
const NOTICES_KEY: &str = "lncast.notices";
const BATCH_ROWS: usize = 16_384;
