//! Every two methods that ran on the same hidden pairs, against each other.

use lncast_artifact::schema::{Evaluation, PairedTest, Statistic};

use crate::bootstrap::interval;
use crate::{Summary, row_of};

const TESTED: [Statistic; 5] = [
    Statistic::AucGlobal,
    Statistic::AucLocal,
    Statistic::AveragePrecision,
    Statistic::HitsAt20,
    Statistic::HitsAt100,
];
/// A grid of settings has more, and is no question of which method is better.
const MOST_METHODS: usize = 40;

pub fn paired_tests(summaries: &[&Summary]) -> Vec<PairedTest> {
    let mut families: Vec<Vec<&Summary>> = Vec::new();
    for &summary in summaries {
        match families
            .iter_mut()
            .find(|family| same_pairs(&family[0].evaluation, &summary.evaluation))
        {
            Some(family) => family.push(summary),
            None => families.push(vec![summary]),
        }
    }
    let of_family = |family: &[&Summary], metric| {
        let twos = (0..family.len())
            .flat_map(|one| (one + 1..family.len()).map(move |other| (one, other)));
        holm(twos.filter_map(|(one, other)| test(family[one], family[other], metric)).collect())
    };
    let families = families.iter().filter(|family| family.len() <= MOST_METHODS);
    families
        .flat_map(|family| TESTED.into_iter().flat_map(move |metric| of_family(family, metric)))
        .collect()
}

pub fn same_pairs(one: &Evaluation, other: &Evaluation) -> bool {
    (&one.dataset, &one.split, one.pool) == (&other.dataset, &other.split, other.pool)
}

fn test(one: &Summary, other: &Summary, metric: Statistic) -> Option<PairedTest> {
    let ((value, draws), (other_value, other_draws)) =
        (one.resampled(metric)?, other.resampled(metric)?);
    let differences =
        Vec::from_iter(draws.iter().zip(other_draws).filter_map(|(&a, &b)| Some(a? - b?)));
    let (Some(low), Some(high)) = interval(differences.iter().copied().map(Some)) else {
        return None;
    };
    let (count, difference) = (differences.len() as f64, value - other_value);
    let mean = differences.iter().sum::<f64>() / count;
    let variance =
        differences.iter().map(|draw| (draw - mean).powi(2)).sum::<f64>() / (count - 1.0);
    // A thousand resamples cannot count a p below 0.001, which a correction for many tests needs.
    let p = if difference == 0.0 {
        1.0
    } else {
        libm::erfc(difference.abs() / (2.0 * variance).sqrt())
    };
    let Evaluation { method, parameters, caveat, .. } = other.evaluation.clone();
    Some(row_of!(
        one.evaluation,
        PairedTest {
            metric,
            other: method,
            other_parameters: parameters,
            other_caveat: caveat,
            difference,
            low,
            high,
            p,
            adjusted_p: p
        }
    ))
}

fn holm(mut tests: Vec<PairedTest>) -> Vec<PairedTest> {
    let mut order = Vec::from_iter(0..tests.len());
    order.sort_by(|&a, &b| tests[a].p.total_cmp(&tests[b].p));
    let mut highest: f64 = 0.0;
    for (left, position) in (1..=order.len()).rev().zip(order) {
        highest = highest.max(tests[position].p * left as f64).min(1.0);
        tests[position].adjusted_p = highest;
    }
    tests
}
