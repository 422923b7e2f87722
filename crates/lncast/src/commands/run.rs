use std::path::{Path, PathBuf};

use anyhow::Result;
use lncast_flow::Plan;

use crate::output::{Output, say_ending, say_summaries, staleness};
use crate::session::PipelineArgs;
use crate::{Options, results};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pipeline: PipelineArgs,
    /// Where to leave the results [default: results/PIPELINE; none with --until]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run only this stage and what it needs; may repeat
    #[arg(long, value_name = "STAGE")]
    until: Vec<String>,
    /// Compute this stage even if it is cached; may repeat
    #[arg(long, value_name = "STAGE")]
    force: Vec<String>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self, options: &Options) -> Result<()> {
        let session = self.pipeline.open(options)?;
        let plan = session.plan()?;
        let until = if self.until.is_empty() { &session.replay.until } else { &self.until };
        let whole = until.is_empty();
        let targets = if whole { (0..plan.nodes.len()).collect() } else { find(&plan, until)? };
        let run = session.runner().run(&plan, &targets, &find(&plan, &self.force)?)?;

        let name = Path::new(&self.pipeline.pipeline).file_stem().unwrap_or_default();
        let out = self.out.or_else(|| whole.then(|| Path::new("results").join(name)));
        if let Some(out) = &out {
            results::write(&session, &run, out, until)?;
        }
        say_summaries(&run);
        for stage in &session.pipeline.print {
            let first =
                |node: usize| Some(run.get(node)?.artifact(plan.nodes[node].outputs().first()?));
            let paths: Vec<_> = plan.find(stage)?.into_iter().filter_map(first).collect();
            self.output.print_artifacts(&paths, usize::MAX)?;
        }
        let place = out.map(|out| format!("The results are in {}", out.display()));
        let predicts = whole && session.pipeline.running("predict").next().is_some();
        say_ending(
            &run,
            staleness(&run)
                .filter(|_| predicts)
                .into_iter()
                .chain(place)
                .chain(session.pipeline.next.clone().filter(|_| whole)),
        );
        Ok(())
    }
}

fn find(plan: &Plan, stages: &[String]) -> Result<Vec<usize>> {
    Ok(stages.iter().map(|stage| plan.find(stage)).collect::<Result<Vec<_>, _>>()?.concat())
}
