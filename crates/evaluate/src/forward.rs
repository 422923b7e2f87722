//! The split in time.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use lncast_artifact::schema::{Pool, Protocol};
use lncast_core::{Associations, Dataset, Evidence, Names, Pair, Pmid, SideData};

use crate::{Design, Split};

#[derive(Clone, Copy, PartialEq)]
enum Time {
    Before,
    After,
    Unknown,
}

fn time(design: &Design, row: &Evidence) -> Time {
    let of_earlier_source = !design.later.is_empty() && !names_source(&design.later, row);
    match (design.cutoff, row.pmid) {
        (Some(cutoff), Some(pmid)) if pmid <= cutoff => Time::Before,
        (Some(_), Some(_)) => Time::After,
        _ if of_earlier_source => Time::Before,
        (Some(_), None) => Time::Unknown,
        (None, _) => Time::After,
    }
}

fn names_source(sources: &[String], row: &Evidence) -> bool {
    sources.iter().any(|source| **source == *row.source)
}

pub fn split(design: &Design, dataset: &Dataset, pools: Vec<Pool>) -> Result<Split> {
    check_sources(design, dataset)?;
    let written =
        dataset.evidence.iter().filter(|row| design.until.is_none() || row.pmid <= design.until);
    let rows = |at: Time, sources: &[String]| -> Vec<&Evidence> {
        let chosen = |row: &&Evidence| sources.is_empty() || names_source(sources, row);
        written.clone().filter(|row| time(design, row) == at).filter(chosen).collect()
    };
    let (mut training, undated) = (rows(Time::Before, &design.train), rows(Time::Unknown, &[]));
    if design.train.is_empty() {
        training.retain(|row| !names_source(&design.later, row));
    }
    ensure!(
        !training.is_empty(),
        "there is nothing to train on: no earlier source reports a pair before the cut \
         (a cutoff is a PubMed ID, not a year)"
    );

    // A pair with an undated report may have been known at the cut, so it cannot count as new.
    let earlier = written.clone().filter(|row| time(design, row) != Time::After);
    let earlier: BTreeSet<_> = earlier.map(|row| (&row.disease, &row.lncrna)).collect();
    let mut later = rows(Time::After, &design.later);
    later.retain(|row| !earlier.contains(&(&row.disease, &row.lncrna)));
    if let Some(largest) = design.largest_paper {
        let sizes = paper_sizes(dataset);
        later.retain(|row| row.pmid.is_some_and(|pmid| sizes[&pmid] <= largest));
    }
    let new: BTreeSet<_> = later.iter().map(|row| (&row.disease, &row.lncrna)).collect();
    ensure!(
        !new.is_empty(),
        "no pair is first reported after the cut, so there is nothing to hide"
    );

    let mut side = dataset.side.clone();
    let later_rows =
        last_known_paper(design, &training, &later).map_or(0, |last| side.cut_after(last));
    let unstudied =
        pools.contains(&Pool::Unstudied).then(|| candidates(design, &side)).transpose()?;
    let (diseases, lncrnas) = names_of_fit(&training, unstudied.as_ref());
    let matrix = |rows: &mut dyn Iterator<Item = &Evidence>| {
        Associations::from_evidence(diseases.clone(), lncrnas.clone(), rows)
    };
    let hidden: Vec<Pair> = matrix(&mut later.iter().copied()).pairs().collect();
    let data = matrix(&mut training.iter().chain(&later).copied());
    let remarks = [
        (
            undated.len(),
            "rows have no PubMed ID: they are not trained on, and their pairs are not tested",
        ),
        (later_rows, "rows of side data are from after the cut, and not used"),
    ];
    let remarks =
        remarks.iter().filter(|(rows, _)| *rows > 0).map(|(rows, words)| format!("{rows} {words}"));
    let mut split = Split {
        reported: matrix(&mut written.clone()),
        unseen: new.len() - hidden.len(),
        remarks: remarks.collect(),
        ..Split::new(dataset, side, Protocol::Forward, pools, data, vec![hidden])
    };
    if let Some(unstudied) = unstudied.filter(|_| !design.candidates.is_empty()) {
        for (is_candidate, name) in split.in_side_data.iter_mut().zip(lncrnas.iter()) {
            *is_candidate &= unstudied.index_of(name).is_some();
        }
    }
    Ok(split)
}

/// The date at which side data is cut: `cutoff` if given, or else the newest training paper.
/// Training IDs at or past the median hidden ID are ignored as likely typos. If none is left, it is
/// the ID just before the first hidden paper.
fn last_known_paper(design: &Design, training: &[&Evidence], hidden: &[&Evidence]) -> Option<Pmid> {
    let mut later: Vec<Pmid> = hidden.iter().filter_map(|row| row.pmid).collect();
    later.sort_unstable();
    let is_plausible = |pmid: &Pmid| later.get(later.len() / 2).is_none_or(|median| pmid < median);
    let newest = training.iter().filter_map(|row| row.pmid).filter(is_plausible).max();
    design.cutoff.or(newest).or(later.first().map(|first| Pmid(first.0 - 1)))
}

fn check_sources(design: &Design, dataset: &Dataset) -> Result<()> {
    let sources: BTreeSet<&str> = dataset.evidence.iter().map(|row| &*row.source).collect();
    for name in design.train.iter().chain(&design.later) {
        ensure!(
            sources.contains(name.as_str()),
            "no evidence comes from `{name}`; the sources are: {}",
            Vec::from_iter(sources).join(", ")
        );
    }
    ensure!(
        design.cutoff.is_none() || dataset.evidence.iter().any(|row| row.pmid.is_some()),
        "a cutoff needs PubMed IDs, and the evidence has none"
    );
    Ok(())
}

/// The fit gets only names with a training pair, and for `unstudied` the side data's lncRNAs. A
/// name without either would tell the model that a later paper reports it.
fn names_of_fit(training: &[&Evidence], unstudied: Option<&Names>) -> (Names, Names) {
    let lncrnas = training
        .iter()
        .map(|row| &row.lncrna)
        .chain(unstudied.into_iter().flat_map(|names| names.iter()));
    (training.iter().map(|row| row.disease.clone()).collect(), lncrnas.cloned().collect())
}

/// The lncRNAs of the pool `unstudied`, and some that have a training pair.
fn candidates(design: &Design, side: &SideData) -> Result<Names> {
    if design.candidates.is_empty() {
        ensure!(
            side.lncrnas().next().is_some(),
            "the pool `unstudied` needs side data: expression, lncRNA-miRNA pairs or measurements"
        );
        return Ok(side.lncrnas().collect());
    }
    let genes = |source: &String| {
        Names::from_iter(
            side.expression
                .iter()
                .filter(|row| *row.source == **source)
                .map(|row| row.gene.clone()),
        )
    };
    let found = design.candidates.iter().map(genes).find(|genes| !genes.is_empty());
    found.with_context(|| {
        format!("`candidates` needs expression from `{}`", design.candidates.join("` or `"))
    })
}

/// How many pairs each paper reports.
fn paper_sizes(dataset: &Dataset) -> BTreeMap<Pmid, usize> {
    let pairs: BTreeSet<_> = dataset
        .evidence
        .iter()
        .filter_map(|row| Some((row.pmid?, &row.disease, &row.lncrna)))
        .collect();
    let mut sizes = BTreeMap::new();
    pairs.into_iter().for_each(|(pmid, ..)| *sizes.entry(pmid).or_default() += 1);
    sizes
}
