//! One data set, with a fitted model for each method that has been asked for.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Result, ensure};
use axum::http::StatusCode;
use lncast_artifact::schema::{Prediction, Reason};
use lncast_core::{Disease, Text};
use lncast_flow::{Provenance, did_you_mean};
use lncast_gene_list::GeneList;
use lncast_models::{Choice, Contribution, Learned, Method};
use lncast_page::Templates;
use lncast_query::{Knowledge, Predictor, Question, Subject};
use serde_json::{Value, json};

use crate::completion::Completion;
use crate::known::Index;
use crate::lanes::SlowLane;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::uploads::{RankedList, Uploads};
use lncast_table::{Content, limited};

/// An answer is held in memory, so a larger one is a job for `lncast rank`.
const MOST_ROWS: usize = 200_000;

pub const FORECAST: &str = "forecast";
/// Of a list, once it is unpacked.
const MOST_UNPACKED: u64 = 2 * crate::MOST_BYTES as u64;

/// What to serve.
pub struct Site {
    pub knowledge: Arc<Knowledge>,
    /// The methods on offer, the default first.
    pub choices: Vec<Choice>,
    /// What the default method has already learned.
    pub learned: Option<Learned>,
    pub notices: Vec<String>,
    pub provenance: Vec<Provenance>,
}

pub struct App {
    pub(crate) knowledge: Arc<Knowledge>,
    pub(crate) index: Index,
    pub(crate) completion: Completion,
    pub(crate) templates: Templates,
    pub(crate) notices: Vec<String>,
    pub(crate) provenance: Vec<Provenance>,
    pub(crate) uploads: Uploads,
    slow: SlowLane,
    offers: Vec<Offer>,
}

pub(crate) struct Offer {
    pub method: &'static Method,
    choice: Choice,
    predictor: OnceLock<Predictor>,
    fitting: Mutex<()>,
}

impl Offer {
    fn fitted(&self, knowledge: &Arc<Knowledge>, learned: Option<Learned>) -> Result<&Predictor> {
        if let Some(predictor) = self.predictor.get() {
            return Ok(predictor);
        }
        let _alone = self.fitting.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(predictor) = self.predictor.get() {
            return Ok(predictor);
        }
        let predictor = Predictor::new(knowledge.clone(), &self.choice, learned)?;
        predictor.prepare()?;
        Ok(self.predictor.get_or_init(|| predictor))
    }

    /// What a chance is the chance of, once the method has answered.
    pub fn horizon(&self) -> Option<&str> {
        self.predictor.get()?.horizon()
    }
}

impl App {
    /// Fits the default method, and indexes every name.
    pub fn new(Site { knowledge, choices, learned, notices, provenance }: Site) -> Result<Self> {
        let mut offers = Vec::new();
        for choice in choices {
            let (predictor, fitting) = Default::default();
            offers.push(Offer { method: choice.chosen()?, choice, predictor, fitting });
        }
        ensure!(!offers.is_empty(), "there is no method to serve");
        if offers[0].fitted(&knowledge, learned)?.ranks_by_measurements() {
            // A disease's page shows it beside the default.
            offers
                .iter()
                .filter(|offer| offer.method.name == FORECAST)
                .try_for_each(|offer| offer.fitted(&knowledge, None).map(drop))?;
        }
        offers.retain(|offer| !offer.method.needs_pmids || knowledge.known.has_pmids());
        Ok(Self {
            index: Index::new(&knowledge),
            completion: Completion::new(&knowledge)?,
            templates: Templates::new(crate::pages::TEMPLATES)?,
            slow: SlowLane::new(),
            uploads: Uploads::default(),
            knowledge,
            notices,
            provenance,
            offers,
        })
    }

    pub(crate) fn offer(&self, request: &Request) -> Result<&Offer, Refusal> {
        let Some(name) = &request.method else { return Ok(&self.offers[0]) };
        self.offers.iter().find(|offer| offer.method.name == name).ok_or_else(|| {
            let hint = did_you_mean(name, self.offers.iter().map(|offer| offer.method.name));
            Refusal::bad(format!("the method `{name}` is not on offer for this data; {hint}"))
        })
    }

    pub(crate) fn methods(&self) -> Vec<Value> {
        let describe = |&Offer { method, .. }: &Offer| {
            json!({
                "name": method.name,
                "label": method.label(),
                "title": method.title,
                "citation": method.citation,
                "role": method.role.to_string(),
                "fidelity": method.fidelity.to_string(),
                "ranks_diseases": method.global,
            })
        };
        self.offers.iter().map(describe).collect()
    }

