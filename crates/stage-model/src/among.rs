use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use lncast_artifact::schema::{RankedGene, Standing};
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_gene_list::{ChosenColumns, GeneList};
use lncast_models::Choice;
use lncast_query::{Order, Ranking, keep_best};
use lncast_stage::{Artifacts, count, grouped, kind};
use serde::{Deserialize, Serialize};

use crate::oracle::{check, knowledge, oracle, question_inputs};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Among {
    disease: String,
    max_padj: Option<f64>,
    top: Option<NonZeroUsize>,
    #[serde(default)]
    order: Order,
    #[serde(default)]
    include_known: bool,
    #[serde(default)]
    include_pseudogenes: bool,
    #[serde(flatten)]
    columns: ChosenColumns,
    #[serde(flatten)]
    choice: Choice,
}

impl Stage for Among {
    const NAME: &'static str = "among";
    const ABOUT: &'static str = "Ranks the genes of your own list for a disease";
    const READS_SOURCE: bool = true;

    fn check(&mut self) -> Result<(), ParameterError> {
        if self.max_padj.is_some_and(|limit| !(0.0..=1.0).contains(&limit)) {
            return Err(ParameterError::new("max-padj", "give a number from 0 to 1"));
        }
        check(&mut self.choice)
    }

    fn inputs(&self) -> Vec<Input> {
        question_inputs(&self.choice)
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<RankedGene>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let source = job.source()?;
        let (sheets, knowledge) = (lncast_table::read(&source.path)?, knowledge(job)?);
        let list = GeneList::read(&sheets, &self.columns, knowledge.vocabulary.genes()?);
        let list = list.with_context(|| source.info.name.clone())?;
        list.remarks.iter().for_each(|remark| job.say(remark));
        let disease = knowledge.find_disease(&self.disease)?;
        let oracle = oracle(job, knowledge, &self.choice)?;
        let ranking = Ranking {
            include_known: self.include_known,
            order: self.order,
            max_padj: self.max_padj,
            include_pseudogenes: self.include_pseudogenes,
            ..Ranking::default()
        };
        let mut genes = oracle.rank_among(&disease, &list, ranking)?;

        let counts = Standing::ALL.iter().filter_map(|&status| {
            let number = genes.iter().filter(|gene| gene.status == status).count();
            (number > 0).then(|| format!("{} {status}", grouped(number)))
        });
        job.say(format!(
            "{}: {}",
            count(genes.len(), "row"),
            counts.collect::<Vec<_>>().join(", ")
        ));
        oracle.horizon().into_iter().for_each(|horizon| job.say(horizon));
        keep_best(&mut genes, self.top);
        job.write(&genes)
    }
}
