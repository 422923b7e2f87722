//! Joins each stage's inputs to the nearest stages upstream that write them.

use std::collections::BTreeSet;

use crate::expand::{self, Labels, MOST_NODES, SourceRequest, Variant, join};
use crate::pipeline::{Pipeline, PipelineError, did_you_mean, names};
use crate::plan::Node;
use crate::stage::{Input, Registered, Registry};

pub(crate) fn nodes(
    pipeline: &Pipeline,
    registry: &Registry,
    defaults: &[(&str, &str)],
) -> Result<Vec<Node>, PipelineError> {
    let mut pipeline = pipeline.clone();
    let given = pipeline.stages.len();
    for &(stage, source) in defaults {
        if !pipeline.has(stage) {
            pipeline.set_source(stage, source.into());
        }
    }
    let stages = pipeline.stages.iter().enumerate();
    let shared = stages.filter(|(_, spec)| defaults.iter().any(|default| default.0 == spec.name));
    let mut wiring = Wiring {
        pipeline: &pipeline,
        registry,
        shared: shared.map(|(index, _)| index).collect(),
        parents: vec![None; pipeline.stages.len()],
        sources: Vec::new(),
        nodes: Vec::new(),
    };
    for index in 0..given {
        wiring.add(index, &mut Vec::new())?;
    }
    wiring.refuse_unread_sources()?;
    for name in &pipeline.print {
        pipeline.position(name).map_err(|message| pipeline.error(".print", message))?;
    }
    Ok(wiring.nodes)
}

/// Stages are indices into the pipeline here, and nodes are indices into `nodes`.
struct Wiring<'a> {
    pipeline: &'a Pipeline,
    registry: &'a Registry,
    shared: Vec<usize>,
    /// For each stage added so far, the stages that it is `from`.
    parents: Vec<Option<Vec<usize>>>,
    sources: Vec<SourceRequest>,
    nodes: Vec<Node>,
}

