//! Answers the questions of `rank`, `explain` and `serve`.
//!
//! [`Knowledge`] is a data set that can be asked by any name. An [`Oracle`] is one model on it.

mod among;
mod explain;
mod fit;

mod knowledge;
mod lookup;
mod oracle;
mod rank;
mod spellings;

pub use among::{keep_best, with_own_columns};

pub use knowledge::{Knowledge, Vocabulary};
pub use oracle::Oracle;
pub use rank::{Order, Ranking, TOP};
pub use spellings::NotFound;
