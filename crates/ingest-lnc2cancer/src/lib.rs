//! Reads Lnc2Cancer 3.0, whose rows are all human. Its years are unreliable, and are not read.

use anyhow::Result;
use lncast_core::Mention;
use lncast_ingest::{Layout, MentionColumns, Output, Source, columns, field};
use lncast_table::{Synonyms, Table};

const NAME: Synonyms = &["name"];
const CANCER: Synonyms = &["cancer type"];
const REGULATED: Synonyms = &["regulated"];

pub const V3: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "Lnc2Cancer 3.0",
    expects: "the columns `name`, `cancer type` and `regulated`",
    example: "name\tcancer type\tmethods\tregulated\tfunction description\tpubmed id\n\
              H19\tgastric cancer\tqPCR, Western blot etc.\tup-regulated\tRaised.\t1001\n\
              GAS5\tglioma\tRNAi\tdown-regulated\tLowered.\t1002\n",
    layout: Layout::Table { find: |sheet| sheet.table_with(&[NAME, CANCER, REGULATED]), read },
};

fn read(table: &Table, out: &mut Output<Mention>) -> Result<()> {
    let columns = MentionColumns {
        lncrna: table.require(NAME)?,
        disease: table.require(CANCER)?,
        pmid: table.column(columns::PMID),
        method: table.column(&["methods"]),
        direction: table.column(REGULATED),
        sentence: table.column(&["function description"]),
        title: table.column(&["title"]),
        only_species: Some(field::HUMAN.into()),
        ..MentionColumns::default()
    };
    columns.read(table, out)
}
