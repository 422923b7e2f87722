use std::path::Path;

use crate::{OutsideScores, Shard, Split, Subject};
use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;
use lncast_artifact::Reader;
use lncast_artifact::schema::Evaluation;
use lncast_artifact::{ReadArtifacts, dataset_inputs};
use lncast_core::record::Field;
use lncast_core::words::grouped;
use lncast_core::{Pair, Text, Value};
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_models::{Fitted, Training};
use lncast_table::{Synonyms, is_one_of};

use super::design::stage_with_design;
use super::{evaluate, folds};

const COLUMNS: [Synonyms; 4] = [&["fold"], &["disease"], &["lncrna"], &["score"]];
const NEEDS_COLUMNS: &str = "it must have the columns fold, disease, lncrna and score";
const MOST_SCORES: u64 = 100_000_000;

stage_with_design! {
    #[serde(deny_unknown_fields)]
    pub struct Outside {
        dataset: Option<Text>,
        title: Option<Text>,
    }
}

impl Stage for Outside {
    const NAME: &'static str = "outside-scores";
    const ABOUT: &'static str = "Evaluates an outside program's scores on the exported folds";
    const READS_SOURCE: bool = true;

    fn check(&mut self) -> Result<(), ParameterError> {
        self.check_design()
    }

    fn inputs(&self) -> Vec<Input> {
        dataset_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        evaluate::outputs()
    }

    fn run(&self, job: &Job) -> Result<()> {
        let (source, dataset) = (job.source()?, job.inputs.dataset()?);
        let split = folds::only(self.design().splits(&dataset)?)?;
        let name = &source.info.name;
        let scores = read(&source.path, &split).with_context(|| format!("cannot use {name}"))?;
        let given: usize = scores.iter().map(OutsideScores::pair_count).sum();
        let cells = scores.len() * split.data.diseases().len() * split.data.lncrnas().len();
        let (given, cells) = (grouped(given), grouped(cells));
        job.say(format!("{name} scores {given} of {cells} pairs; any others rank last"));

        let fit = |fold: usize, _: Training| Ok(Box::new(scores[fold].clone()) as Box<dyn Fitted>);
        let (dataset_label, method) = (self.dataset.clone(), method_name(name));
        let evaluation = Evaluation {
            dataset: dataset_label,
            title: self.title.clone(),
            method,
            ..Evaluation::default()
        };
        let subject = Subject { evaluation, global: true, fit: &fit };
        evaluate::run(job, &[split], &subject, Shard::WHOLE)
    }
}

/// The file's name without its extension, unless that would pass for a method of ours.
fn method_name(file: &str) -> Text {
    let stem = file.trim_end_matches(".gz").rsplit_once('.').map_or(file, |(stem, _)| stem);
    match lncast_models::find(stem) {
        _ if file.ends_with(')') => file.into(),
        Some(_) => format!("{stem} (outside)").into(),
        None => stem.into(),
    }
}

/// Gives the scores of each fold.
fn read(path: &Path, split: &Split) -> Result<Vec<OutsideScores>> {
    let folds = split.fold_names();
    let axes = [&folds[..], split.data.diseases(), split.data.lncrnas()];
    let indices =
        axes.map(|names| names.iter().map(|name| &**name).zip(0..).collect::<HashMap<_, u32>>());
    let mut scores = vec![Vec::new(); folds.len()];
    for_each_score(path, |names, score| {
        let [fold, disease, lncrna] = [0, 1, 2].map(|axis| indices[axis].get(names[axis]).copied());
        let Some(fold) = fold else {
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
        OutsideScores::new(scores, split).with_context(|| format!("in the fold `{fold}`"))
    };
    scores.into_iter().zip(&folds).map(of_fold).collect()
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
        let [Some(fold), Some(disease), Some(lncrna), Some(score)] = columns else {
            bail!(NEEDS_COLUMNS)
        };
        let mut number = 0;
        return reader.for_each_row(|row| {
            number += 1;
            let names = [fold, disease, lncrna].map(|column| match &row[column] {
                Value::Text(name) => &**name,
                _ => "",
            });
            visit(names, f64::from_value(row[score].clone()).ok())
                .with_context(|| format!("row {number}"))?;
            Ok(true)
        });
    }
    let sheets = lncast_table::read(path)?;
    let tables: Vec<_> = sheets.iter().filter_map(|sheet| sheet.table_with(&COLUMNS)).collect();
    ensure!(!tables.is_empty(), NEEDS_COLUMNS);
    for table in tables {
        let [fold, disease, lncrna, score] = COLUMNS.map(|names| table.require(names));
        let (names, score) = ([fold?, disease?, lncrna?], score?);
        for row in table.rows()? {
            let outcome = visit(names.map(|column| row.cell(column)), table.number(row, score)?);
            outcome.map_err(|cause| row.error(cause))?;
        }
    }
    Ok(())
}
