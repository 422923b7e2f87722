//! The shape that every source has, and the parsers of the fields that sources share.

pub mod columns;
pub mod field;
mod genes;
mod lines;
mod matrix;
mod mentions;
mod name_lists;
mod output;
mod papers;
mod predicted;
mod source;
mod stage;
pub mod statistics;

pub use genes::{GeneColumns, GeneNames};
pub use lines::for_each_line;
pub use matrix::{Matrix, looks_like_diseases, rows_are};
pub use mentions::MentionColumns;
pub use output::{Options, Output};
pub use papers::PaperColumn;
pub use source::{Layout, Source, read};
pub use stage::{Expected, ReadStage, SourceKind};
