//! Which lncRNAs next for a disease, and which diseases for an lncRNA.

use anyhow::{Result, ensure};
use lncast_artifact::schema::Prediction;
use lncast_core::{Disease, DiseaseIndex, LncrnaIndex, Locus, Pair, Text};
use rayon::prelude::*;

use crate::fit::{BLOCK, Fit};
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
                    fit.ranked_pair(Pair {
                        disease: fit.disease_index(disease),
                        lncrna: fit.lncrna_index(lncrna),
                    })
                    .0,
                ])
            }
        }
    }

    /// The lncRNAs that only the side data has, if they are candidates.
    fn unstudied(&self, question: &Question) -> Vec<Text> {
        let Knowledge { known, side, .. } = &*self.knowledge;
        let is_candidate = |name: &&Text| {
            known.lncrna_index(name).is_none()
                && self.knowledge.lncrna(name).is_none_or(|gene| {
                    gene.is_candidate_unstudied()
                        || question.include_pseudogenes && gene.locus == Some(Locus::Pseudogene)
                })
        };
        match question.include_unstudied {
            true => side.lncrnas().iter().filter(is_candidate).cloned().collect(),
            false => Vec::new(),
        }
    }

    fn rank_lncrnas(
        &self,
        diseases: &[Disease],
        question: &Question,
        mut take: impl FnMut(Vec<Prediction>) -> Result<()>,
    ) -> Result<()> {
        let unstudied = self.unstudied(question);
        let width = (self.knowledge.known.lncrnas().len() + unstudied.len()).max(1);
        let each = question.limit().unwrap_or(width).clamp(1, width);
        ensure!(
            diseases.len() * each <= MOST_ROWS,
            "{} diseases by {each} lncRNAs make {} rows, and the limit is {MOST_ROWS}; ask for fewer",
            diseases.len(),
            diseases.len() * each,
        );
        let fit = self.fit_with(diseases, &unstudied)?;
        if question.order == Order::Specificity {
            fit.popularity();
        }
        let indices: Vec<_> = diseases.iter().map(|disease| fit.disease_index(disease)).collect();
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
        ensure!(
            self.method.global,
            "the scores of {} compare only within one disease, so it cannot rank diseases",
            self.method.label()
        );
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
            ..fit.prediction(pair(row), scores[row])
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
        match self.known.contains(pair) {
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
        for lncrna in relatives.chain([disease]).flat_map(|other| self.known.lncrnas_of(other)) {
            wanted[lncrna.column()] = self.is_wanted(Pair { disease, lncrna }, question);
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
        let lncrnas = self.known.all_lncrnas().filter(|lncrna| wanted[lncrna.column()]);
        self.ranked_among(disease, scores, lncrnas, question)
    }

    /// One pair's row, ranked among the disease's candidates, and the number of those.
    pub(crate) fn ranked_pair(&self, pair: Pair) -> (Prediction, usize) {
        let (scores, wanted) =
            (&self.scores(&[pair.disease])[0], self.candidates(pair.disease, &Question::default()));
        let (own, candidates) =
            (pair.lncrna.column(), (0..scores.len()).filter(|&column| wanted[column]));
        let ahead = candidates.clone().filter(|&column| {
            scores[column] > scores[own] || scores[column] == scores[own] && column < own
        });
        (
            Prediction { rank: ahead.count() as u32 + 1, ..self.prediction(pair, scores[own]) },
            candidates.count(),
        )
    }

    /// `lncrnas` must be in rising order.
    pub(crate) fn ranked_among(
        &self,
        disease: DiseaseIndex,
        scores: &[f64],
        lncrnas: impl Iterator<Item = LncrnaIndex>,
        question: &Question,
    ) -> Vec<Prediction> {
        let gains = self.gains(disease, scores, question);
        let prediction = |(column, rank): (usize, u32)| Prediction {
            rank,
            specificity: gains.as_ref().map(|gains| gains[column]),
            ..self.prediction(Pair::at(disease.row(), column), scores[column])
        };
        let chosen = best(
            lncrnas.map(LncrnaIndex::column),
            gains.as_deref().unwrap_or(scores),
            question.limit(),
        );
        chosen.into_iter().zip(1..).map(prediction).collect()
    }
}

/// The `top` indices with the highest values. A tie goes to the earlier name.
fn best(indices: impl Iterator<Item = usize>, values: &[f64], top: Option<usize>) -> Vec<usize> {
    let order = |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    let top = top.unwrap_or(values.len()).clamp(1, values.len().max(1));
    let (mut kept, mut worst_kept) = (Vec::new(), f64::NEG_INFINITY);
    // Indices rise, so a value that only ties with the worst of the best comes too late.
    for index in indices {
        if values[index] > worst_kept {
            // Adding 0 makes -0 a tie with 0.
            kept.push((values[index] + 0.0, index));
            if kept.len() == 2 * top {
                worst_kept = kept.select_nth_unstable_by(top - 1, order).1.0;
                kept.truncate(top);
            }
        }
    }
    kept.sort_unstable_by(order);
    kept.into_iter().take(top).map(|(_, index)| index).collect()
}
