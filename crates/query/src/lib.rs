//! Answers the questions of `rank`, `explain` and `serve`.
//!
//! [`Knowledge`] is a data set that can be asked by any name, a [`Predictor`] is one model on it,
//! and a [`Question`] is what the command line, a pipeline and the web all ask of one.

mod among;
mod comparisons;
mod explain;
mod facts;
mod fit;
mod hierarchy;
mod knowledge;
mod lookup;
mod own_columns;
mod predictor;
mod question;
mod rank;
mod specificity;
mod spellings;
pub mod stages;
mod unanswerable;

pub use among::{keep_best, list_in_words};
pub use explain::place_in_list;
pub use knowledge::{Knowledge, Vocabulary};
pub use own_columns::{with_own_columns, with_own_numbers};
pub use predictor::Predictor;
pub use question::{Order, Question, TOP, Top};
pub use rank::Subject;
pub use spellings::NotFound;
pub use unanswerable::Unanswerable;
