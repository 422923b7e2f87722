//! Writes rows as a table, TSV, CSV, JSON or a workbook.

mod latex;
mod table;
mod text;
mod workbook;

use lncast_core::{Record, Value};

pub use table::{brief, printable, shortened};
pub use text::{Format, RowWriter};
pub use workbook::workbook;

/// Rows with their header, small enough to hold.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

impl Sheet {
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<Value>>) -> Self {
        let header = header.iter().map(|&name| name.to_owned()).collect();
        Self { header, rows: rows.into_iter().collect() }
    }

    pub fn of<'a, R: Record>(records: impl IntoIterator<Item = &'a R>) -> Self {
        let header: Vec<_> = R::SCHEMA.columns.iter().map(|column| column.name).collect();
        Self::new(&header, records.into_iter().map(R::values))
    }

    pub fn write(&self, out: &mut dyn std::io::Write, format: Format) -> std::io::Result<()> {
        let mut writer = RowWriter::new(out, format, &self.header)?;
        self.rows.iter().try_for_each(|row| writer.row(row))?;
        writer.finish()
    }
}
