//! A ranking's evidence as a heat map, with a column for each kind.

use std::collections::BTreeMap;

use anyhow::Result;
use lncast_core::{Disease, Text};
use serde_json::{Value, json};

use crate::app::App;
use crate::request::Request;

/// A part of a score gets one shade darker at each.
const SHADES: [f64; 4] = [0.05, 0.5, 1.0, 2.0];
/// A longer ranking is shown without its heat map.
const MOST_ROWS: usize = 1000;
const OWN: &str = "your data";

/// `rows` are lncRNAs with their scores. Null unless the method ranks by measurements.
pub fn heat(
    app: &App,
    request: &Request,
    disease: &Disease,
    rows: &[(Text, f64)],
) -> Result<Value> {
    let names = Vec::from_iter(
        rows.iter().map(|(name, _)| name.clone()).filter(|_| rows.len() <= MOST_ROWS),
    );
    let mut kinds = BTreeMap::<Text, BTreeMap<&Text, (f64, Vec<Text>)>>::new();
    for ((name, score), parts) in rows.iter().zip(app.contributions(request, disease, &names)?) {
        // What a score has beyond the model's parts is what her experiment added.
        let own = score - parts.iter().map(|part| part.value).sum::<f64>();
        let own = (request.list.is_some() && own > SHADES[0]).then(|| (OWN.into(), own, None));
        for (kind, value, finding) in parts
            .into_iter()
            .filter_map(|part| Some((part.kind?, part.value, part.finding)))
            .chain(own)
        {
            let cell = kinds.entry(kind).or_default().entry(name).or_default();
            cell.0 += value;
            cell.1.extend(finding);
        }
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|(kind, _)| (&**kind != OWN, kind.starts_with("for any")));
    let cells = names.iter().map(|name| {
        let cell = |(value, words): (f64, Vec<Text>)| {
            json!({ "value": value, "shade": SHADES.partition_point(|&least| least <= value), "words": words.join("; ") })
        };
        (name, Vec::from_iter(kinds.iter().map(|(_, cells)| cell(cells.get(name).cloned().unwrap_or_default()))))
    });
    let columns = Vec::from_iter(kinds.iter().map(|(kind, _)| kind));
    Ok(if columns.is_empty() {
        Value::Null
    } else {
        json!({ "columns": columns, "cells": BTreeMap::from_iter(cells) })
    })
}
