//! Case-control samples of the candidates, so that learning takes time in proportion to the
//! evidence and not to the matrix.

use lncast_core::{DiseaseIndex, LncrnaIndex, Pair};

use super::neighbours::Neighbours;
use super::snapshot::{LncrnaFacts, Snapshot};
use crate::regression::{Example, Sample};

const BASE_CONTROLS: f64 = 1500.0;
const CONTROLS_PER_CASE: f64 = 6.0;
/// More new pairs than this in one sample would not move the weights, so every few are taken.
const MOST_CASES: usize = 10_000;
/// Successive multiples of it spread evenly over 0 to 1.
const GOLDEN: f64 = 0.618_033_988_749_894_9;

/// An lncRNA that a sample may draw.
struct Candidate<'a> {
    facts: LncrnaFacts,
    /// Its diseases, with their strength.
    pairs: &'a [(u32, f64)],
}

pub struct Population<'a> {
    snapshot: &'a Snapshot,
    candidates: Vec<Candidate<'a>>,
    /// For each of the matrix's lncRNAs, its position among the candidates, if it is one.
    positions: Vec<Option<usize>>,
}

impl<'a> Population<'a> {
    pub fn studied(snapshot: &'a Snapshot) -> Self {
        let mut candidates = Vec::new();
        let position = |(&facts, pairs): (&LncrnaFacts, _)| {
            facts.is_studied().then(|| candidates.push(Candidate { facts, pairs }))?;
            Some(candidates.len() - 1)
        };
        let positions =
            snapshot.lncrnas.iter().zip(snapshot.by_lncrna.rows()).map(position).collect();
        Self { snapshot, candidates, positions }
    }

    /// The side data's lncRNAs without a pair. Those that only the matrix lists are no part of it:
    /// they are listed because they will get a pair.
    pub fn unstudied(snapshot: &'a Snapshot) -> Self {
        let mut is_studied = vec![false; snapshot.side.catalogue.lncrnas.len()];
        let studied = snapshot.lncrnas.iter().filter(|lncrna| lncrna.is_studied());
        studied.filter_map(|lncrna| lncrna.gene).for_each(|gene| is_studied[gene.column()] = true);
        let genes = (0..is_studied.len() as u32).map(LncrnaIndex);
        let genes: Vec<_> = genes.filter(|gene| !is_studied[gene.column()]).collect();
        let candidates =
            genes.iter().map(|&gene| Candidate { facts: snapshot.unstudied(gene), pairs: &[] });
        let position = |lncrna: &LncrnaFacts| genes.binary_search(&lncrna.gene?).ok();
        Self {
            snapshot,
            candidates: candidates.collect(),
            positions: snapshot.lncrnas.iter().map(position).collect(),
        }
    }

    pub fn size(&self) -> usize {
        self.candidates.len()
    }

    /// The pairs of `future` that have a candidate and a studied disease, with their credit.
    fn cases<'f>(
        &self,
        future: &'f [(Pair, f64)],
    ) -> impl Iterator<Item = &'f (Pair, f64)> + Clone {
        future.iter().filter(|(pair, _)| {
            self.positions[pair.lncrna.column()].is_some()
                && self.snapshot.diseases[pair.disease.row()].papers > 0.0
        })
    }

    pub fn summed_credit(&self, future: &[(Pair, f64)]) -> f64 {
        self.cases(future).map(|&(_, credit)| credit).sum()
    }

    /// The cases of `future`, and controls for a summed credit of `expected`. Controls are drawn at
    /// even steps along the candidates, more often for names with many papers.
    pub fn sample(&self, future: &[(Pair, f64)], expected: f64) -> Sample {
        let (snapshot, mut sample) = (self.snapshot, Sample::default());
        let step = self.cases(future).count().div_ceil(MOST_CASES).max(1);
        let cases: Vec<_> = self.cases(future).step_by(step).collect();
        let pulls: Vec<f64> = self
            .candidates
            .iter()
            .map(|candidate| (0.05 + candidate.facts.recent).powf(0.7))
            .collect();
        let ends: Vec<f64> = pulls
            .iter()
            .scan(0.0, |end, pull| Some(*end + pull).inspect(|next| *end = *next))
            .collect();
        let Some(&length) = ends.last() else { return sample };
        let diseases = snapshot
            .diseases
            .iter()
            .zip((0..).map(DiseaseIndex))
            .filter(|(facts, _)| facts.papers > 0.0);
        let diseases: Vec<_> =
            diseases.map(|(facts, disease)| (disease, (0.1 + facts.recent).powf(0.6))).collect();
        let controls =
            BASE_CONTROLS + CONTROLS_PER_CASE * (expected / step as f64).min(MOST_CASES as f64);
        let density = controls / length / diseases.iter().map(|&(_, pull)| pull).sum::<f64>();

        for (turn, (disease, pull)) in diseases.into_iter().enumerate() {
            let (density, start) = (density * pull, (turn as f64 * GOLDEN).fract());
            let points = (0..).map(|step| (start + f64::from(step)) / density);
            let drawn = points.take_while(|&point| point < length);
            let controls = drawn.map(|point| (ends.partition_point(|&end| end <= point), None));
            let first = cases.partition_point(|(pair, _)| pair.disease < disease);
            let own_cases = cases[first..].iter().take_while(|(pair, _)| pair.disease == disease);
            let own_cases = own_cases.filter_map(|&&(pair, credit)| {
                Some((self.positions[pair.lncrna.column()]?, Some(credit)))
            });
            let mut chosen: Vec<(usize, Option<f64>)> = own_cases.chain(controls).collect();
            chosen.sort_by_key(|&(position, _)| position);
            chosen.dedup_by_key(|&mut (position, _)| position);
            if chosen.is_empty() {
                continue;
            }
            let neighbours = Neighbours::new(snapshot, disease);
            for (position, credit) in chosen {
                let Candidate { facts, pairs } = &self.candidates[position];
                if pairs.binary_search_by_key(&disease.0, |&(disease, _)| disease).is_err() {
                    neighbours.push_values(facts, pairs, &mut sample.values);
                    // Only one case in `step` is kept, so relative to the cases a control is `step`
                    // times as likely to be drawn. The regression needs that ratio to correct the
                    // odds.
                    let inclusion = (density * pulls[position]).min(1.0) * step as f64;
                    sample.examples.push(Example {
                        is_case: credit.is_some(),
                        weight: credit.unwrap_or(1.0),
                        inclusion,
                    });
                }
            }
        }
        sample
    }
}
