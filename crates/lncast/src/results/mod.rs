//! Copies a run's artifacts out of the cache, under readable names, with a record of the run.

mod folder;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use lncast_flow::{Node, Plan, Run};
use serde_json::json;

use crate::session::Session;
pub use folder::replace;
use folder::{Content, Folder};

const RECORD: &str = "run.json";
const RECORD_VERSION: u32 = 1;

/// A run of the `whole` pipeline also removes the results that it no longer has.
pub fn write(session: &Session, run: &Run, out: &Path, whole: bool) -> Result<()> {
    let files = layout(run);
    let sources =
        run.plan.nodes.iter().filter_map(|node| session.files.own_path(node.source.as_ref()?));
    let record = serde_json::to_vec_pretty(&record(session, run, &files))?;
    let cached = files.into_iter().map(|(name, (_, path))| (name, Content::File(path)));
    // The record comes last, so a folder that has one is whole.
    let contents: Vec<_> = cached.chain([(RECORD.to_owned(), Content::Bytes(record))]).collect();
    Folder::lock(out, sources)?.write(&contents, whole)
}

/// For each name among the results, the node that made the file and where the cache holds it.
fn layout(run: &Run) -> BTreeMap<String, (usize, PathBuf)> {
    let mut makers = BTreeMap::<_, Vec<_>>::new();
    for (node, finished) in run.finished() {
        for file in finished.entry.files.keys() {
            makers.entry(file).or_default().push((node, finished.folder.join(file)));
        }
    }
    let mut files = BTreeMap::new();
    for (file, makers) in makers {
        let main = main_maker(run.plan, file, makers.iter().map(|&(node, _)| node).collect());
        for maker in makers {
            let name = match main == Some(maker.0) {
                true => file.clone(),
                false => format!("stages/{}/{file}", folder_name(&run.plan.nodes[maker.0])),
            };
            files.insert(name, maker);
        }
    }
    files
}

/// The node whose file stands at the top: the first of the stage that is named after the file, or
/// the one that follows all the others, or the first that predicts.
fn main_maker(plan: &Plan, file: &str, mut makers: Vec<usize>) -> Option<usize> {
    makers.retain(|&node| !plan.nodes[node].inputs.is_empty());
    let kind = file.strip_suffix(".parquet");
    let named = makers.iter().find(|&&node| Some(plan.nodes[node].stage.as_str()) == kind);
    let last = makers.last().filter(|&&last| {
        let before = plan.needed_for([last]);
        makers.iter().all(|node| before.contains(node))
    });
    named.or(last).or(makers.first().filter(|_| kind == Some("predictions"))).copied()
}

/// A node's name as a path, with every character that a file system may refuse escaped.
fn folder_name(node: &Node) -> String {
    let labels =
        node.name[node.stage.len()..].strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let Some(labels) = labels else { return node.stage.clone() };
    let escape = |(index, c): (usize, char)| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '_' | '=' | ',' => c.to_string(),
        '.' if index > 0 => c.to_string(),
        _ => format!("%{:02X}", u32::from(c)),
    };
    format!("{}/{}", node.stage, labels.char_indices().map(escape).collect::<String>())
}

fn record(
    session: &Session,
    run: &Run,
    files: &BTreeMap<String, (usize, PathBuf)>,
) -> serde_json::Value {
    let stages = run.finished().map(|(node, finished)| {
        let mut stage = json!(run.provenance(node));
        stage["key"] = json!(finished.key);
        stage["files"] =
            files.iter().filter(|file| file.1.0 == node).map(|file| file.0.as_str()).collect();
        stage
    });
    json!({
        "format": RECORD_VERSION,
        "lncast": env!("CARGO_PKG_VERSION"),
        "pipeline": Path::new(&session.id).file_name().map(|name| name.to_string_lossy()),
        "notices": run.notices(0..run.plan.nodes.len()),
        "stages": stages.collect::<Vec<_>>(),
    })
}
