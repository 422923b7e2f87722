//! R's `write.table` starts each row with its name, and gives that column no header.
//!
//! A table whose last column has no header is just as wide, so the cells must show which it is.

use crate::number::{is_numeral, is_value};
use crate::sheet::Origin;
use crate::{Synonyms, Table, is_one_of};

const OVER_NUMBERS: Synonyms =
    &["", "id", "no", "number", "index", "row", "rank", "year", "pmid", "pubmed id"];

#[rustfmt::skip]
const OVER_NAMES: Synonyms = &[
    "", "id", "name", "gene", "genes", "gene id", "gene name", "gene symbol", "symbol", "lncrna",
    "disease",
];

/// Of DESeq2, edgeR, limma and Seurat.
const STATISTICS: Synonyms =
    &["baseMean", "log2FoldChange", "logFC", "logCPM", "PValue", "p_val", "padj", "FDR"];

pub(crate) fn has_row_names(table: &Table) -> bool {
    let Origin::Text { quoted } = table.sheet().origin else { return false };
    let header = table.header();
    let width = header.len();
    if !table.body().all(|row| row.width() == width + 1)
        || !table.body().any(|row| row.extent() > width)
    {
        return false;
    }
    let has_values = |column| table.head().filter_map(|row| row.get(column)).all(is_value);
    if table.head().all(|row| is_numeral(row.cell(0))) {
        return !is_one_of(header[0], OVER_NUMBERS) || has_values(1);
    }
    let values = (1..=width).filter(|&column| has_values(column)).count();
    let shifts_into_place = |column| table.is_text(column) && has_values(column + 1);
    values == width && !is_one_of(header[0], OVER_NAMES)
        || (quoted || 2 * values > width) && table.columns(STATISTICS).any(shifts_into_place)
        || table.head().all(|row| row.cell(0) == row.cell(1))
}
