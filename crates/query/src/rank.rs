//! Which lncRNAs next for a disease, and which diseases for an lncRNA.

use std::borrow::Cow;

use anyhow::Result;
use lncast_artifact::schema::Prediction;
use lncast_core::{Disease, DiseaseIndex, LncrnaIndex, Pair, Text, best};
use rayon::prelude::*;

use crate::fit::{BLOCK, Fit, joined};
use crate::specificity::NOT_SPECIFIC;
use crate::unanswerable::refuse;
use crate::{Knowledge, Order, Predictor, Question};

/// About 2 GB of Parquet.
const MOST_ROWS: usize = 200_000_000;
/// Scores and rows are made and handed on in rounds of about these sizes.
const SCORES_A_ROUND: usize = 4_000_000;
const ROWS_A_ROUND: usize = 500_000;

/// What a question is about, under the data set's own names.
pub enum Subject {
    Diseases(Vec<Disease>),
    Lncrna(Text),
    /// What was typed as a disease names an lncRNA too, as "HOTAIR glioma" does.
    Pair(Disease, Text),
}

impl Knowledge {
    pub fn subject(&self, question: &Question) -> Result<Subject> {
        Ok(match (&question.lncrna, &question.disease[..]) {
            (Some(name), _) => Subject::Lncrna(self.find_lncrna(name)?),
            _ if question.all_diseases => Subject::Diseases(self.all_diseases()?),
            (_, [only]) if let Some((lncrna, disease)) = self.find_pair(only) => {
                Subject::Pair(disease, lncrna)
            }
            (_, names) => Subject::Diseases(self.find_diseases(names.iter().map(String::as_str))?),
        })
    }
}

impl Predictor {
    /// Hands `take` each list of candidates in turn. It never holds every score.
    pub fn rank(
        &self,
        subject: &Subject,
        question: &Question,
        mut take: impl FnMut(Vec<Prediction>) -> Result<()>,
    ) -> Result<()> {
        match subject {
            Subject::Diseases(diseases) => self.rank_lncrnas(diseases, question, take),
            Subject::Lncrna(lncrna) => take(self.rank_diseases(lncrna, question)?),
            Subject::Pair(disease, lncrna) => {
                let fit =
                    self.fit_with(std::slice::from_ref(disease), std::slice::from_ref(lncrna))?;
                take(vec![
                    fit.ranked_pair(
                        Pair {
                            disease: fit.disease_index(disease),
                            lncrna: fit.lncrna_index(lncrna),
                        },
                        question,
                    )
                    .0,
                ])
            }
        }
    }

    /// The lncRNAs that the question makes candidates, and that not every fit has.
    pub(crate) fn further_candidates(&self, question: &Question) -> Vec<Text> {
        let is_wider = if self.model.ranks_by_measurements() {
            question.include_pseudogenes
        } else {
            question.include_unstudied
        };
        let mut unstudied = if is_wider {
            self.knowledge.unstudied(question.include_pseudogenes)
        } else {
            Vec::new()
        };
        unstudied.retain(|name| !self.has_lncrna(name));
        unstudied
    }

    fn rank_lncrnas(
        &self,
        diseases: &[Disease],
        question: &Question,
        mut take: impl FnMut(Vec<Prediction>) -> Result<()>,
    ) -> Result<()> {
        let unstudied = self.further_candidates(question);
        let width = (self.lncrnas.len() + unstudied.len()).max(1);
        let each = question.limit().unwrap_or(width).clamp(1, width);
        let (count, rows) = (diseases.len(), diseases.len() * each);
        if rows > MOST_ROWS {
            refuse!(
                "{count} diseases by {each} lncRNAs make {rows} rows, and the limit is {MOST_ROWS}; ask for fewer"
            );
        }
        let fit = self.fit_with(diseases, &unstudied)?;

        let indices: Vec<_> = diseases.iter().map(|disease| fit.disease_index(disease)).collect();
        // Made now, so that not every thread makes them.
        let needs_references = |disease| {
            question.order == Order::Specificity || fit.known.lncrnas_of(disease).len() == 0
        };
        for &disease in indices
            .iter()
            .filter(|&&disease| !self.model.ranks_by_measurements() && needs_references(disease))
        {
            fit.references(disease);
        }
        let round = (SCORES_A_ROUND / width).min(ROWS_A_ROUND / each).max(BLOCK);
        for indices in indices.chunks(round) {
            let scores = fit.scores(indices);
            let rows = indices.par_iter().zip(&scores);
            let lists: Vec<_> =
                rows.map(|(&disease, scores)| fit.ranked(disease, scores, question)).collect();
            lists.into_iter().try_for_each(&mut take)?;
        }
        Ok(())
    }

