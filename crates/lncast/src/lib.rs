//! The command line, and the list of stages.

mod commands;
mod data;
mod output;
mod results;
mod session;
mod sheet_file;
mod sources;

use std::io::ErrorKind;
use std::process::ExitCode;

use lncast_flow::{PipelineError, Registry};

pub use commands::Command;
pub use session::Options;

/// Fits and readers allocate in bursts, which the system's allocator serves slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Ranks long non-coding RNAs for a disease, and measures how good such rankings are.
#[derive(clap::Parser)]
#[command(name = "lncast", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
}

/// Every stage that a pipeline may name.
pub fn registry() -> Registry {
    let mut registry = Registry::default();
    lncast_sources::register(&mut registry);
    lncast_resolve::stages::register(&mut registry);
    lncast_features::stages::register(&mut registry);
    lncast_query::stages::register(&mut registry);
    lncast_evaluate::stages::register(&mut registry);
    lncast_report::stage::register(&mut registry);
    registry
}

/// Reports a failure. The status is 1 for bad data or a failed stage, and 2 for bad usage.
pub fn exit_code(outcome: anyhow::Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    output::say(format!("error: {error:#}"));
    let bad_usage =
        error.downcast_ref::<PipelineError>().is_some_and(|error| error.place.is_none());
    ExitCode::from(if bad_usage { 2 } else { 1 })
}

fn usage(message: impl Into<String>) -> anyhow::Error {
    PipelineError { message: message.into(), place: None }.into()
}
