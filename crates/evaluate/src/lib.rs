//! Splits, pools and metrics. This crate knows no particular model.
//!
//! A [`Design`] cuts a data set into [`Split`]s, [`rank`] finds where a model puts each hidden
//! pair, and a [`Summary`] computes every figure from those ranks alone.

mod bootstrap;
mod coverage;
mod curves;
mod design;
mod fold;
mod forward;
mod handover;
mod outside;
mod paired;
mod pool;
mod program;
mod reliability;
mod run;
mod sampled;
mod score_file;
mod shared;
mod split;
pub mod stages;
mod statistics;
mod summary;
mod tally;

pub use design::Design;
pub use outside::OutsideScores;
pub use run::{Fit, Ranked, Shard, Subject, rank};
pub use split::Split;
pub use summary::Summary;

/// A result row that starts with the identifying columns of an `Evaluation`.
macro_rules! row_of {
    ($evaluation:expr, $record:ident { $($fields:tt)* }) => {
        $record {
            dataset: $evaluation.dataset.clone(),
            method: $evaluation.method.clone(),
            parameters: $evaluation.parameters.clone(),
            protocol: $evaluation.protocol,
            pool: $evaluation.pool,
            similarity: $evaluation.similarity,
            caveat: $evaluation.caveat.clone(),
            title: $evaluation.title.clone(),
            $($fields)*
        }
    };
}
use row_of;
