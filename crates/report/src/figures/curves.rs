//! ROC, precision-recall and calibration curves.

use lncast_artifact::schema::{CurveKind, Statistic, Subset};
use serde_json::{Value, json};

use super::axis::Axis;
use super::{Figure, styled};
use crate::benchmark::Entry;

const RATES: [&str; 2] = ["False positive rate", "True positive rate"];
const CURVES: [(CurveKind, &str, [&str; 2], Statistic); 3] = [
    (CurveKind::RocLocal, "ROC, local", RATES, Statistic::AucLocal),
    (
        CurveKind::PrecisionRecall,
        "Precision and recall",
        ["Recall", "Precision"],
        Statistic::AveragePrecision,
    ),
    (CurveKind::RocGlobal, "ROC, global", RATES, Statistic::AucGlobal),
];

/// A style, with the points to draw in it.
type Line = (Value, Vec<(f64, f64)>);

pub fn figures(entries: &[Entry]) -> impl Iterator<Item = Figure> {
    let curves = CURVES.into_iter().filter_map(|(kind, title, labels, area)| {
        let lines = styled(entries).map(|(entry, mut style)| {
            style["area"] = json!(entry.metric(area, Subset::All).map(|row| row.value));
            (style, entry.curve(kind))
        });
        let lines: Vec<Line> = lines.filter(|line| !line.1.is_empty()).collect();
        let is_roc = kind != CurveKind::PrecisionRecall;
        let heights = lines.iter().flat_map(|line| &line.1).map(|point| point.1).chain([0.0]);
        let axes = [Axis::around([0.0, 1.0], 5), Axis::around(heights, 5)];
        let context = json!({ "labels": labels, "diagonal": is_roc, "area": if is_roc { "AUC" } else { "AP" } });
        figure(&kind.to_string(), title, &axes, lines, context)
    });
    curves.chain(calibration(entries))
}

fn calibration(entries: &[Entry]) -> Option<Figure> {
    let lines = styled(entries).map(|(entry, style)| {
        (style, Vec::from_iter(entry.reliability.iter().map(|bin| (bin.predicted, bin.observed))))
    });
    let lines: Vec<Line> = lines.filter(|line| !line.1.is_empty()).collect();
    let axis = || {
        Axis::of_chances(lines.iter().flat_map(|line| &line.1).flat_map(|point| [point.0, point.1]))
    };
    let axes = [axis(), axis()];
    let context =
        json!({ "labels": ["Stated chance", "Share reported"], "diagonal": true, "dots": true });
    figure("calibration", "Calibration", &axes, lines, context)
}

fn figure(
    name: &str,
    title: &str,
    [x, y]: &[Axis; 2],
    lines: Vec<Line>,
    mut context: Value,
) -> Option<Figure> {
    lines.first()?;
    let placed = lines.into_iter().map(|(mut style, points)| {
        style["points"] =
            points.iter().map(|point| json!([x.position(point.0), y.position(point.1)])).collect();
        style
    });
    context["lines"] = placed.collect();
    context["ticks"] = json!([x.ticks(), y.ticks()]);
    Some(Figure { name: name.into(), title: title.into(), template: "curves.svg", context })
}
