//! Rows of cells, and the ways to find a table in them.

use anyhow::{Result, ensure};

use crate::{HEAD_ROWS, MAX_BYTES, MAX_CELLS, MAX_ROWS, Row, Synonyms, Table};
use crate::{is_one_of, number, too_large};

#[derive(Debug)]
pub(crate) enum Origin {
    Text { quoted: bool },
    Workbook(String),
    Cells,
}

#[derive(Debug)]
struct Span {
    line: u32,
    first_cell: u32,
    end_cell: u32,
}

/// A text file, a Parquet file or one sheet of a workbook, without its empty rows.
#[derive(Debug)]
pub struct Sheet {
    pub(crate) origin: Origin,
    /// All cells, trimmed, end to end.
    pub(crate) text: String,
    /// Cell `i` is `text[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    spans: Vec<Span>,
}

impl Sheet {
    pub(crate) fn new(origin: Origin) -> Self {
        Self { origin, text: String::new(), bounds: vec![0], spans: Vec::new() }
    }

    #[inline]
    pub(crate) fn push_cell(&mut self, cell: &str) -> Result<()> {
        let is_blank = |letter: char| {
            letter.is_whitespace() || matches!(letter, '\0' | '\u{200b}' | '\u{feff}')
        };
        self.text.push_str(cell.trim_matches(is_blank));
        ensure!(self.text.len() as u64 <= MAX_BYTES, too_large(MAX_BYTES));
        ensure!(self.bounds.len() <= MAX_CELLS, "it has more than the limit of {MAX_CELLS} cells");
        self.bounds.push(self.text.len() as u32);
        Ok(())
    }

    pub(crate) fn end_row(&mut self, line: u32) -> Result<()> {
        let first_cell = self.spans.last().map_or(0, |span| span.end_cell);
        if self.bounds[first_cell as usize] as usize == self.text.len() {
            self.bounds.truncate(first_cell as usize + 1);
        } else {
            ensure!(self.spans.len() < MAX_ROWS, "it has more than the limit of {MAX_ROWS} rows");
            self.spans.push(Span { line, first_cell, end_cell: self.bounds.len() as u32 - 1 });
        }
        Ok(())
    }

    /// Its name in the workbook.
    pub fn name(&self) -> Option<&str> {
        match &self.origin {
            Origin::Workbook(name) => Some(name),
            _ => None,
        }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        self.rows_from(0)
    }

    pub(crate) fn rows_from(
        &self,
        first: usize,
    ) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        self.spans[first..].iter().map(|span| Row {
            line: span.line,
            sheet: self,
            bounds: &self.bounds[span.first_cell as usize..=span.end_cell as usize],
        })
    }

    /// The table under the first row that names each of `columns`.
    pub fn table_with(&self, columns: &[Synonyms]) -> Option<Table<'_>> {
        let names = |row: Row, column| row.cells().any(|cell| is_one_of(cell, column));
        let is_header = |row| columns.iter().all(|column| names(row, column));
        Some(Table::under(self, self.rows().take(HEAD_ROWS).position(is_header)?))
    }

    /// The table under the first row that is as wide as the data, for columns of unknown names.
    pub fn widest_table(&self) -> Table<'_> {
        let head: Vec<Row> = self.rows().take(HEAD_ROWS).collect();
        let most_filled = head.iter().map(|row| row.filled()).max().unwrap_or(0);
        let widest = head.iter().map(|row| row.extent()).max().unwrap_or(0);
        // The corner may be empty, and R leaves it out.
        let is_header = |&index: &usize| {
            let numbers_follow =
                head.get(index + 1).is_some_and(|next| number::is_value(next.cell(1)));
            !is_export_detail(head[index])
                && head[index].filled() + 1 >= most_filled
                && (head[index].extent() == widest || numbers_follow)
        };
        Table::under(self, (0..head.len()).find(is_header).unwrap_or(0))
    }

    /// The rows below any titles, for a file without a header.
    pub fn headless_table(&self) -> Table<'_> {
        let widest = self.rows().take(HEAD_ROWS).map(Row::extent).max().unwrap_or(0);
        let is_title = |&row: &Row| is_export_detail(row) || 2 * row.extent() < widest;
        Table::headless(self, self.rows().take_while(is_title).count())
    }
}

/// Such as `Exported:` and a date.
fn is_export_detail(row: Row) -> bool {
    row.extent() == 2 && row.cell(0).ends_with(':')
}
