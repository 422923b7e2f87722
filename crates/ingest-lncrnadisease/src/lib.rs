//! Reads the releases of LncRNADisease. That of 2015 is bare pairs, which any user may bring too.

use anyhow::Result;
use lncast_core::Mention;
use lncast_ingest::{Layout, MentionColumns, Output, Source, columns, field};
use lncast_table::{Row, Sheet, Synonyms, Table};

const SYMBOL: Synonyms = &["ncRNA Symbol"];
const CATEGORY: Synonyms = &["ncRNA Category"];
const DISEASE: Synonyms = &["Disease Name"];

/// The lncRNA, circRNA and causality files of v2.0, and v3.0, differ only in their extra columns.
pub const V2_AND_V3: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "LncRNADisease v2.0 or v3.0",
    expects: "the columns `ncRNA Symbol`, `ncRNA Category` and `Disease Name`",
    example: "ncRNA Symbol\tncRNA Category\tSpecies\tDisease Name\tValidated Method\tPubMed ID\n\
              H19\tLncRNA\tHomo sapiens\tCarcinoma, Hepatocellular\tqRT-PCR//RNAi\t1001\n\
              Neat1\tLncRNA\tMus musculus\tSepsis\tMicroarray\t1002\n",
    layout: Layout::Table {
        find: |sheet| sheet.table_with(&[SYMBOL, CATEGORY, DISEASE]),
        read: read_v2,
    },
};

pub const V2017: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "LncRNADisease 2017",
    expects: "its twelve columns without a header, with or without a row number before them",
    example: "H19\tgastric cancer\tExpression\tRaised.\tchr11\t100\t900\t-\tHuman\tASM\tN/A\t1001\n\
              Neat1\tsepsis\tRegulation\tN/A\tN/A\tN/A\tN/A\tN/A\tMouse\tN/A\tN/A\t1002\n",
    layout: Layout::Table { find: find_2017, read: read_2017 },
};

fn read_v2(table: &Table, out: &mut Output<Mention>) -> Result<()> {
    let columns = MentionColumns {
        lncrna: table.require(SYMBOL)?,
        disease: table.require(DISEASE)?,
        category: table.column(CATEGORY),
        species: table.column(&["Species"]),
        pmid: table.column(columns::PMID),
        method: table.column(&["Validated Method", "Validated Method//Prediction Method"]),
        direction: table.column(&["Dysfunction Pattern"]),
        causal: table.column(&["Causality"]),
        sentence: table.column(&["Description"]),
        ..MentionColumns::default()
    };
    columns.read(table, out)
}

fn find_2017(sheet: &Sheet) -> Option<Table<'_>> {
    Some(sheet.headless_table()).filter(|table| first_column(table).is_some())
}

/// Where the lncRNA is: releases before 2017 put a row number first.
fn first_column(table: &Table) -> Option<usize> {
    let rows = table.head().filter(|row| row.filled() > 2);
    [0, 1].into_iter().find(|&first| {
        let fits = |row: &Row| {
            matches!(row.get(first + 7), None | Some("+"))
                && row
                    .get(first + 8)
                    .is_some_and(|species| species.starts_with(char::is_alphabetic))
                && row.get(first + 11).and_then(field::pmids).is_some()
        };
        2 * rows.clone().filter(fits).count() > rows.clone().count()
    })
}

fn read_2017(table: &Table, out: &mut Output<Mention>) -> Result<()> {
    let first = first_column(table).unwrap_or(0);
    let columns = MentionColumns {
        lncrna: first,
        disease: first + 1,
        sentence: Some(first + 3),
        species: Some(first + 8),
        pmid: Some(first + 11),
        ..MentionColumns::default()
    };
    columns.read(table, out)
}
