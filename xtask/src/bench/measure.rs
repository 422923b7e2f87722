//! Runs one case, as a process of its own.

use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use wait4::Wait4;

use super::cases::Case;
use super::{Args, generate};

/// A quick case is repeated until it has taken this long, and its best time counts.
const ENOUGH_SECONDS: f64 = 2.0;
const MOST_REPEATS: usize = 3;

pub struct Cost {
    pub seconds: f64,
    pub peak_mb: f64,
}

pub struct Bench<'a> {
    args: &'a Args,
    shared: PathBuf,
    generated: TempDir,
}

impl<'a> Bench<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let shared = args.shared.canonicalize().context("name the shared folder with --shared")?;
        Ok(Self { args, shared, generated: TempDir::new()? })
    }

    pub fn lncast(&self, case: &Case) -> Result<Cost> {
        let (mut costs, start) = (Vec::new(), Instant::now());
        while costs.is_empty()
            || costs.len() < MOST_REPEATS && start.elapsed().as_secs_f64() < ENOUGH_SECONDS
        {
            let folder = TempDir::new()?;
            let run = |arguments: &str| {
                let mut command = Command::new(std::env::current_exe()?);
                command.args(self.words(arguments)?).current_dir(&folder).stdout(Stdio::null());
                command.args([
                    "--offline",
                    "--cache",
                    "cache",
                    "--threads",
                    &case.threads.to_string(),
                ]);
                time(command.arg("--mirror").arg(self.shared.join("data")))
            };
            case.before.as_deref().map(run).transpose()?;
            costs.push(run(&case.command)?);
        }
        costs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("nothing ran")
    }

    pub fn reference(&self, case: &Case) -> Result<Option<f64>> {
        let Some(arguments) = case.reference.as_ref().filter(|_| !self.args.no_reference) else {
            return Ok(None);
        };
        let words = self.words(arguments)?;
        let mut command = Command::new(&self.args.python);
        command.arg(self.shared.join("reference/reference.py")).args(&words);
        command.env_remove("OPENBLAS_CORETYPE").env_remove("OPENBLAS_L2_SIZE");
        command.env("OPENBLAS_NUM_THREADS", case.threads.to_string());
        let is_every_pair = arguments.starts_with("loocv") && !arguments.contains("--limit");
        let limit = self.args.reference_folds.filter(|_| is_every_pair);
        command.args(limit.map(|folds| format!("--limit={folds}")));

        let printed = self.generated.path().join("reference.json");
        let seconds = time(command.stdout(fs::File::create(&printed)?))?.seconds;
        let Some(folds) = limit else { return Ok(Some(seconds)) };
        let printed: serde_json::Value = serde_json::from_slice(&fs::read(printed)?)?;
        let per_fit = printed["ms_per_fit"].as_f64().context("no time per fit")? / 1e3;
        let pairs = fs::read_to_string(&words[2])?.lines().count() - 1;
        Ok(Some(seconds + per_fit * pairs.saturating_sub(folds) as f64))
    }

    fn words(&self, arguments: &str) -> Result<Vec<PathBuf>> {
        let word = |word: &str| {
            let Some(name) = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
                return Ok(word.into());
            };
            let table = self.shared.join(format!("data/benchmarks/{name}.tsv"));
            if table.exists() { Ok(table) } else { generate::file(name, self.generated.path()) }
        };
        arguments.split_whitespace().map(word).collect()
    }
}

fn time(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let mut child =
        command.stderr(Stdio::piped()).spawn().with_context(|| format!("{command:?}"))?;
    let mut log = String::new();
    child.stderr.take().context("no standard error")?.read_to_string(&mut log)?;
    let ended = child.wait4()?;
    ensure!(ended.status.success(), "{command:?} failed:\n{log}");
    Ok(Cost { seconds: start.elapsed().as_secs_f64(), peak_mb: ended.rusage.maxrss as f64 / 1e6 })
}
