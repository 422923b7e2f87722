use anyhow::{Context, Result};
use lncast_artifact::{Reader, schema};
use lncast_export::Sheet;
use lncast_flow::{Provenance, did_you_mean};

use crate::output::{Output, print, text};
use crate::session::Session;
use crate::{Options, usage};

#[derive(clap::Args)]
#[command(after_help = "With --format, only the rows are printed.")]
pub struct Args {
    /// A built-in pipeline's name, or a TOML file
    pipeline: String,
    /// A stage, or one variant of it as `status` names it
    stage: String,
    /// One of the stage's artifacts [default: its first]
    artifact: Option<String>,
    /// Override a parameter, as the run did
    #[arg(long, value_name = "STAGE.KEY=VALUE")]
    set: Vec<String>,
    /// How many rows to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    rows: usize,
    /// Print the path alone
    #[arg(long)]
    path: bool,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self, options: &Options) -> Result<()> {
        let mut session = Session::open(&self.pipeline, options)?;
        session.set(&self.set)?;
        session.files.store.offline = true;
        let plan = session.plan()?;
        let (_, cached) = session.runner().status(&plan);
        let mut paths = Vec::new();
        for index in plan.find(&self.stage)? {
            let node = &plan.nodes[index];
            let kind = self.artifact.as_deref().or(node.outputs().first().copied()).unwrap_or("");
            if !node.outputs().contains(&kind) {
                let hint = did_you_mean(kind, node.outputs().iter().copied());
                return Err(usage(format!("`{}` writes no artifact `{kind}`; {hint}", node.name)));
            }
            let Some(finished) = cached.get(index) else { continue };
            let path = finished.artifact(kind);
            if !self.path && !self.output.is_chosen() {
                let rows = Reader::open(&path)?.row_count();
                print(format!("{}: {rows} rows in {}\n\nMade by:", node.name, path.display()))?;
                let mut steps = cached.lineage(index).into_iter().chain(cached.provenance(index));
                steps.try_for_each(|step| print(describe(&step)))?;
                print_schema(kind)?;
                print("\nFirst rows:")?;
                Output::TABLE.print_artifacts(std::slice::from_ref(&path), self.rows)?;
            }
            paths.push(path);
        }
        paths.first().with_context(|| {
            format!("`{}` is not up to date; first: lncast run {}", self.stage, self.pipeline)
        })?;
        if self.path {
            paths.iter().try_for_each(|path| print(path.display()))?;
        } else if self.output.is_chosen() {
            self.output.print_artifacts(&paths, self.rows)?;
        }
        Ok(())
    }
}

fn describe(step: &Provenance) -> String {
    let source = step
        .source
        .as_ref()
        .map(|source| format!(" from {} (SHA-256 {})", source.name, source.sha256));
    format!("  {}: {} {}{}", step.name, step.run, step.parameters, source.unwrap_or_default())
}

fn print_schema(kind: &str) -> Result<()> {
    let Some(schema) = schema::find(kind) else { return Ok(()) };
    print(format!("\nSchema `{kind}`, version {}:", schema.version))?;
    let rows = schema
        .columns
        .iter()
        .map(|column| vec![text(column.name), text(column.type_name()), text(column.doc)]);
    Output::TABLE.print(&Sheet::new(&["column", "type", "meaning"], rows))
}
