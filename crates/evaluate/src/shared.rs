//! How alike a method's lists are for diseases that have nothing to do with each other.

use std::cmp::Reverse;

use lncast_core::{Associations, DiseaseIndex, Pair, best};
use lncast_features::Features;
use lncast_models::Fitted;
use rayon::prelude::*;

use crate::pool::Scope;

const TOP: usize = 20;
const FEWEST_PAIRS: usize = 3;
/// The best-studied ones; the work grows with the square of their number.
const MOST_DISEASES: usize = 500;

/// For each scope, the mean number of lncRNAs common to the top 20s of two unrelated diseases.
pub fn shared_of_20(
    known: &Associations,
    features: &Features,
    fitted: &dyn Fitted,
    scopes: &[Scope],
) -> Vec<Option<f64>> {
    let pairs = |&disease: &DiseaseIndex| known.lncrnas_of(disease).len();
    let mut diseases: Vec<_> =
        known.all_diseases().filter(|disease| pairs(disease) >= FEWEST_PAIRS).collect();
    diseases.sort_by_key(|disease| Reverse(pairs(disease)));
    diseases.truncate(MOST_DISEASES);
    let width = known.lncrnas().len();
    let tops = |&disease: &DiseaseIndex| {
        let mut scores = vec![0.0; width];
        fitted.score(&[disease], &mut scores);
        let top = |scope: &Scope| {
            let is_candidate = |pair| scope.holds(pair) && !known.contains(pair);
            best(
                (0..width).filter(|&column| is_candidate(Pair::at(disease.row(), column))),
                &scores,
                Some(TOP),
            )
        };
        Vec::from_iter(scopes.iter().map(top))
    };
    let tops: Vec<_> = diseases.par_iter().map(tops).collect();

    let (mut similarities, mut unrelated) = (vec![0.0; known.diseases().len()], Vec::new());
    for (one, disease) in diseases.iter().enumerate() {
        features.wang_rows().write_row(disease.row(), &mut similarities);
        let others =
            (0..one).filter(|&other| similarities[diseases[other].row()] < Features::UNRELATED);
        unrelated.extend(others.map(|other| (one, other)));
    }
    let mean = |scope: usize| {
        let common = |&(one, other): &(usize, usize)| {
            tops[one][scope].iter().filter(|column| tops[other][scope].contains(column)).count()
        };
        (!unrelated.is_empty())
            .then(|| unrelated.iter().map(common).sum::<usize>() as f64 / unrelated.len() as f64)
    };
    (0..scopes.len()).map(mean).collect()
}
