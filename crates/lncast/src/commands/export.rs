use std::path::{Path, PathBuf, absolute};

use anyhow::Result;
use serde_json::json;

use crate::Options;
use crate::output::print;
use crate::session::PipelineArgs;

#[derive(clap::Subcommand)]
pub enum Scheduler {
    /// Print a Snakefile with one job for each stage, all on one shared cache
    Snakemake {
        #[command(flatten)]
        pipeline: PipelineArgs,
        /// Where the last job leaves the results
        #[arg(long, value_name = "DIR", default_value = "results")]
        out: PathBuf,
    },
}

impl Scheduler {
    pub fn execute(self, options: &Options) -> Result<()> {
        let Self::Snakemake { pipeline, out } = self;
        let session = pipeline.open(options)?;
        let plan = session.plan()?;
        let path = |path: &Path| absolute(path).map(|path| path.display().to_string());
        let mut arguments = [vec!["run".into(), session.id], options.as_arguments()?].concat();
        arguments.extend(pipeline.set.iter().map(|assignment| format!("--set={assignment}")));

        // JSON's strings and lists are Python's too, so no name can become code.
        let jobs = plan.nodes.iter().map(|node| {
            format!("    {},\n", json!([node.stage.replace('-', "_"), node.name, node.upstream()]))
        });
        print(format!(
            "# Written by `lncast export snakemake`. Every job must see the same cache and files.\n\
             LNCAST = config.get(\"lncast\", {})\nARGUMENTS = {}\nOUT = {}\n\
             # Each job's rule, its stage, and the jobs that it waits for.\nJOBS = [\n{}]\n\n{}",
            json!(path(&std::env::current_exe()?)?),
            json!(arguments),
            json!(path(&out)?),
            jobs.collect::<String>(),
            include_str!("rules.smk").trim_end(),
        ))
    }
}
