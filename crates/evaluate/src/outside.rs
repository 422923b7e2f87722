//! An outside program's scores, as a model that has already been fitted on each fold.

use std::sync::Arc;

use anyhow::{Result, bail};
use lncast_core::{DiseaseIndex, Pair};
use lncast_models::Fitted;

use crate::Split;

/// What a pair without a score gets: all of them tie for the last place.
const UNSCORED: f64 = f64::MIN / 2.0;

/// The scores of one fold.
#[derive(Clone)]
pub struct OutsideScores {
    scores: Arc<[(Pair, f64)]>,
    lncrnas: usize,
}

impl OutsideScores {
    /// Refuses two different scores for one pair.
    pub fn new(mut scores: Vec<(Pair, f64)>, split: &Split) -> Result<Self> {
        scores.sort_by_key(|&(pair, _)| pair);
        scores.dedup();
        if let Some(twice) = scores.windows(2).find(|neighbours| neighbours[0].0 == neighbours[1].0)
        {
            let (disease, lncrna) = split.names(twice[0].0);
            bail!("`{lncrna}` has two scores for `{disease}`: {} and {}", twice[0].1, twice[1].1);
        }
        Ok(Self { scores: scores.into(), lncrnas: split.data.lncrnas().len() })
    }

    pub fn pair_count(&self) -> usize {
        self.scores.len()
    }
}

impl Fitted for OutsideScores {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        scores.fill(UNSCORED);
        for (&disease, row) in diseases.iter().zip(scores.chunks_mut(self.lncrnas)) {
            let start = self.scores.partition_point(|(pair, _)| pair.disease < disease);
            for &(pair, score) in
                self.scores[start..].iter().take_while(|(pair, _)| pair.disease == disease)
            {
                row[pair.lncrna.column()] = score;
            }
        }
    }
}
