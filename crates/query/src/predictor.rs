//! One model on one data set.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::Result;
use lncast_core::{Associations, Disease, DiseaseIndex, Names, Pair, Text};
use lncast_features::Features;
use lncast_models::{Choice, Contribution, Learned, Method, Model, Training};

use crate::Knowledge;
use crate::fit::Fit;

const RECENT_FITS: usize = 2;

pub struct Predictor {
    pub knowledge: Arc<Knowledge>,
    pub method: &'static Method,
    /// The method's, or what the user calls a model of her own.
    pub name: Text,
    pub(crate) model: Box<dyn Model>,
    learned: Option<Learned>,
    /// The lncRNAs that every fit has: the data set's own, or all that were measured.
    pub(crate) lncrnas: Names,
    /// The fit to those and the data set's own diseases, which most questions need.
    usual: OnceLock<Arc<Fit>>,
    /// The latest other fits, the oldest first. One page asks for the same several times.
    recent: Mutex<Vec<Arc<Fit>>>,
    horizon: OnceLock<Option<String>>,
}

impl Knowledge {
    /// The choice, with the method that the default stands for on this data.
    pub fn settle(&self, choice: &Choice) -> Result<Choice> {
        Ok(choice.settled(self.side.has_measurements())?)
    }

    /// What a model learns from the whole data set.
    pub fn learn(&self, model: &dyn Model) -> Result<Learned> {
        model.learn(Training::new(&self.known, &self.features(&self.known, Vec::new())))
    }

    fn features(&self, known: &Associations, further_diseases: Vec<Disease>) -> Features {
        Features::sharing(
            known.diseases().clone(),
            known.lncrnas().clone(),
            self.side.clone(),
            further_diseases,
        )
    }
}

impl Predictor {
    /// `learned` is what the same choice has learned from the same data, if a stage has stored that.
    pub fn new(
        knowledge: Arc<Knowledge>,
        choice: &Choice,
        learned: Option<Learned>,
    ) -> Result<Self> {
        let choice = knowledge.settle(choice)?;
        let (method, model) = (choice.chosen()?, choice.build()?);
        let lncrnas = match model.ranks_by_measurements() {
            true => knowledge.known.lncrnas().with(knowledge.unstudied(false)),
            false => knowledge.known.lncrnas().clone(),
        };
        let learned = match learned {
            None if model.has_weights() => Some(knowledge.learn(&*model)?),
            learned => learned,
        };
        let name =
            learned.as_ref().and_then(lncast_models::own::name).unwrap_or(method.name).into();
        Ok(Self {
            knowledge,
            name,
            method,
            model,
            learned,
            lncrnas,
            usual: OnceLock::new(),
            recent: Mutex::default(),
            horizon: OnceLock::new(),
        })
    }

    /// Fits now, and holds every score if there is room, so that later questions are quick.
    pub fn prepare(&self) -> Result<()> {
        let fit = self.fit_with(&[], &[])?;
        // Scoring by measurements is as quick as looking a score up.
        if !self.model.ranks_by_measurements() {
            fit.hold_scores();
        }
        Ok(())
    }

    /// Whether a question about the lncRNA needs no fit of its own.
    pub fn has_lncrna(&self, lncrna: &str) -> bool {
        self.lncrnas.index_of(lncrna).is_some()
    }

    /// The parts of each lncRNA's score in a disease.
    pub fn contributions(
        &self,
        disease: &Disease,
        lncrnas: &[Text],
    ) -> Result<Vec<Vec<Contribution>>> {
        let fit = self.fit_with(std::slice::from_ref(disease), lncrnas)?;
        let pair = |name: &Text| Pair {
            disease: fit.disease_index(disease),
            lncrna: fit.lncrna_index(name),
        };
        Ok(lncrnas.iter().map(|name| fit.fitted.contributions(pair(name))).collect())
    }

    pub fn ranks_by_measurements(&self) -> bool {
        self.model.ranks_by_measurements()
    }

    /// A caution for a disease of a kind on which a ranking by measurements has had no test.
    pub fn untested_in(&self, disease: &Disease) -> Option<&'static str> {
        (self.ranks_by_measurements() && !disease.cancer)
            .then_some("Outside cancer this ranking is untested: too few lncRNAs are reported there to check it.")
    }

    /// What a `chance` is the chance of, if the model gives one. It is known after the first fit.
    pub fn horizon(&self) -> Option<&str> {
        self.horizon.get()?.as_deref()
    }

    /// A fit whose matrix also has these diseases and lncRNAs, as empty rows and columns if need be.
    pub(crate) fn fit_with(&self, diseases: &[Disease], lncrnas: &[Text]) -> Result<Arc<Fit>> {
        let known = &self.knowledge.known;
        let is_usual = diseases.iter().all(|disease| known.disease_index(&disease.name).is_some())
            && lncrnas.iter().all(|name| self.has_lncrna(name));
        if let Some(fit) = self.usual.get().filter(|_| is_usual) {
            return Ok(fit.clone());
        }
        let all_diseases =
            known.diseases().with(diseases.iter().map(|disease| disease.name.clone()));
        let all_lncrnas = if is_usual {
            self.lncrnas.clone()
        } else {
            self.lncrnas.with(lncrnas.iter().cloned())
        };
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |fit: &&Arc<Fit>| {
            (fit.known.diseases(), fit.known.lncrnas()) == (&all_diseases, &all_lncrnas)
        };
        if let Some(fit) = recent().iter().find(is_same) {
            return Ok(fit.clone());
        }
        let widened = known.widened(all_diseases, all_lncrnas);
        let further =
            diseases.iter().filter(|disease| self.knowledge.disease(&disease.name).is_none());
        let asked = Vec::from_iter(
            diseases.iter().filter_map(|disease| widened.disease_index(&disease.name)),
        );
        let asked = (!is_usual && !asked.is_empty()).then_some(&asked[..]);
        // Not inside get_or_init: a fit may wait on rayon, which may bring another question.
        let fit = self.fit(widened, further.cloned().collect(), asked)?;
        if is_usual {
            return Ok(self.usual.get_or_init(|| fit).clone());
        }
        let mut recent = recent();
        if recent.len() == RECENT_FITS {
            recent.remove(0);
        }
        recent.push(fit.clone());
        Ok(fit)
    }

    fn fit(
        &self,
        known: Associations,
        further_diseases: Vec<Disease>,
        asked: Option<&[DiseaseIndex]>,
    ) -> Result<Arc<Fit>> {
        let features = self.knowledge.features(&known, further_diseases);
        let training = Training { asked, ..Training::new(&known, &features) };
        let fitted = match &self.learned {
            Some(learned) => self.model.restore(training, learned)?,
            None => self.model.fit(training)?,
        };
        self.horizon.get_or_init(|| fitted.horizon());
        Ok(Arc::new(Fit::new(self, known, features, fitted)))
    }
}
