//! One pair in each row.

use anyhow::{Result, ensure};
use lncast_core::Mention;
use lncast_ingest::columns::{self, DISEASE, LNCRNA, PMID};
use lncast_ingest::statistics::{self, Statistic};
use lncast_ingest::{Layout, MentionColumns, Output, Source, field};
use lncast_table::{Row, Synonyms, Table};

const MESH_ID: Synonyms = &["mesh id", "mesh", "mesh ui", "disease mesh id"];

const SCORES: Synonyms = &[
    "predicted score",
    "prediction score",
    "prediction",
    "probability",
    "odds ratio",
    "hazard ratio",
];
const SIGNIFICANT: f64 = 0.05;

pub const TABLE: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a table of pairs",
    expects: "the columns `lncrna` and `disease`",
    example: "lncrna\tdisease\tmesh_id\tpmid\n\
              H19\tCarcinoma, Hepatocellular\tD006528\t1001\n\
              GAS5\tSjögren's syndrome\t\t1002\n",
    layout: Layout::Table { find: |sheet| sheet.table_with(&[LNCRNA, DISEASE]), read },
};

fn read(table: &Table, out: &mut Output<Mention>) -> Result<()> {
    // `association` says either whether there is one, or which way it goes.
    let association = table.column(&["association"]);
    let mut rows = table.rows()?;
    let sign =
        association.filter(|&column| rows.any(|row| field::sign(row.cell(column)).is_some()));
    let columns = MentionColumns {
        lncrna: columns::lncrna(table)?,
        disease: table.require(DISEASE)?,
        mesh_id: table.column(MESH_ID),
        category: table.column(&["category", "ncrna category", "ncrna type", "rna type"]),
        species: table.column(&["species", "organism", "taxon"]),
        pmid: table.column(PMID),
        method: table.column(&["method", "methods", "validated method", "experiment", "assay"]),
        grade: table.column(&["grade"]),
        direction: table.column(&["direction", "regulation", "regulated", "expression"]),
        causal: table.column(&["causal", "causality"]),
        sentence: table.column(&["sentence", "description", "evidence"]),
        label: table
            .column(&["label", "associated"])
            .or(association.filter(|_| sign.is_none()))
            .or(table.column(&["known"])),
        sign,
        only_species: None,
        title: table.column(&["title"]),
        text_mined: table.column(&["text mined"]),
    };
    refuse_measurements(table, &columns)?;
    columns.read(table, out)
}

/// A table of test results or of a predictor's scores lists what was looked at, not what was found.
/// Its rows are pairs only if a label says which are, or each is a paper's significant finding.
fn refuse_measurements(table: &Table, columns: &MentionColumns) -> Result<()> {
    let tests = Statistic::ALL.map(|statistic| statistic.columns(table));
    let ranked = table.column(&["rank"]).and(table.column(&["score"]));
    let scores = table.column(SCORES).or(ranked);
    let Some(column) = tests.concat().into_iter().chain(scores).next() else { return Ok(()) };
    let [_, adjusted_p, p] = &tests;
    let is_finding = |row: Row| {
        let p = p
            .iter()
            .chain(adjusted_p)
            .find_map(|&column| statistics::number(table, row, column).ok()?);
        row.get(columns.pmid).is_some() && p.is_none_or(|p| p <= SIGNIFICANT)
    };
    let is_association_study = table.column(&["snp", "snps", "rsid", "variant"]).is_some();
    ensure!(
        columns.label.is_some() || !is_association_study && table.rows()?.all(is_finding),
        "line {}: its column `{}` shows that these are measurements, not reported pairs; \
         give them with --measurements or, if they are pairs, add a column `label` with 1 for each",
        table.header_line(),
        table.header()[column]
    );
    Ok(())
}
