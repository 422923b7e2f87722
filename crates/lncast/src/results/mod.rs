//! Copies a run's artifacts out of the cache, under readable names, with a record of the run.

mod folder;
mod record;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use lncast_artifact::kind;
use lncast_artifact::schema::Prediction;
use lncast_core::Evidence;
use lncast_flow::{Finished, Node, Plan, Run};

use crate::session::Session;
pub use folder::replace;
use folder::{Content, Folder};

use record::{RECORD, Read, StageRecord};
pub use record::{Record, Replay};

pub const PREVIOUS: &str = "previous";

/// A run of the whole pipeline, with no `until`, also removes the results that it no longer has.
pub fn write(session: &Session, run: &Run, out: &Path, until: &[String]) -> Result<()> {
    let files = layout(run);
    let sources = run
        .plan
        .nodes
        .iter()
        .flat_map(Node::files)
        .filter_map(|file| session.files.own_path(&file));
    let folder = Folder::lock(out, sources)?;
    let record = serde_json::to_vec_pretty(&record(session, run, &files, until))?;
    let cached = files.into_iter().map(|(name, (_, path))| (name, Content::File(path)));
    // The record comes last, so a folder that has one is whole.
    let contents: Vec<_> = cached
        .chain(previous(out, &record))
        .chain([(RECORD.to_owned(), Content::Bytes(record))])
        .collect();
    folder.write(&contents, until.is_empty())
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
    until: &[String],
) -> Record {
    let files_of = |node| files.iter().filter(move |(_, (maker, _))| *maker == node);
    let stages = run.finished().filter_map(|(node, finished)| {
        Some(StageRecord {
            provenance: run.provenance(node)?,
            key: finished.key.clone(),
            files: files_of(node).map(|(name, _)| name.clone()).collect(),
        })
    });
    let reads_own = |&(node, _): &(usize, &Finished)| {
        run.plan.nodes[node].files().any(|file| session.files.own_path(&file).is_some())
    };
    let read = run.finished().filter(reads_own).map(|(node, finished)| {
        let place = |name: &String| {
            Some((
                name.clone(),
                files_of(node)
                    .find(|(_, (_, path))| *path == finished.folder.join(name))?
                    .0
                    .clone(),
            ))
        };
        (
            run.plan.nodes[node].name.clone(),
            Read {
                entry: finished.entry.clone(),
                paths: finished.entry.files.keys().filter_map(place).collect(),
            },
        )
    });
    let absent = run
        .plan
        .nodes
        .iter()
        .enumerate()
        .filter(|&(index, node)| node.source.is_some() && run.get(index).is_none());
    let absent =
        absent.filter_map(|(index, node)| Some((node.name.clone(), run.notices([index]).pop()?)));
    Record {
        format: record::VERSION,
        lncast: env!("CARGO_PKG_VERSION").into(),
        pipeline: Some(session.name.clone()),
        notices: run.notices(0..run.plan.nodes.len()),
        stages: stages.collect(),
        replay: Some(Replay {
            until: until.into(),
            absent: absent.collect(),
            read: read.collect(),
            ..session.replay.clone()
        }),
    }
}

/// What `diff` needs of the run before: of that in the folder if this one differs from it, or else of
/// the one that is kept already.
fn previous(out: &Path, record: &[u8]) -> Vec<(String, Content)> {
    let is_same = std::fs::read(out.join(RECORD)).is_ok_and(|present| present == record);
    let folder = if is_same { out.join(PREVIOUS) } else { out.to_owned() };
    let Ok(before) = Record::open(&folder) else { return Vec::new() };
    let artifacts = [kind::<Evidence>(), kind::<Prediction>()]
        .into_iter()
        .flat_map(|kind| before.artifacts(kind));
    let keep = |name: &str| {
        Some((format!("{PREVIOUS}/{name}"), Content::Bytes(std::fs::read(folder.join(name)).ok()?)))
    };
    artifacts.map(|(_, name)| name).chain([RECORD]).filter_map(keep).collect()
}
