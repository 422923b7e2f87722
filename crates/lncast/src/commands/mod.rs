//! One module for each command.

mod diff;
mod evaluate;
mod explain;
mod export;
mod gc;
mod graph;
mod init;
mod list;
mod methods;
mod rank;
mod run;
mod serve;
mod show;
mod sources;
mod status;

use anyhow::Result;
use clap::CommandFactory;

use crate::output::{Output, print};
use crate::{Cli, Options};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run a pipeline, computing only what is not cached
    Run(run::Args),
    /// Rank candidates for a disease or an lncRNA
    Rank(rank::Args),
    /// Say why a pair has its score, and show the evidence near it
    Explain(explain::Args),
    /// Search, rank and explain in a browser
    Serve(serve::Args),
    /// Measure how well methods rank hidden pairs
    Evaluate(evaluate::Args),
    /// Say what changed between two folders of results
    Diff(diff::Args),
    /// Say what a run would compute, and why
    Status(status::Args),
    /// Show a pipeline's stages and what each reads
    Graph(graph::Args),
    /// Show a stage's artifacts: path, schema, first rows and lineage
    Show(show::Args),
    /// Write a pipeline file to edit
    Init(init::Args),
    /// List the methods, with their citations, parameters and faithfulness
    Methods(Output),
    /// List the built-in pipelines
    Pipelines(Output),
    /// List the stages that a pipeline may use
    Stages(Output),
    /// List the known data sources, or take a newer version of one
    Sources(sources::Args),
    /// Write a pipeline as a workflow for another scheduler
    #[command(subcommand)]
    Export(export::Scheduler),
    /// Remove the cache entries that no pipeline's latest run used
    Gc(gc::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn execute(self, options: Options) -> Result<()> {
        options.start()?;
        match self {
            Self::Run(args) => args.execute(&options),
            Self::Rank(args) => args.execute(&options),
            Self::Explain(args) => args.execute(&options),
            Self::Serve(args) => args.execute(&options),
            Self::Evaluate(args) => args.execute(&options),
            Self::Diff(args) => args.execute(),
            Self::Status(args) => args.execute(&options),
            Self::Graph(args) => args.execute(&options),
            Self::Show(args) => args.execute(&options),
            Self::Init(args) => args.execute(),
            Self::Methods(output) => methods::list(&output),
            Self::Pipelines(output) => output.print(&list::pipelines()?),
            Self::Stages(output) => output.print(&list::stages()),
            Self::Sources(args) => args.execute(&options),
            Self::Export(scheduler) => scheduler.execute(&options),
            Self::Gc(args) => args.execute(&options),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "lncast", &mut script);
                print(String::from_utf8(script)?)
            }
        }
    }
}

/// What is left of a name that was typed without quotes.
#[derive(clap::Args)]
struct StrayWords {
    #[arg(hide = true)]
    words: Vec<String>,
}

impl StrayWords {
    fn refuse(&self) -> Result<()> {
        let Some(word) = self.words.first() else { return Ok(()) };
        Err(crate::usage(format!(
            "`{word}` belongs to no option; put a name with spaces in quotes, as in --disease \"kidney cancer\""
        )))
    }
}
