use std::path::PathBuf;

use anyhow::Result;
use lncast_artifact::read;
use lncast_artifact::schema::{Prediction, RankedGene};
use lncast_core::Record;
use lncast_query::{Question, TOP, with_own_columns};

use crate::data::DataArgs;
use crate::output::Output;
use crate::{Options, usage};

const STAGE: &str = "rank";

#[derive(clap::Args)]
pub struct Args {
    /// Rank the genes of this list, or of this differential expression table, and account for each
    #[arg(long, value_name = "FILE", requires = "disease")]
    among: Option<String>,
    #[command(flatten)]
    question: Question,
    /// A name from `lncast methods`
    #[arg(long, value_name = "M")]
    method: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    data: DataArgs,
}

impl Args {
    pub fn execute(mut self, options: &Options) -> Result<()> {
        let checked = self
            .question
            .check()
            .and_then(|()| self.question.check_gene_list(self.among.is_some()));
        checked.map_err(|error| usage(format!("{} {error}", error.key).trim_start()))?;
        let mut data = self.data.open(STAGE, options)?;
        self.question.top = self.question.top.or(self.among.is_none().then_some(TOP));
        self.question.choice = Default::default();
        let mut keys = serde_json::to_value(&self.question)?;
        let Some(list) = &self.among else {
            keys["run"] = "predict".into();
            data.add_question(STAGE, self.method.as_deref(), keys);
            return data.answer(STAGE, Prediction::SCHEMA.kind, |paths| {
                self.output.print_artifacts(paths, usize::MAX)
            });
        };
        keys["run"] = "among".into();
        keys["source"] = data.session.files.typed(list)?.into();
        data.add_question(STAGE, self.method.as_deref(), keys);
        data.answer(STAGE, RankedGene::SCHEMA.kind, |paths| {
            let print = |path: &PathBuf| self.output.print(&with_own_columns(&read(path)?));
            paths.iter().try_for_each(print)
        })
    }
}