    /// A question is quick if it only looks scores up in a fit that is already made.
    fn ask<T: Send>(
        &self,
        request: &Request,
        is_lookup: impl FnOnce(&Predictor) -> bool,
        ask: impl FnOnce(&Predictor) -> Result<T> + Send,
    ) -> Result<T> {
        let offer = self.offer(request)?;
        match offer.predictor.get().filter(|predictor| is_lookup(predictor)) {
            Some(predictor) => ask(predictor),
            None => self.slow.run(false, || ask(offer.fitted(&self.knowledge, None)?)),
        }
    }

    fn has_disease(&self, disease: &Disease) -> bool {
        self.knowledge.known.diseases().index_of(&disease.name).is_some()
    }

    pub(crate) fn rank(&self, request: &Request, subject: &Subject) -> Result<Vec<Prediction>> {
        let is_lookup = |predictor: &Predictor| match subject {
            Subject::Diseases(diseases) => {
                matches!(&diseases[..], [only] if self.has_disease(only))
                    && !request.question.include_unstudied
            }
            Subject::Lncrna(lncrna) => predictor.has_lncrna(lncrna),
            Subject::Pair(disease, lncrna) => {
                self.has_disease(disease) && predictor.has_lncrna(lncrna)
            }
        };
        self.ask(request, is_lookup, |predictor| {
            let mut rows = Vec::new();
            predictor.rank(subject, &request.ranking(), |more| {
                rows.extend(more);
                match rows.len() {
                    ..=MOST_ROWS => Ok(()),
                    _ => Err(Refusal::bad(format!(
                        "an answer has at most {MOST_ROWS} rows; use `lncast rank`"
                    ))
                    .into()),
                }
            })?;
            Ok(rows)
        })
    }

    /// Ranks the list that the request names, or else its body.
    pub(crate) fn rank_among(
        &self,
        request: &Request,
        disease: &Disease,
    ) -> Result<Arc<RankedList>> {
        let offer = self.offer(request)?;
        let rank = |bytes: &[u8]| {
            self.slow.run(true, || {
                let genes = self.knowledge.vocabulary.genes()?;
                let content = Content::new(bytes).map(|content| match content {
                    Content::Text { head, stream } => Content::Text {
                        head,
                        stream: Box::new(std::io::BufReader::new(limited(stream, MOST_UNPACKED))),
                    },
                    other => other,
                });
                let list = content
                    .and_then(Content::sheets)
                    .and_then(|sheets| GeneList::read(&sheets, &request.question.columns(), genes));
                let list = list.map_err(|error| {
                    Refusal::bad(format!("cannot read the gene list: {error:#}"))
                })?;
                let (genes, remarks) = offer.fitted(&self.knowledge, None)?.rank_among(
                    disease,
                    &list,
                    &request.question,
                )?;
                Ok(RankedList { genes, remarks })
            })
        };
        let Some(id) = &request.list else { return rank(&request.genes).map(Arc::new) };
        let gone = || {
            Refusal::new(
                StatusCode::GONE,
                "the server no longer holds this gene list; give it again",
            )
        };
        let upload = self.uploads.get(id).ok_or_else(gone)?;
        let question =
            Question { disease: Vec::new(), lncrna: None, top: None, ..request.question.clone() };
        self.uploads
            .ranked(json!([id, offer.method.name, disease.name, question]).to_string(), || {
                rank(upload.genes())
            })
    }

    /// Empty unless the method ranks by measurements.
    pub(crate) fn contributions(
        &self,
        request: &Request,
        disease: &Disease,
        lncrnas: &[Text],
    ) -> Result<Vec<Vec<Contribution>>> {
        let is_lookup = |predictor: &Predictor| {
            self.has_disease(disease) && lncrnas.iter().all(|name| predictor.has_lncrna(name))
        };
        self.ask(request, is_lookup, |predictor| match predictor.ranks_by_measurements() {
            true => predictor.contributions(disease, lncrnas),
            false => Ok(Vec::new()),
        })
    }

    pub(crate) fn explain(
        &self,
        request: &Request,
        disease: &Disease,
        lncrna: &Text,
    ) -> Result<Vec<Reason>> {
        let is_lookup = |predictor: &Predictor| {
            self.has_disease(disease)
                && predictor.has_lncrna(lncrna)
                && !request.question.include_unstudied
        };
        self.ask(request, is_lookup, |predictor| {
            predictor.explain(disease, lncrna, &request.question)
        })
    }
}
