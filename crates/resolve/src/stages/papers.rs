//! What the papers of a run add to its associations, and which of them stand retracted.

use foldhash::HashSet;
use lncast_core::words::count;
use lncast_core::{Dropped, Mention, Paper, Pmid};
use lncast_flow::Job;
use rayon::prelude::*;

use super::summary::read_and_dropped;
use crate::mining::{Miner, is_retracted};
use crate::{DiseaseResolver, GeneResolver};

const RETRACTED: &str = include_str!("../retracted.txt");

/// Those of the built-in list, and those that PubMed marks.
pub fn retracted(papers: &[Paper]) -> Vec<Pmid> {
    let built_in = RETRACTED.lines().filter_map(|line| line.parse().ok()).map(Pmid);
    built_in
        .chain(papers.iter().filter(|paper| is_retracted(paper)).map(|paper| paper.pmid))
        .collect()
}

/// Adds the pairs of the papers that no database lists, and gives the papers that have none.
pub fn mine(
    job: &Job,
    papers: Vec<Paper>,
    (genes, diseases): (&GeneResolver, &DiseaseResolver),
    mentions: &mut Vec<Mention>,
) -> Vec<Dropped> {
    if papers.is_empty() {
        return Vec::new();
    }
    let miner = Miner::new(genes, diseases);
    let listed: HashSet<Pmid> = mentions.iter().filter_map(|row| row.pmid).collect();
    let mut seen = HashSet::default();
    let papers = Vec::from_iter(papers.into_iter().map(|paper| (seen.insert(paper.pmid), paper)));
    let mine = |(is_first, paper): (bool, Paper)| {
        let outcome = match is_first {
            false => Err("repeats another record"),
            true if listed.contains(&paper.pmid) => Err("a database lists the paper"),
            true => miner.mine(&paper),
        };
        outcome.map_err(|reason| Dropped {
            source: paper.source,
            line: paper.line,
            reason: reason.into(),
            detail: Some(paper.pmid.to_string().into()),
        })
    };
    let (read, before, mut dropped) = (papers.len(), mentions.len(), Vec::new());
    for outcome in papers.into_par_iter().map(mine).collect::<Vec<_>>() {
        match outcome {
            Ok(mut pairs) => mentions.append(&mut pairs),
            Err(paper) => dropped.push(paper),
        }
    }
    job.say(format!(
        "{}; {} text-mined",
        read_and_dropped(read, "paper", &dropped),
        count(mentions.len() - before, "row")
    ));
    dropped
}
