//! A 0/1 matrix with names, either way round. An empty cell is a 0.

use anyhow::{Context, Result, ensure};
use lncast_core::{Entity, Listed, Mention, Text};
use lncast_ingest::columns::{DISEASE, LNCRNA};
use lncast_ingest::{Layout, Matrix, Output, Source, field, rows_are};
use lncast_table::{MAX_ROWS, Row, Sheet, Table, is_one_of};

pub const MATRIX: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a 0/1 matrix",
    expects: "lncRNAs down the first column and diseases along the header, or the reverse",
    example: "\tgastric cancer\tglioma\tsepsis\nH19\t1\t1\t0\nGAS5\t0\t1\t0\nMEG3\t0\t0\t0\n",
    layout: Layout::Table { find, read },
};

fn find(sheet: &Sheet) -> Option<Table<'_>> {
    let table = sheet.widest_table();
    let matrix = Matrix::of(&table)?;
    // A table of pairs may have columns of flags too, but it has two of names.
    let has_names =
        |synonyms| table.columns(synonyms).any(|column| !matrix.values.contains(&column));
    if matrix.values.len() < 2 + 2 * matrix.remarks || has_names(LNCRNA) && has_names(DISEASE) {
        return None;
    }
    let cells = table
        .head()
        .flat_map(|row| matrix.values.iter().filter_map(move |&column| row.get(column)));
    let lead: i64 = cells.map(|cell| if field::flag(cell).is_some() { 1 } else { -1 }).sum();
    (lead > 0).then_some(table)
}

fn read(table: &Table, out: &mut Output<Mention>) -> Result<()> {
    let matrix = Matrix::of(table).context("the rows have no names")?;
    let named_rows = matrix.rows(table)?;
    let row_names: Vec<_> = named_rows.iter().map(|&(_, name)| name).collect();
    let column_names = matrix.column_names(table);
    let rows = out.options.rows.or_else(|| rows_are(&row_names, &column_names));
    let rows = rows.or_else(|| named_by(table.header()[matrix.names])).context(
        "cannot tell whether the rows of the matrix are lncRNAs or diseases; write `lncrna` or \
         `disease` above the rows' names, or give the source the key `rows = \"lncrna\"`",
    )?;
    let rows_are_lncrnas = rows == Entity::Lncrna;

    let mut columns: Vec<_> =
        column_names.into_iter().map(|name| (Text::from(name), false)).collect();
    for (row, name) in named_rows {
        let (name, before) = (Text::from(name), out.records.len());
        ensure!(before <= MAX_ROWS, "it has more than the limit of {MAX_ROWS} pairs");
        for (&column, (other, has_pair)) in matrix.values.iter().zip(&mut columns) {
            if is_pair(table, row, column)? {
                *has_pair = true;
                let names = (name.clone(), other.clone());
                let (lncrna, disease) = if rows_are_lncrnas { names } else { (names.1, names.0) };
                let (source, line) = (out.source(), row.line);
                out.push(Mention { lncrna, disease, source, line, ..Mention::default() });
            }
        }
        if out.records.len() == before {
            list(name, rows_are_lncrnas, row.line, out);
        }
    }
    for (name, _) in columns.into_iter().filter(|(_, has_pair)| !has_pair) {
        list(name, !rows_are_lncrnas, table.header_line(), out);
    }
    Ok(())
}

/// A corner such as `lncRNA` or `lncRNA\disease` names the rows first.
fn named_by(corner: &str) -> Option<Entity> {
    let word = corner.split(['\\', '/']).next()?;
    let lncrna = is_one_of(word, LNCRNA) && !is_one_of(word, &["name"]);
    lncrna.then_some(Entity::Lncrna).or(is_one_of(word, DISEASE).then_some(Entity::Disease))
}

pub fn is_pair(table: &Table, row: Row, column: usize) -> Result<bool> {
    let cell = row.cell(column);
    if let Some(flag) = field::flag(cell) {
        return Ok(flag);
    }
    match table.number(row, column) {
        Ok(None | Some(0.0)) => Ok(false),
        Ok(Some(1.0)) => Ok(true),
        _ => Err(row.error(match table.header().get(column) {
            Some(name) => format!("`{cell}` under `{name}` is not 0 or 1"),
            None => format!("`{cell}` in column {} is not 0 or 1", column + 1),
        })),
    }
}

pub fn list(name: Text, is_lncrna: bool, line: u32, out: &mut Output<Mention>) {
    let (lncrna, disease) = if is_lncrna { (Some(name), None) } else { (None, Some(name)) };
    out.listed.push(Listed { lncrna, disease, source: out.source(), line });
}
