//! lncast in a checkout, and the chores of its developers.

mod bench;
mod priors;
mod schemas;
mod vocabularies;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", version)]
struct Cli {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    options: lncast::Options,
}

#[derive(clap::Subcommand)]
enum Task {
    #[command(flatten)]
    Lncast(Box<lncast::Command>),
    /// Time whole commands beside the NumPy reference
    Bench(bench::Args),
    /// Fit the weights that the models ship with
    Priors(priors::Args),
    /// Write the schemas into docs/artifacts.md
    Schemas(schemas::Args),
    /// Make the embedded vocabularies in data/ from the packages that data/README.md names
    Vocabularies(vocabularies::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    lncast::exit_code(match cli.task {
        Task::Lncast(command) => command.execute(cli.options),
        Task::Bench(args) => args.execute(),
        Task::Priors(args) => args.execute(&cli.options),
        Task::Schemas(args) => args.execute(),
        Task::Vocabularies(args) => args.execute(),
    })
}
