//! Down-weights papers with many rows, so that one screen cannot outweigh many focused studies.
//! `snapshot` derives `strength` and `studies` from these weights. After a change to either file,
//! run `cargo xtask priors`.

use lncast_core::{Associations, Pmid, Report};

/// The years in which a report's recency falls to 1/e.
const MEMORY: f64 = 1.6;
/// The most `credit` that one paper can give. Up to this many rows, each row counts in full; a
/// longer paper is taken for a screen, and its rows divide this amount.
pub const FOCUSED: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct WeightedReport<'a> {
    pub report: &'a Report,
    /// Its share of its paper.
    pub share: f64,
    /// How far the row counts as a known pair: 1, or `FOCUSED / rows` in a longer paper.
    pub credit: f64,
    /// One over the number of its paper's lncRNAs.
    pub focus: f64,
    /// From 1 for the latest papers down to 0.
    pub recency: f64,
}

/// The reports, without those that only repeat a dated pair without its date.
pub fn distinct(known: &Associations) -> Vec<Report> {
    let pairs = known.reports().chunk_by(|a, b| a.pair == b.pair);
    let kept =
        pairs.flat_map(|same| &same[usize::from(same.len() > 1 && same[0].pmid.is_none())..]);
    kept.copied().collect()
}

/// Each paper's PubMed ID, oldest first.
pub fn timeline(reports: &[Report]) -> Vec<Pmid> {
    let mut pmids: Vec<Pmid> = reports.iter().filter_map(|report| report.pmid).collect();
    pmids.sort_unstable();
    pmids.dedup();
    pmids
}

/// The present is a little before the last ID, so that a few mistyped ones do not age all others.
pub fn present(timeline: &[Pmid]) -> Pmid {
    timeline.get(timeline.len().saturating_sub(1) * 98 / 100).copied().unwrap_or_default()
}

/// `reports` must be ordered by disease.
pub fn weigh(reports: &[Report]) -> Vec<WeightedReport<'_>> {
    let timeline = timeline(reports);
    let now = present(&timeline);
    let recency = |pmid| (-now.years_since(pmid) / MEMORY).exp();
    let middling = timeline.get(timeline.len() / 2).map_or(1.0, |&pmid| recency(pmid));

    // A disease's n undated rows may be one screen (a share of 1/n each) or n papers (1 each). We
    // cannot tell, so each gets the geometric mean, 1/sqrt(n).
    let mut weighted = Vec::with_capacity(reports.len());
    for disease in reports.chunk_by(|a, b| a.pair.disease == b.pair.disease) {
        let undated = disease.iter().filter(|report| report.pmid.is_none()).count();
        let share = (undated as f64).sqrt().recip();
        let guess =
            |report| WeightedReport { report, share, credit: 1.0, focus: share, recency: middling };
        weighted.extend(disease.iter().map(guess));
    }

    let dated = reports.iter().enumerate();
    let mut dated: Vec<_> = dated
        .filter_map(|(index, report)| Some((report.pmid?, report.pair.lncrna, index)))
        .collect();
    dated.sort_unstable();
    for paper in dated.chunk_by(|a, b| a.0 == b.0) {
        let share = (paper.len() as f64).recip();
        let focus = (paper.chunk_by(|a, b| a.1 == b.1).count() as f64).recip();
        let (credit, recency) = ((FOCUSED * share).min(1.0), recency(paper[0].0));
        for &(.., index) in paper {
            weighted[index] =
                WeightedReport { report: &reports[index], share, credit, focus, recency };
        }
    }
    weighted
}

/// The reports of each pair, oldest first.
pub fn by_pair<'a, 'b>(
    weighted: &'a [WeightedReport<'b>],
) -> impl Iterator<Item = &'a [WeightedReport<'b>]> {
    weighted.chunk_by(|a, b| a.report.pair == b.report.pair)
}

/// How far these reports make their pair count, up to 1.
pub fn credit(pair: &[WeightedReport]) -> f64 {
    pair.iter().map(|weighted| weighted.credit).sum::<f64>().min(1.0)
}
