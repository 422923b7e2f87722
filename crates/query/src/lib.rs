//! Answers the questions of `rank`, `explain` and `serve`.
//!
//! [`Knowledge`] is a data set that can be asked by any name, a [`Predictor`] is one model on it,
//! and a [`Question`] is what the command line, a pipeline and the web all ask of one.

mod among;
mod explain;
mod fit;
mod hierarchy;
mod knowledge;
mod lookup;
mod predictor;
mod question;
mod rank;
mod specificity;
mod spellings;
pub mod stages;

pub use among::{keep_best, with_own_columns};
pub use knowledge::{Knowledge, Vocabulary};
pub use predictor::Predictor;
pub use question::{Order, Question, TOP, Top};
pub use rank::Subject;
pub use spellings::NotFound;
