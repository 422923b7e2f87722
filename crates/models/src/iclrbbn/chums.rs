//! Each disease's most similar diseases, and the lncRNAs that they recommend.

use std::sync::{Arc, OnceLock};

use lncast_core::Associations;
use lncast_features::InternalConfidence;
use lncast_linalg::{Matrix, Rows, Sparse, ratio};

use crate::Training;
use crate::grouped::{Grouped, scale_columns};

/// Similarities are rounded to 12 decimals, so that rounding errors break no tie.
const SCALE: f64 = 1e12;
/// Adding it rounds to a whole number, which lands in the lowest bits.
const ROUNDER: f64 = (1u64 << 52) as f64;
/// A candidate is one integer: its rounded similarity above these bits, its name's order in them.
const NAME_BITS: u32 = 23;
const NAME_MASK: u64 = (1 << NAME_BITS) - 1;

/// With a similarity that is computed before hiding, every fold has the same chums.
#[derive(Default)]
pub struct Memory(OnceLock<(Associations, Arc<Sparse>)>);

impl Memory {
    pub fn choose(&self, training: Training, count: usize) -> Arc<Sparse> {
        let anew = || Arc::new(choose(training, count));
        if std::ptr::eq(training.basis, training.known) {
            return anew();
        }
        let (basis, chums) = self.0.get_or_init(|| (training.basis.clone(), anew()));
        if basis == training.basis { chums.clone() } else { anew() }
    }
}

/// Each disease's chums, with their weights.
fn choose(training: Training, count: usize) -> Sparse {
    let (wang, confidence) = (training.features.wang(), InternalConfidence::new(training.basis));
    let mut keys = vec![0u64; wang.nrows() + 1];
    let rows = (0..wang.nrows()).map(|disease| {
        let mut similarity = confidence.row(disease);
        for (cell, wang) in similarity.iter_mut().zip(wang.at(disease)) {
            *cell = (wang + *cell) / 2.0 * SCALE + ROUNDER;
        }
        similarity[disease] = ROUNDER;
        let mut found = 0;
        for (other, rounded) in (0..).zip(&similarity) {
            let key = rounded.to_bits() << NAME_BITS | (NAME_MASK - other);
            keys[found] = key;
            found += usize::from(key > NAME_MASK);
        }
        let first = found.saturating_sub(count);
        if first > 0 {
            keys[..found].select_nth_unstable(first);
        }
        let chums = &keys[first..found];
        let total = chums.iter().map(|key| key >> NAME_BITS).sum::<u64>() as f64 * SCALE;
        let weighted = chums.iter().map(|key| {
            let similarity = (key >> NAME_BITS) as f64;
            ((NAME_MASK - (key & NAME_MASK)) as u32, similarity * similarity / total)
        });
        weighted.collect::<Vec<_>>()
    });
    rows.collect()
}

/// Diseases by centres: 1 for a known pair, else the chums' vote, with each column scaled to sum 1.
pub fn recommendations(centres: &Grouped, chums: &Sparse) -> Matrix {
    let mut votes = Matrix::zeros((centres.disease_count, centres.groups.count()));
    for (disease, own) in centres.by_disease.rows().enumerate() {
        let row = votes.at_mut(disease);
        for &(chum, weight) in chums.row(disease) {
            centres
                .by_disease
                .row(chum as usize)
                .iter()
                .for_each(|&centre| row[centre as usize] += weight);
        }
        own.iter().for_each(|&centre| row[centre as usize] = 1.0);
    }
    let totals = votes.sum_axis(ndarray::Axis(0));
    scale_columns(&mut votes, |centre| ratio(1.0, totals[centre]));
    votes
}

/// For each disease, the centres at which its output must be 1: its own or, if it has none, those
/// that most of its chums have, or else most of theirs.
pub fn targets(centres: &Grouped, chums: &Sparse) -> Vec<Vec<u32>> {
    let chums_of = |disease: usize| chums.row(disease).iter().map(|chum| chum.0 as usize);
    let target = |(disease, own): (usize, &[u32])| {
        if !own.is_empty() {
            return own.to_vec();
        }
        favourites(centres, chums_of(disease))
            .or_else(|| favourites(centres, chums_of(disease).flat_map(chums_of)))
            .unwrap_or_default()
    };
    centres.by_disease.rows().enumerate().map(target).collect()
}

fn favourites(centres: &Grouped, voters: impl Iterator<Item = usize>) -> Option<Vec<u32>> {
    let mut votes = vec![0u32; centres.groups.count()];
    voters
        .flat_map(|voter| centres.by_disease.row(voter))
        .for_each(|&centre| votes[centre as usize] += 1);
    let most = votes.iter().copied().max().filter(|&most| most > 0)?;
    Some((0..).zip(votes).filter(|tally| tally.1 == most).map(|tally| tally.0).collect())
}
