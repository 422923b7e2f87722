//! Pairs without a header. LncRNADisease 2015 has this layout.

use anyhow::{Context, Result, bail};
use lncast_core::{Entity, Mention};
use lncast_ingest::columns::{DISEASE, LNCRNA};
use lncast_ingest::{Layout, MentionColumns, Output, Source, field, rows_are};
use lncast_table::{Row, Sheet, Table, is_one_of};

/// Smaller numbers in a column without a header are more likely counts or years.
const LEAST_PMID: u32 = 1_000_000;

pub const BARE_PAIRS: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "bare pairs",
    expects: "no header; a column of lncRNAs, one of diseases, and perhaps species or PubMed IDs",
    example: "H19\tgastric cancer\nGAS5\tglioma\nMEG3\tCarcinoma, Hepatocellular\n",
    layout: Layout::Table { find, read },
};

fn find(sheet: &Sheet) -> Option<Table<'_>> {
    let table = sheet.headless_table();
    // Half a header means that the other column's name is unknown, not that it is a pair.
    let is_header = |cell| is_one_of(cell, LNCRNA) || is_one_of(cell, DISEASE) && cell != "cancer";
    // In a plain list of diseases, a few names hold a comma.
    let pairs = table.head().filter(|row| row.filled() > 1).count();
    let fits = 2 * pairs >= table.head().count() && !first_pair(&table)?.cells().any(is_header);
    (fits && columns(&table).is_some()).then_some(table)
}

fn first_pair<'a>(table: &Table<'a>) -> Option<Row<'a>> {
    table.head().find(|row| row.filled() > 1)
}

/// Guesses each column's role from its cells. `None` if a column is left over: it might be a yes/no
/// label, and ignoring it would turn non-pairs into pairs.
fn columns(table: &Table) -> Option<MentionColumns> {
    let cells = |column| table.head().filter_map(|row| row.get(column)).collect::<Vec<_>>();
    let mut untold: Vec<_> = (0..first_pair(table)?.extent()).collect();
    let mut take = |fits: &dyn Fn(&str) -> bool| {
        let mostly_fits = |&column: &usize| {
            2 * cells(column).into_iter().filter(|cell| fits(cell)).count() > cells(column).len()
        };
        untold.iter().position(mostly_fits).map(|position| untold.remove(position))
    };
    let species = take(&field::is_species);
    let pmid = take(&|cell| field::pmids(cell).is_some_and(|ids| ids.last() >= Some(&LEAST_PMID)));
    let direction = take(&|cell| field::direction(cell).is_some());
    let [first, second] = untold[..] else { return None };
    let are_names = table.is_text(first) && table.is_text(second);
    let (lncrna, disease) = match rows_are(&cells(first), &cells(second)).filter(|_| are_names)? {
        Entity::Lncrna => (first, second),
        Entity::Disease => (second, first),
    };
    Some(MentionColumns { lncrna, disease, species, pmid, direction, ..MentionColumns::default() })
}

fn read(table: &Table, out: &mut Output<Mention>) -> Result<()> {
    let width = first_pair(table).map_or(0, Row::extent);
    if let Some(Row { line, .. }) = table.rows()?.find(|row| row.extent() > width) {
        bail!(
            "line {line}: it has more than {width} cells; a cell that holds the separator needs quotes"
        );
    }
    columns(table).context("its columns cannot be told apart")?.read(table, out)
}
