//! What has become of each node of a plan.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::key::{Ingredients, hash_of};
use crate::{Entry, Input, InputFile, Inputs, Plan, Provenance, SourceInfo, artifact_file};

pub struct Finished {
    pub key: String,
    pub folder: PathBuf,
    pub entry: Entry,
    pub source: Option<SourceInfo>,
    pub attached: Vec<SourceInfo>,
    pub cached: bool,
}

impl Finished {
    pub fn artifact(&self, kind: &str) -> PathBuf {
        self.folder.join(artifact_file(kind))
    }
}

pub(crate) struct Outcome {
    /// None for an optional source that was not there, and for all that cannot do without it.
    pub finished: Option<Finished>,
    pub notices: Vec<String>,
}

/// While it lives, `gc` leaves the cache alone.
pub struct Run<'a> {
    pub plan: &'a Plan,
    pub(crate) outcomes: Vec<OnceLock<Outcome>>,
    _in_use: Option<File>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(plan: &'a Plan, in_use: Option<File>) -> Self {
        let outcomes = plan.nodes.iter().map(|_| OnceLock::new()).collect();
        Self { plan, outcomes, _in_use: in_use }
    }

    pub fn get(&self, node: usize) -> Option<&Finished> {
        self.outcomes[node].get()?.finished.as_ref()
    }

    pub fn finished(&self) -> impl Iterator<Item = (usize, &Finished)> {
        (0..self.outcomes.len()).filter_map(|node| Some((node, self.get(node)?)))
    }

    /// The warnings that travel with the artifacts of `nodes`.
    pub fn notices(&self, nodes: impl IntoIterator<Item = usize>) -> Vec<String> {
        let outcomes = nodes.into_iter().filter_map(|node| self.outcomes[node].get());
        BTreeSet::from_iter(outcomes.flat_map(|outcome| outcome.notices.clone()))
            .into_iter()
            .collect()
    }

    pub fn inputs(&self, node: usize) -> Inputs {
        let inputs = self.plan.nodes[node].inputs.iter();
        let file = |Input { kind, only_from, .. }, maker| {
            let path = self.get(maker)?.artifact(kind);
            Some(InputFile { kind, path, only_from, maker: self.plan.nodes[maker].name.clone() })
        };
        Inputs(inputs.filter_map(|&(input, maker)| file(input, maker)).collect())
    }

    pub fn provenance(&self, index: usize) -> Option<Provenance> {
        let (node, finished) = (&self.plan.nodes[index], self.get(index)?);
        let makers = node.upstream().into_iter().filter(|&maker| self.get(maker).is_some());
        Some(Provenance {
            name: node.name.clone(),
            run: node.registered.name.into(),
            parameters: node.parameters().clone(),
            from: makers.map(|maker| self.plan.nodes[maker].name.clone()).collect(),
            source: finished.source.clone(),
            attached: finished.attached.clone(),
            summary: finished.entry.summary.lines.clone(),
        })
    }

    /// The provenance of everything upstream of a node, sources first.
    pub fn lineage(&self, node: usize) -> Vec<Provenance> {
        let upstream = self.plan.needed_for(self.plan.nodes[node].upstream());
        upstream.into_iter().filter_map(|node| self.provenance(node)).collect()
    }

    pub(crate) fn ingredients(
        &self,
        index: usize,
        source: Option<SourceInfo>,
        attached: Vec<SourceInfo>,
    ) -> Ingredients {
        let node = &self.plan.nodes[index];
        let mut inputs = BTreeMap::<_, Vec<_>>::new();
        for &(input, maker) in &node.inputs {
            let hash = self
                .get(maker)
                .and_then(|outcome| outcome.entry.files.get(&artifact_file(input.kind)));
            inputs.entry(input.kind.to_owned()).or_default().extend(hash.cloned());
        }
        let mut notices = self.notices(node.upstream());
        notices.extend(source.as_ref().and_then(|source| source.notice.clone()));
        Ingredients {
            run: node.registered.name.into(),
            code: node.registered.code.into(),
            parameters: node.parameters().clone(),
            provenance: node.registered.reads_provenance.then(|| hash_of(&self.lineage(index))),
            source,
            attached,
            inputs,
            notices,
        }
    }

    pub(crate) fn settle(&self, node: usize, finished: Finished, made_of: Ingredients) {
        let outcome = Outcome { finished: Some(finished), notices: made_of.notices };
        self.outcomes[node].set(outcome).ok();
    }

    /// Skips a node if every maker of an input that it requires was skipped.
    pub(crate) fn skip_if_starved(&self, index: usize) -> bool {
        let node = &self.plan.nodes[index];
        let skipped = |maker: usize| {
            self.outcomes[maker].get().is_some_and(|outcome| outcome.finished.is_none())
        };
        let lacks =
            |kind| node.inputs.iter().all(|&(input, maker)| input.kind != kind || skipped(maker));
        let starved = node.inputs.iter().any(|(input, _)| input.required && lacks(input.kind));
        if starved {
            let notices = self.notices(node.upstream());
            self.outcomes[index].set(Outcome { finished: None, notices }).ok();
        }
        starved
    }

    pub(crate) fn skip(&self, node: usize, notice: String) {
        self.outcomes[node].set(Outcome { finished: None, notices: vec![notice] }).ok();
    }
}
