//! A folder of results. lncast replaces and removes only what it wrote there, as it wrote it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use lncast_fetch::sha256_of;

/// Lists the files that lncast wrote, each with its SHA-256 after a tab. It is the folder's lock too.
const LEDGER: &str = ".lncast-files";
/// Where a file goes that lncast wrote without noting its checksum, and that may have been edited.
const UNCHECKED: &str = "earlier";

pub enum Content {
    File(PathBuf),
    Bytes(Vec<u8>),
}

impl Content {
    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(path)?),
            Self::Bytes(bytes) => Box::new(&bytes[..]),
        })
    }
}

pub struct Folder<'a> {
    path: &'a Path,
    ledger: File,
    /// The checksums that each file may have. After a killed run, it may have the old or the new.
    written: BTreeMap<String, BTreeSet<String>>,
    /// The pipeline's own input files.
    sources: Vec<PathBuf>,
}

/// What stands at a name in the folder.
#[derive(PartialEq)]
enum Present {
    Nothing,
    AsWritten,
    Unchecked,
    /// A file that the user made, edited or reads from.
    Users,
}

impl<'a> Folder<'a> {
    /// Waits for any other run that is writing here. Some file systems have no locks.
    pub fn lock(path: &'a Path, sources: impl Iterator<Item = PathBuf>) -> Result<Self> {
        let open = || {
            fs::create_dir_all(path)?;
            let mut options = File::options();
            let ledger = options
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path.join(LEDGER))?;
            ledger.lock().ok();
            io::Result::Ok((io::read_to_string(&ledger)?, ledger))
        };
        let (text, ledger) =
            open().with_context(|| format!("cannot write to {}", path.display()))?;
        let mut written = BTreeMap::<_, BTreeSet<_>>::new();
        for mut cells in text.lines().map(|line| line.split('\t')) {
            if let Some(name) = cells.next().filter(|name| is_inside(name)) {
                written.entry(name.to_owned()).or_default().extend(cells.map(String::from));
            }
        }
        let sources = sources.filter_map(|source| source.canonicalize().ok()).collect();
        Ok(Self { path, ledger, written, sources })
    }

    /// Changes nothing if a file of the user's is in the way. The last of `contents` is absent for
    /// as long as the others are a mix of old and new.
    pub fn write(mut self, contents: &[(String, Content)], remove_others: bool) -> Result<()> {
        self.remove_drafts();
        let (mut checksums, mut changes) = (BTreeMap::new(), Vec::new());
        for (name, content) in contents {
            let checksum = sha256_of(content.open()?)?;
            match self.present(name)? {
                (_, Some(present)) if present == checksum => {}
                (Present::Users, _) => bail!(
                    "{} {}would be overwritten; move it, or choose another --out",
                    self.path.join(name).display(),
                    if self.written.contains_key(name) {
                        "was edited or is a source, and "
                    } else {
                        ""
                    }
                ),
                (present, _) => changes.push((name, content, present)),
            }
            checksums.insert(name, checksum);
        }
        for (name, _, present) in &changes {
            if *present == Present::Unchecked {
                self.set_aside(name)?;
            }
        }
        for (&name, checksum) in &checksums {
            self.written.entry(name.clone()).or_default().insert(checksum.clone());
        }
        self.save_ledger()?;

        if let Some((name, _, Present::AsWritten)) =
            changes.last().filter(|change| change.0 == &contents[contents.len() - 1].0)
        {
            fs::remove_file(self.path.join(name))?;
        }
        let others =
            self.written.keys().filter(|name| remove_others && !checksums.contains_key(name));
        for name in others.cloned().collect::<Vec<_>>() {
            match self.present(&name)?.0 {
                Present::AsWritten => fs::remove_file(self.path.join(&name))?,
                Present::Unchecked => self.set_aside(&name)?,
                Present::Nothing | Present::Users => {}
            }
            self.written.remove(&name);
        }
        for (name, content, _) in changes {
            replace(&self.path.join(name), &mut content.open()?)?;
        }
        self.written.extend(
            checksums.into_iter().map(|(name, checksum)| (name.clone(), [checksum].into())),
        );
        self.save_ledger()
    }

    fn present(&self, name: &str) -> Result<(Present, Option<String>)> {
        let path = self.path.join(name);
        let checksum = match File::open(&path).and_then(sha256_of) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok((Present::Nothing, None));
            }
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let present = match self.written.get(name) {
            _ if self.sources.contains(&path.canonicalize()?) => Present::Users,
            Some(checksums) if checksums.contains(&checksum) => Present::AsWritten,
            Some(checksums) if checksums.is_empty() => Present::Unchecked,
            _ => Present::Users,
        };
        Ok((present, Some(checksum)))
    }

    /// A run that was killed just as it named a draft leaves `.NAME.` and six letters.
    fn remove_drafts(&self) {
        let folders: BTreeSet<_> =
            self.written.keys().filter_map(|name| Path::new(name).parent()).collect();
        for folder in folders {
            for entry in fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                let target = name
                    .strip_prefix('.')
                    .and_then(|name| name.rsplit_once('.'))
                    .filter(|(_, random)| random.len() == 6);
                if target.is_some_and(|(target, _)| {
                    self.written.keys().any(|name| Path::new(name) == folder.join(target))
                }) {
                    fs::remove_file(entry.path()).ok();
                }
            }
        }
    }

    fn set_aside(&self, name: &str) -> Result<()> {
        let target = self.path.join(UNCHECKED).join(name);
        anyhow::ensure!(!target.exists(), "{} would be overwritten; move it", target.display());
        fs::create_dir_all(target.parent().unwrap_or(self.path))?;
        Ok(fs::rename(self.path.join(name), target)?)
    }

    /// In place, since a new file would not carry the lock.
    fn save_ledger(&mut self) -> Result<()> {
        let line = |(name, checksums): (&String, &BTreeSet<String>)| {
            checksums.iter().fold(name.clone(), |line, checksum| line + "\t" + checksum) + "\n"
        };
        let text: String = self.written.iter().map(line).collect();
        self.ledger.rewind()?;
        self.ledger.write_all(text.as_bytes())?;
        Ok(self.ledger.set_len(text.len() as u64)?)
    }
}

/// A reader sees the old file or the new one. On Linux the draft has no name, so a killed run
/// leaves none.
pub fn replace(path: &Path, content: &mut impl Read) -> Result<()> {
    let mut attempt = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut draft = AtomicWriteFile::open(path)?;
        io::copy(content, &mut draft)?;
        draft.commit()
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Whether a path that was read from a file cannot lead out of the folder.
pub fn is_inside(path: &str) -> bool {
    !path.is_empty()
        && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}
