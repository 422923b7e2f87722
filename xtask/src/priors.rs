//! Fits the weights that ship with lncast, on the papers from before the first benchmark's cut.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use lncast_artifact::read;
use lncast_core::{Associations, Dataset, Pmid, Record, SideData};
use lncast_features::Features;
use lncast_models::{Training, prior_files};

/// The last paper that any choice of a term, a setting or a weight may see.
const LAST_PAPER: Pmid = Pmid(27_797_375);
/// Processors differ in the last bits, which can move a rounded weight by one step.
const TOLERANCE: f64 = 0.005;

#[derive(clap::Args)]
pub struct Args {
    /// Fail if the shipped weights differ, and write nothing
    #[arg(long)]
    check: bool,
}

impl Args {
    pub fn execute(&self, options: &lncast::Options) -> Result<()> {
        let dataset = early_data(options)?;
        let (diseases, lncrnas) = (dataset.disease_names(), dataset.lncrna_names());
        let known =
            Associations::from_evidence(diseases.clone(), lncrnas.clone(), &dataset.evidence);
        let features = Features::new(diseases, lncrnas, dataset.side.into());
        for file in prior_files() {
            let fitted = (file.fit)(Training::new(&known, &features))?;
            if self.check {
                ensure!(
                    agree(&fitted, file.shipped),
                    "{} is out of date; run `cargo xtask priors`",
                    file.path
                );
            } else {
                let path = Path::new(env!("CARGO_MANIFEST_DIR"))
                    .join("../crates/models/src")
                    .join(file.path);
                std::fs::write(path, fitted)?;
            }
        }
        Ok(())
    }
}

/// The data of the pipeline `benchmark`, as it stood at the cut.
fn early_data(options: &lncast::Options) -> Result<Dataset> {
    let out = tempfile::tempdir()?;
    let mut run = Command::new(std::env::current_exe()?);
    run.args(["run", "benchmark", "--until", "evidence", "--out"])
        .arg(out.path())
        .args(options.as_arguments()?);
    ensure!(run.status()?.success(), "the pipeline `benchmark` failed");
    fn table<R: Record>(folder: &Path) -> Result<Vec<R>> {
        read(&folder.join(R::SCHEMA.kind).with_extension("parquet"))
    }
    let side = SideData {
        diseases: table(out.path())?,
        expression: table(out.path())?,
        lncrna_mirna: table(out.path())?,
        mirna_disease: table(out.path())?,
        measurements: table(out.path())?,
        samples: table(out.path())?,
        similarity: Vec::new(),
    };
    ensure!(
        side.expression.iter().any(|row| &*row.source == "uhlen-32"),
        "the priors need the source `uhlen-32`; give a --mirror that has it"
    );
    let mut dataset = Dataset { evidence: table(out.path())?, lncrnas: table(out.path())?, side };
    dataset.evidence.retain(|row| row.pmid.is_some_and(|pmid| pmid <= LAST_PAPER));
    dataset.side.cut_after(LAST_PAPER);
    Ok(dataset)
}

fn agree(fitted: &str, shipped: &str) -> bool {
    let [fitted, shipped] = [fitted, shipped].map(|file| Vec::from_iter(file.split(['\t', '\n'])));
    let is_close = |one: &str, other: &str| {
        one.parse()
            .ok()
            .zip(other.parse().ok())
            .is_some_and(|(a, b): (f64, f64)| (a - b).abs() <= TOLERANCE)
    };
    fitted.len() == shipped.len()
        && fitted.iter().zip(shipped).all(|(&one, other)| one == other || is_close(one, other))
}