    /// The data set's diseases, ranked for one lncRNA.
    fn rank_diseases(&self, lncrna: &Text, question: &Question) -> Result<Vec<Prediction>> {
        if !self.method.global {
            refuse!(
                "the scores of {} compare only within one disease, so it cannot rank diseases",
                self.method.label()
            );
        }
        let fit = self.fit_with(&[], std::slice::from_ref(lncrna))?;
        let lncrna = fit.lncrna_index(lncrna);
        let diseases = Vec::from_iter(fit.known.all_diseases());
        let (mut scores, mut gains) = (Vec::new(), Vec::new());
        for diseases in diseases.chunks((SCORES_A_ROUND / fit.width()).max(BLOCK)) {
            for (&disease, row) in diseases.iter().zip(fit.scores(diseases).iter()) {
                scores.push(row[lncrna.column()]);
                gains.extend(fit.gains(disease, row, question).map(|gains| gains[lncrna.column()]));
            }
        }
        let gains = (!gains.is_empty()).then_some(&gains[..]);
        let pair = |row: usize| Pair::at(row, lncrna.column());
        let wanted = (0..diseases.len()).filter(|&row| fit.is_wanted(pair(row), question));
        let prediction = |(row, rank): (usize, u32)| Prediction {
            rank,
            specificity: gains.map(|gains| gains[row]),
            ..fit.prediction(
                pair(row),
                scores[row],
                &fit.caveats(diseases[row], || fit.scores(&[diseases[row]]).remove(0)),
            )
        };
        Ok(best(wanted, gains.unwrap_or(&scores), question.limit())
            .into_iter()
            .zip(1..)
            .map(prediction)
            .collect())
    }
}

impl Fit {
    fn gains(
        &self,
        disease: DiseaseIndex,
        scores: &[f64],
        question: &Question,
    ) -> Option<Vec<f64>> {
        (question.order == Order::Specificity).then(|| self.specificity(disease, scores))
    }

    fn is_wanted(&self, pair: Pair, question: &Question) -> bool {
        match self.is_known(pair) {
            true => question.include_known,
            false => !question.exclude_related || self.known_for_related(pair).next().is_none(),
        }
    }

    /// For each lncRNA, whether it is one of the disease's candidates.
    fn candidates(&self, disease: DiseaseIndex, question: &Question) -> Vec<bool> {
        let mut wanted = self.offered.clone();
        let relatives = self.known.all_diseases().filter(|&other| {
            question.exclude_related && self.hierarchy.are_related(disease, other)
        });
        for lncrna in relatives
            .chain([disease])
            .chain(self.hierarchy.twins(disease).iter().copied())
            .flat_map(|other| self.known.lncrnas_of(other))
        {
            let pair = Pair { disease, lncrna };
            wanted[lncrna.column()] = self.is_wanted(pair, question)
                && (self.offered[lncrna.column()] || self.known.contains(pair));
        }
        for lncrna in self.known.all_lncrnas().filter(|_| question.max_papers.is_some()) {
            wanted[lncrna.column()] &= Some(self.papers[lncrna.column()]) <= question.max_papers;
        }
        wanted
    }

    fn ranked(
        &self,
        disease: DiseaseIndex,
        scores: &[f64],
        question: &Question,
    ) -> Vec<Prediction> {
        let wanted = self.candidates(disease, question);
        let lncrnas = self.known.all_lncrnas().filter(|&lncrna| wanted[lncrna.column()]);
        self.ranked_among(disease, scores, &[], lncrnas, question)
    }

    /// One pair's row, ranked among the question's candidates, with their number and that of its ties.
    pub(crate) fn ranked_pair(
        &self,
        pair: Pair,
        question: &Question,
    ) -> (Prediction, usize, usize) {
        let (scores, wanted) =
            (&self.scores(&[pair.disease])[0], self.candidates(pair.disease, question));
        let (gains, own) = (self.gains(pair.disease, scores, question), pair.lncrna.column());
        let order = gains.as_deref().unwrap_or(scores);
        let candidates = (0..scores.len()).filter(|&column| wanted[column]);
        let others = |is_counted: fn(&f64, &f64) -> bool| {
            candidates
                .clone()
                .filter(|&column| column != own && is_counted(&order[column], &order[own]))
                .count()
        };
        let row = self.prediction(pair, scores[own], &self.caveats(pair.disease, || scores));
        (
            Prediction { rank: others(f64::gt) as u32 + 1, ..row },
            candidates.clone().count(),
            others(f64::eq),
        )
    }

    /// `lncrnas` must be in rising order. `own` is what the user's experiment adds to some scores.
    pub(crate) fn ranked_among(
        &self,
        disease: DiseaseIndex,
        scores: &[f64],
        own: &[(LncrnaIndex, f64)],
        lncrnas: impl Iterator<Item = LncrnaIndex>,
        question: &Question,
    ) -> Vec<Prediction> {
        let (mut scores, mut caveats) = (Cow::Borrowed(scores), self.caveats(disease, || scores));
        for &(lncrna, effect) in own {
            scores.to_mut()[lncrna.column()] += effect;
            caveats.specific.iter_mut().for_each(|specific| {
                (specific.parts[lncrna.column()], specific.has_any) =
                    (specific.parts[lncrna.column()] + effect, true)
            });
        }
        let gains = match &caveats.specific {
            Some(specific) => {
                (question.order == Order::Specificity).then(|| specific.parts.clone())
            }
            None => self.gains(disease, &scores, question),
        };
        let is_general = caveats.specific.is_none()
            && gains.as_ref().is_some_and(|gains| !self.is_specific(disease, gains));
        let prediction = |(column, rank): (usize, u32)| {
            let row = self.prediction(Pair::at(disease.row(), column), scores[column], &caveats);
            let note =
                joined(is_general.then_some(NOT_SPECIFIC).into_iter().chain(row.note.as_deref()));
            Prediction { rank, specificity: gains.as_ref().map(|gains| gains[column]), note, ..row }
        };
        let chosen = best(
            lncrnas.map(LncrnaIndex::column),
            gains.as_deref().unwrap_or(&scores),
            question.limit(),
        );
        chosen.into_iter().zip(1..).map(prediction).collect()
    }
}
