use anyhow::Result;
use lncast_artifact::schema::Prediction;
use lncast_core::Disease;
use lncast_flow::{Input, Job, ParameterError, Stage, one_or_more};
use lncast_models::Choice;
use lncast_query::{Knowledge, Order, Ranking};
use lncast_stage::{Artifacts, kind};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::oracle::{check, knowledge, oracle, question_inputs};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", default)]
pub struct Predict {
    /// One name or a list; every disease of the data set if it is empty.
    disease: Value,
    lncrna: Option<String>,
    /// A number, or `all`.
    top: Value,
    order: Order,
    include_known: bool,
    exclude_related: bool,
    include_unstudied: bool,
    include_pseudogenes: bool,
    all_diseases: bool,
    #[serde(flatten)]
    choice: Choice,
}

impl Default for Predict {
    fn default() -> Self {
        Self {
            disease: Value::Array(Vec::new()),
            lncrna: None,
            top: 100.into(),
            order: Order::Score,
            include_known: false,
            exclude_related: false,
            include_unstudied: false,
            include_pseudogenes: false,
            all_diseases: false,
            choice: Choice::default(),
        }
    }
}

impl Predict {
    fn named_diseases(&self) -> impl Iterator<Item = &str> {
        one_or_more(&self.disease).iter().filter_map(Value::as_str)
    }

    fn diseases(&self, knowledge: &Knowledge) -> Result<Vec<Disease>> {
        match self.all_diseases {
            true => knowledge.all_diseases(),
            false => knowledge.find_diseases(self.named_diseases()),
        }
    }
}

impl Stage for Predict {
    const NAME: &'static str = "predict";
    const ABOUT: &'static str = "Fits a model and ranks candidates";

    fn check(&mut self) -> Result<(), ParameterError> {
        if !one_or_more(&self.disease).iter().all(Value::is_string) {
            return Err(ParameterError::new("disease", "give a name or a list of names"));
        }
        if self.top != "all" && self.top.as_u64().is_none_or(|top| top == 0) {
            return Err(ParameterError::new(
                "top",
                "give a number above 0 without quotes, or \"all\"",
            ));
        }
        let asked =
            [self.named_diseases().next().is_some(), self.lncrna.is_some(), self.all_diseases];
        if asked.iter().filter(|&&it| it).count() > 1 {
            return Err(ParameterError::new("", "give one of disease, lncrna and all-diseases"));
        }
        check(&mut self.choice)
    }

    fn inputs(&self) -> Vec<Input> {
        question_inputs(&self.choice)
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<Prediction>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let knowledge = knowledge(job)?;
        let ranking = Ranking {
            top: self.top.as_u64().map(|top| top as usize),
            include_known: self.include_known,
            exclude_related: self.exclude_related,
            include_unstudied: self.include_unstudied,
            include_pseudogenes: self.include_pseudogenes,
            max_padj: None,
            order: self.order,
        };
        if let [query] = &Vec::from_iter(self.named_diseases())[..]
            && knowledge.known.diseases().index_of(query).is_none()
            && let Some((lncrna, disease)) = knowledge.find_pair(query)
        {
            job.say(format!(
                "`{query}` is read as the pair of {lncrna} and {}; `lncast explain` says more",
                disease.name
            ));
            return job.write(&oracle(job, knowledge, &self.choice)?.rank_pair(&disease, &lncrna)?);
        }
        // A misspelt name is refused before the model learns.
        let lncrna = self.lncrna.as_ref().map(|name| knowledge.find_lncrna(name)).transpose()?;
        let diseases = self.diseases(&knowledge)?;
        let oracle = oracle(job, knowledge, &self.choice)?;
        let mut writer = job.writer()?;
        job.progress.set_length(diseases.len() as u64);
        match lncrna {
            Some(lncrna) => writer.write(&oracle.rank_diseases(&lncrna, ranking)?)?,
            None => oracle.rank_lncrnas(&diseases, ranking, |rows| {
                job.progress.inc(1);
                writer.write(&rows)
            })?,
        }
        oracle.horizon().into_iter().for_each(|horizon| job.say(horizon));
        writer.finish()
    }
}
