//! The field's data sets as they are published: a 0/1 matrix or pairs of indices, with the names in
//! two lists of their own.

use anyhow::{Context, Result, bail, ensure};
use lncast_core::{Entity, Mention};
use lncast_ingest::columns::DISEASE;
use lncast_ingest::{Layout, Output, Source};
use lncast_table::{MAX_ROWS, Row, Sheet, Table, header_key, is_numeral, is_one_of};

use crate::matrix::{is_pair, list};

pub const NAMELESS: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a matrix without names",
    expects: "only numbers, with the lists `lncrnas` and `diseases`",
    example: "1\t0\t0\t1\n0\t1\t0\t0\n0\t0\t0\t1\n",
    layout: Layout::Table { find, read },
};

/// An lncRNA's and a disease's position in their lists, and the line that pairs them.
type Cell = ([usize; 2], u32);

fn is_numbers(row: Row) -> bool {
    row.filled() > 1
        && row.filled() == row.extent()
        && row.cells().take(row.extent()).all(is_numeral)
}

fn find(sheet: &Sheet) -> Option<Table<'_>> {
    // A damaged first row must not pass for a title.
    let has_number = |row: Row| row.extent() > 1 && row.cells().any(is_numeral);
    let first = sheet.rows().take(10).position(has_number)?;
    let table = Table::headless(sheet, first);
    table.head().all(is_numbers).then_some(table)
}

fn read(table: &Table, out: &mut Output<Mention>) -> Result<()> {
    let names = out.options.names.take().context(
        "it has only numbers, and the names are missing; give their lists with --lncrna-names and --disease-names, or the source's keys `lncrnas` and `diseases`",
    )?;
    let (sizes, width) =
        (names.each_ref().map(Vec::len), table.head().next().map_or(0, Row::extent));
    if let Some(row) = table.body().find(|row| row.extent() != width) {
        return Err(
            row.error(format!("it has {} numbers, and the first row {width}", row.extent()))
        );
    }
    let is_index = |cell: &str| cell.parse::<f64>().is_ok_and(|number| number > 1.0);
    let has_indices = width <= 3 && table.body().any(|row| row.cells().any(is_index));
    let cells = if has_indices {
        indices(table, sizes, out)?
    } else {
        matrix(table, width, sizes, out.options.rows)?
    };

    ensure!(cells.len() <= MAX_ROWS, "it has more than the limit of {MAX_ROWS} pairs");
    let mut has_pair = sizes.map(|size| vec![false; size]);
    for ([lncrna, disease], line) in cells {
        (has_pair[0][lncrna], has_pair[1][disease]) = (true, true);
        out.push(Mention {
            lncrna: names[0][lncrna].clone(),
            disease: names[1][disease].clone(),
            source: out.source(),
            line,
            ..Mention::default()
        });
    }
    for (side, (names, has_pair)) in names.into_iter().zip(has_pair).enumerate() {
        let unpaired =
            names.into_iter().zip(has_pair).zip(1..).filter(|((_, has_pair), _)| !has_pair);
        unpaired.for_each(|((name, _), line)| list(name, side == 0, line, out));
    }
    Ok(())
}

/// Whether the rows, or the first column of indices, are the lncRNAs. `fits` says which way round could be.
fn lncrnas_first(fits: [bool; 2], given: Option<Entity>) -> Result<Option<bool>> {
    Ok(match (fits, given) {
        ([true, true], None) => bail!(
            "it fits the lists either way round; say what comes first with the source's key `rows = \"lncrna\"` or `\"disease\"`"
        ),
        ([true, _], None | Some(Entity::Lncrna)) => Some(true),
        ([_, true], None | Some(Entity::Disease)) => Some(false),
        _ => None,
    })
}

fn matrix(
    table: &Table,
    width: usize,
    [lncrnas, diseases]: [usize; 2],
    given: Option<Entity>,
) -> Result<Vec<Cell>> {
    // pandas numbers the rows and the columns as it saves them.
    let counts_up = |cells: &mut dyn Iterator<Item = &str>| {
        cells.enumerate().all(|(index, cell)| cell.parse() == Ok(index))
    };
    let has_header =
        width > 2 && table.head().next().is_some_and(|row| counts_up(&mut row.cells().take(width)));
    let first =
        usize::from(table.row_count() > 2 && counts_up(&mut table.body().map(|row| row.cell(0))));
    let shape = [table.row_count() - usize::from(has_header), width - first];
    let is_lncrna =
        lncrnas_first([shape == [lncrnas, diseases], shape == [diseases, lncrnas]], given)?;
    let is_lncrna = is_lncrna.with_context(|| format!("it has {} rows and {} columns, but the lists name {lncrnas} lncRNAs and {diseases} diseases", shape[0], shape[1]))?;
    let mut cells = Vec::new();
    for (position, row) in table.body().skip(usize::from(has_header)).enumerate() {
        for column in 0..shape[1] {
            if is_pair(table, row, first + column)? {
                cells.push((
                    if is_lncrna { [position, column] } else { [column, position] },
                    row.line,
                ));
            }
        }
    }
    Ok(cells)
}

/// A third column is a label.
fn indices(table: &Table, sizes: [usize; 2], out: &mut Output<Mention>) -> Result<Vec<Cell>> {
    let (mut cells, mut highest, mut has_zero) = (Vec::new(), [0; 2], false);
    for row in table.body() {
        let index = |column| {
            let number =
                table.number(row, column)?.filter(|number| *number >= 0.0 && number.fract() == 0.0);
            number
                .map(|number| number as usize)
                .ok_or_else(|| row.error(format!("`{}` is no index", row.cell(column))))
        };
        let pair = [index(0)?, index(1)?];
        (highest, has_zero) =
            ([0, 1].map(|side| highest[side].max(pair[side])), has_zero || pair.contains(&0));
        match row.extent() == 2 || is_pair(table, row, 2)? {
            true => cells.push((pair, row.line)),
            false => out.reject(row.line, "labelled as no association", None),
        }
    }
    let reaches_end = highest.iter().max() == sizes.iter().max();
    let first = out.options.first_index.or(has_zero.then_some(0)).or(reaches_end.then_some(1));
    let first = first.context(
        "its indices may count from 0 or from 1; say which with the source's key `first-index`",
    )?;
    ensure!(first == 0 || first == 1 && !has_zero, "its indices do not count from {first}");
    let header = table
        .sheet()
        .rows()
        .next()
        .filter(|&row| !is_numbers(row) && row.filled() > 1)
        .map(|row| row.cell(0));
    let named = header.and_then(|name| match header_key(name) {
        key if key.contains("rna") => Some(Entity::Lncrna),
        key => (key.starts_with("dis") || is_one_of(name, DISEASE)).then_some(Entity::Disease),
    });
    let fits = |[lncrnas, diseases]: [usize; 2]| {
        highest[0] - first < lncrnas && highest[1] - first < diseases
    };
    let is_lncrna =
        lncrnas_first([fits(sizes), fits([sizes[1], sizes[0]])], out.options.rows.or(named))?;
    let is_lncrna = is_lncrna.with_context(|| {
        format!(
            "its indices reach {} and {}, but the lists name {} lncRNAs and {} diseases",
            highest[0], highest[1], sizes[0], sizes[1]
        )
    })?;
    let cell = |([one, other], line): Cell| {
        (if is_lncrna { [one - first, other - first] } else { [other - first, one - first] }, line)
    };
    Ok(cells.into_iter().map(cell).collect())
}
