use anyhow::Result;
use lncast_core::MirnaDisease;
use lncast_ingest::columns::{DISEASE, MIRNA, PMID};
use lncast_ingest::{Layout, Output, PaperColumn, Source};
use lncast_table::{Sheet, Table};

/// HMDD v3 and v4 are plain tables with more columns.
pub const HMDD: Source<MirnaDisease> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "HMDD v3 or v4, or a table like them",
    expects: "the columns `mirna` and `disease`",
    example: "code\tPMID\tmiRNA\tdisease\tdescription\n\
              other\t1001\thsa-mir-21\tCarcinoma, Hepatocellular\tRaised.\n\
              epigenetics\t1002\thsa-let-7a-1\tGlioma\tSilenced.\n",
    layout: Layout::Table {
        find: |sheet| sheet.table_with(&[MIRNA, DISEASE]),
        read: |table, out| {
            read(table, [table.require(MIRNA)?, table.require(DISEASE)?], table.column(PMID), out)
        },
    },
};

pub const HMDD_V2: Source<MirnaDisease> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "HMDD v2",
    expects: "row number, miRNA, disease and PubMed ID, without a header",
    example: "1\thsa-mir-21\tGlioma\t1001\tRaised.\n2\thsa-let-7a-1\tHeart Failure\t1002\tLowered.\n",
    layout: Layout::Table { find: find_v2, read: |table, out| read(table, [1, 2], Some(3), out) },
};

fn find_v2(sheet: &Sheet) -> Option<Table<'_>> {
    let table = sheet.headless_table();
    let is_mirna = |name: &str| name.contains("mir-") || name.contains("let-");
    let fits = is_mirna(&table.head().next()?.cell(1).to_ascii_lowercase());
    (fits && table.is_numeric(0) && table.is_text(2)).then_some(table)
}

fn read(
    table: &Table,
    names: [usize; 2],
    pmid: Option<usize>,
    out: &mut Output<MirnaDisease>,
) -> Result<()> {
    let papers = PaperColumn::new(table, pmid)?;
    for row in table.rows()? {
        let Some([mirna, disease]) = out.pair(row, names) else { continue };
        for pmid in papers.read(row, out) {
            let (mirna, disease) = (mirna.clone(), disease.clone());
            out.push(MirnaDisease { mirna, disease, pmid, source: out.source(), line: row.line });
        }
    }
    Ok(())
}
