//! Figures as a short table for a terminal.

use std::collections::{BTreeMap, BTreeSet};

use lncast_artifact::schema::{Comparison, Metric, Pool, Statistic, Subset};
use lncast_core::Value;
use lncast_export::Sheet;

use crate::output::text;

/// Each metric's methods stand together, beside their differences from the controls.
pub fn sheet(metrics: &[Metric], comparisons: &[Comparison]) -> Sheet {
    // Depends on the order of `Statistic`: `BestF1` and all declared after it are not shown.
    let mut figures: Vec<_> = metrics.iter().filter(|row| row.metric < Statistic::BestF1).collect();
    figures.sort_by_key(|row| (row.pool, row.subset, row.metric));
    let controls: BTreeSet<_> = comparisons.iter().map(|comparison| &comparison.control).collect();
    let by_subset = metrics.iter().any(|row| row.subset != Subset::All);
    let row = |figure: &Metric| {
        let caveat =
            figure.caveat.as_ref().map(|caveat| format!(" ({caveat})")).unwrap_or_default();
        let gains = controls.iter().map(|&control| {
            let own = (figure.pool, figure.subset, figure.metric, &figure.method, control);
            let mut all = comparisons.iter();
            let found = all.find(|comparison| {
                (
                    comparison.pool,
                    comparison.subset,
                    comparison.metric,
                    &comparison.method,
                    &comparison.control,
                ) == own
            });
            found.map_or(Value::Missing, gain)
        });
        let cells = [
            text(figure.pool),
            if by_subset { text(figure.subset) } else { Value::Missing },
            text(figure.metric),
            text(format!("{}{caveat}", figure.method)),
            text(format!("{:.4}", figure.value)),
            figure
                .low
                .zip(figure.high)
                .map_or(Value::Missing, |(low, high)| text(format!("{low:.3}-{high:.3}"))),
        ];
        cells.into_iter().chain(gains).collect()
    };
    let header = ["pool", "subset", "metric", "method", "value", "95% interval"];
    let mut sheet = Sheet::new(&header, figures.into_iter().map(row));
    sheet.header.extend(controls.iter().map(|control| format!("vs {control}")));
    sheet
}

fn gain(comparison: &Comparison) -> Value {
    let clear =
        comparison.low.zip(comparison.high).is_some_and(|(low, high)| low > 0.0 || high < 0.0);
    text(format!("{:+.4}{}", comparison.difference, if clear { " *" } else { "" }))
}

pub fn footnotes(metrics: &[Metric]) -> Vec<String> {
    let whole = metrics.iter().filter(|row| row.subset == Subset::All);
    let pools: BTreeMap<_, _> = whole.rev().map(|row| (row.pool, row)).collect();
    let counts = pools.into_values().map(|Metric { protocol, pool, pairs, left_out, .. }| {
        format!(
            "{protocol}: the pool `{pool}` holds {pairs} hidden pairs and leaves out {left_out}, over all folds"
        )
    });
    let intervals = match metrics.iter().any(|row| row.low.is_some()) {
        true => "* the paired 95% interval excludes 0",
        false => "Too few diseases have a hidden pair to give intervals, or to judge a method.",
    };
    let has = |wanted: &dyn Fn(&Metric) -> bool, note| metrics.iter().any(wanted).then_some(note);
    let notes = [
        Some(
            "Higher is better; an AUC of 0.5 is chance. `local` compares within a disease, and `mrr` is the mean of 1 / rank.",
        ),
        has(&|row| row.metric == Statistic::SharedOf20, "For `shared_of_20`, lower is better."),
        has(
            &|row| row.pool == Pool::Warm,
            "The pool `warm` has the lncRNAs and diseases that keep a known pair.",
        ),
        has(
            &|row| row.pool != Pool::Unstudied && &*row.method == "discover",
            "`discover` ignores how much an lncRNA is studied, which decides most of this test. Its own is --pool unstudied with --cutoff.",
        ),
        Some(intervals),
    ];
    counts.chain(notes.into_iter().flatten().map(String::from)).collect()
}
