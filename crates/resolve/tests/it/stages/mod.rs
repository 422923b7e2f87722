//! Both stages on small tables, with the embedded vocabularies.

mod merge;
mod resolve;
mod side;

use std::path::Path;

use anyhow::Result;
use lncast_core::{Mention, Record};
use lncast_flow::{InputFile, Inputs, Job, Stage};
use tempfile::TempDir;

struct Run {
    folder: TempDir,
    inputs: Vec<InputFile>,
    said: String,
}

impl Run {
    fn new() -> Self {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data");
        let input = |kind| InputFile {
            kind,
            path: data.join(kind).with_extension("parquet"),
            maker: String::new(),
            only_from: None,
        };
        let inputs = ["mesh", "genes", "ontology"].map(input).into();
        Self { folder: TempDir::new().unwrap(), inputs, said: String::new() }
    }

    fn with<R: Record>(mut self, rows: &[R]) -> Self {
        let path = self.folder.path().join(format!("input-{}", self.inputs.len()));
        lncast_artifact::write(&path, rows, &[]).unwrap();
        self.inputs.push(InputFile {
            kind: R::SCHEMA.kind,
            path,
            maker: String::new(),
            only_from: None,
        });
        self
    }

    fn run(self, stage: impl Stage) -> Result<Self> {
        let mut job = Job::new(self.folder.path());
        job.inputs = Inputs(self.inputs.clone());
        stage.run(&job)?;
        Ok(Self { said: job.into_summary().lines.join("\n"), ..self })
    }

    /// The named columns of an output, joined by `/`.
    fn columns<R: Record>(&self, names: &str) -> Vec<String> {
        let path = Job::new(self.folder.path()).output_path(R::SCHEMA.kind);
        let position =
            |name| R::SCHEMA.columns.iter().position(|column| column.name == name).unwrap();
        let line = |row: &R| {
            let cells = names.split(' ').map(|name| row.values()[position(name)].to_string());
            cells.collect::<Vec<_>>().join("/")
        };
        lncast_artifact::read::<R>(&path).unwrap().iter().map(line).collect()
    }
}

fn mentions(pairs: &[(&str, &str)]) -> Vec<Mention> {
    let row = |(&(lncrna, disease), line): (&(&str, &str), u32)| Mention {
        lncrna: lncrna.into(),
        disease: disease.into(),
        source: "pairs.csv".into(),
        line,
        ..Mention::default()
    };
    pairs.iter().zip(2..).map(row).collect()
}
