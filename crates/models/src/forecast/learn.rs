//! Weighs the terms by the backtests, and sets the level of the chances.

use std::collections::HashMap;
use std::sync::LazyLock;

use anyhow::Result;
use lncast_core::{Pair, Pmid, Report};
use lncast_linalg::dot;

use super::backtests::Backtests;
use super::groups::Group;
use super::sample::Population;
use super::side::SideFacts;
use super::snapshot::Snapshot;
use super::terms::{self, FIRST_OF_LNCRNA, Term};
use super::weights::{Horizon, Weights};
use super::{PRIORS, papers};
use crate::regression::{self, Prior, Sample};
use crate::{Training, priors};

/// Side data may cover only lncRNAs that were picked for having a pair. It teaches about unstudied
/// ones only if it has this many of them, and more of them than there are studied ones.
const FEWEST_UNSTUDIED: usize = 2000;
/// With fewer new pairs than this in the first backtest, no chance is given.
const FEWEST_CASES: f64 = 30.0;
/// What the sources cover now is told by the last of this many parts of their papers.
const RECENT_PART: usize = 6;
/// The precision of a shipped prior, and of the prior of 0 that any other term has.
const SHIPPED_PRECISION: f64 = 100.0;
const UNKNOWN_PRECISION: f64 = 4.0;
/// The fit is repeated if the precision that it shows is below this share of the one that it took.
const WORTH_REFITTING: f64 = 0.7;
/// The precision of the baseline's prior, when the chances are scaled.
const BASELINE_PRECISION: f64 = 1.0;
/// The shipped priors are themselves fitted toward 0 with this precision, the baseline hardly at all.
const FITTING_PRECISION: f64 = 10.0;

/// The columns of the priors.
#[derive(Clone, Copy)]
enum Regime {
    Dated,
    Undated,
    Unstudied,
}

impl Regime {
    fn uses(self, term: &Term) -> bool {
        matches!(self, Self::Undated) || !terms::OF_COPIES.contains(&&*term.name)
    }
}

static SHIPPED: LazyLock<HashMap<&str, Vec<f64>>> = LazyLock::new(|| priors::parse(PRIORS.shipped));

pub fn shipped_weight(term: &str, is_studied: bool) -> Option<f64> {
    Some(SHIPPED.get(term)?[if is_studied { Regime::Dated } else { Regime::Unstudied } as usize])
}

/// The past at several times, with the pairs that followed each.
struct History {
    pasts: Vec<(Snapshot, Vec<(Pair, f64)>)>,
    timeline: Option<Vec<Pmid>>,
    growth: f64,
}

impl History {
    fn new(reports: &[Report], present: &Snapshot) -> Self {
        let backtests = Backtests::new(reports);
        let pasts = backtests
            .iter()
            .map(|backtest| (Snapshot::new(&backtest.past, &present.side), backtest.future));
        Self { pasts: pasts.collect(), growth: backtests.growth(), timeline: backtests.timeline }
    }

    /// Gives the weights, and the summed credit of the first backtest's new pairs.
    fn weigh(
        &self,
        population: fn(&Snapshot) -> Population,
        present: &Snapshot,
        priors: &[Prior],
    ) -> Result<(Vec<f64>, f64)> {
        let sample = |(past, future): &(Snapshot, Vec<_>)| {
            let population = population(past);
            let cases = population.summed_credit(future);
            (cases, population.sample(future, cases))
        };
        let (cases, samples): (Vec<f64>, Vec<Sample>) = self.pasts.iter().map(sample).unzip();
        // Dated backtests overlap and count a pair several times, which would pass for a misfit.
        let fit = if self.timeline.is_some() { regression::fit } else { fit_loosening };
        let mut weights = fit(&samples, priors)?;
        let expected = cases[0] * self.growth;
        weights[0] +=
            baseline_shift(&weights, &population(present).sample(&[], expected), expected);
        Ok((weights, cases[0]))
    }
}

/// A table unlike those that the priors come from drags the weights further from them than their
/// precision allows for. It is then lowered to the one that the weights show (empirical Bayes).
fn fit_loosening(samples: &[Sample], priors: &[Prior]) -> Result<Vec<f64>> {
    let shipped = Vec::from_iter(
        (0..priors.len()).filter(|&term| priors[term].precision == SHIPPED_PRECISION),
    );
    let (mut priors, mut precision) = (priors.to_vec(), SHIPPED_PRECISION);
    loop {
        let weights = regression::fit(samples, &priors)?;
        // A term that is the same for all pairs stays where it was, and tells nothing.
        let moves = shipped.iter().map(|&term| (weights[term] - priors[term].mean).powi(2));
        let squares = Vec::from_iter(moves.filter(|&square| square > 1e-12));
        let shown = (squares.len() as f64 / squares.iter().sum::<f64>()).max(UNKNOWN_PRECISION);
        if squares.is_empty() || shown > WORTH_REFITTING * precision {
            return Ok(weights);
        }
        precision = shown;
        shipped.iter().for_each(|&term| priors[term].precision = precision);
    }
}

