//! The stage graph, left to right, with one box for all variants of a stage.

use std::collections::BTreeSet;

use lncast_flow::Provenance;
use serde::Serialize;
use serde_json::json;

use super::Figure;

#[derive(Default, Serialize)]
struct Stage<'a> {
    name: &'a str,
    variants: usize,
    source: bool,
    /// Without the stages that it also reaches through another.
    from: BTreeSet<usize>,
    #[serde(skip)]
    above: BTreeSet<usize>,
    column: usize,
    row: f64,
}

pub fn figure(nodes: &[Provenance]) -> Option<Figure> {
    let mut stages = stages(nodes);
    // A source stands just before its first reader, which keeps the edges short.
    for index in 0..stages.len() {
        let readers =
            stages.iter().filter(|reader| reader.from.contains(&index)).map(|reader| reader.column);
        if let Some(column) = readers.min().filter(|_| stages[index].from.is_empty()) {
            stages[index].column = column - 1;
        }
    }
    let columns = stages.iter().map(|stage| stage.column + 1).max()?;
    let height = |column| stages.iter().filter(|stage| stage.column == column).count();
    let heights: Vec<_> = (0..columns).map(height).collect();
    let rows = heights.iter().copied().max()?;
    for (column, height) in heights.into_iter().enumerate() {
        for (row, stage) in stages.iter_mut().filter(|stage| stage.column == column).enumerate() {
            stage.row = row as f64 + (rows - height) as f64 / 2.0;
        }
    }
    let context = json!({ "stages": stages, "columns": columns, "rows": rows });
    Some(Figure { name: "stages".into(), title: "Stages".into(), template: "stages.svg", context })
}

/// `nodes` come after all that they read.
fn stages(nodes: &[Provenance]) -> Vec<Stage<'_>> {
    let mut stages: Vec<Stage> = Vec::new();
    for variants in nodes.chunk_by(|a, b| stage_of(&a.name) == stage_of(&b.name)) {
        let read = variants.iter().flat_map(|variant| &variant.from);
        let read =
            read.filter_map(|name| stages.iter().position(|stage| stage.name == stage_of(name)));
        let read: BTreeSet<_> = read.collect();
        let indirect =
            BTreeSet::from_iter(read.iter().flat_map(|&parent| &stages[parent].above).copied());
        stages.push(Stage {
            name: stage_of(&variants[0].name),
            variants: variants.len(),
            source: variants[0].source.is_some(),
            column: read.iter().map(|&parent| stages[parent].column + 1).max().unwrap_or(0),
            from: &read - &indirect,
            above: &read | &indirect,
            row: 0.0,
        });
    }
    stages
}

fn stage_of(node: &str) -> &str {
    node.split_once('[').map_or(node, |parts| parts.0)
}
