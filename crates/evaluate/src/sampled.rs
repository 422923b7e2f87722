//! The field's usual test: the hidden pairs against as many unknown ones, drawn at random.

use foldhash::HashSet;
use lncast_core::Pair;
use lncast_models::Fitted;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::Split;
use crate::fold::{Placed, Placings};
use crate::pool::Scope;
use crate::tally::Tally;

/// A small matrix may have fewer unknown pairs than are wanted.
const DRAWS_A_PAIR: usize = 1000;

/// Every method meets the same unknown pairs in a fold.
pub fn place(split: &Split, fold: usize, scope: &Scope, fitted: &dyn Fitted) -> Placings {
    let (rows, width) = (split.data.diseases().len(), split.data.lncrnas().len());
    let hidden =
        Vec::from_iter(split.folds[fold].iter().copied().filter(|&pair| scope.holds(pair)));
    let (mut random, mut seen) = (Pcg64Mcg::seed_from_u64(fold as u64), HashSet::default());
    let draws = (0..DRAWS_A_PAIR * hidden.len())
        .map(|_| Pair::at(random.random_range(0..rows), random.random_range(0..width)));
    let unknown = draws
        .filter(|&pair| scope.holds(pair) && !split.reported.contains(pair) && seen.insert(pair));
    let mut pairs = Vec::from_iter(unknown.take(hidden.len()).chain(hidden.iter().copied()));
    pairs.sort_unstable();

    let (mut row, mut placed, mut others) = (vec![0.0; width], Vec::new(), Vec::new());
    for pairs in pairs.chunk_by(|a, b| a.disease == b.disease) {
        fitted.score(&[pairs[0].disease], &mut row);
        for &pair in pairs {
            match (row[pair.lncrna.column()], split.reported.contains(pair)) {
                (score, true) => placed.push(Placed { pair, score, ..Placed::default() }),
                (score, false) => others.push(score),
            }
        }
    }
    let mut tally = Tally::new(placed.iter().map(|placed| placed.score));
    tally.add(&others);
    let standing = tally.finish();
    placed.iter_mut().for_each(|placed| placed.global = Some(standing(placed.score)));
    Placings { placed, ..Placings::default() }
}