pub fn learn(reports: &[Report], present: &Snapshot, off: &[Group]) -> Result<Weights> {
    let (history, terms) = (History::new(reports, present), &present.side.terms);
    let shipped = &*SHIPPED;
    let priors = |regime: Regime| {
        let prior = |term @ &Term { group, ref name, only_raises }: &Term| match shipped
            .get(&**name)
        {
            _ if off.contains(&group) || !regime.uses(term) => Prior::ZERO,
            Some(means) => {
                Prior { mean: means[regime as usize], precision: SHIPPED_PRECISION, only_raises }
            }
            None => Prior { mean: 0.0, precision: UNKNOWN_PRECISION, only_raises },
        };
        Vec::from_iter(terms.iter().map(prior))
    };
    let regime = if history.timeline.is_some() { Regime::Dated } else { Regime::Undated };
    let (studied, cases) =
        history.weigh(|past| Population::studied(past), present, &priors(regime))?;

    // A measurement without a shipped prior starts from what the studied lncRNAs taught.
    let mut priors = priors(Regime::Unstudied);
    for ((prior, term), &weight) in priors.iter_mut().zip(terms).zip(&studied) {
        if !shipped.contains_key(&*term.name) {
            prior.mean = weight;
        }
    }
    let enough = Population::studied(present).size().max(FEWEST_UNSTUDIED);
    let unstudied = if Population::unstudied(present).size() >= enough {
        history.weigh(|past| Population::unstudied(past), present, &priors)?.0
    } else {
        // Too few unstudied lncRNAs to fit on. The baseline and disease weights are the studied
        // ones, so that both kinds score on one scale; the other weights stay at their priors.
        let others = priors[FIRST_OF_LNCRNA..].iter().map(|prior| prior.mean);
        studied[..FIRST_OF_LNCRNA].iter().copied().chain(others).collect()
    };
    let timeline = history.timeline.as_ref().filter(|_| cases >= FEWEST_CASES);
    Ok(Weights {
        studied,
        unstudied,
        horizon: timeline
            .map(|timeline| horizon(timeline, history.growth, covers(reports, timeline, present))),
    })
}

/// The text of the priors: the weights that this evidence gives with next to no prior, with its
/// dates, without them, and for its unstudied lncRNAs.
pub fn fit_priors(training: Training) -> Result<String> {
    let side = SideFacts::new(training.features)?;
    let prior = |term: &Term| Prior {
        mean: 0.0,
        precision: if term.group == Group::Baseline { 0.01 } else { FITTING_PRECISION },
        only_raises: term.only_raises,
    };
    let fit = |regime: Regime, reports: &[Report], population: fn(&Snapshot) -> Population| {
        let priors = Vec::from_iter(
            side.terms.iter().map(|term| if regime.uses(term) { prior(term) } else { Prior::ZERO }),
        );
        let present = Snapshot::new(reports, &side);
        anyhow::Ok(History::new(reports, &present).weigh(population, &present, &priors)?.0)
    };
    let dated = papers::distinct(training.known);
    let undated: Vec<_> =
        training.known.pairs().map(|pair| Report { pair, ..Report::default() }).collect();
    let columns = [
        ("dated", &fit(Regime::Dated, &dated, |past| Population::studied(past))?[..]),
        ("undated", &fit(Regime::Undated, &undated, |past| Population::studied(past))?),
        ("unstudied", &fit(Regime::Unstudied, &dated, |past| Population::unstudied(past))?),
    ];
    Ok(priors::render(side.terms.iter().map(|term| &*term.name), &columns))
}

/// What to add to the baseline so that the chances of today's candidates add up to `expected`:
/// new pairs keep coming at the rate per paper of the recent past.
fn baseline_shift(weights: &[f64], candidates: &Sample, expected: f64) -> f64 {
    let odds_against = candidates
        .rows()
        .map(|(example, values)| ((-dot(weights, values)).exp(), example.inclusion.recip()));
    let candidates: Vec<(f64, f64)> = odds_against.collect();
    let (mut low, mut high) = (-16.0_f64, 16.0);
    while high - low > 1e-3 {
        let shift = (low + high) / 2.0;
        let factor = (-shift).exp();
        let total: f64 = candidates.iter().map(|(odds, count)| count / (1.0 + odds * factor)).sum();
        *(if total + BASELINE_PRECISION * shift > expected { &mut high } else { &mut low }) = shift;
    }
    (low + high) / 2.0
}

/// Whether the sources still cover other diseases, and cancers. If the newest has only cancers, the
/// rest seem to have fallen silent, and their chances would be far too low.
fn covers(reports: &[Report], timeline: &[Pmid], present: &Snapshot) -> [bool; 2] {
    let recent = timeline[timeline.len() - timeline.len().div_ceil(RECENT_PART)];
    [false, true].map(|is_cancer| {
        let of_kind = reports
            .iter()
            .filter(|report| present.diseases[report.pair.disease.row()].cancer == is_cancer);
        let papers = papers::timeline(&Vec::from_iter(of_kind.copied()));
        let lately = papers.len() - papers.partition_point(|&pmid| pmid < recent);
        // Half of the share that the kind has of all papers.
        lately > 0 && 2 * RECENT_PART * lately >= papers.len()
    })
}

fn horizon(timeline: &[Pmid], growth: f64, covers: [bool; 2]) -> Horizon {
    let papers = (timeline.len() as f64 * (growth - 1.0)).round();
    Horizon {
        papers,
        covers,
        years: papers::present(timeline).years_since(timeline[timeline.len() - papers as usize]),
    }
}
