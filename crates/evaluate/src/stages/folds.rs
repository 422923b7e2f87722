use crate::Split;
use crate::handover::{Likeness, hand_over};
use anyhow::{Result, ensure};
use lncast_artifact::schema::{HiddenPair, ScoredName, SimilarityRow, TrainingPair};
use lncast_artifact::{ReadArtifacts, WriteArtifacts, dataset_inputs, kind};
use lncast_features::Features;
use lncast_flow::{Input, Job, ParameterError, Stage};

use super::design::stage_with_design;

const MOST_ROWS: usize = 50_000_000;

stage_with_design! {
    #[serde(deny_unknown_fields)]
    pub struct Folds {
        similarities: Option<Vec<Likeness>>,
    }
}

impl Stage for Folds {
    const NAME: &'static str = "folds";
    const ABOUT: &'static str = "Writes the folds of an evaluation for an outside program";

    fn check(&mut self) -> Result<(), ParameterError> {
        self.check_design()
    }

    fn inputs(&self) -> Vec<Input> {
        dataset_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![
            kind::<TrainingPair>(),
            kind::<ScoredName>(),
            kind::<SimilarityRow>(),
            kind::<HiddenPair>(),
        ]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let split = only(self.design().splits(&job.inputs.dataset()?)?)?;
        let rows = split.folds.len() * split.data.reports().len();
        ensure!(rows <= MOST_ROWS, "{rows} training rows are over the limit of {MOST_ROWS}");
        let features = Features::new(
            split.data.diseases().clone(),
            split.data.lncrnas().clone(),
            split.side.clone(),
        );
        let (names, likenesses) = (
            split.fold_names(),
            Likeness::chosen(self.similarities.as_deref(), &features, split.folds.len())?,
        );
        let training =
            names.iter().enumerate().map(|(fold, name)| (name.clone(), split.training(fold)));
        hand_over(job.folder(), &features, training, &likenesses, &job.notices)?;
        let hidden = names.iter().zip(&split.folds).flat_map(|(fold, pairs)| {
            pairs.iter().map(|&pair| split.names(pair)).map(|(disease, lncrna)| HiddenPair {
                fold: fold.clone(),
                disease,
                lncrna,
            })
        });
        split.remarks.iter().for_each(|remark| job.say(remark));
        job.write(&Vec::from_iter(hidden))
    }
}

pub fn only(mut splits: Vec<Split>) -> Result<Split> {
    ensure!(
        splits.len() == 1,
        "the pools `unstudied` and `sampled` have folds of their own; ask for each alone"
    );
    Ok(splits.remove(0))
}
