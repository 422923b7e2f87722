//! Refuses outside scores that give the hidden pairs away by which pairs they cover.
//!
//! Unscored pairs rank last, so scores for the hidden pairs and a few others look perfect whatever
//! they are. A model's best pairs hold many hidden ones too, but not nearly all, and its scores
//! still tell the hidden from the rest among them.

use anyhow::{Result, ensure};
use lncast_core::Pair;

use crate::pool::Scope;
use crate::statistics::chance_within;
use crate::tally::Tally;
use crate::{OutsideScores, Split};

/// Summed over folds.
#[derive(Default)]
struct Counts {
    hidden: f64,
    candidates: f64,
    scored_hidden: f64,
    scored_candidates: f64,
    /// The hidden pairs among as many of the most popular pairs as were scored.
    popular_hidden: f64,
    /// The shares of the scored candidates that the scored hidden pairs beat.
    beaten: f64,
}

pub fn check(split: &Split, folds: &[(usize, &OutsideScores)]) -> Result<()> {
    let cells = split.data.diseases().len() * split.data.lncrnas().len();
    for &pool in &split.pools {
        let mut counts = Counts::default();
        for &(fold, scores) in folds.iter().filter(|(_, scores)| scores.pairs().len() < cells) {
            let known = split.training(fold);
            let scope = Scope::new(split, pool, &known);
            let is_hidden = |pair: &Pair| split.folds[fold].binary_search(pair).is_ok();
            let is_compared = |pair: &Pair| {
                scope.holds(*pair) && (!split.reported.contains(*pair) || is_hidden(pair))
            };
            let popularity = |pair: Pair| {
                ((known.lncrnas_of(pair.disease).len() + 1)
                    * (known.diseases_of(pair.lncrna).len() + 1)) as f64
            };
            let all = known.all_diseases().flat_map(|disease| {
                known.all_lncrnas().map(move |lncrna| Pair { disease, lncrna })
            });
            let all = Vec::from_iter(all.filter(is_compared).map(popularity));
            let (hidden, others): (Vec<_>, Vec<_>) = scores
                .pairs()
                .iter()
                .filter(|(pair, _)| is_compared(pair))
                .partition(|(pair, _)| is_hidden(pair));
            let wanted = Vec::from_iter(
                split.folds[fold].iter().copied().filter(is_compared).map(popularity),
            );
            counts.add(
                &wanted,
                &all,
                &[hidden, others]
                    .map(|rows: Vec<&(Pair, f64)>| rows.iter().map(|(_, score)| *score).collect()),
            );
        }
        ensure!(
            !counts.follows_hidden_pairs(),
            "it scores {:.0}% of the hidden pairs but {:.1}% of the other unknown ones, so which pairs it scores gives the hidden ones away. \
             Score every pair; for one unknown pair to each hidden one, then ask for the pool `sampled`",
            100.0 * counts.scored_hidden / counts.hidden,
            100.0 * counts.scored_candidates / counts.candidates,
        );
    }
    Ok(())
}

impl Counts {
    /// The popularity of the `hidden` pairs and of `all`; then the scores of the hidden, and of the others.
    fn add(&mut self, hidden: &[f64], all: &[f64], scored: &[Vec<f64>; 2]) {
        let standings = |own: &[f64], among: &[f64]| {
            let mut tally = Tally::new(own.iter().copied());
            tally.add(among);
            Vec::from_iter(own.iter().copied().map(tally.finish()))
        };
        let size = (scored[0].len() + scored[1].len()) as u32;
        self.popular_hidden += standings(hidden, all)
            .iter()
            .map(|place| chance_within(size, place.above, place.tied))
            .sum::<f64>();
        self.beaten += standings(&scored[0], &scored[1])
            .iter()
            .map(|place| place.share_beaten().unwrap_or(0.5))
            .sum::<f64>();
        self.hidden += hidden.len() as f64;
        self.candidates += (all.len() - hidden.len()) as f64;
        self.scored_hidden += scored[0].len() as f64;
        self.scored_candidates += scored[1].len() as f64;
    }

    /// It misses a fifth as many hidden pairs as popularity would, or it is far ahead of that with
    /// scores that are no better than chance.
    fn follows_hidden_pairs(&self) -> bool {
        let [missed, popular_missed] =
            [self.scored_hidden, self.popular_hidden].map(|found| self.hidden - found);
        let is_far_ahead = self.scored_hidden - self.popular_hidden
            > 0.05 * self.hidden + 1.5 * self.hidden.sqrt();
        popular_missed >= 8.0 && missed < popular_missed / 5.0
            || is_far_ahead && self.beaten < 0.55 * self.scored_hidden
    }
}
