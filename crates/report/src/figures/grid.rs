//! A heat map of one method over its settings, such as ICLRBBN's K by l.

use lncast_artifact::schema::{Statistic, Subset};
use serde_json::json;

use super::axis::extent;
use super::{Figure, STATISTICS};
use crate::benchmark::{Entry, varied};

/// One hue, so that lightness alone carries the value.
const PALEST: [f64; 3] = [240.0, 247.0, 252.0];
const DARKEST: [f64; 3] = [6.0, 62.0, 112.0];

pub fn figures(entries: &[Entry]) -> impl Iterator<Item = Figure> {
    let areas = STATISTICS
        .into_iter()
        .filter(|statistic| matches!(statistic.0, Statistic::AucLocal | Statistic::AucGlobal));
    areas.filter_map(|(statistic, title)| figure(entries, statistic, title))
}

/// The last parameter that varies runs across, and the others down.
fn figure(entries: &[Entry], statistic: Statistic, title: &str) -> Option<Figure> {
    let varied = varied(entries);
    let (across, down) = varied.split_last()?;
    let (columns, rows) = (steps(entries, &[across]), steps(entries, down));
    let measured = entries
        .iter()
        .filter_map(|entry| Some((entry, entry.metric(statistic, Subset::All)?.value)));
    let measured: Vec<_> = measured.collect();
    measured.first()?;
    let (low, high) = extent(measured.iter().map(|cell| cell.1));
    let cells = measured.iter().map(|&(entry, value)| {
        let depth = if high > low { (value - low) / (high - low) } else { 0.0 };
        let [red, green, blue] = [0, 1, 2]
            .map(|channel| (PALEST[channel] + depth * (DARKEST[channel] - PALEST[channel])) as u8);
        json!({
            "column": columns.iter().position(|label| *label == step(entry, &[across])),
            "row": rows.iter().position(|label| *label == step(entry, down)),
            "value": value,
            "colour": format!("#{red:02x}{green:02x}{blue:02x}"),
            "dark": depth > 0.6,
            "best": value == high,
        })
    });
    let label = &entries[0].label;
    Some(Figure {
        name: format!("{label} grid {statistic}"),
        title: format!("{title} of {label}"),
        template: "grid.svg",
        context: json!({
            "across": across,
            "down": down.join(", "),
            "columns": columns,
            "rows": rows,
            "cells": Vec::from_iter(cells),
        }),
    })
}

fn step<'a>(entry: &Entry<'a>, names: &[&str]) -> Vec<&'a str> {
    names.iter().map(|name| entry.parameter(name).unwrap_or("default")).collect()
}

/// The distinct values of these parameters, in numeric order.
fn steps<'a>(entries: &[Entry<'a>], names: &[&str]) -> Vec<Vec<&'a str>> {
    let numbers = |step: &[&str]| Vec::from_iter(step.iter().map(|text| text.parse::<f64>().ok()));
    let mut steps: Vec<_> = entries.iter().map(|entry| step(entry, names)).collect();
    steps.sort_by(|a, b| numbers(a).partial_cmp(&numbers(b)).unwrap_or(a.cmp(b)));
    steps.dedup();
    steps
}
