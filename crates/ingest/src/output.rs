//! What reading a file gives. Every row ends up among the records or among the dropped.

use std::collections::BTreeMap;

use lncast_core::words::{count, grouped};
use lncast_core::{Dropped, Entity, Listed, Paper, Text};
use lncast_table::Row;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The source's name or the file's, which each record carries.
    pub source: Text,
    /// The sheet to read, if several fit.
    pub sheet: Option<String>,
    /// What the rows of a 0/1 matrix are, if its names do not tell.
    pub rows: Option<Entity>,
    /// For a matrix without names: its lncRNAs, and its diseases.
    pub names: Option<[Vec<Text>; 2]>,
    /// For pairs of indices: whether they count from 0 or from 1, if they do not tell.
    pub first_index: Option<usize>,
    /// Whether an artifact is read like any other table, so that its values are checked.
    pub check_artifact: bool,
}

#[derive(Debug)]
pub struct Output<R> {
    pub options: Options,
    /// The format that was recognised.
    pub format: String,
    pub records: Vec<R>,
    pub listed: Vec<Listed>,
    /// Of a file that has papers to mine in place of pairs.
    pub papers: Vec<Paper>,
    pub dropped: Vec<Dropped>,
    /// For each kind of oddity, how often it occurred and where first.
    pub oddities: BTreeMap<&'static str, (usize, String)>,
}

impl<R> Output<R> {
    pub fn what_was_read(&self) -> Vec<String> {
        let listed = (!self.listed.is_empty())
            .then(|| format!("kept {} without a pair", count(self.listed.len(), "candidate")));
        [format!(
            "read {} as {}",
            count(self.records.len() + self.papers.len(), "row"),
            self.format
        )]
        .into_iter()
        .chain(listed)
        .collect()
    }

    pub fn what_was_amiss(&self) -> Vec<String> {
        let mut reasons = BTreeMap::new();
        for row in &self.dropped {
            reasons.entry(&row.reason).or_insert((0, row.line)).0 += 1;
        }
        let dropped = reasons.into_iter().map(|(reason, (rows, line))| {
            format!("dropped {}: {reason} (first on line {line})", grouped(rows))
        });
        let odd = self.oddities.iter().map(|(oddity, (rows, first))| {
            format!("{oddity}: {} (first on {first})", grouped(*rows))
        });
        dropped.chain(odd).collect()
    }

    pub(crate) fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            format: String::new(),
            records: Vec::new(),
            listed: Vec::new(),
            papers: Vec::new(),
            dropped: Vec::new(),
            oddities: BTreeMap::new(),
        }
    }

    pub fn source(&self) -> Text {
        self.options.source.clone()
    }

    pub fn push(&mut self, record: R) {
        self.records.push(record);
    }

    /// Leaves a row out. `reason` is the same for all rows of one cause.
    pub fn reject(&mut self, line: u32, reason: &'static str, detail: Option<&str>) {
        let (reason, detail) = (reason.into(), detail.map(Text::from));
        self.dropped.push(Dropped { source: self.source(), line, reason, detail });
    }

    /// Reports something odd about a row that is kept.
    pub fn note(&mut self, line: u32, oddity: &'static str, value: &str) {
        let first = || (0, format!("line {line}: `{value}`"));
        self.oddities.entry(oddity).or_insert_with(first).0 += 1;
    }

    /// The two names of a pair. A row that lacks one is rejected.
    pub fn pair(&mut self, row: Row, columns: [usize; 2]) -> Option<[Text; 2]> {
        match (row.name(columns[0]), row.name(columns[1])) {
            (Some(first), Some(second)) => Some([first.into(), second.into()]),
            (first, second) => {
                self.reject(row.line, "a name is missing", first.or(second));
                None
            }
        }
    }
}
