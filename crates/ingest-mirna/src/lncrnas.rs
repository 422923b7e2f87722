use anyhow::Result;
use lncast_core::LncrnaMirna;
use lncast_ingest::columns::{self, LNCRNA, MIRNA};
use lncast_ingest::{Layout, Output, Source};
use lncast_table::{Synonyms, Table};

/// v2.0 calls the miRNA `name`; ENCORI, its successor, `miRNAname`.
const STARBASE_COLUMNS: [Synonyms; 2] = [&["geneName"], &["miRNAname", "name"]];

pub const STARBASE: Source<LncrnaMirna> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "starBase",
    expects: "the columns `name`, `mirAccession` and `geneName`",
    example: "name\tmirAccession\tgeneName\ttargetSites\n\
              hsa-miR-21-5p\tMIMAT0000076\tGAS5\t1\nhsa-let-7a-5p\tMIMAT0000062\tH19\t2\n",
    layout: Layout::Table {
        find: |sheet| {
            let [gene, mirna] = STARBASE_COLUMNS;
            sheet.table_with(&[gene, mirna, &["mirAccession", "miRNAid"]])
        },
        read: |table, out| read(table, STARBASE_COLUMNS[1], out),
    },
};

pub const PARTNER_TABLE: Source<LncrnaMirna> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a table of lncRNAs and miRNAs",
    expects: "the columns `lncrna` and `mirna`",
    example: "lncrna\tmirna\nGAS5\thsa-miR-21-5p\nH19\thsa-let-7a\n",
    layout: Layout::Table {
        find: |sheet| sheet.table_with(&[LNCRNA, MIRNA]),
        read: |table, out| read(table, MIRNA, out),
    },
};

fn read(table: &Table, mirna: Synonyms, out: &mut Output<LncrnaMirna>) -> Result<()> {
    let columns = [columns::lncrna(table)?, table.require(mirna)?];
    for row in table.rows()? {
        if let Some([lncrna, mirna]) = out.pair(row, columns) {
            out.push(LncrnaMirna { lncrna, mirna, source: out.source(), line: row.line });
        }
    }
    Ok(())
}
