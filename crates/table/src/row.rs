use anyhow::{Error, anyhow};

use crate::Sheet;

/// How people, R, pandas and spreadsheets write that there is no value.
const MISSING: &[&str] = &["", "NA", "N/A", "NaN", "null", "None", "<NA>", "#N/A", "-", "\\N"];

/// A row that is not empty. Its cells are trimmed, and empty past its end.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// The line on which it starts, or its number in a workbook or Parquet file, from 1.
    pub line: u32,
    pub(crate) sheet: &'a Sheet,
    pub(crate) bounds: &'a [u32],
}

impl<'a> Row<'a> {
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// The width without the empty cells at its end.
    pub fn extent(self) -> usize {
        self.bounds.windows(2).rposition(|ends| ends[0] < ends[1]).map_or(0, |last| last + 1)
    }

    /// How many cells are not empty.
    pub fn filled(self) -> usize {
        self.bounds.windows(2).filter(|ends| ends[0] < ends[1]).count()
    }

    #[inline]
    pub fn cell(self, column: usize) -> &'a str {
        match self.bounds.get(column..column + 2) {
            Some(ends) => &self.sheet.text[ends[0] as usize..ends[1] as usize],
            None => "",
        }
    }

    pub fn cells(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.cell(column))
    }

    /// The cell, unless the table has no such column or the value is missing (`NA` and the like).
    #[inline]
    pub fn get(self, column: impl Into<Option<usize>>) -> Option<&'a str> {
        let cell = self.cell(column.into()?);
        (!MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(cell))).then_some(cell)
    }

    /// Like [`Row::get`], for a name. A placeholder such as `?` or `--` is none.
    pub fn name(self, column: impl Into<Option<usize>>) -> Option<&'a str> {
        self.get(column)
            .filter(|name| name.contains(char::is_alphanumeric) && !is_formula_error(name))
    }

    pub fn error(self, cause: impl std::fmt::Display) -> Error {
        anyhow!("line {}: {cause}", self.line)
    }
}

/// Such as `#REF!` and `#NAME?`.
fn is_formula_error(cell: &str) -> bool {
    cell.starts_with('#') && cell.ends_with(['!', '?'])
}
