//! Fits a model on each fold, and turns what comes back into rows.

use anyhow::{Context, Result, ensure};
use lncast_artifact::schema::{Evaluation, HiddenRank, Pool, Protocol, Reliability, Similarity};

use lncast_features::Features;
use lncast_flow::ParameterError;
use lncast_models::{Fitted, Training};
use rayon::prelude::*;

use crate::Split;
use crate::fold::{Fold, Placed, Placings};
use crate::pool::Scope;
use crate::shared::shared_of_20;

const SAMPLED: &str = "sampled negatives";

/// Fits on one fold, given by its index.
pub type Fit<'a> = dyn Fn(usize, Training) -> Result<Box<dyn Fitted>> + Sync + 'a;

/// What is evaluated.
pub struct Subject<'a> {
    /// Its names and labels. The columns that describe the split are filled in.
    pub evaluation: Evaluation,
    /// Whether its scores compare across diseases.
    pub global: bool,
    /// As the method's: it lets the folds of like lncRNAs share a fit.
    pub exchangeable: bool,
    pub fit: &'a Fit<'a>,
}

/// Every `of`-th fold, starting with fold `number`. Both count from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub number: u32,
    pub of: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// From a stage's keys `shard` and `shards`.
    pub fn new(number: Option<u32>, of: Option<u32>) -> Result<Self, ParameterError> {
        let (number, of) = (number.unwrap_or(1), of.unwrap_or(1));
        match (1..=of).contains(&number) {
            true => Ok(Self { number, of }),
            false => Err(ParameterError::new(
                "shard",
                format!("it must be from 1 to `shards`, which is {of}"),
            )),
        }
    }

    pub fn folds(self, split: &Split) -> Vec<usize> {
        (self.number as usize - 1..split.folds.len()).step_by(self.of as usize).collect()
    }
}

/// The outcome in one pool.
#[derive(Debug, PartialEq)]
pub struct Ranked {
    pub evaluation: Evaluation,
    pub ranks: Vec<HiddenRank>,
    pub reliability: Vec<Reliability>,
}

/// Gives one outcome for each pool of the split, and calls `tick` after each fold.
pub fn rank(
    split: &Split,

    subject: &Subject,
    shard: Shard,
    tick: impl Fn() + Sync,
) -> Result<Vec<Ranked>> {
    let (diseases, lncrnas) = (split.data.diseases(), split.data.lncrnas());
    let cells = diseases.len() * lncrnas.len();
    ensure!(
        u32::try_from(cells).is_ok(),
        "{cells} pairs to score are over the limit of {}",
        u32::MAX
    );
    ensure!(
        subject.global || split.protocol != Protocol::NewLncrna,
        "`{}` cannot rank diseases for an lncRNA: its scores compare only within a disease",
        subject.evaluation.method
    );
    let features = Features::new(diseases.clone(), lncrnas.clone(), split.side.clone());
    let run = |buffer: &mut Vec<f64>, &fold: &usize, alone: bool| {
        let outcome = run_fold(split, &features, subject, fold, alone, buffer);
        tick();
        outcome.with_context(|| format!("in fold {}", fold + 1))
    };
    let folds = shard.folds(split);
    let stand_ins =
        if subject.exchangeable { split.stand_ins() } else { Vec::from_iter(0..split.folds.len()) };
    let mut fitted = Vec::from_iter(folds.iter().map(|&fold| stand_ins[fold]));
    fitted.sort_unstable();
    fitted.dedup();
    (fitted.len()..folds.len()).for_each(|_| tick());
    // The first fit computes the features that all share, so no other thread has to wait for them.
    let mut outcomes = Vec::new();
    for fold in &fitted {
        outcomes.push(run(&mut Vec::new(), fold, true)?);
        if outcomes.last().is_some_and(|pools| !pools.is_empty()) {
            break;
        }
    }
    let rest = fitted[outcomes.len()..].par_iter();
    let rest: Vec<_> = rest.map_init(Vec::new, |buffer, fold| run(buffer, fold, false)).collect();
    for outcome in rest {
        outcomes.push(outcome?);
    }

    let hidden = folds.iter().map(|&fold| split.folds[fold].len() + split.unseen).sum::<usize>();
    let fingerprint = split.fingerprint();
    let ranked = split.pools.iter().enumerate().map(|(index, &pool)| {
        let outcome =
            |fold: usize| outcomes[fitted.binary_search(&stand_ins[fold]).ok()?].get(index);
        let placings = folds.iter().filter_map(|&fold| Some((fold, outcome(fold)?)));
        let placed = placings.clone().map(|(_, placings)| placings.placed.len()).sum::<usize>();
        let evaluation = Evaluation {
            caveat: match (&subject.evaluation.caveat, pool) {
                (Some(caveat), Pool::Sampled) => Some(format!("{caveat}, {SAMPLED}").into()),
                (None, Pool::Sampled) => Some(SAMPLED.into()),
                (caveat, _) => caveat.clone(),
            },
            protocol: split.protocol,
            pool,
            split: fingerprint.as_str().into(),
            folds: split.per_repeat as u32,
            shard: shard.number,
            shards: shard.of,
            left_out: (hidden - placed) as u32,
            shared_of_20: placings.clone().find_map(|(_, placings)| placings.shared_of_20),
            ..subject.evaluation.clone()
        };
        let (mut ranks, mut reliability) = (Vec::with_capacity(placed), Vec::new());
        for (fold, placings) in placings {
            for placed in &placings.placed {
                let pair = if stand_ins[fold] == fold { placed.pair } else { split.folds[fold][0] };
                ranks.push(row(split, &evaluation, fold, &Placed { pair, ..*placed }));
            }
            reliability.extend(placings.bins.rows(&evaluation));
        }
        Ranked { evaluation, ranks, reliability }
    });
    Ok(ranked.collect())
}

