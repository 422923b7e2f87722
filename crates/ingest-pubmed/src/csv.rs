//! PubMed's CSV, which has titles alone, or any table of PubMed IDs and titles.

use anyhow::Result;
use lncast_core::{Mention, Paper, Pmid, Text};
use lncast_ingest::columns::{DISEASE, LNCRNA, PMID};
use lncast_ingest::{Layout, Output, Source, field};
use lncast_table::{Sheet, Synonyms, Table};

const TITLE: Synonyms = &["title"];

pub const CSV: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "PubMed's CSV",
    expects: "the columns `PMID` and `Title`",
    example: "PMID\tTitle\tAuthors\n1001\tH19 is raised in glioma\tNobody\n1002\tGAS5, in sepsis\tNobody\n",
    layout: Layout::Table { find, read },
};

fn find(sheet: &Sheet) -> Option<Table<'_>> {
    let has_pairs = |table: &Table| table.column(LNCRNA).and(table.column(DISEASE)).is_some();
    sheet.table_with(&[PMID, TITLE]).filter(|table| !has_pairs(table))
}

fn read(table: &Table, out: &mut Output<Mention>) -> Result<()> {
    let (pmid, title, summary) =
        (table.require(PMID)?, table.require(TITLE)?, table.column(&["abstract"]));
    for row in table.rows()? {
        crate::ensure_room(&out.papers)?;
        match (field::pmids(row.cell(pmid)).as_deref(), row.get(title)) {
            (Some(&[pmid]), Some(title)) => out.papers.push(Paper {
                pmid: Pmid(pmid),
                title: title.into(),
                summary: row.get(summary).map(Text::from),
                source: out.source(),
                line: row.line,
                ..Paper::default()
            }),
            _ => out.reject(row.line, "the PubMed ID or the title is missing", row.get(pmid)),
        }
    }
    Ok(())
}
