//! What a model is given, and what it gives back.

use std::collections::BTreeMap;

use anyhow::Result;
use lncast_core::{Associations, DiseaseIndex, LncrnaIndex, Pair, Text};
use lncast_features::{Features, Groups};

use crate::score_table;

/// All that a model may see.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    pub known: &'a Associations,
    /// What the similarities that read pairs are computed from: `known`, unless a leak was asked for.
    pub basis: &'a Associations,
    pub features: &'a Features,
    /// The diseases whose scores are wanted now, if not all are. A model may put off the others'.
    pub asked: Option<&'a [DiseaseIndex]>,
}

impl<'a> Training<'a> {
    pub fn new(known: &'a Associations, features: &'a Features) -> Self {
        Self { known, basis: known, features, asked: None }
    }
}

/// A fitted model as named numbers, which the stage `learn` stores.
pub type Learned = BTreeMap<String, Vec<f64>>;

/// A method with checked parameters. Only `fit` must be written.
///
/// ```
/// use lncast_core::{Associations, DiseaseIndex, Evidence, Names};
/// use lncast_features::Features;
/// use lncast_models::{Choice, Training};
///
/// let evidence = [("glioma", "H19"), ("sepsis", "H19"), ("sepsis", "MEG3")]
///     .map(|(disease, lncrna)| Evidence { disease: disease.into(), lncrna: lncrna.into(), ..Evidence::default() });
/// let (diseases, lncrnas) = (Names::from_iter(["glioma", "sepsis"]), Names::from_iter(["H19", "MEG3"]));
/// let known = Associations::from_evidence(diseases.clone(), lncrnas.clone(), &evidence);
/// let features = Features::new(diseases, lncrnas, Default::default());
///
/// let fitted = Choice::new("popularity").build()?.fit(Training::new(&known, &features))?;
/// let mut scores = [0.0; 2];
/// fitted.score(&[DiseaseIndex(0)], &mut scores);
/// assert_eq!(scores, [6.0, 4.0]);
/// # anyhow::Ok(())
/// ```
pub trait Model: Send + Sync {
    fn fit(&self, training: Training) -> Result<Box<dyn Fitted>>;

    /// Whether what it learns is weights, which serve any list of diseases and lncRNAs. Otherwise it
    /// is a table of scores, and one more name changes them all.
    fn has_weights(&self) -> bool {
        false
    }

    /// Whether it reads nothing of an lncRNA's papers, so that every measured lncRNA is a candidate.
    fn ranks_by_measurements(&self) -> bool {
        false
    }

    /// Fits, and gives what is to be stored.
    fn learn(&self, training: Training) -> Result<Learned> {
        Ok(score_table::store(&*self.fit(training)?, training.known))
    }

    /// `learned` is what `learn` gave for the same evidence, perhaps with fewer names listed.
    fn restore(&self, training: Training, learned: &Learned) -> Result<Box<dyn Fitted>> {
        match score_table::restore(learned, training.known) {
            Some(scores) => Ok(Box::new(scores)),
            None => self.fit(training),
        }
    }
}

/// A fitted model. Scores are finite, and higher is better.
pub trait Fitted: Send + Sync {
    /// Fills `scores` with one row for each of `diseases`, and in each row a score for every lncRNA.
    /// A score does not depend on which other diseases are asked for with it. Only those that
    /// [`Training::asked`] has put off may differ, by rounding.
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]);

    /// Fills at least the cells of `lncrnas` in the disease's row, exactly as `score` does.
    fn score_some(&self, disease: DiseaseIndex, _lncrnas: &[LncrnaIndex], row: &mut [f64]) {
        self.score(&[disease], row);
    }

    /// lncRNAs whose scores are the same for every disease, so that a count needs only one of each.
    fn ties(&self) -> Option<&Groups> {
        None
    }

    /// Parts that add up to the pair's score, from a model that can give them.
    fn contributions(&self, _pair: Pair) -> Vec<Contribution> {
        Vec::new()
    }

    /// The strongest findings that speak for the pair, from a model that ranks by measurements.
    fn reasons(&self, _pair: Pair) -> Vec<Text> {
        Vec::new()
    }

    /// For each lncRNA, the part of its score that other diseases of the kind do not give it too,
    /// from a model that can tell.
    fn specific_parts(&self, _disease: DiseaseIndex) -> Option<Vec<f64>> {
        None
    }

    /// What a significant change in the user's own experiment adds to the pair's score, if the model
    /// can weigh one.
    fn own_effect(&self, _pair: Pair, _log2_fold_change: f64) -> Option<f64> {
        None
    }

    /// The pair's chance of being reported, from a calibrated model.
    fn chance(&self, _pair: Pair, _score: f64) -> Option<f64> {
        None
    }

    /// What `chance` is the chance of, as a sentence with its horizon.
    fn horizon(&self) -> Option<String> {
        None
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contribution {
    /// In a biologist's words.
    pub name: Text,
    /// The kind of evidence that it is, from a model that ranks by measurements.
    pub kind: Option<Text>,
    pub value: f64,
    /// What was measured, if it is a measurement.
    pub finding: Option<Text>,
}