/// Gives nothing, and fits nothing, if no pool holds a hidden pair.
fn run_fold(
    split: &Split,
    features: &Features,
    subject: &Subject,
    fold: usize,
    alone: bool,
    buffer: &mut Vec<f64>,
) -> Result<Vec<Placings>> {
    let (known, hidden) = (split.training(fold), &split.folds[fold]);
    let scopes: Vec<Scope> =
        split.pools.iter().map(|&pool| Scope::new(split, pool, &known)).collect();
    if !scopes.iter().any(|scope| hidden.iter().any(|&pair| scope.holds(pair))) {
        return Ok(Vec::new());
    }
    let basis = match subject.evaluation.similarity {
        Similarity::PerFold => &known,
        Similarity::Once => &split.data,
    };
    let fitted = (subject.fit)(fold, Training { basis, ..Training::new(&known, features) })?;
    // In `new-disease` the hidden disease has lost all its training pairs, which marks it out from
    // the others. A ranking across diseases would measure that, and not the model.
    // A screen has only a few diseases.
    let global =
        subject.global && !matches!(split.protocol, Protocol::NewDisease | Protocol::Screen);
    let mut pools = match split.pools[..] {
        [Pool::Sampled] => {
            ensure!(global, "the pool `sampled` needs scores that compare across diseases");
            vec![crate::sampled::place(split, fold, &scopes[0], &*fitted)]
        }
        _ => Fold { split, hidden, scopes: &scopes, fitted: &*fitted, alone }
            .place(global, buffer)?,
    };
    for placed in pools.iter_mut().flat_map(|pool| &mut pool.placed) {
        placed.lncrna_pairs = known.by_lncrna().row(placed.pair.lncrna.column()).len() as u32;
    }
    if split.protocol == Protocol::Forward {
        let shared = shared_of_20(&known, features, &*fitted, &scopes);
        pools.iter_mut().zip(shared).for_each(|(pool, shared)| pool.shared_of_20 = shared);
    }
    Ok(pools)
}

fn row(split: &Split, evaluation: &Evaluation, fold: usize, placed: &Placed) -> HiddenRank {
    let (disease, lncrna) = split.names(placed.pair);
    HiddenRank {
        method: evaluation.method.clone(),
        caveat: evaluation.caveat.clone(),
        pool: evaluation.pool,
        fold: fold as u32 + 1,
        disease,
        lncrna,
        cancer: split.cancer[placed.pair.disease.row()],
        lncrna_pairs: placed.lncrna_pairs,
        score: placed.score,
        rank: placed.local.rank(),
        tied: placed.local.tied,
        candidates: placed.local.among,
        global_rank: placed.global.map(|standing| standing.rank()),
        global_tied: placed.global.map(|standing| standing.tied),
        global_candidates: placed.global.map(|standing| standing.among),
    }
}
