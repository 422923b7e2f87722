//! Reads the scores that an outside program wrote.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;
use lncast_artifact::Reader;
use lncast_core::record::Field;
use lncast_core::{Associations, Pair, Text, Value};
use lncast_table::{Synonyms, is_one_of};

use crate::OutsideScores;

const COLUMNS: [Synonyms; 4] = [&["fold"], &["disease"], &["lncrna"], &["score"]];
const NEEDS_COLUMNS: &str = "it must have the columns fold, disease, lncrna and score";
const MOST_SCORES: u64 = 100_000_000;

/// Gives the scores of each fold, for the diseases and lncRNAs of `matrix`. Those of one fold need not
/// name it.
pub fn read(path: &Path, folds: &[Text], matrix: &Associations) -> Result<Vec<OutsideScores>> {
    let axes = [folds, matrix.diseases(), matrix.lncrnas()];
    let indices =
        axes.map(|names| names.iter().map(|name| &**name).zip(0..).collect::<HashMap<_, u32>>());
    let mut scores = vec![Vec::new(); folds.len()];
    for_each_score(path, |names, score| {
        let [fold, disease, lncrna] = [0, 1, 2].map(|axis| indices[axis].get(names[axis]).copied());
        let Some(fold) = fold.or((names[0].is_empty() && folds.len() == 1).then_some(0)) else {
            bail!(
                "`{}` is not one of these folds, such as `{}`; use the data, protocol and seed of the export",
                names[0],
                folds[0]
            );
        };
        let unknown = |axis: usize| format!("`{}` is not among the exported names", names[axis]);
        let (disease, lncrna) =
            (disease.with_context(|| unknown(1))?, lncrna.with_context(|| unknown(2))?);
        let score =
            score.filter(|score| score.is_finite()).context("the score is not a finite number")?;
        scores[fold as usize].push((Pair::at(disease as usize, lncrna as usize), score));
        Ok(())
    })?;
    let of_fold = |(scores, fold): (Vec<_>, &Text)| {
        ensure!(!scores.is_empty(), "it has no score for the fold `{fold}`");
        OutsideScores::new(scores, matrix).with_context(|| format!("in the fold `{fold}`"))
    };
    scores.into_iter().zip(folds).map(of_fold).collect()
}

/// Parquet is streamed: every score of every fold soon outgrows a table that is held whole.
fn for_each_score(
    path: &Path,
    mut visit: impl FnMut([&str; 3], Option<f64>) -> Result<()>,
) -> Result<()> {
    if let Ok(reader) = Reader::open(path) {
        ensure!(reader.row_count() <= MOST_SCORES, "it is over the limit of {MOST_SCORES} scores");
        let columns = COLUMNS
            .map(|names| reader.columns().iter().position(|column| is_one_of(column, names)));
        let [fold, disease @ Some(_), lncrna @ Some(_), Some(score)] = columns else {
            bail!(NEEDS_COLUMNS)
        };
        let mut number = 0;
        return reader.for_each_row(|row| {
            number += 1;
            let names =
                [fold, disease, lncrna].map(|column| match column.map(|column| &row[column]) {
                    Some(Value::Text(name)) => &**name,
                    _ => "",
                });
            visit(names, f64::from_value(row[score].clone()).ok())
                .with_context(|| format!("row {number}"))?;
            Ok(true)
        });
    }
    let sheets = lncast_table::read(path)?;
    let tables: Vec<_> =
        sheets.iter().filter_map(|sheet| sheet.table_with(&COLUMNS[1..])).collect();
    ensure!(!tables.is_empty(), NEEDS_COLUMNS);
    for table in tables {
        let [fold, disease, lncrna, score] = COLUMNS.map(|names| table.require(names));
        let (names, score) = ([fold.ok(), Some(disease?), Some(lncrna?)], score?);
        for row in table.rows()? {
            let outcome = visit(
                names.map(|column| column.map_or("", |column| row.cell(column))),
                table.number(row, score)?,
            );
            outcome.map_err(|cause| row.error(cause))?;
        }
    }
    Ok(())
}
