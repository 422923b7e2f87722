//! What a run would compute, and why.

use crate::{Plan, Run, Runner};

#[derive(Debug, PartialEq)]
pub enum Status {
    Cached,
    /// An optional source that is not at hand, or a stage that cannot do without it.
    Skipped,
    WouldRun(String),
    /// Nothing of its own changed, so it runs only if the output of a stage upstream changes.
    MayRun(String),
}

impl Runner<'_> {
    /// One status for each node, and what is cached. It computes nothing.
    pub fn status<'p>(&self, plan: &'p Plan) -> (Vec<Status>, Run<'p>) {
        let run = Run::new(plan, None);
        ((0..plan.nodes.len()).map(|node| self.node_status(&run, node)).collect(), run)
    }

    fn node_status(&self, run: &Run, index: usize) -> Status {
        if run.skip_if_starved(index) {
            return Status::Skipped;
        }
        let node = &run.plan.nodes[index];
        let source =
            match node.source.as_ref().map(|source| (source, self.sources.identify(source))) {
                None => None,
                Some((_, Ok(Some(source)))) => Some(source),
                Some((request, Ok(None))) => {
                    run.skip(index, self.absence(request, None));
                    return Status::Skipped;
                }
                Some((request, Err(_))) => {
                    return Status::WouldRun(format!("source `{}` is not at hand", request.given));
                }
            };
        let Ok(attached) = self.identify_attached(node) else {
            return Status::WouldRun("one of its files is not at hand".into());
        };
        let made_of = self.with_readers_code(node, run.ingredients(index, source, attached));
        let pending =
            node.upstream().into_iter().find(|&upstream| run.outcomes[upstream].get().is_none());
        if let Some(finished) = pending.is_none().then(|| self.cached(node, &made_of)).flatten() {
            run.settle(index, finished, made_of);
            return Status::Cached;
        }
        let Some(before) = self.cache.recall(self.pipeline, &node.name) else {
            return Status::WouldRun("it has not run before".into());
        };
        let changes = match pending {
            Some(_) => made_of.own_changes(&before),
            None => made_of.changes(&before),
        };
        match pending {
            _ if !changes.is_empty() => Status::WouldRun(changes.join("; ")),
            Some(maker) => Status::MayRun(format!("it follows `{}`", run.plan.nodes[maker].name)),
            None => Status::WouldRun("its cached result is missing or damaged".into()),
        }
    }
}
