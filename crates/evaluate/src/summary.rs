//! The figures of one method in one pool.

use foldhash::HashMap;
use lncast_artifact::schema::{
    Comparison, CurvePoint, Evaluation, HiddenRank, Metric, Overview, Statistic, Subset,
};
use strum::VariantArray;

use crate::bootstrap::{Mean, Means, interval, resample};
use crate::paired::same_pairs;
use crate::statistics::{self, Values, has_interval, is_per_fold};
use crate::{curves, row_of};

pub struct Summary {
    pub evaluation: Evaluation,
    pub metrics: Vec<Metric>,
    pub curves: Vec<CurvePoint>,
    /// For each of `metrics`, its value in each resample.
    draws: Vec<Vec<Option<f64>>>,
}

/// A hidden pair of a subset.
struct Member<'a> {
    fold: u32,
    repeat: u32,
    disease: usize,
    values: &'a Values,
}

impl Summary {
    /// `ranks` are those of all shards, in the order of their folds.
    pub fn new(evaluation: Evaluation, ranks: &[HiddenRank]) -> Self {
        let values = statistics::values(evaluation.protocol, ranks);
        let curves = curves::points(&evaluation, ranks, &values);
        let mut summary = Self { evaluation, curves, metrics: Vec::new(), draws: Vec::new() };
        for &subset in Subset::VARIANTS {
            let mut diseases = HashMap::default();
            let members = ranks.iter().zip(&values).filter(|(rank, _)| belongs(rank, subset));
            let members = members.map(|(rank, values)| {
                let next = diseases.len();
                let disease = *diseases.entry(&*rank.disease).or_insert(next);
                let repeat = (rank.fold - 1) / summary.evaluation.folds;
                Member { fold: rank.fold, repeat, disease, values }
            });
            let members: Vec<Member> = members.collect();
            summary.add_subset(subset, &members, diseases.len());
            if subset == Subset::All {
                summary.add_shared(members.len() as u32);
            }
        }
        summary
    }

    fn add_subset(&mut self, subset: Subset, members: &[Member], diseases: usize) {
        let mut by_disease = vec![Means::default(); diseases];
        let statistics = Statistic::VARIANTS
            .iter()
            .filter(|&&statistic| subset == Subset::All || !is_per_fold(statistic));
        let figures = statistics
            .map(|&statistic| (statistic, by_repeat(statistic, members, &mut by_disease)));
        let figures: Vec<_> = figures.filter(|(_, (repeats, _))| !repeats.is_empty()).collect();
        let resamples = resample(&by_disease);
        for (metric, (repeats, pairs)) in figures {
            let resamples = if has_interval(metric) { &resamples[..] } else { &[] };
            let draws: Vec<_> =
                resamples.iter().map(|resample| resample[metric as usize].value()).collect();
            let (low, high) = interval(draws.iter().copied());
            let count = repeats.len() as f64;
            let value = repeats.iter().sum::<f64>() / count;
            let squares = repeats.iter().map(|repeat| (repeat - value).powi(2)).sum::<f64>();
            let sd = (count > 1.0).then(|| (squares / (count - 1.0)).sqrt());
            let left_out = self.evaluation.left_out;
            self.metrics.push(row_of!(
                self.evaluation,
                Metric { subset, metric, value, low, high, sd, pairs, left_out }
            ));
            self.draws.push(draws);
        }
    }

    /// It is a figure of whole lists, and so has no interval over hidden pairs.
    fn add_shared(&mut self, pairs: u32) {
        let Evaluation { shared_of_20: Some(value), left_out, .. } = self.evaluation else {
            return;
        };
        let (subset, metric) = (Subset::All, Statistic::SharedOf20);
        self.metrics.push(row_of!(
            self.evaluation,
            Metric { subset, metric, value, low: None, high: None, sd: None, pairs, left_out }
        ));
        self.draws.push(Vec::new());
    }

    /// A figure over all hidden pairs, and its value in each resample.
    pub(crate) fn resampled(&self, metric: Statistic) -> Option<(f64, &[Option<f64>])> {
        let position = self
            .metrics
            .iter()
            .position(|row| (row.subset, row.metric) == (Subset::All, metric))?;
        Some((self.metrics[position].value, &self.draws[position]))
    }

    pub fn overview(&self) -> Overview {
        let whole = self.metrics.iter().filter(|row| row.subset == Subset::All);
        let value = |metric| whole.clone().find(|row| row.metric == metric).map(|row| row.value);
        row_of!(
            self.evaluation,
            Overview {
                auc_global: value(Statistic::AucGlobal),
                auc_local: value(Statistic::AucLocal),
                average_precision: value(Statistic::AveragePrecision),
                hits_at_20: value(Statistic::HitsAt20),
                hits_at_100: value(Statistic::HitsAt100),
                shared_of_20: value(Statistic::SharedOf20),
                pairs: whole.clone().map(|row| row.pairs).max().unwrap_or(0),
                left_out: self.evaluation.left_out,
            }
        )
    }

    /// Gives nothing unless `control` is a control that was run on the same hidden pairs.
    pub fn compare(&self, control: &Self) -> Vec<Comparison> {
        let (ours, theirs) = (&self.evaluation, &control.evaluation);

        if !theirs.control || ours.method == theirs.method || !same_pairs(ours, theirs) {
            return Vec::new();
        }
        let compare = |(figure, draws): (&Metric, &Vec<Option<f64>>)| {
            let (subset, metric) = (figure.subset, figure.metric);
            let other = control
                .metrics
                .iter()
                .position(|row| (row.subset, row.metric) == (subset, metric))?;
            let paired = draws.iter().zip(&control.draws[other]);
            let (low, high) = interval(paired.map(|(&a, &b)| Some(a? - b?)));
            let difference = figure.value - control.metrics[other].value;
            let control = theirs.method.clone();
            Some(row_of!(ours, Comparison { subset, metric, control, difference, low, high }))
        };
        let figures = self.metrics.iter().zip(&self.draws);
        figures
            .filter(|(figure, _)| figure.metric != Statistic::SharedOf20)
            .filter_map(compare)
            .collect()
    }
}

fn belongs(rank: &HiddenRank, subset: Subset) -> bool {
    match subset {
        Subset::All => true,
        Subset::Cancer => rank.cancer,
        Subset::NotCancer => !rank.cancer,
        Subset::NoPair => rank.lncrna_pairs == 0,
        Subset::OnePair => rank.lncrna_pairs == 1,
        Subset::FewPairs => (2..10).contains(&rank.lncrna_pairs),
        Subset::ManyPairs => rank.lncrna_pairs >= 10,
    }
}

/// Gives the statistic in each repeat and the pairs behind it, and adds each pair to its disease.
fn by_repeat(
    statistic: Statistic,
    members: &[Member],
    by_disease: &mut [Means],
) -> (Vec<f64>, u32) {
    let index = statistic as usize;
    let (mut repeats, mut pairs) = (Vec::new(), 0);
    for repeat in members.chunk_by(|a, b| a.repeat == b.repeat) {
        let mut mean = Mean::default();
        for unit in repeat.chunk_by(|a, b| !is_per_fold(statistic) || a.fold == b.fold) {
            let values = unit
                .iter()
                .filter_map(|standing| Some((standing.disease, standing.values[index]?)));
            let count = values.clone().count() as u32;
            for (disease, value) in values {
                mean.add(value, 1.0 / f64::from(count));
                by_disease[disease][index].add(value, 1.0 / f64::from(count));
            }
            pairs += count;
        }
        repeats.extend(mean.value());
    }
    (repeats, pairs)
}
