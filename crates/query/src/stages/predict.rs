use std::num::NonZeroUsize;

use anyhow::Result;
use lncast_artifact::schema::Prediction;
use lncast_artifact::{WriteArtifacts, kind};
use lncast_flow::{Input, Job, ParameterError, Stage};
use serde::{Deserialize, Serialize};

use super::inputs::{free_later, knowledge, predictor, question_inputs};
use crate::fit::says_general;
use crate::{Question, Subject, Top};

const DEFAULT_TOP: Top = Top::Best(NonZeroUsize::new(100).expect("it is not 0"));

/// A list is judged by this many of its first rows.
const HEAD: usize = 20;

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Predict(Question);

impl Stage for Predict {
    const NAME: &'static str = "predict";
    const ABOUT: &'static str = "Ranks candidates with a model";

    fn check(&mut self) -> Result<(), ParameterError> {
        self.0.check()?;
        self.0.top.get_or_insert(DEFAULT_TOP);
        self.0.check_gene_list(false)
    }

    fn inputs(&self) -> Vec<Input> {
        question_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<Prediction>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let (Self(question), knowledge) = (self, knowledge(&job.inputs)?);
        // A misspelt name is refused before the model is fitted.
        let subject = knowledge.subject(question)?;
        match &subject {
            Subject::Diseases(diseases) => job.progress.set_length(diseases.len() as u64),
            Subject::Pair(disease, lncrna) => {
                job.say(format!(
                    "This is the pair of {lncrna} and {}; `lncast explain` says more.",
                    disease.name
                ));
            }
            Subject::Lncrna(_) => {}
        }
        let only = match &subject {
            Subject::Diseases(diseases) if diseases.len() == 1 => Some(&*diseases[0].name),
            _ => None,
        };
        knowledge.ending(only).into_iter().for_each(|ending| job.say(ending));
        let (predictor, mut writer) =
            (predictor(&job.inputs, knowledge, &question.choice)?, job.writer()?);
        let mut general = Vec::new();
        predictor.rank(&subject, question, |rows| {
            job.progress.inc(1);
            let is_general = |row: &&Prediction| says_general(row.note.as_deref());
            let head = &rows[..rows.len().min(HEAD)];
            if matches!(subject, Subject::Diseases(_))
                && 2 * head.iter().filter(is_general).count() > head.len()
            {
                general.push(rows[0].disease.clone());
            }
            writer.write(&rows)
        })?;
        if let Subject::Diseases(diseases) = &subject
            && let [only] = &diseases[..]
        {
            predictor.untested_in(only).into_iter().for_each(|caution| job.say(caution));
        }
        let advice = "An experiment in this disease would tell: give its results with --among or --measurements.";
        match &general[..] {
            [] => {}
            [only] => job.say(format!(
                "Little or nothing measured is specific to {only}, so most of this list is a general one. {advice}"
            )),
            many => job.say(format!(
                "Little or nothing measured is specific to {} diseases; see the column `note`.",
                many.len()
            )),
        }
        predictor.horizon().into_iter().for_each(|horizon| job.say(horizon));
        free_later(predictor);
        writer.finish()
    }
}
