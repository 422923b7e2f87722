//! ROC and precision-recall curves, on fixed steps so that folds can be averaged.

use lncast_artifact::schema::{CurveKind, CurvePoint, Evaluation, HiddenRank, Statistic};

use crate::row_of;
use crate::statistics::{Values, global, local};
use crate::tally::Standing;

const STEPS: usize = 100;

pub fn points(evaluation: &Evaluation, ranks: &[HiddenRank], values: &[Values]) -> Vec<CurvePoint> {
    let curves = [
        (CurveKind::RocGlobal, roc(ranks.iter().filter_map(global))),
        (CurveKind::RocLocal, roc(ranks.iter().map(local))),
        (CurveKind::PrecisionRecall, precision_recall(ranks, values)),
    ];
    let rows = |(curve, points): (CurveKind, Vec<(f64, f64)>)| {
        points.into_iter().map(move |(x, y)| row_of!(evaluation, CurvePoint { curve, x, y }))
    };
    curves.into_iter().flat_map(rows).collect()
}

/// A hidden pair is found evenly over the false positive rates that its ties span.
fn roc(standings: impl Iterator<Item = Standing>) -> Vec<(f64, f64)> {
    // The steps are finest at the head of the ranking, where the curve is steep.
    let rates: Vec<f64> =
        (0..=STEPS).map(|step| (step.pow(2) as f64) / STEPS.pow(2) as f64).collect();
    let (mut found_at, mut partly) = ([0_u32; STEPS + 1], [0.0; STEPS + 1]);
    for standing in standings.filter(|standing| standing.among > 0) {
        let rate = |count: u32| f64::from(count) / f64::from(standing.among);
        let (from, to) = (rate(standing.above), rate(standing.above + standing.tied));
        let mut step = rates.partition_point(|&rate| rate < from);
        while rates[step] < to {
            partly[step] += (rates[step] - from) / (to - from);
            step += 1;
        }
        found_at[step] += 1;
    }
    let (total, mut found) = (found_at.iter().sum::<u32>(), 0);
    if total == 0 {
        return Vec::new();
    }
    let point = |step: usize| {
        found += found_at[step];
        (rates[step], (f64::from(found) + partly[step]) / f64::from(total))
    };
    (0..=STEPS).map(point).collect()
}

fn precision_recall(ranks: &[HiddenRank], values: &[Values]) -> Vec<(f64, f64)> {
    let precisions = ranks.iter().zip(values).filter_map(|(rank, values)| {
        Some((rank.fold, rank.score, values[Statistic::AveragePrecision as usize]?))
    });
    let mut precisions: Vec<_> = precisions.collect();
    let mut folds: Vec<_> = precisions.chunk_by_mut(|a, b| a.0 == b.0).collect();
    folds.iter_mut().for_each(|fold| fold.sort_by(|a, b| b.1.total_cmp(&a.1)));
    if folds.is_empty() {
        return Vec::new();
    }
    let point = |step: usize| {
        let reached = folds.iter().map(|fold| fold[(step * fold.len()).div_ceil(STEPS) - 1].2);
        (step as f64 / STEPS as f64, reached.sum::<f64>() / folds.len() as f64)
    };
    (1..=STEPS).map(point).collect()
}
