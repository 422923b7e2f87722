//! Splits of the evidence into a past, and the pairs that came after it.

use lncast_core::{Pair, Pmid, Report};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::papers::{self, WeightedReport};

/// The shares of the papers that each backtest knows. The first sets the level of the chances.
const CUTS: [f64; 4] = [2.0 / 3.0, 1.0 / 3.0, 0.5, 5.0 / 6.0];
/// Without dates, each of the first three of five folds is hidden in turn.
const HIDDEN_FOLDS: usize = 3;
const FOLDS: u32 = 5;
/// The papers that make a past to learn from: if most rows are dated, and if most are not.
const ENOUGH_PAPERS: usize = 10;
const ENOUGH_AMONG_UNDATED: usize = 200;

pub struct Backtest {
    pub past: Vec<Report>,
    /// The new pairs in order, each with its credit.
    pub future: Vec<(Pair, f64)>,
}

pub struct Backtests<'a> {
    reports: &'a [Report],
    /// The papers, oldest first, if there are dates to learn from.
    pub timeline: Option<Vec<Pmid>>,
}

impl<'a> Backtests<'a> {
    pub fn new(reports: &'a [Report]) -> Self {
        let timeline = papers::timeline(reports);
        let dated = reports.iter().filter(|report| report.pmid.is_some()).count();
        let enough = if 2 * dated > reports.len() { ENOUGH_PAPERS } else { ENOUGH_AMONG_UNDATED };
        Self { reports, timeline: (timeline.len() >= enough).then_some(timeline) }
    }

    /// The size of the evidence over that of the first backtest's past.
    pub fn growth(&self) -> f64 {
        let folds = f64::from(FOLDS);
        if self.timeline.is_some() { CUTS[0].recip() } else { folds / (folds - 1.0) }
    }

    pub fn iter(&self) -> impl Iterator<Item = Backtest> {
        let weighted = papers::weigh(self.reports);
        let count = if self.timeline.is_some() { CUTS.len() } else { HIDDEN_FOLDS };
        (0..count).map(move |index| self.backtest(index, &weighted))
    }

    fn backtest(&self, index: usize, weighted: &[WeightedReport]) -> Backtest {
        let cut = self
            .timeline
            .as_ref()
            .map(|timeline| timeline[(CUTS[index] * timeline.len() as f64) as usize]);
        let mut random = Pcg64::seed_from_u64(0);
        let (mut past, mut future) = (Vec::new(), Vec::new());
        for pair in papers::by_pair(weighted) {
            let known = match cut {
                Some(cut) => pair.partition_point(|weighted| weighted.report.pmid < Some(cut)),
                None if random.random_range(0..FOLDS) == index as u32 => 0,
                None => pair.len(),
            };
            past.extend(pair[..known].iter().map(|weighted| *weighted.report));
            if known == 0 {
                future.push((pair[0].report.pair, papers::credit(pair)));
            }
        }
        Backtest { past, future }
    }
}
