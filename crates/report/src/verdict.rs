//! How far to trust each ranking: its method against the controls, in the most telling test.

use lncast_artifact::schema::{Comparison, Pool, Protocol, Similarity, Statistic, Subset};
use serde::Serialize;
use serde_json::{Value, json};

use crate::benchmark::{Benchmark, Entry};
use crate::{Contents, Ranking};

/// The whole list, and the head of it.
const DECISIVE: [Statistic; 2] = [Statistic::AucLocal, Statistic::HitsAt20];

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Outcome {
    Better,
    Unclear,
    Worse,
}

/// One for each ranking.
pub fn all(contents: &Contents, benchmarks: &[Benchmark]) -> Vec<Value> {
    let mut benchmarks: Vec<_> = benchmarks.iter().collect();
    // The other protocols and pools ask another question, or reward a method for a flaw of theirs.
    benchmarks.retain(|benchmark| {
        matches!(benchmark.pool, Pool::Warm | Pool::Unstudied)
            && !matches!(benchmark.protocol, Protocol::NewDisease | Protocol::NewLncrna)
    });
    benchmarks.sort_by_key(|benchmark| (benchmark.protocol != Protocol::Forward, benchmark.pool));
    let verdicts = contents.rankings.iter().map(|ranking| {
        let test = benchmarks.iter().find_map(|benchmark| test(benchmark, ranking));
        json!({ "method": ranking.label, "control": contents.is_control(&ranking.rows[0].method), "test": test })
    });
    verdicts.collect()
}

/// For each benchmark, its best method and its best control, by the local AUC.
pub fn winners(benchmarks: &[Benchmark]) -> Vec<Value> {
    let winner = |benchmark: &Benchmark| {
        let fair = || {
            benchmark
                .entries
                .iter()
                .filter(|entry| entry.overview.similarity == Similarity::PerFold)
        };
        let [best, control] =
            [false, true].map(|is_control| fair().find(|entry| entry.control == is_control));
        let side = |entry: &Entry| json!({ "label": entry.label, "auc": entry.overview.auc_local });
        Some(json!({
           "name": benchmark.name(),
           "best": side(best?),
           "second": fair().filter(|entry| !entry.control).nth(1).map(side),
           "control": control.map(side),
           "outcome": outcome_of(best?, Statistic::AucLocal),
        }))
    };
    benchmarks.iter().filter_map(winner).collect()
}

fn outcome_of(entry: &Entry, statistic: Statistic) -> Outcome {
    let wanted = |comparison: &&Comparison| {
        (comparison.metric, comparison.subset) == (statistic, Subset::All)
    };
    outcome(&Vec::from_iter(entry.comparisons.iter().copied().filter(wanted)))
}

fn test(benchmark: &Benchmark, ranking: &Ranking) -> Option<Value> {
    // The arguments of a program are no numbers to compare.
    let is_own =
        ranking.parameters.is_empty() && lncast_models::find(&ranking.rows[0].method).is_none();
    let is_fair = |other: &&Entry| {
        let parameters = other.parameters().map(|(name, value)| (name, value.parse().ok()));
        other.overview.method == ranking.rows[0].method
            && other.overview.similarity == Similarity::PerFold
            && (is_own
                || parameters
                    .eq(ranking.parameters.iter().map(|(name, &value)| (&**name, Some(value)))))
    };
    let entry = benchmark.entries.iter().chain(benchmark.grids.iter().flatten()).find(is_fair)?;
    let compared =
        |control: &&Entry| entry.comparisons.iter().any(|to| to.control == control.overview.method);
    let controls: Vec<_> = benchmark.entries.iter().filter(compared).collect();
    if controls.is_empty() {
        return None;
    }
    let outcomes = DECISIVE.map(|statistic| outcome_of(entry, statistic));
    let rows = [entry].into_iter().chain(controls).map(|entry| {
        json!({
            "label": entry.label,
            "control": entry.control,
            "auc": entry.overview.auc_local,
            "hits": entry.overview.hits_at_20,
        })
    });
    Some(json!({
        "overview": entry.overview,
        "not_cancer": entry.metric(Statistic::HitsAt20, Subset::NotCancer),
        "whole": outcomes[0],
        "head": outcomes[1],
        "rows": Vec::from_iter(rows),
    }))
}

/// Better takes an interval above zero against every control; worse, one below zero against any.
fn outcome(comparisons: &[&Comparison]) -> Outcome {
    if comparisons.iter().any(|comparison| comparison.high.is_some_and(|high| high < 0.0)) {
        return Outcome::Worse;
    }
    let is_ahead = |comparison: &&Comparison| comparison.low.is_some_and(|low| low > 0.0);
    if !comparisons.is_empty() && comparisons.iter().all(is_ahead) {
        Outcome::Better
    } else {
        Outcome::Unclear
    }
}
