//! The methods side by side, each with its interval.

use lncast_artifact::schema::Subset;
use serde_json::json;

use super::axis::Axis;
use super::{Figure, STATISTICS, styled};
use crate::benchmark::Entry;

pub fn figures(entries: &[Entry]) -> impl Iterator<Item = Figure> {
    STATISTICS.into_iter().filter_map(|(statistic, title)| {
        let measured = styled(entries).filter_map(|(entry, style)| {
            let figure = entry.metric(statistic, Subset::All)?;
            Some((
                style,
                [
                    figure.value,
                    figure.low.unwrap_or(figure.value),
                    figure.high.unwrap_or(figure.value),
                ],
            ))
        });
        let measured: Vec<_> = measured.collect();
        measured.first()?;
        let axis = Axis::around(measured.iter().flat_map(|figure| figure.1), 4);
        let rows = measured.into_iter().map(|(mut style, values)| {
            style["value"] = values[0].into();
            style["positions"] = json!(values.map(|value| axis.position(value)));
            style
        });
        let context = json!({ "rows": Vec::from_iter(rows), "ticks": axis.ticks() });
        let (name, title) = (statistic.to_string(), title.into());
        Some(Figure { name, title, template: "intervals.svg", context })
    })
}
