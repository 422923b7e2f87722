use std::path::PathBuf;

use anyhow::Result;
use lncast_artifact::read;
use lncast_artifact::schema::{Prediction, RankedGene};
use lncast_core::Record;
use lncast_query::{Order, TOP, with_own_columns};
use serde_json::json;

use crate::data::DataArgs;
use crate::output::Output;
use crate::{Options, usage};

const STAGE: &str = "rank";

#[derive(clap::Args)]
pub struct Args {
    /// Rank lncRNAs for this disease: any name, synonym or id; may repeat [default: every disease]
    #[arg(long, value_name = "D")]
    disease: Vec<String>,
    /// Rank diseases for this lncRNA
    #[arg(long, value_name = "L")]
    lncrna: Option<String>,
    /// How many candidates to give for each [default: 20; all with --among]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    top: Option<u32>,
    /// Give every candidate
    #[arg(long, conflicts_with = "top")]
    all: bool,
    /// Rank the known pairs too
    #[arg(long)]
    include_known: bool,
    /// Leave out what is known for a broader or narrower disease
    #[arg(long, conflicts_with = "among")]
    exclude_related: bool,
    /// Rank the genes of this list, or of this differential expression table, and account for each
    #[arg(long, value_name = "FILE", requires = "disease")]
    among: Option<String>,
    /// With --among: rank only the genes with an adjusted p up to this
    #[arg(long, value_name = "P", requires = "among")]
    max_padj: Option<f64>,
    /// With --among: the column of genes, by header or number [default: the one that resolves best]
    #[arg(long, value_name = "NAME", requires = "among")]
    gene_column: Option<String>,
    /// With --among: the column of log2 fold changes [default: found by its header]
    #[arg(long, value_name = "NAME", requires = "among")]
    effect_column: Option<String>,
    /// With --among: the column of adjusted p values [default: found by its header]
    #[arg(long, value_name = "NAME", requires = "among")]
    padj_column: Option<String>,
    /// With --among or --include-unstudied: rank pseudogenes that the evidence does not have
    #[arg(long)]
    include_pseudogenes: bool,
    /// Order by the gain over what popularity alone predicts
    #[arg(long)]
    specific: bool,
    /// Rank the lncRNAs that only the side data has, too
    #[arg(long, conflicts_with_all = ["among", "lncrna"])]
    include_unstudied: bool,
    /// Rank for every disease of MeSH, with or without a known lncRNA
    #[arg(long, conflicts_with_all = ["disease", "lncrna"])]
    all_diseases: bool,
    /// A name from `lncast methods`
    #[arg(long, value_name = "M")]
    method: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    data: DataArgs,
}

impl Args {
    pub fn execute(self, options: &Options) -> Result<()> {
        if self.lncrna.is_some() && !self.disease.is_empty() {
            return Err(usage("give --disease or --lncrna; for one pair, use `lncast explain`"));
        }
        let mut data = self.data.open(STAGE, options)?;
        let mut keys = json!({
            "order": if self.specific { Order::Specificity } else { Order::Score },
            "include-known": self.include_known,
        "include-pseudogenes": self.include_pseudogenes,
        });
        let Some(list) = &self.among else {
            keys["run"] = "predict".into();
            keys["disease"] = json!(self.disease);
            keys["lncrna"] = json!(self.lncrna);
            keys["top"] =
                if self.all { "all".into() } else { self.top.map_or(TOP.into(), Into::into) };
            keys["exclude-related"] = self.exclude_related.into();
            keys["include-unstudied"] = self.include_unstudied.into();
            keys["all-diseases"] = self.all_diseases.into();
            data.add_question(STAGE, self.method.as_deref(), keys);
            return data.answer(STAGE, Prediction::SCHEMA.kind, |paths| {
                self.output.print_artifacts(paths, usize::MAX)
            });
        };
        let [disease] = &self.disease[..] else { return Err(usage("--among takes one --disease")) };
        keys["run"] = "among".into();
        keys["source"] = data.session.files.typed(list)?.into();
        keys["disease"] = json!(disease);
        keys["max-padj"] = json!(self.max_padj);
        keys["top"] = json!(self.top);
        keys["gene-column"] = json!(self.gene_column);
        keys["effect-column"] = json!(self.effect_column);
        keys["padj-column"] = json!(self.padj_column);
        data.add_question(STAGE, self.method.as_deref(), keys);
        data.answer(STAGE, RankedGene::SCHEMA.kind, |paths| {
            let print = |path: &PathBuf| self.output.print(&with_own_columns(&read(path)?));
            paths.iter().try_for_each(print)
        })
    }
}
