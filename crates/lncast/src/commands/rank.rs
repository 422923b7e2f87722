use std::path::PathBuf;

use anyhow::Result;
use lncast_artifact::schema::{Prediction, RankedGene};
use lncast_artifact::{Reader, read};
use lncast_core::Record;
use lncast_core::words::grouped;
use lncast_export::{Format, Sheet};
use lncast_query::{Question, TOP, with_own_columns, with_own_numbers};

use super::StrayWords;
use crate::data::DataArgs;
use crate::output::{Output, say};
use crate::sheet_file::SheetFile;
use crate::{Options, usage};

const STAGE: &str = "rank";
const MOST_ON_TERMINAL: usize = 30;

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
    /// Save to a new .xlsx, .csv, .tsv or .json file, and do not print
    #[arg(long, value_name = "FILE", conflicts_with = "format")]
    out: Option<PathBuf>,
    #[command(flatten)]
    stray: StrayWords,
    #[command(flatten)]
    data: DataArgs,
}

impl Args {
    pub fn execute(mut self, options: &Options) -> Result<()> {
        self.stray.refuse()?;
        let file = self.out.take().map(SheetFile::new).transpose()?;
        let checked = self
            .question
            .check()
            .and_then(|()| self.question.check_gene_list(self.among.is_some()));
        checked.map_err(|error| {
            usage(if error.key.is_empty() {
                error.to_string()
            } else {
                format!("--{}: {error}", error.key)
            })
        })?;
        let mut data = self.data.open(STAGE, options)?;
        self.question.top = self.question.top.or(self.among.is_none().then_some(TOP));
        self.question.choice = Default::default();
        let mut keys = serde_json::to_value(&self.question)?;
        let Some(list) = &self.among else {
            keys["run"] = "predict".into();
            data.add_question(STAGE, self.method.as_deref(), keys);
            return data.answer(STAGE, Prediction::SCHEMA.kind, |paths| match (&file, paths) {
                (Some(file), [path]) => {
                    SheetFile::ensure_holds(Reader::open(path)?.row_count())?;
                    file.save(&Sheet::of(&read::<Prediction>(path)?))
                }
                _ => self.output.print_artifacts(paths, usize::MAX),
            });
        };
        keys["run"] = "among".into();
        keys["source"] = data.session.files.typed(list)?.into();
        data.add_question(STAGE, self.method.as_deref(), keys);
        data.answer(STAGE, RankedGene::SCHEMA.kind, |paths| {
            paths.iter().try_for_each(|path| self.give_genes(read(path)?, file.as_ref()))
        })
    }

    fn give_genes(&self, mut genes: Vec<RankedGene>, file: Option<&SheetFile>) -> Result<()> {
        if let Some(file) = file {
            return file.save(&if file.is_workbook() {
                with_own_numbers(&genes)
            } else {
                with_own_columns(&genes)
            });
        }
        let is_for_reading = !self.output.is_chosen() && self.output.format() == Format::Table;
        if !is_for_reading || self.question.top.is_some() || genes.len() <= MOST_ON_TERMINAL {
            return self.output.print(&with_own_columns(&genes));
        }
        // The ranked genes come first, and thousands more would scroll them away.
        let rows = grouped(genes.len());
        genes.truncate(MOST_ON_TERMINAL);
        genes.iter_mut().for_each(|gene| (gene.columns, gene.cells) = Default::default());
        self.output.print(&with_own_columns(&genes))?;
        say(format!(
            "These are the first {MOST_ON_TERMINAL} of {rows} rows. For all, with your columns, add --out FILE.xlsx."
        ));
        Ok(())
    }
}
