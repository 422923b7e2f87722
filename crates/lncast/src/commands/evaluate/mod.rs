mod readable;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use lncast_artifact::read;
use lncast_artifact::schema::{Comparison, Metric, Pool, Protocol, Similarity, Subset};
use lncast_export::{Format, Sheet};
use lncast_flow::{Finished, Run};
use serde_json::json;

use crate::data::{Data, DataArgs};
use crate::output::{Output, say, say_ending, say_news};
use crate::{Options, results, usage};

const CONTROLS: [&str; 2] = ["popularity", "literature"];
const METHODS: &str = "evaluation";
const OUTSIDE: &str = "outside-evaluation";
const RESULT: &str = "evaluation-result";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Show {
    /// The figures over all hidden pairs
    Metrics,
    /// The same by cancer or not, and by how well studied the lncRNA is
    Breakdown,
    /// Each figure less a control's, with a paired interval
    Comparisons,
    /// Each two methods against each other, with corrected p values
    Tests,
    /// ROC and precision-recall curves
    Curves,
    /// How often pairs with a given chance were reported
    Reliability,
    /// Each hidden pair's rank
    Ranks,
}

#[derive(clap::Args)]
pub struct Args {
    /// A name from `lncast methods`; may repeat. The controls are always added
    #[arg(long, value_name = "M")]
    method: Vec<String>,
    /// What to hide [default: kfold; forward with --cutoff or --later]
    #[arg(long, value_name = "P", ignore_case = true)]
    protocol: Option<Protocol>,
    /// Which pairs to compare; may repeat [default: warm]
    #[arg(long, ignore_case = true)]
    pool: Vec<Pool>,
    /// When to compute similarities; `once` leaks the hidden pairs, as the papers seem to
    #[arg(long, value_name = "WHEN", ignore_case = true, default_value_t)]
    similarity: Similarity,
    /// kfold: the number of folds [default: 5]
    #[arg(long, value_name = "K")]
    folds: Option<u32>,
    /// kfold: the number of shuffles [default: 10; fewer with over 40,000 pairs]
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    /// kfold: the seed of the shuffles [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// forward: train on papers up to this PubMed ID, and hide the pairs first reported after it
    #[arg(long, value_name = "PMID")]
    cutoff: Option<u32>,
    /// forward: hide the pairs that are new in this file; may repeat
    #[arg(long, value_name = "FILE")]
    later: Vec<String>,
    /// Write the folds for a model of your own into this folder, and evaluate nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["method", "scores", "show"])]
    export_folds: Option<PathBuf>,
    /// Your own model's scores on those folds: fold, disease, lncrna, score; may repeat
    #[arg(long, value_name = "FILE")]
    scores: Vec<String>,
    /// What to print
    #[arg(long, value_name = "WHAT", default_value = "metrics", ignore_case = true)]
    show: Show,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    data: DataArgs,
}

impl Args {
    pub fn execute(mut self, options: &Options) -> Result<()> {
        if !self.later.is_empty() && !self.data.is_given() {
            return Err(usage("--later needs the earlier data: give --associations or --pipeline"));
        }
        self.data.associations.extend(self.later.clone());
        let mut data = self.data.open("evaluate", options)?;

        let mut design = self.design(&data)?;
        let asked = self.asked_methods(&data);
        if self.export_folds.is_some() {
            design["run"] = "folds".into();
            data.session.pipeline.set_stage(RESULT, design);
        } else {
            self.add_evaluations(&mut data, &asked, design)?;
        }
        let plan = data.session.plan()?;
        let (run, nodes) = data.session.run_stage(&plan, RESULT)?;
        let result = run.get(nodes[0]).context("there is no evidence to evaluate on")?;
        say_news(&run, &Vec::from_iter(plan.nodes[nodes[0]].upstream().into_iter().chain(nodes)));
        match &self.export_folds {
            Some(folder) => export(result, folder)?,
            None => self.print(&run, result, &asked)?,
        }
        say_ending(&run, []);
        Ok(())
    }

