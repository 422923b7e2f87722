//! The diseases for which a tissue or a cohort speaks.

use anyhow::Result;
use lncast_core::{SampleDiseases, Text};
use lncast_ingest::{Layout, Output, Source, columns, field};
use lncast_table::{Synonyms, Table};

const SAMPLE: Synonyms = &["sample", "tissue", "cohort"];

pub const SAMPLES: Source<SampleDiseases> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a table of samples and their diseases",
    expects: "the columns `sample` and `diseases`, and perhaps `words`",
    example: "sample\tdiseases\twords\nRetina\tRetinal Diseases|Glaucoma\tthe retina\nTestis\t\t\n",
    layout: Layout::Table { find: |sheet| sheet.table_with(&[SAMPLE, columns::DISEASE]), read },
};

fn read(table: &Table, out: &mut Output<SampleDiseases>) -> Result<()> {
    let (sample, diseases) = (table.require(SAMPLE)?, table.require(columns::DISEASE)?);
    let words = table.column(&["words"]);
    for row in table.rows()? {
        out.push(SampleDiseases {
            sample: row.name(sample).ok_or_else(|| row.error("`sample` is empty"))?.into(),
            words: row.name(words).map(Text::from),
            diseases: field::items(row.name(diseases).unwrap_or(""), &['|', ';']).collect(),
            source: out.source(),
            line: row.line,
        });
    }
    Ok(())
}
