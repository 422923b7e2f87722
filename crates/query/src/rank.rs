//! Which lncRNAs next for a disease, and which diseases for an lncRNA.

use anyhow::{Result, ensure};
use lncast_artifact::schema::Prediction;
use lncast_core::{Disease, Locus, Names, Text, keywords};
use rayon::prelude::*;

use crate::Oracle;
use crate::fit::{BLOCK, Fit};

/// How many candidates a person gets who does not say.
pub const TOP: usize = 20;
/// About 2 GB of Parquet.
const MOST_ROWS: usize = 200_000_000;
/// Scores and rows are made and handed on in rounds of about these sizes.
const SCORES_A_ROUND: usize = 4_000_000;
const ROWS_A_ROUND: usize = 500_000;

keywords! {
    pub enum Order {
        Score = "score",
        /// The gain over what popularity alone predicts.
        Specificity = "specificity",
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Ranking {
    /// How many candidates to give; all without it.
    pub top: Option<usize>,
    pub include_known: bool,
    /// Whether to leave out the pairs that are known for a broader or narrower disease.
    pub exclude_related: bool,
    /// Whether the lncRNAs that only the side data has are candidates too.
    pub include_unstudied: bool,
    /// Whether pseudogenes that the evidence does not have count among those, or in a gene list.
    pub include_pseudogenes: bool,
    /// In a gene list, the highest adjusted p of a candidate.
    pub max_padj: Option<f64>,
    pub order: Order,
}

impl Oracle {
    /// Hands `take` the candidates of each disease in turn. It never holds every score.
    pub fn rank_lncrnas(
        &self,
        diseases: &[Disease],
        ranking: Ranking,
        mut take: impl FnMut(Vec<Prediction>) -> Result<()>,
    ) -> Result<()> {
        let is_wanted = |name: &Text| {
            self.knowledge.lncrna(name).is_none_or(|gene| {
                gene.is_candidate_unstudied()
                    || ranking.include_pseudogenes && gene.locus == Some(Locus::Pseudogene)
            })
        };
        let side = self.knowledge.side.lncrnas().filter(is_wanted);
        let unstudied: Vec<_> = if ranking.include_unstudied { side.collect() } else { Vec::new() };
        let studied = self.knowledge.known.lncrnas();
        let new = unstudied.iter().filter(|it| studied.index_of(it).is_none());
        let width = (studied.len() + Names::from_iter(new.cloned()).len()).max(1);
        let each = ranking.top.unwrap_or(width).clamp(1, width);
        ensure!(
            diseases.len() * each <= MOST_ROWS,
            "{} diseases by {each} lncRNAs make {} rows, and the limit is {MOST_ROWS}; ask for fewer",
            diseases.len(),
            diseases.len() * each,
        );
        let fit = self.fit_with(diseases, &unstudied)?;
        if ranking.order == Order::Specificity {
            fit.popularity();
        }
        let indices: Vec<_> = diseases.iter().map(|it| fit.disease_index(it)).collect();
        let round = (SCORES_A_ROUND / width).min(ROWS_A_ROUND / each).max(BLOCK);
        for indices in indices.chunks(round) {
            let scores = fit.scores(indices);
            let rows = indices.par_iter().zip(&scores);
            let lists: Vec<_> = rows.map(|(&it, scores)| fit.ranked(it, scores, ranking)).collect();
            lists.into_iter().try_for_each(&mut take)?;
        }
        Ok(())
    }

    /// One pair's row, with its rank among the disease's candidates and known pairs.
    pub fn rank_pair(&self, disease: &Disease, lncrna: &Text) -> Result<Vec<Prediction>> {
        let fit = self.fit_with(std::slice::from_ref(disease), std::slice::from_ref(lncrna))?;
        let disease = fit.disease_index(disease);
        let include_known = fit.known.contains(disease, fit.lncrna_index(lncrna));
        let ranking = Ranking { include_known, ..Ranking::default() };
        let mut rows = fit.ranked(disease, &fit.scores(&[disease])[0], ranking);
        rows.retain(|row| row.lncrna == *lncrna);
        Ok(rows)
    }

    /// The data set's diseases, ranked for one lncRNA.
    pub fn rank_diseases(&self, lncrna: &Text, ranking: Ranking) -> Result<Vec<Prediction>> {
        ensure!(
            self.method.global,
            "the scores of {} compare only within one disease, so it cannot rank diseases",
            self.method.label()
        );
        let fit = self.fit_with(&[], std::slice::from_ref(lncrna))?;
        let lncrna = fit.lncrna_index(lncrna);
        let diseases = Vec::from_iter(0..fit.known.diseases().len());
        let (mut scores, mut gains) = (Vec::new(), Vec::new());
        for diseases in diseases.chunks((SCORES_A_ROUND / fit.width()).max(BLOCK)) {
            for (&disease, row) in diseases.iter().zip(fit.scores(diseases).iter()) {
                scores.push(row[lncrna]);
                gains.extend(fit.gains(disease, row, ranking).map(|gains| gains[lncrna]));
            }
        }
        let gains = (!gains.is_empty()).then_some(&gains[..]);
        let own = fit.known.by_lncrna().row(lncrna);
        let wanted = |&disease: &usize| match fit.known.contains(disease, lncrna) {
            true => ranking.include_known,
            false => {
                !(ranking.exclude_related
                    && own.iter().any(|&it| fit.are_related(disease, it as usize)))
            }
        };
        let chosen =
            best(diseases.into_iter().filter(wanted), gains.unwrap_or(&scores), ranking.top);
        let row = |(disease, rank): (usize, u32)| Prediction {
            rank,
            specificity: gains.map(|gains| gains[disease]),
            ..fit.prediction((disease, lncrna), scores[disease], |it| fit.are_related(disease, it))
        };
        Ok(chosen.into_iter().zip(1..).map(row).collect())
    }
}

impl Fit {
    fn gains(&self, disease: usize, scores: &[f64], ranking: Ranking) -> Option<Vec<f64>> {
        (ranking.order == Order::Specificity).then(|| self.specificity(disease, scores))
    }

    pub(crate) fn ranked(
        &self,
        disease: usize,
        scores: &[f64],
        ranking: Ranking,
    ) -> Vec<Prediction> {
        let mut wanted = self.offered.clone();
        let others = (0..self.known.diseases().len()).filter(|_| ranking.exclude_related);
        for related in others.filter(|&other| self.are_related(disease, other)) {
            self.known.by_disease().row(related).iter().for_each(|&it| wanted[it as usize] = false);
        }
        for &lncrna in self.known.by_disease().row(disease) {
            wanted[lncrna as usize] = ranking.include_known;
        }
        self.ranked_among(disease, scores, (0..scores.len()).filter(|&it| wanted[it]), ranking)
    }

    pub(crate) fn ranked_among(
        &self,
        disease: usize,
        scores: &[f64],
        lncrnas: impl Iterator<Item = usize>,
        ranking: Ranking,
    ) -> Vec<Prediction> {
        let (gains, related) = (self.gains(disease, scores, ranking), self.relatives(disease));
        let row = |(lncrna, rank): (usize, u32)| Prediction {
            rank,
            specificity: gains.as_ref().map(|gains| gains[lncrna]),
            ..self.prediction((disease, lncrna), scores[lncrna], |other| related[other])
        };
        let chosen = best(lncrnas, gains.as_deref().unwrap_or(scores), ranking.top);
        chosen.into_iter().zip(1..).map(row).collect()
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
