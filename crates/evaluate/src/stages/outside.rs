use anyhow::{Context, Result};
use lncast_artifact::schema::Evaluation;
use lncast_artifact::{ReadArtifacts, dataset_inputs};
use lncast_core::Text;
use lncast_core::words::grouped;
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_models::{Fitted, Training};

use super::design::stage_with_design;
use super::{evaluate, folds};
use crate::{Shard, Subject, coverage, score_file};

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
        let scores = score_file::read(&source.path, &split.fold_names(), &split.data);
        let scores = scores.and_then(|scores| {
            coverage::check(&split, &Vec::from_iter(scores.iter().enumerate())).map(|()| scores)
        });
        let scores = scores.with_context(|| format!("cannot use {name}"))?;
        let given: usize = scores.iter().map(|scores| scores.pairs().len()).sum();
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
        let subject = Subject { evaluation, global: true, exchangeable: false, fit: &fit };
        evaluate::run(job, &[split], &subject, Shard::WHOLE)
    }
}

/// The file's name without its extension, unless that would pass for a method of ours.
pub fn method_name(file: &str) -> Text {
    let stem = file.trim_end_matches(".gz").rsplit_once('.').map_or(file, |(stem, _)| stem);
    match lncast_models::find(stem) {
        _ if file.ends_with(')') => file.into(),
        Some(_) => format!("{stem} (outside)").into(),
        None => stem.into(),
    }
}
