//! `run.json`: how a folder of results was made, and all that is needed to make it again.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lncast_flow::{Entry, Provenance, Recorded};
use serde::{Deserialize, Serialize};

pub const RECORD: &str = "run.json";
pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub lncast: String,
    pub pipeline: Option<String>,
    pub notices: Vec<String>,
    pub stages: Vec<StageRecord>,
    pub replay: Option<Replay>,
}

#[derive(Serialize, Deserialize)]
pub struct StageRecord {
    #[serde(flatten)]
    pub provenance: Provenance,
    pub key: String,
    /// Within the folder.
    pub files: Vec<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Replay {
    /// The pipeline's.
    pub text: String,
    pub set: Vec<String>,
    pub until: Vec<String>,
    /// The stages whose optional source was not there, each with its notice.
    pub absent: BTreeMap<String, String>,
    /// The stages that read the user's own files. The folder keeps what they read, and not the
    /// files, which may hold more than is meant to be shared.
    pub read: BTreeMap<String, Read>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Read {
    pub entry: Entry,
    /// Where in the folder each of the entry's files is.
    pub paths: BTreeMap<String, String>,
}

impl Record {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(RECORD);
        let bytes = std::fs::read(&path)
            .with_context(|| format!("{} is no folder of results", folder.display()))?;
        let record: Self = serde_json::from_slice(&bytes)
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(record.format == VERSION, "{} is of a later lncast", path.display());
        Ok(record)
    }

    /// The stages that a replay does not run, by name.
    pub fn recorded(&self, replay: &Replay, folder: &Path) -> BTreeMap<String, Recorded> {
        let finished = self.stages.iter().filter_map(|StageRecord { provenance, key, .. }| {
            let Read { entry, paths } = replay.read.get(&provenance.name)?;
            let paths =
                paths.iter().map(|(name, path)| (name.clone(), folder.join(path))).collect();
            Some((
                provenance.name.clone(),
                Recorded::Finished {
                    key: key.clone(),
                    provenance: provenance.clone().into(),
                    entry: entry.clone(),
                    paths,
                },
            ))
        });
        finished
            .chain(
                replay
                    .absent
                    .iter()
                    .map(|(name, notice)| (name.clone(), Recorded::Absent(notice.clone()))),
            )
            .collect()
    }

    /// The checksum of each source, by its name.
    pub fn checksums(&self) -> BTreeMap<String, String> {
        let files = self
            .stages
            .iter()
            .flat_map(|stage| stage.provenance.source.iter().chain(&stage.provenance.attached));
        files.map(|file| (file.name.clone(), file.sha256.clone())).collect()
    }

    /// The files of a kind of artifact, each with the stage that wrote it, the last stage first.
    pub fn artifacts(&self, kind: &str) -> Vec<(&str, &str)> {
        let name = lncast_flow::artifact_file(kind);
        let files =
            self.stages.iter().rev().flat_map(|stage| {
                stage.files.iter().map(|file| (&*stage.provenance.name, &**file))
            });
        files
            .filter(|(_, file)| {
                file.rsplit('/').next() == Some(&name) && super::folder::is_inside(file)
            })
            .collect()
    }
}
