//! Reads the GWAS Catalog's significant associations, as measurements near a position.

use std::io::BufRead;

use anyhow::{Context, Result, ensure};
use lncast_core::{Measurement, MeasurementKind, Pmid, Text};
use lncast_ingest::{Layout, Output, Source, field, for_each_line};
use lncast_table::{Synonyms, Table, is_one_of};

const GENOME_WIDE: f64 = 5e-8;
/// Words of traits that are no diseases, though they may name one.
const NO_DISEASE: [&str; 4] = [" measurement", " count", " width", " biomarker"];
const COLUMNS: [Synonyms; 5] =
    [&["CHR_ID"], &["CHR_POS"], &["P-VALUE"], &["MAPPED_TRAIT", "DISEASE/TRAIT"], &["PUBMEDID"]];

/// As it is published: tabs without quoting, and more than fits in memory as a table.
pub const CATALOG: Source<Measurement> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "the GWAS Catalog",
    expects: "the columns `CHR_ID`, `CHR_POS`, `P-VALUE`, `MAPPED_TRAIT` and `PUBMEDID`",
    example: "PUBMEDID\tCHR_ID\tCHR_POS\tP-VALUE\tMAPPED_TRAIT\n\
        20000001\t11\t2000000\t1E-12\tglioma, asthma\n20000002\t3;3\t100;900\t2E-9\tsepsis\n",
    layout: Layout::Text { recognises, read: read_text },
};

pub const TABLE: Source<Measurement> = Source {
    name: "the GWAS Catalog as a table",
    example: "Saved by R\nPUBMEDID\tCHR_ID\tCHR_POS\tP.VALUE\tMAPPED_TRAIT\n20000001\t11\t2000000\t1e-12\tglioma\n",
    layout: Layout::Table { find: |sheet| sheet.table_with(&COLUMNS), read: read_table },
    ..CATALOG
};

/// Where each of [`COLUMNS`] is in a header.
fn columns(header: &str) -> Option<Vec<usize>> {
    let position = |name: &&str| header.split('\t').position(|cell| is_one_of(cell, &[name]));
    COLUMNS.iter().map(|names| names.iter().find_map(position)).collect()
}

fn recognises(head: &str) -> bool {
    let header = head.split(['\n', '\r']).find(|line| !line.trim().is_empty());
    header.is_some_and(|header| !header.contains('"') && columns(header).is_some())
}

fn read_text(input: &mut dyn BufRead, out: &mut Output<Measurement>) -> Result<()> {
    let (mut positions, hit) = (None, hit(out));
    for_each_line(input, |line, text| {
        let Some(positions) = &positions else {
            positions = Some(columns(text).context("it is not the GWAS Catalog's header")?);
            return Ok(());
        };
        let cells: Vec<&str> = text.split('\t').collect();
        let cell = |column: usize| {
            cells.get(positions[column]).map_or("", |cell| cell.trim().trim_matches('"'))
        };
        add(std::array::from_fn(cell), Measurement { line, ..hit.clone() }, out)
    })
}

fn read_table(table: &Table, out: &mut Output<Measurement>) -> Result<()> {
    let positions = COLUMNS.iter().map(|names| table.require(names)).collect::<Result<Vec<_>>>()?;
    let hit = hit(out);
    table.rows()?.try_for_each(|row| {
        let cells = std::array::from_fn(|column| row.cell(positions[column]));
        add(cells, Measurement { line: row.line, ..hit.clone() }, out)
            .map_err(|error| row.error(error))
    })
}

fn hit(out: &Output<Measurement>) -> Measurement {
    Measurement {
        name: "GWAS hit nearby".into(),
        kind: MeasurementKind::Strength,
        value: 1.0,
        words: Some("a GWAS hit".into()),
        source: out.source(),
        ..Measurement::default()
    }
}

/// A haplotype has several positions, an interaction two, and a row may have several traits.
fn add(cells: [&str; 5], hit: Measurement, out: &mut Output<Measurement>) -> Result<()> {
    const MOST_PLACES: usize = 10_000;
    let [chromosomes, positions, p, traits, paper] = cells;
    let chromosomes: Vec<Text> = field::items(chromosomes, &[';', 'x']).collect();
    let chromosome = |index: usize| chromosomes.get(index).or(chromosomes.first());
    let places =
        field::items(positions, &[';', 'x']).enumerate().filter_map(|(index, position)| {
            Some(Text::from(format!("{}:{}", chromosome(index)?, field::whole_number(&position)?)))
        });
    let is_disease =
        |name: &Text| !NO_DISEASE.iter().any(|ending| name.to_lowercase().ends_with(ending));
    let diseases = field::items(traits, &[',']).filter(|name| &**name != "NA").filter(is_disease);
    let (places, diseases): (Vec<_>, Vec<_>) = (places.collect(), diseases.collect());
    ensure!(places.len() * diseases.len() <= MOST_PLACES, "it has over {MOST_PLACES} hits");
    let fault = match p.replace(',', ".").parse::<f64>() {
        Err(_) => "no p value",
        Ok(p) if p.is_nan() || p > GENOME_WIDE => "not genome-wide significant",
        _ if places.is_empty() => "no position",
        // A hit for the response to a treatment is none for the disease that was treated.
        _ if diseases.is_empty() || traits.to_lowercase().contains("response to") => {
            "not a disease"
        }
        _ => {
            let pmid = field::whole_number(paper).map(Pmid);
            for (near, disease) in
                places.iter().flat_map(|near| diseases.iter().map(move |disease| (near, disease)))
            {
                out.push(Measurement {
                    near: Some(near.clone()),
                    disease: Some(disease.clone()),
                    pmid,
                    ..hit.clone()
                });
            }
            return Ok(());
        }
    };
    out.reject(hit.line, fault, None);
    Ok(())
}
