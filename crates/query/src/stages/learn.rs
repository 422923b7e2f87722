use anyhow::Result;
use lncast_artifact::schema::Learned;
use lncast_artifact::{WriteArtifacts, kind};
use lncast_core::Text;
use lncast_features::stages::stored_inputs;
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_models::Choice;
use serde::{Deserialize, Serialize};

use super::inputs::{EVIDENCE, evidence_size, knowledge};

#[derive(Serialize, Deserialize)]
pub struct Learn {
    #[serde(flatten)]
    choice: Choice,
}

impl Stage for Learn {
    const NAME: &'static str = "learn";
    const ABOUT: &'static str = "Fits a model and stores it, so that later questions only read it";

    fn check(&mut self) -> Result<(), ParameterError> {
        super::check(&mut self.choice)
    }

    fn inputs(&self) -> Vec<Input> {
        stored_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<Learned>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let knowledge = knowledge(&job.inputs)?;
        let choice = knowledge.settle(&self.choice)?;
        let mut learned = knowledge.learn(&*choice.build()?)?;
        learned.insert(EVIDENCE.into(), evidence_size(&knowledge.known));
        let model: Text = serde_json::to_string(&choice)?.into();
        let row = |(name, values): (String, _)| Learned {
            model: model.clone(),
            name: name.into(),
            values,
        };
        job.write(&Vec::from_iter(learned.into_iter().map(row)))
    }
}
