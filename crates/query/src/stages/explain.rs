use anyhow::Result;
use lncast_artifact::schema::Reason;
use lncast_artifact::{WriteArtifacts, kind};
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_models::Choice;
use serde::{Deserialize, Serialize};

use super::inputs::{free_later, knowledge, predictor, question_inputs};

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
        let knowledge = knowledge(&job.inputs)?;
        // An explanation names the lncRNA's neighbours, so the genes are indexed meanwhile.
        let (_, fitted) = rayon::join(
            || knowledge.vocabulary.genes().ok(),
            || {
                anyhow::Ok((
                    knowledge.find_disease(&self.disease)?,
                    predictor(&job.inputs, knowledge.clone(), &self.choice)?,
                ))
            },
        );
        let ((disease, predictor), lncrna) = (fitted?, knowledge.find_lncrna(&self.lncrna)?);
        job.write(&predictor.explain(&disease, &lncrna, &Default::default())?)?;
        free_later((predictor, knowledge));
        Ok(())
    }
}
