//! The stages that run a user's own program.

use anyhow::Result;
use lncast_artifact::schema::{Evaluation, Learned};
use lncast_artifact::{ReadArtifacts, WriteArtifacts, dataset_inputs, kind};
use lncast_core::Text;
use lncast_features::Features;
use lncast_flow::{Input, Job, ParameterError, Stage, one_or_many};
use lncast_models::{Choice, Fitted, OWN, Training, own};
use serde::{Deserialize, Serialize};

use super::design::stage_with_design;
use super::outside::method_name;
use super::{evaluate, folds};
use crate::handover::Likeness;
use crate::program::Program;
use crate::{Shard, Subject};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnModel {
    #[serde(deserialize_with = "one_or_many")]
    command: Vec<String>,
    arguments: Vec<String>,
    files: Vec<String>,
    similarities: Option<Vec<Likeness>>,
}

impl Stage for OwnModel {
    const NAME: &'static str = "own-model";
    const ABOUT: &'static str = "Runs your own program on all the evidence, and stores its scores";
    const READS_SOURCE: bool = true;

    fn attached(&self) -> Vec<String> {
        self.files.clone()
    }

    fn inputs(&self) -> Vec<Input> {
        dataset_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<Learned>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let dataset = job.inputs.dataset()?;
        let known = dataset.associations();
        let features =
            Features::new(known.diseases().clone(), known.lncrnas().clone(), dataset.side.into());
        let program = Program {
            job,
            command: &self.command,
            arguments: &self.arguments,
            similarities: self.similarities.as_deref(),
        };
        let scores = program.scores("all".into(), &known, &features)?;
        let model: Text = serde_json::to_string(&Choice::new(OWN.name))?.into();
        let rows = own::store(&method_name(&job.source()?.info.name), &scores, &known).into_iter();
        job.write(&Vec::from_iter(rows.map(|(name, values)| Learned {
            model: model.clone(),
            name: name.into(),
            values,
        })))
    }
}

stage_with_design! {
    #[serde(deny_unknown_fields)]
    pub struct OwnEvaluate {
        dataset: Option<Text>,
        title: Option<Text>,
        shard: Option<u32>,
        shards: Option<u32>,
        #[serde(deserialize_with = "one_or_many")]
        command: Vec<String>,
        arguments: Vec<String>,
        files: Vec<String>,
        similarities: Option<Vec<Likeness>>,
    }
}

impl Stage for OwnEvaluate {
    const NAME: &'static str = "own-evaluate";
    const ABOUT: &'static str =
        "Runs your own program on each fold, and finds where it ranks the hidden pairs";
    const READS_SOURCE: bool = true;

    fn check(&mut self) -> Result<(), ParameterError> {
        self.check_design()?;
        Shard::new(self.shard, self.shards).map(drop)
    }

    fn attached(&self) -> Vec<String> {
        self.files.clone()
    }

    fn inputs(&self) -> Vec<Input> {
        dataset_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        evaluate::outputs()
    }

    fn run(&self, job: &Job) -> Result<()> {
        let split = folds::only(self.design().splits(&job.inputs.dataset()?)?)?;
        let program = Program {
            job,
            command: &self.command,
            arguments: &self.arguments,
            similarities: self.similarities.as_deref(),
        };
        let names = split.fold_names();
        // It never sees the hidden pairs, so which pairs it scores cannot follow them.
        let fit = |fold: usize, Training { known, features, .. }: Training| {
            Ok(Box::new(program.scores(names[fold].clone(), known, features)?) as Box<dyn Fitted>)
        };
        let evaluation = Evaluation {
            dataset: self.dataset.clone(),
            title: self.title.clone(),
            method: method_name(&job.source()?.info.name),
            parameters: (!self.arguments.is_empty()).then(|| self.arguments.join(" ").into()),
            ..Evaluation::default()
        };
        evaluate::run(
            job,
            std::slice::from_ref(&split),
            &Subject { evaluation, global: true, exchangeable: false, fit: &fit },
            Shard::new(self.shard, self.shards)?,
        )
    }
}
