//! The keys that say what is hidden, shared by every stage that makes folds.

use crate::Design;
use lncast_artifact::schema::{Pool, Protocol};
use lncast_flow::ParameterError;

/// Declares a stage with these keys before its own. With `#[serde(flatten)]` instead, the error for
/// a bad value would not name its key.
macro_rules! stage_with_design {
    (
        $(#[$meta:meta])*
        pub struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }
    ) => {
        #[derive(Default, serde::Serialize, serde::Deserialize)]
        #[serde(default, rename_all = "kebab-case")]
        $(#[$meta])*
        pub struct $name {
            protocol: lncast_artifact::schema::Protocol,
            #[serde(deserialize_with = "lncast_flow::one_or_many")]
            pool: Vec<lncast_artifact::schema::Pool>,
            folds: Option<u32>,
            repeats: Option<u32>,
            seed: Option<u64>,
            cutoff: Option<lncast_core::Pmid>,
            until: Option<lncast_core::Pmid>,
            #[serde(deserialize_with = "lncast_flow::one_or_many")]
            train: Vec<String>,
            #[serde(deserialize_with = "lncast_flow::one_or_many")]
            later: Vec<String>,
            #[serde(deserialize_with = "lncast_flow::one_or_many")]
            candidates: Vec<String>,
            largest_paper: Option<usize>,
            $($(#[$field_meta])* $field: $type,)*
        }

        impl $name {
            fn design(&self) -> crate::Design {
                let default = crate::Design::default();
                crate::Design {
                    protocol: self.protocol,
                    pools: if self.pool.is_empty() { default.pools } else { self.pool.clone() },
                    folds: self.folds.unwrap_or(default.folds),
                    repeats: self.repeats,
                    seed: self.seed.unwrap_or(default.seed),
                    cutoff: self.cutoff,
                    until: self.until,
                    train: self.train.clone(),
                    later: self.later.clone(),
                    candidates: self.candidates.clone(),
                    largest_paper: self.largest_paper,
                }
            }

            /// Fills in the defaults, and keeps what only `kfold` reads out of other cache keys.
            fn check_design(&mut self) -> Result<(), lncast_flow::ParameterError> {
                let design = self.design();
                crate::stages::design::check(&design)?;
                let shuffled = design.protocol == lncast_artifact::schema::Protocol::Kfold;
                self.folds = shuffled.then_some(design.folds);
                self.repeats = design.repeats.filter(|_| shuffled);
                self.seed = shuffled.then_some(design.seed);
                self.pool = design.pools;
                Ok(())
            }
        }
    };
}
pub(crate) use stage_with_design;

pub fn check(design: &Design) -> Result<(), ParameterError> {
    let Design { pools, cutoff, until, train, later, .. } = design;
    let forward = design.protocol == Protocol::Forward;
    let repeated = (1..pools.len()).any(|index| pools[..index].contains(&pools[index]));
    let only_forward = "it belongs to the protocol `forward`";
    let faults = [
        (design.folds < 2, "folds", "there must be at least 2"),
        (design.repeats == Some(0), "repeats", "there must be at least 1"),
        (repeated, "pool", "a pool is listed twice"),
        (
            !forward && pools.contains(&Pool::Unstudied),
            "pool",
            "`unstudied` needs the protocol `forward`",
        ),
        (!forward && cutoff.is_some(), "cutoff", only_forward),
        (!forward && until.is_some(), "until", only_forward),
        (until.is_some() && until <= cutoff, "until", "it must be above `cutoff`"),
        (!forward && !later.is_empty(), "later", only_forward),
        (!forward && !train.is_empty(), "train", only_forward),
        (!forward && design.largest_paper.is_some(), "largest-paper", only_forward),
        (
            !pools.contains(&Pool::Unstudied) && !design.candidates.is_empty(),
            "candidates",
            "it belongs to the pool `unstudied`",
        ),
        (
            design.protocol == Protocol::Screen,
            "protocol",
            "a screen is evaluated by the stage `screen`",
        ),
        (
            forward && cutoff.is_none() && later.is_empty(),
            "protocol",
            "`forward` needs `cutoff` or `later`",
        ),
    ];
    match faults.into_iter().find(|fault| fault.0) {
        Some((_, key, message)) => Err(ParameterError::new(key, message)),
        None => Ok(()),
    }
}
