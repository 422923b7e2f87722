use anyhow::{Context, Result};
use lncast_artifact::schema::{RankedGene, Standing};
use lncast_artifact::{WriteArtifacts, kind};
use lncast_core::words::{count, grouped};
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_gene_list::GeneList;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::inputs::{free_later, knowledge, predictor, question_inputs};
use crate::among::own_change;
use crate::{Question, keep_best};

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Among(Question);

impl Stage for Among {
    const NAME: &'static str = "among";
    const ABOUT: &'static str = "Ranks the genes of your own list for a disease";
    const READS_SOURCE: bool = true;

    fn check(&mut self) -> Result<(), ParameterError> {
        self.0.check()?;
        self.0.check_gene_list(true)
    }

    fn inputs(&self) -> Vec<Input> {
        question_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<RankedGene>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let (Self(question), source) = (self, job.source()?);
        let sheets =
            lncast_table::Content::open(&source.path).and_then(lncast_table::Content::sheets);
        let sheets = sheets.with_context(|| format!("cannot read {}", source.info.name))?;
        let knowledge = knowledge(&job.inputs)?;
        let read_list = || {
            let list = GeneList::read(&sheets, &question.columns(), knowledge.vocabulary.genes()?);
            list.with_context(|| source.info.name.clone())
        };
        let prepare = || {
            let disease = knowledge.find_disease(&question.disease[0])?;
            knowledge.gene_spellings();
            anyhow::Ok((disease, predictor(&job.inputs, knowledge.clone(), &question.choice)?))
        };
        let (list, prepared) = rayon::join(read_list, prepare);
        let (list, (disease, predictor)) = (list?, prepared?);
        let (mut genes, remarks) = predictor.rank_among(&disease, &list, question)?;
        remarks.iter().for_each(|remark| job.say(remark));
        knowledge.ending(Some(&disease.name)).into_iter().for_each(|ending| job.say(ending));
        predictor.untested_in(&disease).into_iter().for_each(|caution| job.say(caution));
        let counts = Standing::VARIANTS.iter().filter_map(|&status| {
            let number = genes.iter().filter(|gene| gene.status == status).count();
            (number > 0).then(|| format!("{} {status}", grouped(number)))
        });
        job.say(format!(
            "{}: {}",
            count(genes.len(), "row"),
            counts.collect::<Vec<_>>().join(", ")
        ));

        if genes.iter().any(|gene| gene.log2_fold_change.is_some())
            && genes.iter().all(|gene| own_change(gene).is_none())
        {
            job.say(format!("Your fold changes do not count in this order: none is significant, or `{}` cannot weigh them.", predictor.method.name));
        }
        predictor.horizon().into_iter().for_each(|horizon| job.say(horizon));
        keep_best(&mut genes, question.limit());
        job.write(&genes)?;
        free_later((predictor, knowledge, list, genes));
        Ok(())
    }
}
