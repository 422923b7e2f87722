//! The options of every command, and a pipeline opened under them.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::MultiProgress;
use lncast_fetch::Store;
use lncast_flow::{Cache, Pipeline, Plan, Run, Runner, did_you_mean};

use crate::results::{Record, Replay};
use crate::sources::{Files, manifest};
use crate::usage;

/// The shell's status for a command that SIGINT ended.
const INTERRUPTED: i32 = 130;

/// The source that each vocabulary stage reads unless the pipeline names another.
pub const VOCABULARIES: &[(&str, &str)] = &[
    ("mesh", "embedded-mesh"),
    ("hgnc", "embedded-hgnc"),
    ("annotation", "embedded-annotation"),
    ("ontology", "embedded-ontology"),
];

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// Where sources and finished stages are kept [default: lncast in your cache folder]
    #[arg(long, global = true, env = "LNCAST_CACHE", value_name = "DIR")]
    cache: Option<PathBuf>,
    /// A folder to search for sources before downloading them
    #[arg(long, global = true, env = "LNCAST_MIRROR", value_name = "DIR")]
    pub(crate) mirror: Option<PathBuf>,
    /// Download nothing
    #[arg(long, global = true)]
    pub(crate) offline: bool,
    /// The most threads to compute on [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Options {
    pub(crate) fn start(&self) -> Result<()> {
        let logs = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false);
        logs.log_internal_errors(false).try_init().ok();
        if let Some(mirror) = self.mirror.as_ref().filter(|mirror| !mirror.is_dir()) {
            return Err(usage(format!("the mirror {} is not a folder", mirror.display())));
        }
        ctrlc::set_handler(|| Cache::abandon_and_exit(INTERRUPTED))?;
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }

    pub(crate) fn cache_folder(&self) -> Result<PathBuf> {
        let folder = self.cache.clone().or_else(|| Some(dirs::cache_dir()?.join("lncast")));
        Ok(std::path::absolute(folder.context("there is no cache folder; name one with --cache")?)?)
    }

    /// The flags that give another process the same cache, mirror and network.
    pub fn as_arguments(&self) -> Result<Vec<String>> {
        let mut arguments = vec!["--cache".into(), self.cache_folder()?.display().to_string()];
        if let Some(mirror) = &self.mirror {
            arguments
                .extend(["--mirror".into(), std::path::absolute(mirror)?.display().to_string()]);
        }
        arguments.extend(self.offline.then(|| "--offline".into()));
        Ok(arguments)
    }

    pub(crate) fn store(&self) -> Result<Store> {
        let folder = self.cache_folder()?.join("sources");
        Ok(Store {
            harvest: lncast_pubmed::harvest,
            folder,
            mirror: self.mirror.clone(),
            offline: self.offline,
        })
    }
}

#[derive(clap::Args)]
pub struct PipelineArgs {
    /// A built-in pipeline's name, a TOML file, or a folder of results to run again
    #[arg(default_value = "example")]
    pub pipeline: String,
    /// Override a parameter, as in predictions.iclrbbn.chums=10
    #[arg(long, value_name = "STAGE.KEY=VALUE")]
    pub set: Vec<String>,
}

impl PipelineArgs {
    pub fn open(&self, options: &Options) -> Result<Session> {
        let mut session = Session::open(&self.pipeline, options)?;
        session.set(&self.set)?;
        Ok(session)
    }
}

pub struct Session {
    pub pipeline: Pipeline,
    /// A built-in name or an absolute path. The cache keeps its history under this.
    pub id: String,
    /// What results call it.
    pub name: String,
    /// What a replay needs of it.
    pub replay: Replay,
    pub files: Files,
    cache: Cache,
}

