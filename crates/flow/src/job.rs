//! All that a running stage can reach.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};

/// An artifact from a stage upstream.
#[derive(Clone, Debug)]
pub struct InputFile {
    pub kind: &'static str,
    pub path: PathBuf,
    /// The name of the stage that wrote it, as in its [`Provenance`].
    pub maker: String,
    /// As the [`Input`](crate::Input) has it.
    pub only_from: Option<&'static str>,
}

/// What a run records of a source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceInfo {
    /// Its name in the manifest, or the file's name without its folder.
    pub name: String,
    pub sha256: String,
    pub citation: Option<String>,
    pub terms: Option<String>,
    /// A warning that travels with everything made from it.
    pub notice: Option<String>,
    /// What it is, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub info: SourceInfo,
    pub path: PathBuf,
}

/// How one stage's artifacts were made. It holds no path and no time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// Its name in the pipeline, such as `predictions[method=katzlda]`.
    pub name: String,
    /// The registered stage that ran.
    pub run: String,
    pub parameters: serde_json::Value,
    /// The names of the stages that it read.
    pub from: Vec<String>,
    pub source: Option<SourceInfo>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attached: Vec<SourceInfo>,
    pub summary: Vec<String>,
}

/// What a stage says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub lines: Vec<String>,
    /// Those of the lines that tell of a fault in the user's own data.
    pub warnings: Vec<String>,
}

/// The artifacts that a stage, or the server, may read.
#[derive(Clone, Debug, Default)]
pub struct Inputs(pub Vec<InputFile>);

impl Inputs {
    /// Those that were asked for from this kind of stage alone.
    pub fn only_from(&self, stage: &str) -> Self {
        Self(self.0.iter().filter(|input| input.only_from == Some(stage)).cloned().collect())
    }

    pub fn files(&self, kind: &str) -> impl Iterator<Item = &InputFile> {
        self.0.iter().filter(move |input| input.kind == kind)
    }

    pub fn paths(&self, kind: &str) -> impl Iterator<Item = &Path> {
        self.files(kind).map(|input| &*input.path)
    }
}

pub struct Job {
    pub inputs: Inputs,
    pub source: Option<SourceFile>,
    /// In the order in which the stage names them.
    pub attached: Vec<SourceFile>,
    /// Warnings from upstream, to be written into every artifact.
    pub notices: Vec<String>,
    /// The stages upstream, sources first, for a stage that sets `READS_PROVENANCE`.
    pub provenance: Vec<Provenance>,
    /// Hidden unless standard error is a terminal.
    pub progress: ProgressBar,
    folder: PathBuf,
    summary: Mutex<Summary>,
}

impl Job {
    /// A job without inputs that writes into `folder`.
    pub fn new(folder: &Path) -> Self {
        Self {
            inputs: Inputs::default(),
            source: None,
            attached: Vec::new(),
            notices: Vec::new(),
            provenance: Vec::new(),
            progress: ProgressBar::hidden(),
            folder: folder.to_owned(),
            summary: Mutex::default(),
        }
    }

    pub fn source(&self) -> Result<&SourceFile> {
        self.source.as_ref().context("the stage has no source")
    }

    /// Where its artifacts go.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn output_path(&self, kind: &str) -> PathBuf {
        self.folder.join(artifact_file(kind))
    }

    /// Where to write a file for people, such as `figures/roc.svg`. It is cached with the artifacts.
    pub fn extra_path(&self, relative: &str) -> Result<PathBuf> {
        let path = self.folder.join(relative);
        std::fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        Ok(path)
    }

    /// Adds a line to what a run says of this stage, whether it ran or was cached.
    pub fn say(&self, line: impl Into<String>) {
        self.summary.lock().expect("no writer panics").lines.push(line.into());
    }

    /// Like [`Self::say`], for a fault in the user's own data. Every answer that rests on it repeats it.
    pub fn warn(&self, line: impl Into<String>) {
        let (line, mut summary) = (line.into(), self.summary.lock().expect("no writer panics"));
        summary.warnings.push(line.clone());
        summary.lines.push(line);
    }

    pub fn into_summary(self) -> Summary {
        self.summary.into_inner().expect("no writer panics")
    }
}

pub fn artifact_file(kind: &str) -> String {
    format!("{kind}.parquet")
}
