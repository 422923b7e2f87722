use crate::Split;
use anyhow::{Result, ensure};
use lncast_artifact::schema::{HiddenPair, ScoredName, TrainingPair};
use lncast_artifact::{ReadArtifacts, WriteArtifacts, dataset_inputs, kind};
use lncast_core::{Entity, Names, Report};
use lncast_flow::{Input, Job, ParameterError, Stage};

use super::design::stage_with_design;

const MOST_ROWS: usize = 50_000_000;

stage_with_design! {
    #[serde(deny_unknown_fields)]
    pub struct Folds {}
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
        vec![kind::<TrainingPair>(), kind::<ScoredName>(), kind::<HiddenPair>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let split = only(self.design().splits(&job.inputs.dataset()?)?)?;
        let rows = split.folds.len() * split.data.reports().len();
        ensure!(rows <= MOST_ROWS, "{rows} training rows are over the limit of {MOST_ROWS}");
        let (mut training, mut hidden) = (job.writer()?, Vec::new());
        for (index, fold) in split.fold_names().into_iter().enumerate() {
            let row = |&Report { pair, pmid, .. }: &Report| {
                let (disease, lncrna) = split.names(pair);
                TrainingPair { fold: fold.clone(), disease, lncrna, pmid }
            };
            training.write(&split.training(index).reports().iter().map(row).collect::<Vec<_>>())?;
            let names = split.folds[index].iter().map(|&pair| split.names(pair));
            hidden.extend(names.map(|(disease, lncrna)| HiddenPair {
                fold: fold.clone(),
                disease,
                lncrna,
            }));
        }
        let scored = |kind, names: &Names| -> Vec<_> {
            names.iter().map(|name| ScoredName { kind, name: name.clone() }).collect()
        };
        let diseases = scored(Entity::Disease, split.data.diseases());
        job.write(&[diseases, scored(Entity::Lncrna, split.data.lncrnas())].concat())?;
        job.write(&hidden)?;
        split.remarks.iter().for_each(|remark| job.say(remark));
        training.finish()
    }
}

pub fn only(mut splits: Vec<Split>) -> Result<Split> {
    ensure!(splits.len() == 1, "the pool `unstudied` has folds of its own; ask for it alone");
    Ok(splits.remove(0))
}
