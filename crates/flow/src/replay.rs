//! Takes a stage's result from a folder of results, in place of running it.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::key::hash_of;
use crate::{Entry, Finished, Provenance, Run, Runner};

pub enum Recorded {
    /// An optional source that was not there, with its notice.
    Absent(String),
    Finished {
        key: String,
        provenance: Box<Provenance>,
        entry: Entry,
        /// Where each of the entry's files is now.
        paths: BTreeMap<String, PathBuf>,
    },
}

impl Runner<'_> {
    pub(crate) fn replay(&self, run: &Run, index: usize, recorded: &Recorded) -> Result<()> {
        let (key, provenance, entry, paths) = match recorded {
            Recorded::Finished { key, provenance, entry, paths } => (key, provenance, entry, paths),
            Recorded::Absent(notice) => {
                run.skip(index, notice.clone());
                return Ok(());
            }
        };
        let scratch = self.cache.scratch()?;
        let folder = scratch.path().join("entry");
        for (name, path) in paths {
            ensure!(
                Path::new(name).components().all(|part| matches!(part, Component::Normal(_))),
                "`{name}` is no file of a stage"
            );
            std::fs::create_dir_all(folder.join(name).parent().unwrap_or(&folder))?;
            std::fs::copy(path, folder.join(name))
                .with_context(|| format!("cannot read {}", path.display()))?;
        }
        // Under a key of its own: what a folder claims must not pass for what the stage would compute.
        let own_key = hash_of(&("replayed", entry));
        let found = self.cache.put(&own_key, &provenance.name, &folder, entry.summary.clone())?;
        let edited =
            paths.iter().find(|(name, _)| found.files.get(*name) != entry.files.get(*name));
        edited.map_or(Ok(()), |(_, path)| {
            Err(anyhow::anyhow!("{} was edited since the run", path.display()))
        })?;
        let (source, attached) = (provenance.source.clone(), provenance.attached.clone());
        let made_of = run.ingredients(index, source.clone(), attached.clone());
        let finished = Finished {
            key: key.clone(),
            folder: self.cache.folder(&own_key),
            entry: found,
            source,
            attached,
            cached: true,
        };
        run.settle(index, finished, made_of);
        Ok(())
    }
}
