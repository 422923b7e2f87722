//! Results go to standard output, and everything else to standard error.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use chrono::{Datelike, Utc};
use lncast_artifact::Reader;
use lncast_artifact::schema::EvidenceEnd;
use lncast_core::{Record, Value};
use lncast_export::{Format, RowWriter, Sheet};
use lncast_flow::{Finished, Run};

use crate::session::VOCABULARIES;

/// A table is held in memory to be aligned.
const MOST_TABLE_ROWS: u64 = 500_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Table,
    Tsv,
    Csv,
    Json,
    Latex,
}

#[derive(clap::Args)]
pub struct Output {
    /// How to print [default: a table on a terminal, else tsv]
    #[arg(long, ignore_case = true)]
    format: Option<FormatName>,
}

impl Output {
    pub const TABLE: Self = Self { format: Some(FormatName::Table) };

    pub fn is_chosen(&self) -> bool {
        self.format.is_some()
    }

    pub fn format(&self) -> Format {
        match self.format {
            None if io::stdout().is_terminal() => Format::Table,
            Some(FormatName::Table) => Format::Table,
            None | Some(FormatName::Tsv) => Format::Tsv,
            Some(FormatName::Csv) => Format::Csv,
            Some(FormatName::Json) => Format::Json,
            Some(FormatName::Latex) => Format::Latex,
        }
    }

    pub fn print(&self, sheet: &Sheet) -> Result<()> {
        Ok(sheet.write(&mut io::stdout().lock(), self.format())?)
    }

    /// Prints up to `most` rows of artifacts of one kind, as one table.
    pub fn print_artifacts(&self, paths: &[PathBuf], mut most: usize) -> Result<()> {
        let Some(first) = paths.first() else { return Ok(()) };
        let first = Reader::open(first)?;
        let rows = first.row_count().min(most as u64);
        ensure!(
            !matches!(self.format(), Format::Table | Format::Latex) || rows <= MOST_TABLE_ROWS,
            "{rows} rows are too many for a table; use --format tsv"
        );
        let mut out = io::stdout().lock();
        let mut writer = RowWriter::new(&mut out, self.format(), first.columns())?;
        for path in paths {
            Reader::open(path)?.for_each_row(|row| {
                let Some(left) = most.checked_sub(1) else { return Ok(false) };
                most = left;
                writer.row(row)?;
                Ok(true)
            })?;
        }
        Ok(writer.finish()?)
    }
}

pub fn text(text: impl Display) -> Value {
    Value::Text(text.to_string().into())
}

pub fn print(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn say(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

/// What each stage says of itself, whether it ran or was cached.
pub fn say_summaries(run: &Run) {
    say_summaries_of(run, |_| true);
}

/// Before an answer: what it says of itself, what is new, and any fault in the user's own data.
pub fn say_news(run: &Run, answers: &[usize]) {
    let ran = |node| run.get(node).is_some_and(|finished| !finished.cached);
    say_summaries_of(run, |node| answers.contains(&node) || ran(node));
}

/// Of the stages that are not `wanted`, it says only the warnings.
fn say_summaries_of(run: &Run, wanted: impl Fn(usize) -> bool) {
    let mut said = HashSet::new();
    for (node, finished) in run.finished() {
        let summary = &finished.entry.summary;
        let lines = if wanted(node) { &summary.lines } else { &summary.warnings };
        let node = &run.plan.nodes[node];
        let source = node.source.as_ref().map(|source| source.given.as_str());
        if VOCABULARIES.iter().any(|&(_, built_in)| source == Some(built_in)) {
            continue;
        }
        let is_new = |line: &&String| source.is_some() || said.insert(line.to_string());
        for line in lines.iter().filter(is_new) {
            say(format!("{}: {line}", node.name));
        }
    }
}

/// Says so if the evidence is old. No stage can, since its words are cached.
pub fn staleness(run: &Run) -> Option<String> {
    const MONTHS_FRESH: u32 = 6;
    let read = |(_, finished): (_, &Finished)| {
        lncast_artifact::read::<EvidenceEnd>(&finished.artifact(EvidenceEnd::SCHEMA.kind)).ok()
    };
    let (end, today) =
        (run.finished().filter_map(read).flatten().map(|end| end.pmid.month()).max()?, Utc::now());
    let age = match (12 * today.year_ce().1 + today.month0()).saturating_sub(end.0) {
        ..=MONTHS_FRESH => return None,
        months @ ..24 => format!("{months} months"),
        months => format!("about {} years", (months + 6) / 12),
    };
    let reads_pubmed = run
        .plan
        .nodes
        .iter()
        .any(|node| node.source.as_ref().is_some_and(|source| source.given == "pubmed"));
    let advice = if reads_pubmed {
        "run `lncast sources --update pubmed`."
    } else {
        "add the source `pubmed` to the associations."
    };
    Some(format!(
        "The evidence is {age} old, so a candidate may have been reported since. To update it, {advice}"
    ))
}

/// The warnings that hold for the results, then `advice`, then the count of stages.
pub fn say_ending(run: &Run, advice: impl IntoIterator<Item = String>) {
    run.notices(0..run.plan.nodes.len()).into_iter().chain(advice).for_each(say);
    let cached = run.finished().filter(|(_, finished)| finished.cached).count();
    say(format!("{} stages ran, {cached} cached", run.finished().count() - cached));
}
