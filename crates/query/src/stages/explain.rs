use anyhow::Result;
use lncast_artifact::schema::Reason;
use lncast_artifact::{WriteArtifacts, kind};
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_models::Choice;
use serde::{Deserialize, Serialize};

use super::inputs::{knowledge_of_genes, predictor, question_inputs};

#[derive(Serialize, Deserialize)]
pub struct Explain {
    disease: String,
    lncrna: String,
    #[serde(flatten)]
    choice: Choice,
}

impl Stage for Explain {
    const NAME: &'static str = "explain";
    const ABOUT: &'static str = "Gives the parts of one pair's score, and the evidence near it";

    fn check(&mut self) -> Result<(), ParameterError> {
        super::check(&mut self.choice)
    }

    fn inputs(&self) -> Vec<Input> {
        question_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<Reason>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let knowledge = knowledge_of_genes(&job.inputs)?;
        let disease = knowledge.find_disease(&self.disease)?;
        let lncrna = knowledge.find_lncrna(&self.lncrna)?;
        job.write(&predictor(&job.inputs, knowledge, &self.choice)?.explain(
            &disease,
            &lncrna,
            &Default::default(),
        )?)
    }
}
