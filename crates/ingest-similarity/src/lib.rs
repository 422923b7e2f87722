//! Reads a user's disease similarity, as a long table or a square matrix.

use std::collections::hash_map::Entry;

use anyhow::{Context, Result};
use foldhash::HashMap;
use lncast_core::{DiseaseSimilarity, Measure, Text};
use lncast_ingest::{Layout, Matrix, Output, Source};
use lncast_table::{Row, Sheet, Synonyms, Table, header_key};

const FIRST: Synonyms = &["disease a", "disease 1", "disease x", "var1", "from"];
const SECOND: Synonyms = &["disease b", "disease 2", "disease y", "var2", "to"];
const VALUE: Synonyms = &["similarity", "sim", "score", "value", "weight"];
/// What rounding, or single precision, may add to a value.
const TOLERANCE: f64 = 1e-5;

pub const TABLE: Source<DiseaseSimilarity> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a table of similarities",
    expects: "the columns `disease_a`, `disease_b` and `similarity`",
    example: "disease_a\tdisease_b\tsimilarity\nglioma\tastrocytoma\t0.75\nglioma\tsepsis\t0.05\n",
    layout: Layout::Table {
        find: |sheet| sheet.table_with(&[FIRST, SECOND, VALUE]),
        read: read_table,
    },
};

pub const SQUARE: Source<DiseaseSimilarity> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a square matrix",
    expects: "the same diseases down the first column and along the header",
    example: "\tglioma\tastrocytoma\tsepsis\n\
              glioma\t1\t0.75\t0.05\nastrocytoma\t0.75\t1\t0\nsepsis\t0.05\t0\t1\n",
    layout: Layout::Table { find: find_square, read: read_square },
};

fn read_table(table: &Table, out: &mut Output<DiseaseSimilarity>) -> Result<()> {
    let names = [table.require(FIRST)?, table.require(SECOND)?];
    let (value, measure) = (table.require(VALUE)?, table.column(&["measure"]));
    let mut seen = Seen::default();
    for row in table.rows()? {
        let Some(names) = out.pair(row, names) else { continue };
        let measure = row.get(measure).map(str::parse).transpose();
        let measure =
            measure.map_err(|_| row.error("the measure is neither `wang` nor `content`"))?;
        match table.number(row, value)? {
            None => out.reject(row.line, "the similarity is missing", None),
            Some(value) => match seen.first(row, names, value, measure)? {
                Some(similarity) => out.push(similarity),
                None => out.reject(row.line, "repeats an earlier row", None),
            },
        }
    }
    Ok(())
}

fn find_square(sheet: &Sheet) -> Option<Table<'_>> {
    let table = sheet.widest_table();
    let matrix = Matrix::of(&table)?;
    let is_square =
        table.head().any(|row| table.column(row.get(matrix.names).as_slice()).is_some());
    is_square.then_some(table)
}

/// One triangle is enough.
fn read_square(table: &Table, out: &mut Output<DiseaseSimilarity>) -> Result<()> {
    let matrix = Matrix::of(table).context("the rows have no names")?;
    let (rows, names): (Vec<_>, Vec<_>) =
        matrix.rows(table)?.into_iter().map(|(row, name)| (row, Text::from(name))).unzip();
    let columns = matrix.column_names(table).into_iter().enumerate().map(|(index, name)| {
        // R rewrites a header as `Alzheimer.s.disease`.
        let in_place = names.get(index).filter(|row| header_key(row) == header_key(name));
        let row = names.iter().find(|row| ***row == *name).or(in_place);
        row.with_context(|| format!("line {}: the column `{name}` has no row", table.header_line()))
    });
    let columns = columns.collect::<Result<Vec<_>>>()?;
    let mut seen = Seen::default();
    for (row, name) in rows.into_iter().zip(&names) {
        for (&column, &other) in matrix.values.iter().zip(&columns) {
            if let Some(value) = table.number(row, column)? {
                out.records.extend(seen.first(row, [name.clone(), other.clone()], value, None)?);
            }
        }
    }
    Ok(())
}

#[derive(Default)]
struct Seen(HashMap<([Text; 2], Option<Measure>), f64>);

impl Seen {
    /// The record, unless the pair came before, in either order. It must then have had this value.
    fn first(
        &mut self,
        row: Row,
        mut names: [Text; 2],
        value: f64,
        measure: Option<Measure>,
    ) -> Result<Option<DiseaseSimilarity>> {
        names.sort();
        let [disease_a, disease_b] = names.clone();
        let fault = |fault: &str| {
            row.error(format!(
                "the similarity of `{disease_a}` and `{disease_b}` is {value}, {fault}"
            ))
        };
        if !(-TOLERANCE..=1.0 + TOLERANCE).contains(&value) {
            return Err(fault("and must be from 0 to 1"));
        }
        match self.0.entry((names, measure)) {
            Entry::Occupied(before) if (before.get() - value).abs() <= TOLERANCE => Ok(None),
            Entry::Occupied(before) => Err(fault(&format!("but was {} before", before.get()))),
            Entry::Vacant(new) => {
                let similarity = new.insert(value).clamp(0.0, 1.0);
                Ok(Some(DiseaseSimilarity { disease_a, disease_b, similarity, measure }))
            }
        }
    }
}
