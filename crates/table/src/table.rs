//! The rows under a header.

use std::cell::OnceCell;

use anyhow::{Context, Result, bail};

use crate::number::{DecimalMarks, is_numeral};
use crate::row_names::has_row_names;
use crate::sheet::Origin;
use crate::{HEAD_ROWS, Row, Sheet, Synonyms, is_one_of};

#[derive(Debug)]
pub struct Table<'a> {
    sheet: &'a Sheet,
    header_row: Option<Row<'a>>,
    header: Vec<&'a str>,
    first_row: usize,
    decimal_marks: OnceCell<DecimalMarks>,
}

impl<'a> Table<'a> {
    /// The rows from the one at `first_row` on.
    pub fn headless(sheet: &'a Sheet, first_row: usize) -> Self {
        let decimal_marks = OnceCell::new();
        Self { sheet, header_row: None, header: Vec::new(), first_row, decimal_marks }
    }

    /// The table whose header is the row at `index`.
    pub fn under(sheet: &'a Sheet, index: usize) -> Self {
        let header_row = sheet.rows_from(index).next();
        let header = header_row.into_iter().flat_map(Row::cells).collect();
        let mut table = Self { header_row, header, ..Self::headless(sheet, index + 1) };
        if has_row_names(&table) {
            table.header.insert(0, "");
        }
        table
    }

    pub fn sheet(&self) -> &'a Sheet {
        self.sheet
    }

    /// The columns' names as written. A column of row names has an empty one.
    pub fn header(&self) -> &[&'a str] {
        &self.header
    }

    pub fn header_line(&self) -> u32 {
        self.header_row.map_or(0, |row| row.line)
    }

    /// The columns that go by one of the names, the best first.
    pub fn columns(&self, synonyms: Synonyms) -> impl Iterator<Item = usize> {
        synonyms.iter().flat_map(move |synonym| {
            (0..self.header.len()).filter(move |&column| is_one_of(self.header[column], &[synonym]))
        })
    }

    pub fn column(&self, synonyms: Synonyms) -> Option<usize> {
        self.columns(synonyms).next()
    }

    /// A column that must be there, and only once.
    pub fn require(&self, synonyms: Synonyms) -> Result<usize> {
        let line = self.header_line();
        let column = self.column(synonyms).with_context(|| {
            format!("line {line}: there is no column `{}`", synonyms.first().unwrap_or(&""))
        })?;
        let name = self.header[column];
        let differs = |other| self.body().any(|row| row.cell(other) != row.cell(column));
        if self.columns(&[name]).skip(1).any(differs) {
            bail!("line {line}: two columns are called `{name}`");
        }
        Ok(column)
    }

    /// Fails if a line has more cells than the header, since its cells may then be shifted.
    pub fn rows(&self) -> Result<impl Iterator<Item = Row<'a>> + Clone + use<'a>> {
        let width = self.header.len();
        if matches!(self.sheet.origin, Origin::Text { .. })
            && self.header_row.is_some()
            && let Some(row) = self.body().find(|row| row.extent() > width)
        {
            return Err(row.error(format!(
                "it has {} cells and the header has {width}; \
                 a cell that holds the separator needs quotes",
                row.extent()
            )));
        }
        Ok(self.body())
    }

    pub fn row_count(&self) -> usize {
        self.body().count()
    }

    /// The first rows, to judge a table by.
    pub fn head(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        self.body().take(HEAD_ROWS)
    }

    /// Like [`Table::rows`], without its check.
    ///
    /// Files that were joined repeat their header, as does the lower of two merged header rows.
    /// Pasted text keeps its code fence.
    pub fn body(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        let header = self.header_row;
        let repeats = |header: Row, row: Row| {
            let same = header.cells().zip(row.cells()).filter(|(title, cell)| title == cell);
            let titles = same.filter(|(title, _)| !title.is_empty() && !is_numeral(title));
            titles.count() >= header.filled().min(2) || header.cells().eq(row.cells())
        };
        let is_data = move |row: &Row| {
            header.is_none_or(|header| !repeats(header, *row)) && !row.cell(0).starts_with("```")
        };
        self.sheet.rows_from(self.first_row).filter(is_data)
    }

    /// Whether most of the column's first values are numbers. An empty column is not.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.lead_of_numbers(column).is_some_and(|lead| lead >= 0)
    }

    /// Whether most of the column's first values are not numbers. An empty column is not.
    pub fn is_text(&self, column: usize) -> bool {
        self.lead_of_numbers(column).is_some_and(|lead| lead < 0)
    }

    fn lead_of_numbers(&self, column: usize) -> Option<i32> {
        let values = self.body().filter_map(|row| row.get(column)).take(HEAD_ROWS);
        values.map(|cell| if is_numeral(cell) { 1 } else { -1 }).reduce(i32::saturating_add)
    }

    /// A finite number, if the cell has a value. The rest of the table decides what `1,234` means.
    pub fn number(&self, row: Row, column: usize) -> Result<Option<f64>> {
        let Some(cell) = row.get(column) else { return Ok(None) };
        let marks = self.decimal_marks.get_or_init(|| match self.sheet.text.contains(',') {
            true => DecimalMarks::of(self.body().flat_map(Row::cells)),
            false => DecimalMarks::default(),
        });
        marks.parse(cell).map(Some).map_err(|fault| {
            let name = self.header.get(column).unwrap_or(&"");
            row.error(format!("`{cell}` in column `{name}` is {fault}"))
        })
    }
}