impl Session {
    pub fn new(pipeline: Pipeline, id: &str, options: &Options) -> Result<Self> {
        let (manifest, store) = (manifest()?, options.store()?);
        let files = Files {
            manifest,
            store,
            base: PathBuf::new(),
            fetched: Default::default(),
            recorded: Default::default(),
            pinned: Default::default(),
        };
        let name = Path::new(id).file_name().unwrap_or_default().display().to_string();
        Ok(Self {
            pipeline,
            name,
            replay: Replay::default(),
            id: id.into(),
            files,
            cache: Cache::new(&options.cache_folder()?),
        })
    }

    pub fn open(name: &str, options: &Options) -> Result<Self> {
        let path = Path::new(name);
        let is_built_in = lncast_builtin::pipelines().any(|builtin| builtin.0 == name);
        if path.is_dir() && !is_built_in {
            return Self::replaying(path, options);
        }
        if is_built_in || !path.is_file() {
            return Self::parse(&format!("{name}.toml"), builtin_pipeline(name)?, name, options);
        }
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        let mut session =
            Self::parse(name, &text, &std::path::absolute(path)?.display().to_string(), options)?;
        session.files.base = path.parent().unwrap_or(path).to_owned();
        Ok(session)
    }

    fn parse(file: &str, text: &str, id: &str, options: &Options) -> Result<Self> {
        let mut session = Self::new(Pipeline::parse(file, text)?, id, options)?;
        session.replay.text = text.into();
        Ok(session)
    }

    /// The pipeline that made a folder of results, on the same sources.
    fn replaying(folder: &Path, options: &Options) -> Result<Self> {
        let record = Record::open(folder)?;
        let replay = record.replay.clone().with_context(|| {
            format!(
                "the results in {} are of an earlier lncast, which kept no pipeline",
                folder.display()
            )
        })?;
        let name = record.pipeline.clone().unwrap_or_default();
        let mut session = Self::parse(
            &name,
            &replay.text,
            &std::path::absolute(folder)?.display().to_string(),
            options,
        )?;
        session.set(&replay.set)?;
        (session.files.recorded, session.files.pinned) =
            (record.recorded(&replay, folder), record.checksums());
        (session.name, session.replay.until) = (name, replay.until);
        Ok(session)
    }

    pub fn set(&mut self, assignments: &[String]) -> Result<()> {
        for stage in assignments.iter().filter_map(|assignment| assignment.split('.').next()) {
            let is_recorded =
                self.files.recorded.keys().any(|node| node.split('[').next() == Some(stage));
            anyhow::ensure!(
                !is_recorded,
                "a replay cannot change `{stage}`, whose own files the results do not hold"
            );
        }
        self.replay.set.extend_from_slice(assignments);
        Ok(assignments.iter().try_for_each(|assignment| self.pipeline.set(assignment))?)
    }

    pub fn plan(&self) -> Result<Plan> {
        Ok(Plan::new(&self.pipeline, &crate::registry(), VOCABULARIES)?)
    }

    pub fn runner(&self) -> Runner<'_> {
        let progress = MultiProgress::new();
        if !std::io::stderr().is_terminal() {
            progress.set_draw_target(indicatif::ProgressDrawTarget::hidden());
        }
        Runner { cache: &self.cache, sources: &self.files, pipeline: &self.id, progress }
    }

    /// Brings one stage up to date, and gives its nodes.
    pub fn run_stage<'p>(&self, plan: &'p Plan, stage: &str) -> Result<(Run<'p>, Vec<usize>)> {
        let nodes = plan.find(stage)?;
        let run = self.runner().run(plan, &nodes, &[])?;
        let ran = nodes.iter().any(|&node| run.get(node).is_some());
        anyhow::ensure!(ran, "`{stage}` needs an optional source that is absent");
        Ok((run, nodes))
    }
}

pub fn builtin_pipeline(name: &str) -> Result<&'static str> {
    let found = lncast_builtin::pipelines().find(|builtin| builtin.0 == name);
    found.map(|(_, text)| text).ok_or_else(|| {
        let hint = did_you_mean(name, lncast_builtin::pipelines().map(|builtin| builtin.0));
        usage(format!("`{name}` is neither a file nor a built-in pipeline; {hint}"))
    })
}