    /// The keys that all stages on these folds share.
    fn design(&self, data: &Data) -> Result<serde_json::Value> {
        let in_time = self.cutoff.is_some() || !self.later.is_empty();
        let typed = self.later.iter().map(|file| data.session.files.typed(file));
        let typed = typed.collect::<Result<Vec<_>>>()?;
        let sources = data.session.plan()?.nodes.into_iter().filter_map(|node| node.source);
        let later =
            sources.filter(|source| typed.contains(&source.given)).map(|source| source.name);
        Ok(json!({
            "from": data.from,
            "protocol": self.protocol.or(in_time.then_some(Protocol::Forward)),
            "pool": self.pool,
            "folds": self.folds,
            "repeats": self.repeats,
            "seed": self.seed,
            "cutoff": self.cutoff,
            "later": later.collect::<Vec<_>>(),
        }))
    }

    fn asked_methods(&self, data: &Data) -> Vec<String> {
        match self.method.is_empty() && self.scores.is_empty() {
            true => match &*data.method(None) {
                lncast_models::DEFAULT_METHOD => vec!["forecast".into()],
                // Most protocols test what is published, which is not what `discover` is for.
                "discover" => vec!["forecast".into(), "discover".into()],
                "own" => vec!["forecast".into()],
                method => vec![method.into()],
            },
            false => self.method.iter().map(|name| data.method(Some(name))).collect(),
        }
    }

    fn add_evaluations(
        &self,
        data: &mut Data,
        asked: &[String],
        mut keys: serde_json::Value,
    ) -> Result<()> {
        let mut from = vec![METHODS];
        if !self.scores.is_empty() {
            let files = self.scores.iter().map(|file| data.session.files.typed(file));
            let mut keys = keys.clone();
            keys["run"] = "outside-scores".into();
            keys["source"] = files.collect::<Result<Vec<_>>>()?.into();
            data.session.pipeline.set_stage(OUTSIDE, keys);
            from.insert(0, OUTSIDE);
        }
        let mut methods = Vec::new();
        for method in asked.iter().map(String::as_str).chain(CONTROLS) {
            if !methods.contains(&method) {
                methods.push(method);
            }
        }
        keys["run"] = "evaluate".into();
        keys["similarity"] = json!(self.similarity);
        keys["each"] = json!({ "method": methods });
        data.add_stage(METHODS, keys);
        data.session.pipeline.set_stage(RESULT, json!({ "run": "metrics", "from": from }));
        Ok(())
    }

    fn print(&self, run: &Run, result: &Finished, asked: &[String]) -> Result<()> {
        let mut metrics: Vec<Metric> = read(&result.artifact("metrics"))?;
        for method in asked {
            ensure!(metrics.iter().any(|row| *row.method == **method), "`{method}` has no figure");
        }
        let mut comparisons: Vec<Comparison> = read(&result.artifact("comparisons"))?;
        if self.show != Show::Breakdown {
            metrics.retain(|row| row.subset == Subset::All);
            comparisons.retain(|row| row.subset == Subset::All);
        }
        let whole = |paths: &[PathBuf]| self.output.print_artifacts(paths, usize::MAX);
        match self.show {
            Show::Metrics | Show::Breakdown if self.output.format() == Format::Table => {
                self.output.print(&readable::sheet(&metrics, &comparisons))?;
                readable::footnotes(&metrics).into_iter().for_each(say);
                Ok(())
            }
            Show::Metrics | Show::Breakdown => self.output.print(&Sheet::of(&metrics)),
            Show::Comparisons => self.output.print(&Sheet::of(&comparisons)),
            Show::Tests => whole(&[result.artifact("tests")]),
            Show::Curves => whole(&[result.artifact("curves")]),
            Show::Reliability => whole(&[result.artifact("reliability")]),
            Show::Ranks => {
                let ranks = run.finished().map(|(_, finished)| finished.artifact("ranks"));
                whole(&ranks.filter(|path| path.exists()).collect::<Vec<_>>())
            }
        }
    }
}

/// Refuses to replace a file of other folds, to which scores may already belong.
fn export(folds: &Finished, folder: &Path) -> Result<()> {
    let files = folds.entry.files.keys();
    for file in files.clone() {
        let (ours, target) = (std::fs::read(folds.folder.join(file))?, folder.join(file));
        ensure!(
            !std::fs::read(&target).is_ok_and(|present| present != ours),
            "{} would be overwritten; move it, or choose another folder",
            target.display()
        );
    }
    for file in files {
        results::replace(&folder.join(file), &mut std::fs::File::open(folds.folder.join(file))?)?;
    }
    say(format!("The folds are in {}", folder.display()));
    Ok(())
}
