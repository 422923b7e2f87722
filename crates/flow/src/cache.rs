//! The store of finished stages. An entry is written beside it and renamed in, and is checked
//! against its hashes whenever it is used, so locks only save work.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::Summary;
use crate::key::{Ingredients, hash_of};

const ENTRY_FILE: &str = "entry.json";
/// Has the name of the stage that made the entry.
pub(crate) const NAME_FILE: &str = "stage.txt";
pub(crate) const STAGES: &str = "stages";
pub(crate) const HISTORY: &str = "history";
pub(crate) const READERS: &str = "readers";
pub(crate) const LOCKS: &str = "locks";
pub(crate) const SCRATCH: &str = "scratch";
pub(crate) const SCRATCH_PREFIX: &str = "lncast-";
pub(crate) const IN_USE: &str = "in-use";

/// Every scratch folder that this process has made.
static ALL_SCRATCH: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// What one stage left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The content hash of each file, by its path within the entry.
    pub files: BTreeMap<String, String>,
    pub summary: Summary,
}

pub struct Cache {
    pub(crate) root: PathBuf,
}

impl Cache {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned() }
    }

    pub(crate) fn folder(&self, key: &str) -> PathBuf {
        self.root.join(STAGES).join(key)
    }

    /// The entry, if it is there and whole.
    pub(crate) fn get(&self, key: &str) -> Option<Entry> {
        let folder = self.folder(key);
        let entry: Entry = serde_json::from_slice(&fs::read(folder.join(ENTRY_FILE)).ok()?).ok()?;
        let mut files = entry.files.iter();
        let whole = files
            .all(|(name, hash)| hash_file(&folder.join(name)).is_ok_and(|found| found == *hash));
        whole.then_some(entry)
    }

    pub(crate) fn scratch(&self) -> Result<TempDir> {
        let mut all = ALL_SCRATCH.lock().unwrap_or_else(PoisonError::into_inner);
        let make = |parent| tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(parent);
        let made = self.subfolder(SCRATCH).and_then(make).with_context(|| self.cannot_write())?;
        all.push(made.path().to_owned());
        Ok(made)
    }

    /// Ends the process, without leaving the files of unfinished stages behind.
    pub fn abandon_and_exit(status: i32) -> ! {
        // The lock stays held, so that no stage starts in the meantime.
        let all = ALL_SCRATCH.lock().unwrap_or_else(PoisonError::into_inner);
        for folder in all.iter() {
            fs::remove_dir_all(folder).ok();
        }
        std::process::exit(status)
    }

    /// Moves a finished stage's folder into the store.
    pub(crate) fn put(
        &self,
        key: &str,
        name: &str,
        folder: &Path,
        summary: Summary,
    ) -> Result<Entry> {
        let mut entry = Entry { files: BTreeMap::new(), summary };
        hash_folder(folder, "", &mut entry.files)?;
        fs::write(folder.join(ENTRY_FILE), serde_json::to_vec_pretty(&entry)?)
            .with_context(|| self.cannot_write())?;
        fs::write(folder.join(NAME_FILE), name).with_context(|| self.cannot_write())?;
        // If the process is being abandoned, files may have gone before they were listed: stop here.
        drop(ALL_SCRATCH.lock());
        let target = self.subfolder(STAGES).with_context(|| self.cannot_write())?.join(key);
        // A rename fails onto a full folder: either another run was faster, or that one is damaged.
        let settled = || match fs::rename(folder, &target) {
            Err(_) if self.get(key).as_ref() == Some(&entry) => Ok(()),
            outcome => outcome,
        };
        if settled().is_err() {
            let discarded = self.scratch()?;
            fs::rename(&target, discarded.path().join(key)).ok();
            settled().with_context(|| self.cannot_write())?;
        }
        Ok(entry)
    }

    /// Waits for another run that is computing `key`. Some file systems have no locks.
    pub(crate) fn lock(&self, key: &str) -> Option<File> {
        self.lock_file(key).ok().filter(|file| file.lock().is_ok())
    }

    /// Keeps `gc` away for as long as the file is open.
    pub(crate) fn mark_in_use(&self) -> Option<File> {
        self.lock_file(IN_USE).ok().filter(|file| file.lock_shared().is_ok())
    }

    pub(crate) fn lock_file(&self, name: &str) -> io::Result<File> {
        let path = self.subfolder(LOCKS)?.join(name);
        File::options().read(true).append(true).create(true).open(path)
    }

    /// The fingerprint that was noted under `key`, or else the one that `find` gives.
    pub(crate) fn noted(
        &self,
        key: &str,
        find: impl FnOnce() -> Option<&'static str>,
    ) -> Option<String> {
        let noted = fs::read_to_string(self.root.join(READERS).join(key)).ok();
        noted.filter(|code| blake3::Hash::from_hex(code).is_ok()).or_else(|| {
            let code = find()?;
            self.subfolder(READERS).and_then(|folder| fs::write(folder.join(key), code)).ok();
            Some(code.to_owned())
        })
    }

    fn history_file(&self, pipeline: &str, node: &str) -> PathBuf {
        self.root.join(HISTORY).join(hash_of(&pipeline)).join(hash_of(&node))
    }

    /// What the node was made of when the pipeline last ran it.
    pub(crate) fn recall(&self, pipeline: &str, node: &str) -> Option<Ingredients> {
        read_history(&self.history_file(pipeline, node))
    }

    pub(crate) fn remember(&self, pipeline: &str, node: &str, made_of: &Ingredients) -> Result<()> {
        if self.recall(pipeline, node).as_ref() == Some(made_of) {
            return Ok(());
        }
        let (path, scratch) = (self.history_file(pipeline, node), self.scratch()?);
        let draft = scratch.path().join(HISTORY);
        fs::write(&draft, serde_json::to_vec(made_of)?)?;
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        Ok(fs::rename(draft, path)?)
    }

    /// Forgets the nodes that the pipeline no longer has, so that `gc` may take their entries.
    pub(crate) fn forget_others<'a>(&self, pipeline: &str, nodes: impl Iterator<Item = &'a str>) {
        let kept: Vec<_> = nodes.map(|node| self.history_file(pipeline, node)).collect();
        let known = hashed_names(&self.root.join(HISTORY).join(hash_of(&pipeline)));
        for path in known.into_iter().filter(|path| !kept.contains(path)) {
            fs::remove_file(path).ok();
        }
    }

    fn subfolder(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.root.join(name);
        fs::create_dir_all(&folder).map(|()| folder)
    }

    fn cannot_write(&self) -> String {
        format!("cannot write to the cache at {}; choose another with --cache", self.root.display())
    }
}

pub(crate) fn read_history(path: &Path) -> Option<Ingredients> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub(crate) fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The children of a folder that the cache itself has named.
pub(crate) fn hashed_names(folder: &Path) -> Vec<PathBuf> {
    let hashed = |path: &PathBuf| {
        path.file_name().is_some_and(|name| blake3::Hash::from_hex(name.as_encoded_bytes()).is_ok())
    };
    children(folder).filter(hashed).collect()
}

fn hash_file(path: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().to_hex().to_string())
}

fn hash_folder(folder: &Path, prefix: &str, files: &mut BTreeMap<String, String>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            hash_folder(&entry.path(), &format!("{name}/"), files)?;
        } else {
            files.insert(name, hash_file(&entry.path())?);
        }
    }
    Ok(())
}
