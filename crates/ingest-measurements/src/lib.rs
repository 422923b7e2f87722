//! Reads a user's own numbers by gene, or by gene and disease. The table may be wide, with a column
//! for each measurement or each disease, or long, with a column that names the measurement.

use anyhow::{Result, ensure};
use lncast_core::{Measurement, MeasurementKind, Text};
use lncast_ingest::columns::{DISEASE, PMID};
use lncast_ingest::statistics::{self, EffectScale, Statistic};
use lncast_ingest::{GeneColumns, Layout, Output, PaperColumn, Source, field, looks_like_diseases};
use lncast_table::{Row, Sheet, Synonyms, Table, header_key, is_one_of};

/// Each becomes up to four terms of a regression.
const MOST_MEASUREMENTS: usize = 100;

const NAME: Synonyms =
    &["measurement", "measure", "variable", "feature", "metric", "assay", "name"];

const SAMPLE: Synonyms = &["tissue", "cohort"];
const WORDS: Synonyms = &["words", "explanation"];
/// What a test gives beside its effect and p value.
const TEST_DETAILS: Synonyms =
    &["baseMean", "lfcSE", "stat", "t", "B", "F", "LR", "logCPM", "AveExpr"];
const LEVELS: [&str; 6] = ["tpm", "fpkm", "rpkm", "cpm", "level", "expression"];

pub const TABLE: Source<Measurement> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a table of measurements",
    expects: "a column `gene`, perhaps `disease`, and columns of numbers",
    example: "gene\tdisease\tlog2FoldChange\tscreen score\nH19\tglioma\t2.5\t0.25\nGAS5\tsepsis\t-1\tNA\n",
    layout: Layout::Table { find, read },
};

fn find(sheet: &Sheet) -> Option<Table<'_>> {
    let table = sheet.table_with(&[&["gene", "lncrna", "symbol", "gene symbol", "gene id"]]);
    let table = table.unwrap_or_else(|| sheet.widest_table());
    (!GeneColumns::of(&table).is_empty() && !number_columns(&table).is_empty()).then_some(table)
}

/// Of a differential expression result, the effect and the best p value.
fn number_columns(table: &Table) -> Vec<usize> {
    let is_test = !Statistic::Effect.columns(table).is_empty();
    let has_adjusted_p = !Statistic::AdjustedP.columns(table).is_empty();
    let is_measured = |&column: &usize| {
        let header = table.header()[column];
        let is_detail = is_test && is_one_of(header, TEST_DETAILS) && header != "b"
            || has_adjusted_p && Statistic::P.fit(header).is_some();
        let has_flags = || {
            table.head().filter_map(|row| row.get(column)).all(|cell| field::flag(cell).is_some())
        };
        !is_detail
            && !field::is_annotation(header)
            && !is_one_of(header, PMID)
            && !is_one_of(header, &["line", "year"])
            && (table.is_numeric(column) || table.is_text(column) && has_flags())
    };
    (0..table.header().len()).filter(is_measured).collect()
}

fn read(table: &Table, out: &mut Output<Measurement>) -> Result<()> {
    let numbers = number_columns(table);
    let headers: Vec<_> = numbers.iter().map(|&column| table.header()[column]).collect();
    let text_column = |names| table.columns(names).find(|column| !numbers.contains(column));
    let (disease, kind, words) = (text_column(DISEASE), text_column(&["kind"]), text_column(WORDS));
    let (genes, sample) =
        (GeneColumns::of(table), text_column(SAMPLE).filter(|_| disease.is_none()));
    ensure!(
        [disease, sample, kind, words].into_iter().flatten().all(|column| !genes.is_main(column)),
        "line {}: no column names a gene",
        table.header_line()
    );
    let name = text_column(NAME).filter(|&column| numbers.len() == 1 && !genes.is_main(column));
    let has_disease_columns = disease.is_none() && looks_like_diseases(&headers);
    let file: Text = out.source().split('.').next().unwrap_or_default().into();
    let (genes, papers) = (genes.without(name), PaperColumn::new(table, table.column(PMID))?);

    let mut names = std::collections::BTreeSet::<Text>::new();
    for row in table.rows()? {
        let gene = genes.names(row).map(|gene| gene.ensembl_id.unwrap_or(gene.name));
        if gene.is_none()
            || [disease, sample, name]
                .into_iter()
                .flatten()
                .any(|column| row.name(column).is_none())
        {
            out.reject(row.line, "a name is missing", gene.as_deref());
            continue;
        }
        let (before, pmid) = (out.records.len(), papers.read(row, out)[0]);
        for (&column, &header) in numbers.iter().zip(&headers) {
            let Some(value) = value(table, row, column)? else { continue };
            let is_nameless =
                has_disease_columns || numbers.len() == 1 && header_key(header) == "value";
            let label = row.name(name).unwrap_or(if is_nameless { &file } else { header });
            let (kind, value) = match row.get(kind).and_then(|word| word.parse().ok()) {
                Some(kind) => (kind, value),
                None => kind_by_name(label, value),
            };
            if !value.is_finite()
                || kind == MeasurementKind::PValue && !(0.0..=1.0).contains(&value)
            {
                out.note(row.line, "cells left out as infinite or as no p value", row.cell(column));
                continue;
            }
            let name = names.get(label).cloned().unwrap_or_else(|| label.into());
            names.insert(name.clone());
            out.push(Measurement {
                name,
                kind,
                lncrna: gene.clone(),
                disease: if has_disease_columns {
                    Some(header.into())
                } else {
                    row.name(disease).map(Text::from)
                },
                sample: row.name(sample).map(Text::from),
                value,
                words: row.get(words).map(Text::from),
                source: out.source(),
                line: row.line,
                pmid,
                ..Measurement::default()
            });
        }
        ensure!(
            names.len() <= MOST_MEASUREMENTS,
            "it has more than the limit of {MOST_MEASUREMENTS} measurements"
        );
        if out.records.len() == before {
            out.reject(row.line, "the row has no value", gene.as_deref());
        }
    }
    Ok(())
}

fn value(table: &Table, row: Row, column: usize) -> Result<Option<f64>> {
    statistics::number(table, row, column)
        .or_else(|error| Ok(Some(f64::from(field::flag(row.cell(column)).ok_or(error)?))))
}

/// The kind that a name tells, and the value as that kind has it.
fn kind_by_name(name: &str, value: f64) -> (MeasurementKind, f64) {
    let (key, is) = (header_key(name), |statistic: Statistic| statistic.fit(name).is_some());
    if is(Statistic::Effect) && name != "b" {
        (MeasurementKind::FoldChange, EffectScale::of(name).to_log2(value))
    } else if key.contains("log") {
        (MeasurementKind::Score, value)
    } else if is(Statistic::AdjustedP) || is(Statistic::P) {
        (MeasurementKind::PValue, value)
    } else if LEVELS.iter().any(|word| key.contains(word)) {
        (MeasurementKind::Level, value)
    } else {
        (MeasurementKind::Score, value)
    }
}
