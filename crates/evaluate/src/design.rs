use anyhow::{Result, bail, ensure};
use lncast_artifact::schema::{Pool, Protocol};
use lncast_core::{Dataset, Pair, Pmid};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::{Split, forward};

/// Each hidden pair of each repeat becomes a row of ranks.
const MOST_RANKS: usize = 10_000_000;
const USUAL_REPEATS: usize = 10;
/// With so many hidden pairs, another shuffle would hardly move a figure.
const ENOUGH_RANKS: usize = 400_000;

/// What to hide, and what to compare it with.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub protocol: Protocol,
    pub pools: Vec<Pool>,
    pub folds: u32,
    /// Without it 10, or fewer for a large table.
    pub repeats: Option<u32>,
    pub seed: u64,
    /// In `forward`, the last PubMed ID that counts as known.
    pub cutoff: Option<Pmid>,
    /// In `forward`, the last PubMed ID that is tested. Later papers are as if never written.
    pub until: Option<Pmid>,
    /// In `forward`, the sources to train on. If none is named, all but the later ones.
    pub train: Vec<String>,
    /// In `forward`, the sources of hidden pairs. If none is named, all.
    pub later: Vec<String>,
    /// In `unstudied`, the lncRNAs are those of the first of these sources of expression that the
    /// data has. If none is named, those of all side data.
    pub candidates: Vec<String>,
    /// In `forward`, a later paper with more pairs is taken for a screen, and its pairs are not tested.
    pub largest_paper: Option<usize>,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            protocol: Protocol::default(),
            pools: vec![Pool::default()],
            folds: 5,
            repeats: None,
            seed: 0,
            cutoff: None,
            until: None,
            train: Vec::new(),
            later: Vec::new(),
            candidates: Vec::new(),
            largest_paper: None,
        }
    }
}

impl Design {
    /// One split serves `warm` and `all`. The further lncRNAs of `unstudied` would change their fit.
    pub fn splits(&self, dataset: &Dataset) -> Result<Vec<Split>> {
        ensure!(!dataset.evidence.is_empty(), "there is no pair to hide");
        let (shared, apart): (Vec<_>, Vec<_>) =
            self.pools.iter().partition(|pool| matches!(pool, Pool::Warm | Pool::All));
        let groups = [shared]
            .into_iter()
            .chain(apart.into_iter().map(|pool| vec![pool]))
            .filter(|pools| !pools.is_empty());
        groups.map(|pools| self.split(dataset, pools)).collect()
    }

    fn split(&self, dataset: &Dataset, pools: Vec<Pool>) -> Result<Split> {
        let grouped = |folds: fn(Vec<Pair>) -> Vec<Vec<Pair>>| {
            let data = dataset.associations();
            let folds = folds(data.pairs().collect());
            Split::new(dataset, dataset.side.clone(), self.protocol, pools.clone(), data, folds)
        };
        Ok(match self.protocol {
            Protocol::Forward => forward::split(self, dataset, pools)?,
            Protocol::Kfold => self.shuffled(dataset, pools)?,
            Protocol::Loocv => grouped(|pairs| group_by(pairs, |pair| pair)),
            Protocol::Screen => bail!("a screen is evaluated by the stage `screen`"),
            Protocol::NewDisease => grouped(|pairs| group_by(pairs, |pair| pair.disease)),
            Protocol::NewLncrna => grouped(|pairs| group_by(pairs, |pair| pair.lncrna)),
        })
    }

    fn shuffled(&self, dataset: &Dataset, pools: Vec<Pool>) -> Result<Split> {
        let data = dataset.associations();
        let mut pairs: Vec<Pair> = data.pairs().collect();
        let (count, per_repeat) = (pairs.len(), self.folds as usize);
        ensure!(count >= per_repeat, "{count} pairs are too few for {per_repeat} folds");
        let repeats = self.repeats.unwrap_or((ENOUGH_RANKS / count).clamp(1, USUAL_REPEATS) as u32);
        ensure!(
            count * repeats as usize <= MOST_RANKS,
            "{repeats} repeats of {count} pairs are over the limit of {MOST_RANKS} hidden pairs"
        );
        let mut random = Pcg64::seed_from_u64(self.seed);
        let mut folds = Vec::new();
        for _ in 0..repeats {
            pairs.shuffle(&mut random);
            folds.extend((0..per_repeat).map(|first| {
                let mut fold: Vec<Pair> =
                    pairs[first..].iter().copied().step_by(per_repeat).collect();
                fold.sort_unstable();
                fold
            }));
        }
        let is_reduced = self.repeats.is_none() && (repeats as usize) < USUAL_REPEATS;
        let remark = format!(
            "With so many pairs the default is {}; `repeats` sets more.",
            lncast_core::words::count(repeats as usize, "shuffle")
        );
        Ok(Split {
            per_repeat,
            remarks: Vec::from_iter(is_reduced.then_some(remark)),
            ..Split::new(dataset, dataset.side.clone(), self.protocol, pools, data, folds)
        })
    }
}

fn group_by<K: Ord>(mut pairs: Vec<Pair>, key: impl Fn(Pair) -> K) -> Vec<Vec<Pair>> {
    pairs.sort_by_key(|&pair| key(pair));
    pairs.chunk_by(|&a, &b| key(a) == key(b)).map(<[Pair]>::to_vec).collect()
}
