//! Frees the disk of entries that no pipeline uses any more.

use std::collections::BTreeSet;
use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cache::{
    Cache, HISTORY, IN_USE, LOCKS, NAME_FILE, READERS, SCRATCH, SCRATCH_PREFIX, STAGES, children,
    hashed_names, read_history,
};

pub struct Garbage {
    pub path: PathBuf,
    /// The stage that made it, if it is known.
    pub stage: Option<String>,
    pub bytes: u64,
}

impl Cache {
    /// Removes what killed runs left, and the entries that no pipeline's latest run used; with
    /// `all`, every entry. It touches nothing that the cache did not name.
    pub fn collect_garbage(&self, all: bool, dry_run: bool) -> Result<Vec<Garbage>> {
        let guard = (!dry_run && self.root.exists()).then(|| self.lock_file(IN_USE)).transpose();
        let guard = guard.with_context(|| format!("cannot write to {}", self.root.display()))?;
        if let Some(Err(TryLockError::WouldBlock)) = guard.as_ref().map(fs::File::try_lock) {
            bail!("another lncast is using the cache; try again when it has finished");
        }
        let histories = hashed_names(&self.root.join(HISTORY));
        let used = histories.iter().filter(|_| !all).flat_map(|folder| hashed_names(folder));
        let used: BTreeSet<_> = used
            .filter_map(|path| read_history(&path))
            .map(|history| self.folder(&history.key()))
            .collect();

        let mut paths = hashed_names(&self.root.join(STAGES));
        paths.retain(|path| !used.contains(path));
        paths.extend(children(&self.root.join(SCRATCH)).filter(|path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(SCRATCH_PREFIX))
        }));
        paths.sort();
        let garbage: Vec<_> = paths
            .into_iter()
            .map(|path| Garbage {
                bytes: size(&path),
                stage: fs::read_to_string(path.join(NAME_FILE)).ok(),
                path,
            })
            .collect();
        if !dry_run {
            for Garbage { path, .. } in &garbage {
                fs::remove_dir_all(path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
            let notes = [LOCKS, READERS].map(|folder| hashed_names(&self.root.join(folder)));
            notes.iter().flatten().try_for_each(fs::remove_file)?;
        }
        Ok(garbage)
    }
}

fn size(path: &Path) -> u64 {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_dir() => children(path).map(|child| size(&child)).sum(),
        Ok(metadata) => metadata.len(),
        Err(_) => 0,
    }
}
