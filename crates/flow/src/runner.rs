//! Takes a plan through the cache.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::key::Ingredients;
use crate::{
    Cache, Finished, Job, Node, Plan, Recorded, Run, SourceFile, SourceInfo, SourceRequest,
    artifact_file, schedule,
};

/// Where source files come from.
pub trait Sources: Sync {
    /// The source's checksum and credit; none if it is optional and cannot be had.
    fn identify(&self, request: &SourceRequest) -> Result<Option<SourceInfo>>;
    /// A file that has this checksum now.
    fn open(&self, request: &SourceRequest, sha256: &str) -> Result<PathBuf>;
    /// In a replay, what a stage gave that read a file which is no longer at hand.
    fn recorded(&self, _node: &str) -> Option<&Recorded> {
        None
    }

    /// What results lack without an optional source.
    fn lack(&self, _request: &SourceRequest) -> Option<String> {
        None
    }

    /// Hears that a stage failed on the source, and may give advice.
    fn rejected(&self, _request: &SourceRequest) -> Option<String> {
        None
    }
}

pub struct Runner<'a> {
    pub cache: &'a Cache,
    pub sources: &'a dyn Sources,
    /// Names the pipeline in the cache's history, from which `status` and `gc` work.
    pub pipeline: &'a str,
    /// Where progress bars go. If it is hidden, stages are logged instead.
    pub progress: MultiProgress,
}

