//! A user's CSV, TSV, Parquet file or workbook as rows with line numbers.
//! This crate knows no source.
//!
//! [`read`] or [`parse`] gives the file's [`Sheet`]s. A sheet finds the [`Table`] below its
//! titles, by the names of its columns or by its shape.

mod arrays;
mod content;
mod delimited;
mod grid;
mod number;
mod opendocument;
mod packed;
mod parquet;
mod row;
mod row_names;
mod sheet;
mod table;
mod workbook;

use std::path::Path;

use anyhow::{Context, Result};

pub use content::{Content, limited};
pub use lncast_core::synonyms::{Synonyms, header_key, is_one_of};
pub use number::{is_grouped, is_numeral};
pub use row::Row;
pub use sheet::Sheet;
pub use table::Table;

/// The most that a file may hold, packed or unpacked, unless its reader streams it.
pub const MAX_BYTES: u64 = 512 << 20;
/// Five times the GTF of a human annotation.
pub const MAX_STREAMED_BYTES: u64 = 16 << 30;
pub const MAX_ROWS: usize = 4_000_000;
pub const MAX_CELLS: usize = 100_000_000;
/// How many rows are searched for a header, and sampled to judge a column.
const HEAD_ROWS: usize = 100;

/// The sheets that are not empty; there is at least one. Only a workbook has several.
pub fn read(path: &Path) -> Result<Vec<Sheet>> {
    let sheets = Content::open(path).and_then(Content::sheets);
    sheets.with_context(|| format!("cannot read {}", path.display()))
}

/// Like [`read`], for an upload or pasted text.
pub fn parse(bytes: &[u8]) -> Result<Vec<Sheet>> {
    Content::new(bytes)?.sheets()
}

fn too_large(limit: u64) -> String {
    format!("it holds more than the limit of {} MB", limit >> 20)
}
