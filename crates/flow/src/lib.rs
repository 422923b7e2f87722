//! The stage graph, the cache and the scheduler. This crate knows no biology.
//!
//! A [`Pipeline`] is what a file says, a [`Plan`] is that checked and fanned out, and a [`Runner`]
//! takes a plan through a [`Cache`].

mod cache;
mod expand;
mod gc;
mod job;
mod key;
mod pipeline;
mod plan;
mod replay;
mod run;
mod runner;
mod schedule;
mod stage;
mod status;
mod wiring;

pub use cache::{Cache, Entry};
pub use expand::SourceRequest;
pub use gc::Garbage;
pub use job::{InputFile, Inputs, Job, Provenance, SourceFile, SourceInfo, Summary, artifact_file};
pub use pipeline::{Pipeline, PipelineError, did_you_mean, first_variant, leaves, one_or_more};
pub use plan::{Node, Plan};
pub use replay::Recorded;
pub use run::{Finished, Run};
pub use runner::{Runner, Sources};
pub use stage::{Input, ParameterError, Registered, Registry, Stage, one_or_many};
pub use status::Status;
