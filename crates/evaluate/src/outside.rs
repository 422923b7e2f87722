//! An outside program's scores, as a model that has already been fitted on each fold.

use std::sync::Arc;

use anyhow::{Result, bail};
use lncast_core::{Associations, DiseaseIndex, Pair};
use lncast_models::Fitted;
use lncast_models::own::UNSCORED;

/// The scores of one fold.
#[derive(Clone)]
pub struct OutsideScores {
    scores: Arc<[(Pair, f64)]>,
    lncrnas: usize,
}

impl OutsideScores {
    /// Refuses two different scores for one pair.
    pub fn new(mut scores: Vec<(Pair, f64)>, names: &Associations) -> Result<Self> {
        scores.sort_by_key(|&(pair, _)| pair);
        scores.dedup();
        if let Some(twice) = scores.windows(2).find(|neighbours| neighbours[0].0 == neighbours[1].0)
        {
            let Pair { disease, lncrna } = twice[0].0;
            let (disease, lncrna) =
                (&names.diseases()[disease.row()], &names.lncrnas()[lncrna.column()]);
            bail!("`{lncrna}` has two scores for `{disease}`: {} and {}", twice[0].1, twice[1].1);
        }
        Ok(Self { scores: scores.into(), lncrnas: names.lncrnas().len() })
    }

    pub fn pairs(&self) -> &[(Pair, f64)] {
        &self.scores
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
