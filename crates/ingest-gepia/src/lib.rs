//! Reads log2 fold changes of tumour over normal, with a column for each cohort of TCGA, as
//! GEPIA2's significant calls come. A missing cell means that no change was called.

use anyhow::Result;
use lncast_core::{Measurement, MeasurementKind, TUMOUR_OVER_NORMAL, Text};
use lncast_ingest::{GeneColumns, Layout, Output, Source};
use lncast_table::{Sheet, Synonyms, Table};

/// Other tables have a column for each cohort too, with numbers of other kinds.
const OWN_COLUMNS: [Synonyms; 3] = [&["Gene.Symbol"], &["Gene.ID"], &["Entry"]];

pub const GEPIA2: Source<Measurement> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "GEPIA2's fold changes",
    expects: "the columns `Gene.Symbol`, `Gene.ID` and `Entry`, and one for each cohort of TCGA",
    example: "Gene.Symbol\tGene.ID\tEntry\tGBM\tKIRC\nH19\tENSG00000130600.15\tNA\t2.5\t-1.25\nGAS5\tENSG00000234741.7\tNA\tNA\t1.5\n",
    layout: Layout::Table { find, read },
};

fn find(sheet: &Sheet) -> Option<Table<'_>> {
    sheet.table_with(&OWN_COLUMNS).filter(|table| !cohorts(table).is_empty())
}

fn cohorts(table: &Table) -> Vec<(usize, Text)> {
    let is_code = |header: &str| {
        (2..=4).contains(&header.len()) && header.bytes().all(|letter| letter.is_ascii_alphabetic())
    };
    let headers = table.header().iter().enumerate().filter(|(_, header)| is_code(header));
    headers.map(|(column, header)| (column, header.to_uppercase().into())).collect()
}

fn read(table: &Table, out: &mut Output<Measurement>) -> Result<()> {
    let (genes, cohorts, name) =
        (GeneColumns::of(table), cohorts(table), Text::from(TUMOUR_OVER_NORMAL));
    for row in table.rows()? {
        let Some(gene) = genes.names(row).map(|gene| gene.ensembl_id.unwrap_or(gene.name)) else {
            out.reject(row.line, "a name is missing", None);
            continue;
        };
        let before = out.records.len();
        for (column, cohort) in &cohorts {
            let Some(value) = table.number(row, *column)? else { continue };
            out.push(Measurement {
                name: name.clone(),
                kind: MeasurementKind::FoldChange,
                lncrna: Some(gene.clone()),
                sample: Some(cohort.clone()),
                value,
                source: out.source(),
                line: row.line,
                ..Measurement::default()
            });
        }
        if out.records.len() == before {
            out.reject(row.line, "the row has no value", Some(&gene));
        }
    }
    Ok(())
}
