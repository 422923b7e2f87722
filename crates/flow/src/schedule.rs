//! Runs each node once all that it reads has finished.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread;

use anyhow::{Result, anyhow};

use crate::Plan;

/// At most `threads` nodes run at once. After a failure none starts, and the running ones finish,
/// so that their work is kept.
pub(crate) fn in_order(
    plan: &Plan,
    nodes: &BTreeSet<usize>,
    threads: usize,
    work: impl Fn(usize) -> Result<()> + Sync,
) -> Result<()> {
    let mut waiting: BTreeMap<_, _> =
        nodes.iter().map(|&node| (node, plan.nodes[node].upstream())).collect();
    let mut failures = BTreeMap::new();
    let (report, reports) = mpsc::channel();
    thread::scope(|scope| {
        let mut running = 0;
        loop {
            while running < threads && failures.is_empty() {
                let Some((&node, _)) = waiting.iter().find(|entry| entry.1.is_empty()) else {
                    break;
                };
                waiting.remove(&node);
                running += 1;
                let (report, work) = (report.clone(), &work);
                scope.spawn(move || {
                    let outcome = catch_unwind(AssertUnwindSafe(|| work(node)));
                    let crashed = |_| Err(anyhow!("`{}` crashed", plan.nodes[node].name));
                    report.send((node, outcome.unwrap_or_else(crashed))).ok();
                });
            }
            if running == 0 {
                break;
            }
            let (node, outcome) = reports.recv().expect("this thread holds a sender");
            running -= 1;
            match outcome {
                Ok(()) => waiting.values_mut().for_each(|needs| _ = needs.remove(&node)),
                Err(error) => drop(failures.insert(node, error)),
            }
        }
    });
    failures.into_values().next().map_or(Ok(()), Err)
}
