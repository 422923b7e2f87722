//! Merges the rows of several sources into one evidence table. polars joins, sorts and groups them.

use anyhow::Result;
use lncast_artifact::schema::{KnownPair, RetractedPair};
use lncast_core::{Dropped, Evidence, Grade, Names, Pmid, Text};
use polars::prelude::{Column, DataFrame, IdxSize, SortMultipleOptions};
use polars_ops::frame::DataFrameJoinOps;

const PAIR: [&str; 2] = ["disease", "lncrna"];

/// Which rows count as evidence.
#[derive(Debug, Default)]
pub struct Filter {
    pub min_grade: Grade,
    /// None means all.
    pub sources: Vec<String>,
    pub retracted: Vec<Pmid>,
    pub drops_text_mined: bool,
}

/// Each table is in the order of disease and lncRNA.
#[derive(Debug, Default)]
pub struct Merged {
    pub evidence: Vec<Evidence>,
    pub pairs: Vec<KnownPair>,
    pub retracted: Vec<RetractedPair>,
    pub dropped: Vec<Dropped>,
}

pub fn merge(mut rows: Vec<Evidence>, filter: &Filter) -> Result<Merged> {
    let mut merged = Merged::default();
    if rows.is_empty() {
        return Ok(merged);
    }
    let table = keys(&rows)?;
    let retractions =
        Column::new("pmid".into(), Vec::from_iter(filter.retracted.iter().map(|pmid| pmid.0)));
    let mut is_retracted = vec![false; rows.len()];
    for row in positions(&table.inner_join(&retractions.into_frame(), ["pmid"], ["pmid"])?)? {
        is_retracted[row] = true;
    }
    let table = table.sort(
        [&PAIR[..], &["pmid", "source", "line", "row"]].concat(),
        SortMultipleOptions::default(),
    )?;
    let (sorted, pairs) = (positions(&table)?, table.group_by_stable(PAIR)?.into_groups());
    for pair in pairs.iter() {
        let members = sorted[pair.first() as usize..][..pair.len()].iter();
        merged.add_pair(
            members.map(|&row| (std::mem::take(&mut rows[row]), is_retracted[row])).collect(),
            filter,
        );
    }
    Ok(merged)
}

/// The columns that rows are joined, sorted and grouped by, with each row's position.
fn keys(rows: &[Evidence]) -> Result<DataFrame> {
    // polars compares numbers far faster than texts, so each name is given by its rank.
    let texts = |name: &str, of: fn(&Evidence) -> &Text| {
        let names = Names::of_rows(rows.iter().map(of));
        let ranks: foldhash::HashMap<&Text, u32> = names.iter().zip(0..).collect();
        Column::new(name.into(), Vec::from_iter(rows.iter().map(|row| ranks[of(row)])))
    };
    let columns = vec![
        texts("disease", |row| &row.disease),
        texts("lncrna", |row| &row.lncrna),
        texts("source", |row| &row.source),
        Column::new("pmid".into(), Vec::from_iter(rows.iter().map(|row| Some(row.pmid?.0)))),
        Column::new("line".into(), Vec::from_iter(rows.iter().map(|row| row.line))),
        Column::new("row".into(), Vec::from_iter(0..rows.len() as IdxSize)),
    ];
    Ok(DataFrame::new(rows.len(), columns)?)
}

fn positions(table: &DataFrame) -> Result<Vec<usize>> {
    Ok(table.column("row")?.idx()?.into_no_null_iter().map(|row| row as usize).collect())
}

impl Merged {
    /// Takes a pair's rows in the order of their papers, each with whether its paper is retracted.
    fn add_pair(&mut self, mut rows: Vec<(Evidence, bool)>, filter: &Filter) {
        // A causality file repeats a paper's row with a verdict, which holds for its other rows too.
        for paper in rows.chunk_by_mut(|(a, _), (b, _)| a.pmid.is_some() && a.pmid == b.pmid) {
            let verdict = paper.iter().filter_map(|(row, _)| row.causal).max();
            paper.iter_mut().for_each(|(row, _)| row.causal = row.causal.or(verdict));
        }
        let (disease, lncrna) = (rows[0].0.disease.clone(), rows[0].0.lncrna.clone());
        let (first, mut retracted) = (self.evidence.len(), Vec::<Text>::new());
        for (row, is_retracted) in rows {
            let retraction = || {
                retracted.push(row.pmid.filter(|_| is_retracted)?.to_string().into());
                Some(("retracted paper", retracted.last()?.clone()))
            };
            match filter.unwanted(&row).or_else(retraction) {
                None => self.evidence.push(row),
                Some((reason, detail)) => self.dropped.push(Dropped {
                    source: row.source,
                    line: row.line,
                    reason: reason.into(),
                    detail: Some(detail),
                }),
            }
        }
        let kept = &self.evidence[first..];
        if let Some(grade) = kept.iter().map(|row| row.grade).max() {
            let papers =
                || kept.chunk_by(|a, b| a.pmid == b.pmid).filter_map(|paper| paper[0].pmid);
            self.pairs.push(KnownPair {
                disease,
                lncrna,
                papers: papers().count() as u32,
                first_pmid: papers().next(),
                sources: kept.iter().map(|row| row.source.clone()).collect::<Names>().to_vec(),
                grade,
                causal: kept.iter().any(|row| row.causal == Some(true)),
                text_mined: Some(kept.iter().all(Evidence::is_text_mined)),
            });
        } else if !retracted.is_empty() {
            retracted.dedup();
            self.retracted.push(RetractedPair { disease, lncrna, pmids: retracted });
        }
    }
}

impl Filter {
    /// The reason, and the value at fault.
    fn unwanted(&self, row: &Evidence) -> Option<(&'static str, Text)> {
        if !self.sources.is_empty() && !self.sources.iter().any(|source| **source == *row.source) {
            return Some(("source not chosen", row.source.clone()));
        }
        if self.drops_text_mined && row.is_text_mined() {
            return Some(("text-mined", row.source.clone()));
        }
        (row.grade < self.min_grade).then(|| ("grade too low", row.grade.to_string().into()))
    }
}
