use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};

use lncast_core::Value;

use crate::{latex, table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Aligned and rounded, for a terminal.
    Table,
    /// Exact, for programs.
    Tsv,
    /// TSV in which no cell becomes a formula when a spreadsheet opens it.
    SpreadsheetTsv,
    /// No cell becomes a formula when a spreadsheet opens it.
    Csv,
    /// An array of objects.
    Json,
    /// Rounded, for a paper.
    Latex,
}

/// Writes rows as they come. Only a table is held in memory, since its widths must be known.
pub struct RowWriter<'a> {
    header: Vec<String>,
    sink: Sink<'a>,
}

enum Sink<'a> {
    Table {
        out: &'a mut dyn Write,
        rows: Vec<Vec<Value>>,
        render: fn(&[String], &[Vec<Value>]) -> String,
    },
    Delimited {
        out: Box<csv::Writer<&'a mut dyn Write>>,
        guard: bool,
        cell: String,
    },
    Json {
        out: BufWriter<&'a mut dyn Write>,
        empty: bool,
    },
}

impl<'a> RowWriter<'a> {
    pub fn new(out: &'a mut dyn Write, format: Format, header: &[String]) -> io::Result<Self> {
        let sink = match format {
            Format::Table => Sink::Table { out, rows: Vec::new(), render: table::render },
            Format::Latex => Sink::Table { out, rows: Vec::new(), render: latex::render },
            Format::Json => Sink::Json { out: BufWriter::with_capacity(1 << 16, out), empty: true },
            Format::Tsv | Format::SpreadsheetTsv | Format::Csv => {
                let delimiter = if format == Format::Csv { b',' } else { b'\t' };
                let mut builder = csv::WriterBuilder::new();
                let out = builder.delimiter(delimiter).buffer_capacity(1 << 16).from_writer(out);
                let guard = format != Format::Tsv;
                Sink::Delimited { out: Box::new(out), guard, cell: String::new() }
            }
        };
        let mut writer = Self { header: header.to_vec(), sink };
        if let Sink::Delimited { .. } = writer.sink {
            writer.row(&Vec::from_iter(
                header.iter().map(|name| Value::Text(name.as_str().into())),
            ))?;
        }
        Ok(writer)
    }

    pub fn row(&mut self, row: &[Value]) -> io::Result<()> {
        match &mut self.sink {
            Sink::Table { rows, .. } => rows.push(row.to_vec()),
            Sink::Delimited { out, guard, cell } => {
                for value in row {
                    cell.clear();
                    write!(cell, "{value}").map_err(io::Error::other)?;
                    if *guard && starts_a_formula(cell) {
                        cell.insert(0, '\'');
                    }
                    out.write_field(&cell).map_err(io_error)?;
                }
                out.write_record(None::<&[u8]>).map_err(io_error)?;
            }
            Sink::Json { out, empty } => {
                out.write_all(if std::mem::take(empty) { b"[\n" } else { b",\n" })?;
                let json = &mut serde_json::Serializer::new(out);
                lncast_core::serde::Serializer::collect_map(json, self.header.iter().zip(row))?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        match self.sink {
            Sink::Table { out, rows, render } => writeln!(out, "{}", render(&self.header, &rows)),
            Sink::Delimited { mut out, .. } => out.flush(),
            Sink::Json { mut out, empty } => {
                out.write_all(if empty { b"[]\n" } else { b"\n]\n" })?;
                out.flush()
            }
        }
    }
}

fn starts_a_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err()
}

/// Keeps the error's kind, by which a closed pipe is told from a failure.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
