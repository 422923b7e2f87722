//! The commands that only list what the program knows.

use anyhow::Result;
use lncast_core::Value;
use lncast_export::Sheet;
use lncast_flow::Pipeline;

use crate::output::text;

pub fn pipelines() -> Result<Sheet> {
    let row = |(name, toml)| Ok(vec![text(name), text(Pipeline::parse(name, toml)?.description)]);
    let rows: Result<Vec<_>> = lncast_builtin::pipelines().map(row).collect();
    Ok(Sheet::new(&["pipeline", "description"], rows?))
}

pub fn stages() -> Sheet {
    let registry = crate::registry();
    let stages = registry.stages().iter();
    let rows =
        stages.map(|kind| vec![text(kind.name), Value::Flag(kind.reads_source), text(kind.about)]);
    Sheet::new(&["stage", "reads_a_file", "description"], rows)
}
