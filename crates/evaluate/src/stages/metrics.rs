use std::collections::BTreeSet;
use std::path::Path;

use crate::Summary;
use anyhow::{Result, bail, ensure};
use lncast_artifact::read;
use lncast_artifact::schema::{
    Comparison, CurvePoint, Evaluation, HiddenRank, Metric, Overview, PairedTest, Reliability,
    Similarity,
};
use lncast_artifact::{WriteArtifacts, kind, many};
use lncast_flow::{Input, Job, Stage};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metrics {}

impl Stage for Metrics {
    const NAME: &'static str = "metrics";
    const ABOUT: &'static str =
        "Gathers evaluations into figures, intervals, comparisons and curves";

    fn inputs(&self) -> Vec<Input> {
        vec![many::<Evaluation>(), many::<HiddenRank>(), many::<Reliability>()]
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![
            kind::<Overview>(),
            kind::<Metric>(),
            kind::<Comparison>(),
            kind::<PairedTest>(),
            kind::<CurvePoint>(),
            kind::<Reliability>(),
        ]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let groups = shards_by_evaluation(job)?;
        let summaries: Vec<_> = groups.par_iter().map(|shards| summarise(shards)).collect();
        let summaries = summaries.into_iter().collect::<Result<Vec<_>>>()?;
        let all = || summaries.iter().flatten();
        job.write(&all().map(Summary::overview).collect::<Vec<_>>())?;
        job.write(&all().flat_map(|summary| summary.metrics.clone()).collect::<Vec<_>>())?;
        job.write(&all().flat_map(|summary| summary.curves.clone()).collect::<Vec<_>>())?;
        let comparisons =
            all().flat_map(|summary| all().flat_map(|control| summary.compare(control)));
        job.write(&comparisons.collect::<Vec<_>>())?;
        job.write(&crate::paired::paired_tests(&Vec::from_iter(all())))?;
        let bins = groups.iter().flatten().map(|part| read::<Reliability>(part.reliability));
        job.write(&bins.collect::<Result<Vec<_>>>()?.concat())?;
        if all().all(|summary| !summary.evaluation.control) {
            job.say("no control was evaluated: add `popularity`, to see what a method adds");
        }
        if all().any(|summary| summary.evaluation.similarity == Similarity::Once) {
            job.say(
                "figures marked `leaking` are too high: their similarities saw the hidden pairs",
            );
        }
        let empty = all()
            .filter(|summary| summary.metrics.is_empty())
            .map(|summary| summary.evaluation.pool);
        for pool in BTreeSet::from_iter(empty) {
            job.say(format!("an evaluation has no hidden pair in the pool `{pool}`"));
        }
        Ok(())
    }
}

/// The output of one stage upstream.
struct Part<'a> {
    pools: Vec<Evaluation>,
    ranks: &'a Path,
    reliability: &'a Path,
}

impl Part<'_> {
    /// What the shards of one evaluation have in common.
    fn identity(&self) -> impl Iterator<Item = Evaluation> {
        self.pools.iter().map(|pool| Evaluation {
            shard: 1,
            left_out: 0,
            shared_of_20: None,
            ..pool.clone()
        })
    }
}

fn shards_by_evaluation(job: &Job) -> Result<Vec<Vec<Part<'_>>>> {
    let mut groups: Vec<Vec<Part>> = Vec::new();
    // Each stage upstream writes all three kinds, so they come in the same order.
    let outcomes =
        job.inputs.paths(kind::<HiddenRank>()).zip(job.inputs.paths(kind::<Reliability>()));
    for (pools, (ranks, reliability)) in job.inputs.paths(kind::<Evaluation>()).zip(outcomes) {
        let part = Part { pools: read(pools)?, ranks, reliability };
        let Some(&Evaluation { shard, ref method, .. }) = part.pools.first() else { continue };
        let Some(group) = groups.iter_mut().find(|group| group[0].identity().eq(part.identity()))
        else {
            groups.push(vec![part]);
            continue;
        };
        match group.iter().find(|known| known.pools[0].shard == shard) {
            None => group.push(part),
            // A fan-out over, say, `iclrbbn.chums` also repeats every other method's evaluation.
            // Identical copies are dropped; different ones would get the same labels.
            Some(twin) => ensure!(
                std::fs::read(twin.ranks)? == std::fs::read(ranks)?,
                "two evaluations of `{method}` cannot be told apart; give each its own `dataset`"
            ),
        }
    }
    Ok(groups)
}

/// Gives one summary for each pool.
fn summarise(shards: &[Part]) -> Result<Vec<Summary>> {
    let Evaluation { method, shards: expected, .. } = &shards[0].pools[0];
    let given: BTreeSet<u32> = shards.iter().map(|part| part.pools[0].shard).collect();
    if let Some(missing) = (1..=*expected).find(|shard| !given.contains(shard)) {
        bail!("shard {missing} of `{method}` is missing; use `each.shard`");
    }
    let mut ranks: Vec<HiddenRank> = Vec::new();
    for part in shards {
        ranks.append(&mut read(part.ranks)?);
    }
    ranks.sort_by_key(|rank| (rank.pool, rank.fold));
    let summary = |(index, whole): (usize, Evaluation)| {
        let left_out = shards.iter().map(|part| part.pools[index].left_out).sum();
        let ranks =
            ranks.chunk_by(|a, b| a.pool == b.pool).find(|ranks| ranks[0].pool == whole.pool);
        let shared_of_20 = shards.iter().find_map(|part| part.pools[index].shared_of_20);
        Summary::new(Evaluation { left_out, shared_of_20, ..whole }, ranks.unwrap_or_default())
    };
    Ok(shards[0].identity().enumerate().map(summary).collect())
}
