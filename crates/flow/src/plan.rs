//! A pipeline checked whole: every stage fanned out, and every input joined to its maker.

use std::collections::BTreeSet;

use crate::expand::SourceRequest;
use crate::pipeline::{Pipeline, PipelineError, no_such_stage};
use crate::stage::{Configured, Input, Registered, Registry};
use crate::wiring;

/// One variant of a stage: the unit of caching and of scheduling.
pub struct Node {
    /// Such as `predictions[method=katzlda]`.
    pub name: String,
    /// The stage's name in the pipeline.
    pub stage: String,
    pub labels: Vec<(String, String)>,
    pub source: Option<SourceRequest>,
    /// Each input, with the index of the node that writes it.
    pub inputs: Vec<(Input, usize)>,
    pub registered: Registered,
    pub(crate) configured: Configured,
}

impl Node {
    pub fn outputs(&self) -> &[&'static str] {
        &self.configured.outputs
    }

    pub fn parameters(&self) -> &serde_json::Value {
        &self.configured.parameters
    }

    /// Its source, if it has one, and then its attached files.
    pub fn files(&self) -> impl Iterator<Item = SourceRequest> {
        self.source.iter().cloned().chain(self.attached())
    }

    pub(crate) fn attached(&self) -> impl Iterator<Item = SourceRequest> {
        self.configured.attached.iter().map(|given| SourceRequest::attached(given))
    }

    pub fn upstream(&self) -> BTreeSet<usize> {
        self.inputs.iter().map(|&(_, node)| node).collect()
    }
}

/// Nodes in the file's order, except that each comes after all that it reads.
pub struct Plan {
    pub nodes: Vec<Node>,
}

impl Plan {
    /// `defaults` gives, for a source stage, the source to read if the pipeline names none.
    /// Such a stage serves every stage that needs it, whatever that one's `from` says.
    pub fn new(
        pipeline: &Pipeline,
        registry: &Registry,
        defaults: &[(&str, &str)],
    ) -> Result<Self, PipelineError> {
        Ok(Self { nodes: wiring::nodes(pipeline, registry, defaults)? })
    }

    /// The nodes of a stage, or the one node of that name.
    pub fn find(&self, name: &str) -> Result<Vec<usize>, PipelineError> {
        let named = |&index: &usize| [&self.nodes[index].stage, &self.nodes[index].name];
        let found: Vec<_> = (0..self.nodes.len())
            .filter(|node| named(node).iter().any(|alias| *alias == name))
            .collect();
        if found.is_empty() {
            let stages: BTreeSet<_> = self.nodes.iter().map(|node| node.stage.as_str()).collect();
            return Err(PipelineError { message: no_such_stage(name, stages), place: None });
        }
        Ok(found)
    }

    /// `targets` and all that they need.
    pub fn needed_for(&self, targets: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let mut needed: BTreeSet<_> = targets.into_iter().collect();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if needed.contains(&index) {
                needed.extend(node.upstream());
            }
        }
        needed
    }
}
