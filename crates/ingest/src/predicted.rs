//! Databases list their predictors' output beside reported pairs.

use lncast_core::{Grade, Mention};
use lncast_table::{Row, Synonyms, Table, header_key};

use crate::field;

const KINDS_OF_EVIDENCE: Synonyms =
    &["evidence type", "evidence", "evidence level", "type", "source", "status", "support"];

pub struct PredictionColumns {
    /// Those that may name a method, or say `predicted`.
    columns: Vec<usize>,
    /// One that is headed like `Prediction Method`, so that any name in it may be a predictor's.
    predictors: Option<usize>,
}

impl PredictionColumns {
    pub fn of(table: &Table) -> Self {
        let headed = |word: &'static str| {
            let columns = 0..table.header().len();
            columns.filter(move |&column| header_key(table.header()[column]).contains(word))
        };
        Self {
            columns: headed("method").chain(table.columns(KINDS_OF_EVIDENCE)).collect(),
            predictors: headed("predictionmethod").next(),
        }
    }

    /// The cell that shows the row to be a prediction. A paper's own analysis of data is a report,
    /// unless the row calls it nothing but `predicted`.
    pub fn cause<'a>(&self, row: Row<'a>, mention: &Mention, has_paper: bool) -> Option<&'a str> {
        if mention.grade > Grade::Screen {
            return None;
        }
        let mut cells = self.columns.iter().filter_map(|&column| row.get(column));
        if has_paper {
            return cells.find(|cell| cell.eq_ignore_ascii_case("predicted"));
        }
        let is_no_experiment = |cell: &&str| field::grade(cell) == Grade::Ungraded;
        let is_phrase = |cell: &&str| cell.split_whitespace().count() <= 4;
        let named = cells.filter(is_phrase).find(|cell| field::is_prediction(cell));
        named.or(row.get(self.predictors).filter(is_no_experiment))
    }
}