impl Runner<'_> {
    /// Brings `targets` up to date, and computes `forced` even if they are cached.
    /// All work is done on rayon's global pool, whose size is thus the limit on threads.
    pub fn run<'p>(&self, plan: &'p Plan, targets: &[usize], forced: &[usize]) -> Result<Run<'p>> {
        let run = Run::new(plan, self.cache.mark_in_use());
        let needed = plan.needed_for(targets.iter().copied());
        schedule::in_order(plan, &needed, rayon::current_num_threads(), |node| {
            let name = &plan.nodes[node].name;
            self.run_node(&run, node, forced.contains(&node))
                .with_context(|| format!("stage `{name}`"))
        })?;
        self.cache.forget_others(self.pipeline, plan.nodes.iter().map(|node| node.name.as_str()));
        Ok(run)
    }

    pub(crate) fn cached(&self, node: &Node, made_of: &Ingredients) -> Option<Finished> {
        let key = made_of.key();
        let (entry, folder) = (self.cache.get(&key)?, self.cache.folder(&key));
        // A scratch folder that was emptied from outside may have been stored in part.
        let is_whole =
            node.outputs().iter().all(|kind| entry.files.contains_key(&artifact_file(kind)));
        is_whole.then(|| Finished {
            key,
            folder,
            entry,
            source: made_of.source.clone(),
            attached: made_of.attached.clone(),
            cached: true,
        })
    }

    /// Finding the reader takes a look at the file, so the answer is kept until any reader changes.
    pub(crate) fn with_readers_code(&self, node: &Node, mut made_of: Ingredients) -> Ingredients {
        if let Some((request, source)) = node.source.as_ref().zip(made_of.source.as_ref()) {
            let look =
                || (node.configured.code_for)(&self.sources.open(request, &source.sha256).ok()?);
            made_of.code = self.cache.noted(&made_of.key(), look).unwrap_or(made_of.code);
        }
        made_of
    }

    fn run_node(&self, run: &Run, index: usize, force: bool) -> Result<()> {
        if run.skip_if_starved(index) {
            return Ok(());
        }
        let node = &run.plan.nodes[index];
        if let Some(recorded) = self.sources.recorded(&node.name) {
            return self.replay(run, index, recorded);
        }
        let mut source = None;
        if let Some(request) = &node.source {
            source = self.sources.identify(request)?;
            if source.is_none() {
                run.skip(index, self.absence(request, None));
                return Ok(());
            }
        }
        let made_of = self
            .with_readers_code(node, run.ingredients(index, source, self.identify_attached(node)?));
        let lookup = || if force { None } else { self.cached(node, &made_of) };
        let finished = match lookup() {
            Some(finished) => finished,
            None => {
                let _lock = self.cache.lock(&made_of.key());
                match (
                    lookup().map_or_else(|| self.compute(run, index, &made_of), Ok),
                    &node.source,
                ) {
                    // A stage that reads nothing but its source has failed on that.
                    (Err(fault), Some(request)) if request.optional && node.inputs.is_empty() => {
                        run.skip(index, self.absence(request, Some(&fault)));
                        return Ok(());
                    }
                    (outcome, _) => outcome?,
                }
            }
        };
        // The history is a convenience: a read-only cache still serves what it holds.
        self.cache.remember(self.pipeline, &node.name, &made_of).ok();
        run.settle(index, finished, made_of);
        Ok(())
    }

    pub(crate) fn identify_attached(&self, node: &Node) -> Result<Vec<SourceInfo>> {
        node.attached().filter_map(|request| self.sources.identify(&request).transpose()).collect()
    }

    /// The notice for an optional source that is not there, or that has this fault.
    pub(crate) fn absence(&self, request: &SourceRequest, fault: Option<&anyhow::Error>) -> String {
        let cause =
            fault.map(|fault| format!(": {fault:#}").replace('\n', " ")).unwrap_or_default();
        match self.sources.lack(request) {
            Some(lack) => {
                format!("{lack} (ran without the optional source {}{cause}).", request.name)
            }
            None => format!("Ran without the optional source {}{cause}.", request.name),
        }
    }

    fn compute(&self, run: &Run, index: usize, made_of: &Ingredients) -> Result<Finished> {
        let node = &run.plan.nodes[index];
        let scratch = self.cache.scratch()?;
        // A temporary folder is private, but an entry of a shared cache must follow the umask.
        let folder = scratch.path().join("entry");
        std::fs::create_dir(&folder)?;
        let mut job = Job::new(&folder);
        job.inputs = run.inputs(index);
        job.notices.clone_from(&made_of.notices);
        let source = node.source.as_ref().zip(made_of.source.as_ref());
        let open = || source.map(|(request, info)| self.sources.open(request, &info.sha256));
        let path = open().transpose()?;
        job.source = path.zip(made_of.source.clone()).map(|(path, info)| SourceFile { info, path });
        let open_attached = || {
            let open = |(request, info): (SourceRequest, &SourceInfo)| {
                Ok(SourceFile {
                    path: self.sources.open(&request, &info.sha256)?,
                    info: info.clone(),
                })
            };
            node.attached().zip(&made_of.attached).map(open).collect::<Result<Vec<_>>>()
        };
        job.attached = open_attached()?;
        if node.registered.reads_provenance {
            job.provenance = run.lineage(index);
        }

        job.progress = self.progress_bar(&node.name);
        let start = Instant::now();
        let outcome = rayon::scope(|_| (node.configured.run)(&job));
        job.progress.finish_and_clear();
        outcome.map_err(|error| {
            match node.source.as_ref().and_then(|source| self.sources.rejected(source)) {
                Some(advice) => anyhow!("{error:#}\n{advice}"),
                None => error,
            }
        })?;
        // A file that was edited while it was read must not be cached under its old checksum.
        open().transpose()?;
        open_attached()?;
        for kind in node.outputs() {
            ensure!(job.output_path(kind).exists(), "it did not write its {kind}");
        }
        if self.progress.is_hidden() {
            tracing::info!("ran {} in {:.2} s", node.name, start.elapsed().as_secs_f64());
        }
        let key = made_of.key();
        let entry = self.cache.put(&key, &node.name, &folder, job.into_summary())?;
        let folder = self.cache.folder(&key);
        Ok(Finished {
            key,
            folder,
            entry,
            source: made_of.source.clone(),
            attached: made_of.attached.clone(),
            cached: false,
        })
    }

    fn progress_bar(&self, name: &str) -> ProgressBar {
        if self.progress.is_hidden() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} {elapsed:>4} {bar:24} {wide_msg}");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        let bar = self.progress.add(bar.with_message(name.to_owned()));
        bar.enable_steady_tick(Duration::from_millis(100));
        bar
    }
}
