//! The formula of each `Statistic`, as one value for each hidden pair, so that one averaging serves
//! repeats, subsets and resamples. A metric of one pair's rank goes in `own_values`.

use lncast_artifact::schema::{HiddenRank, Protocol, Statistic};
use strum::VariantArray;

use crate::tally::{Standing, Tally};

const PRECISION_AT: u32 = 100;

pub const STATISTICS: usize = Statistic::VARIANTS.len();
/// Indexed by [`Statistic`].
pub type Values = [Option<f64>; STATISTICS];

/// Whether it ranks a fold's hidden pairs against each other too, and so has no subsets.
pub fn is_per_fold(statistic: Statistic) -> bool {
    use Statistic::*;
    matches!(statistic, AveragePrecision | PrecisionAt100 | BestF1 | PrecisionAtBestF1)
}

/// Whether the value is the pair's own, and not only its fold's, so that diseases can be resampled.
pub fn has_interval(statistic: Statistic) -> bool {
    !is_per_fold(statistic) || statistic == Statistic::AveragePrecision
}

pub fn local(rank: &HiddenRank) -> Standing {
    Standing::from_rank(rank.rank, rank.tied, rank.candidates)
}

pub fn global(rank: &HiddenRank) -> Option<Standing> {
    Some(Standing::from_rank(rank.global_rank?, rank.global_tied?, rank.global_candidates?))
}

/// `ranks` are in the order of their folds.
pub fn values(protocol: Protocol, ranks: &[HiddenRank]) -> Vec<Values> {
    let longest = ranks.iter().map(|rank| rank.candidates).max().unwrap_or(0);
    let mut harmonic = vec![0.0];
    for place in 1..=longest + 1 {
        harmonic.push(harmonic[place as usize - 1] + 1.0 / f64::from(place));
    }
    let mut all = Vec::with_capacity(ranks.len());
    for fold in ranks.chunk_by(|a, b| a.fold == b.fold) {
        let start = all.len();
        all.extend(fold.iter().map(|rank| own_values(rank, &harmonic)));
        if matches!(protocol, Protocol::Kfold | Protocol::Forward) {
            add_precisions(fold, &mut all[start..]);
        }
    }
    all
}

/// A pair that ties with others is as likely to take any of their places.
fn own_values(rank: &HiddenRank, harmonic: &[f64]) -> Values {
    let mut values = Values::default();
    values[Statistic::AucGlobal as usize] = global(rank).and_then(Standing::share_beaten);
    let local = local(rank);
    if local.among > 0 {
        let (above, places) = (local.above, local.tied + 1);
        let reciprocals = harmonic[(above + places) as usize] - harmonic[above as usize];
        values[Statistic::AucLocal as usize] = local.share_beaten();
        values[Statistic::HitsAt20 as usize] = Some(chance_within(20, above, places));
        values[Statistic::HitsAt100 as usize] = Some(chance_within(100, above, places));
        values[Statistic::Mrr as usize] = Some(reciprocals / f64::from(places));
    }
    values
}

pub(crate) fn chance_within(top: u32, above: u32, places: u32) -> f64 {
    f64::from(top.saturating_sub(above).min(places)) / f64::from(places)
}

/// Takes each hidden score as a threshold, which its ties pass with it.
fn add_precisions(fold: &[HiddenRank], values: &mut [Values]) -> Option<()> {
    let scores: Vec<f64> = fold.iter().map(|rank| rank.score).collect();
    let mut tally = Tally::new(scores.iter().copied());
    tally.add(&scores);
    let among_hidden = tally.finish();
    let (mut in_top, mut best) = (0.0, (0.0, 0.0));
    for (rank, values) in fold.iter().zip(&mut *values) {
        let (hidden, candidates) = (among_hidden(rank.score), global(rank)?);
        let found = f64::from(hidden.above + hidden.tied);
        let called = found + f64::from(candidates.above + candidates.tied);
        values[Statistic::AveragePrecision as usize] = Some(found / called);
        let (above, places) = (hidden.above + candidates.above, hidden.tied + candidates.tied);
        let top = PRECISION_AT.min(hidden.among + candidates.among);
        in_top += chance_within(top, above, places) / f64::from(top);
        let here = (2.0 * found / (called + f64::from(hidden.among)), found / called);
        if here > best {
            best = here;
        }
    }
    for values in values {
        values[Statistic::PrecisionAt100 as usize] = Some(in_top);
        values[Statistic::BestF1 as usize] = Some(best.0);
        values[Statistic::PrecisionAtBestF1 as usize] = Some(best.1);
    }
    Some(())
}
