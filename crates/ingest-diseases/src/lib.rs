//! Reads the knowledge channel of JensenLab's DISEASES, as measurements near a coding gene.

use anyhow::Result;
use lncast_core::{Measurement, MeasurementKind, Text};
use lncast_ingest::{Layout, Output, Source};
use lncast_table::{Row, Sheet, Table};

const GENE: usize = 1;
const DISEASE_ID: usize = 2;
const DISEASE: usize = 3;

pub const KNOWLEDGE: Source<Measurement> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "DISEASES",
    expects: "seven columns without a header, the third a Disease Ontology id",
    example: "ENSP00000000001\tIDH1\tDOID:3070\tGlioma\tMade up\tCURATED\t4\n\
        ENSP00000000002\tCFTR\tDOID:1485\tCystic fibrosis\tMade up\tCURATED\t5\n",
    layout: Layout::Table { find, read },
};

fn is_record(row: Row) -> bool {
    row.extent() == 7 && row.cell(DISEASE_ID).contains(':')
}

fn find(sheet: &Sheet) -> Option<Table<'_>> {
    let top = || sheet.rows().take(100);
    let first = top().position(is_record)?;
    let is_knowledge = |row: Row| {
        is_record(row)
            && row.cell(DISEASE_ID).starts_with("DOID:")
            && row.cell(5).eq_ignore_ascii_case("curated")
    };
    top().any(is_knowledge).then(|| Table::headless(sheet, first))
}

fn read(table: &Table, out: &mut Output<Measurement>) -> Result<()> {
    let (name, words) = (Text::from("disease gene nearby"), Text::from("a disease gene"));
    for row in table.rows()? {
        // Newer releases repeat their rows under other vocabularies.
        if !row.cell(DISEASE_ID).starts_with("DOID:") {
            out.reject(row.line, "not a term of the Disease Ontology", row.get(DISEASE_ID));
        } else if let Some([gene, disease]) = out.pair(row, [GENE, DISEASE]) {
            out.push(Measurement {
                name: name.clone(),
                kind: MeasurementKind::Strength,
                disease: Some(disease),
                near: Some(gene),
                value: 1.0,
                words: Some(words.clone()),
                source: out.source(),
                line: row.line,
                ..Measurement::default()
            });
        }
    }
    Ok(())
}