impl Wiring<'_> {
    fn name(&self, stage: usize) -> &str {
        &self.pipeline.stages[stage].name
    }

    fn error(&self, stage: usize, key: &str, message: String) -> PipelineError {
        self.pipeline.error(&format!("{}.{key}", self.name(stage)), message)
    }

    fn nodes_of(&self, stage: usize) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().filter(move |(_, node)| node.stage == self.name(stage))
    }

    fn writes(&self, stage: usize, kind: &str) -> bool {
        self.nodes_of(stage).any(|(_, node)| node.outputs().contains(&kind))
    }

    /// `path` holds the stages that wait for this one.
    fn add(&mut self, stage: usize, path: &mut Vec<usize>) -> Result<(), PipelineError> {
        if self.parents[stage].is_some() {
            return Ok(());
        }
        if let Some(start) = path.iter().position(|&waiting| waiting == stage) {
            let cycle: Vec<_> =
                path[start..].iter().chain([&stage]).map(|&member| self.name(member)).collect();
            return Err(self.error(stage, "from", format!("a cycle: {}", cycle.join(" needs "))));
        }
        let registered = self.registered(stage)?;
        let spec = &self.pipeline.stages[stage];
        let variants = expand::variants(self.pipeline, spec, &registered, &mut self.sources)?;
        let kinds: BTreeSet<_> = variants
            .iter()
            .flat_map(|variant| &variant.configured.inputs)
            .map(|input| input.kind)
            .collect();

        let stated = self.stated_parents(stage)?;
        let listed = self.pipeline.stages.iter().enumerate();
        let listed = listed.filter(|(_, spec)| spec.listed_source && !kinds.is_empty());
        let listed = listed.map(|(index, _)| index).filter(|&index| index != stage);
        let mut parents = stated.clone().unwrap_or_else(|| listed.collect());
        let shared = if kinds.is_empty() { Vec::new() } else { self.shared.clone() };
        path.push(stage);
        for &other in parents.iter().chain(&shared) {
            self.add(other, path)?;
        }
        path.pop();

        let useful = |&parent: &usize| kinds.iter().any(|kind| self.writes(parent, kind));
        if let Some(&wrong) = stated.iter().flatten().find(|parent| !useful(parent)) {
            let written = self.nodes_of(wrong).next().map(|(_, node)| node.outputs().join(", "));
            let message = format!(
                "`{}` writes {}, but `{}` reads {}",
                self.name(wrong),
                written.unwrap_or_default(),
                registered.name,
                Vec::from_iter(kinds).join(", "),
            );
            return Err(self.error(stage, "from", message));
        }
        parents.retain(useful);
        self.parents[stage] = Some(parents);
        variants.into_iter().try_for_each(|variant| self.add_variant(stage, registered, variant))
    }

    fn registered(&self, stage: usize) -> Result<Registered, PipelineError> {
        let spec = &self.pipeline.stages[stage];
        let stages = self.registry.stages().iter();
        let mut allowed = stages.filter(|kind| kind.reads_source || !spec.listed_source);
        allowed.clone().find(|kind| kind.name == spec.run()).copied().ok_or_else(|| {
            let what = if spec.listed_source { "kind of source" } else { "stage" };
            let hint = did_you_mean(spec.run(), allowed.by_ref().map(|kind| kind.name));
            self.error(stage, "run", format!("unknown {what} `{}`; {hint}", spec.run()))
        })
    }

    fn stated_parents(&self, stage: usize) -> Result<Option<Vec<usize>>, PipelineError> {
        let Some(from) = self.pipeline.stages[stage].keys.get("from") else { return Ok(None) };
        let wrong_type = || self.error(stage, "from", "`from` must name stages".into());
        let position = |name: &String| {
            self.pipeline.position(name).map_err(|message| self.error(stage, "from", message))
        };
        names(from)
            .ok_or_else(wrong_type)?
            .iter()
            .map(position)
            .map(|parent| parent.map(Some))
            .collect()
    }

    /// The stages that write the input, among `start` or else the fewest steps above it.
    fn nearest(&self, start: &[usize], input: Input) -> Vec<usize> {
        let is_maker = |&stage: &usize| {
            let run = self.pipeline.stages[stage].run();
            self.writes(stage, input.kind)
                && input.not_from != Some(run)
                && input.only_from.is_none_or(|only| only == run)
        };
        let writers: Vec<_> = start.iter().copied().filter(is_maker).collect();
        if !writers.is_empty() || start.is_empty() {
            return writers;
        }
        let above = start.iter().flat_map(|&stage| self.parents[stage].iter().flatten());
        self.nearest(&distinct(above.copied()), input)
    }

    fn makers(&self, stage: usize, input: Input) -> Result<Vec<usize>, PipelineError> {
        let parents = self.parents[stage].as_deref().unwrap_or_default();
        let mut makers = match input.many {
            true => distinct(parents.iter().flat_map(|&parent| self.nearest(&[parent], input))),
            false => self.nearest(parents, input),
        };
        let run = |stage: usize| self.pipeline.stages[stage].run();
        for &shared in self.shared.iter().filter(|&&node| self.writes(node, input.kind)) {
            if makers.iter().all(|&maker| input.many && run(maker) != run(shared)) {
                makers.push(shared);
            }
        }
        let (name, kind) = (self.name(stage), input.kind);
        let fault = match makers[..] {
            [] if input.required => {
                format!("`{name}` reads {kind}, which no stage upstream of it writes")
            }
            [first, second, ..] if !input.many => format!(
                "`{name}` reads one {kind}, but both `{}` and `{}` write it",
                self.name(first),
                self.name(second)
            ),
            _ => return Ok(makers),
        };
        Err(self.error(stage, "from", fault))
    }

    fn add_variant(
        &mut self,
        stage: usize,
        registered: Registered,
        variant: Variant,
    ) -> Result<(), PipelineError> {
        let mut offered = Vec::new();
        for &input in &variant.configured.inputs {
            let makers = self.makers(stage, input)?;
            let nodes = makers.iter().flat_map(|&maker| self.nodes_of(maker));
            let nodes = nodes.filter(|(_, node)| node.outputs().contains(&input.kind));
            offered.push((input, nodes.map(|(index, _)| index).collect::<Vec<_>>()));
        }
        let mut label_sets = vec![variant.labels];
        for (input, nodes) in offered.iter().filter(|offer| !offer.0.many && !offer.1.is_empty()) {
            let joined = label_sets.iter().flat_map(|own| {
                nodes.iter().filter_map(|&node| join(own, &self.nodes[node].labels))
            });
            let joined = distinct(joined);
            if !joined.is_empty() {
                label_sets = joined;
            } else if input.required {
                let message = format!("no {} upstream matches this stage's `each`", input.kind);
                return Err(self.error(stage, "each", message));
            }
        }
        if self.nodes.len() + label_sets.len() > MOST_NODES {
            let message = format!("a pipeline may have at most {MOST_NODES} stages");
            return Err(self.error(stage, "each", message));
        }
        for labels in label_sets {
            let inputs =
                offered.iter().flat_map(|(input, nodes)| nodes.iter().map(|&node| (*input, node)));
            let inputs =
                inputs.filter(|&(_, node)| join(&labels, &self.nodes[node].labels).is_some());
            self.nodes.push(Node {
                name: node_name(self.name(stage), &labels),
                stage: self.name(stage).to_owned(),
                inputs: inputs.collect(),
                labels,
                source: variant.source.clone(),
                registered,
                configured: variant.configured.clone(),
            });
        }
        Ok(())
    }

    /// A source that reaches no stage would be ignored without a word.
    fn refuse_unread_sources(&self) -> Result<(), PipelineError> {
        let read: BTreeSet<_> = self.nodes.iter().flat_map(Node::upstream).collect();
        for (stage, spec) in self.pipeline.stages.iter().enumerate() {
            let unread = self.nodes_of(stage).all(|(node, _)| !read.contains(&node));
            if spec.listed_source && unread && !read.is_empty() && !self.shared.contains(&stage) {
                let message = format!("no stage reads `{}`; add it to a `from`", spec.name);
                return Err(self.error(stage, "", message));
            }
        }
        Ok(())
    }
}

fn distinct<T: Clone + Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}

fn node_name(stage: &str, labels: &Labels) -> String {
    let label = |(key, value): &(String, String)| match key == stage {
        true => value.clone(),
        false => format!("{key}={value}"),
    };
    match labels.is_empty() {
        true => stage.to_owned(),
        false => format!("{stage}[{}]", labels.iter().map(label).collect::<Vec<_>>().join(",")),
    }
}
