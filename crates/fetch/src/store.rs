//! Source files in the cache, each under its checksum.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::Source;
use crate::download::download;

const MIRROR_DEPTH: usize = 6;
const RETRY_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// Brings the answer to a query at an address up to date, in a folder of its own, and gives its file.
pub type Harvest = fn(address: &str, query: &str, folder: &Path) -> Result<PathBuf>;

#[derive(Clone)]
pub struct Store {
    pub harvest: Harvest,
    pub folder: PathBuf,
    pub mirror: Option<PathBuf>,
    pub offline: bool,
}

impl Store {
    pub fn path(&self, sha256: &str) -> PathBuf {
        self.folder.join("sha256").join(sha256)
    }

    /// The checksum of a source that the store holds. The file itself is not read.
    pub fn held(&self, name: &str, source: &Source) -> Option<String> {
        self.expected(name, source).filter(|sha256| self.path(sha256).is_file())
    }

    /// Makes sure that the store holds the source, whole, and gives its checksum.
    pub fn obtain(&self, name: &str, source: &Source) -> Result<String> {
        let expected = self.expected(name, source);
        match &expected {
            Some(sha256) if self.holds(sha256) => Ok(sha256.clone()),
            _ => self.search(name, source, expected.as_deref(), false),
        }
    }

    /// Like [`Self::obtain`], for an optional source. After a failed download it stays offline for
    /// a day, or every command would wait for a dead server.
    pub fn obtain_if_possible(&self, name: &str, source: &Source) -> Option<String> {
        let failure = self.failure(name);
        let age = fs::metadata(&failure)
            .and_then(|metadata| metadata.modified())
            .map(|time| time.elapsed());
        let offline = self.offline || matches!(age, Ok(Ok(age)) if age < RETRY_AFTER);
        let outcome = Self { offline, ..self.clone() }.obtain(name, source);
        if let Some(error) =
            outcome.as_ref().err().filter(|_| !offline && !source.addresses.is_empty())
        {
            tracing::warn!(
                "{error:#}\nIt is tried again in a day, or by: lncast sources --update {name}"
            );
            fs::create_dir_all(&self.folder)
                .and_then(|()| fs::write(failure, error.to_string()))
                .ok();
        }
        outcome.ok()
    }

    /// Takes the current version of a source that changes upstream. On failure the old one stays.
    pub fn update(&self, name: &str, source: &Source) -> Result<String> {
        self.search(name, source, source.sha256.as_deref(), true)
    }

    /// Gives up a first download that proved unreadable, such as an error sent with status 200.
    pub fn forget(&self, name: &str) {
        fs::rename(self.pin(name), self.failure(name)).ok();
    }

    pub fn holds(&self, sha256: &str) -> bool {
        File::open(self.path(sha256)).and_then(sha256_of).is_ok_and(|found| found == sha256)
    }

    /// Stores a stream under its checksum, which must be `expected` if that is given.
    pub fn add(&self, content: &mut dyn Read, expected: Option<&str>) -> Result<String> {
        let mut content = BufReader::new(content);
        let start = content.fill_buf()?;
        ensure!(!start.is_empty(), "it is empty");
        ensure!(!is_html(start), "it is a web page, not data");
        let mut draft = self.draft()?;
        let sha256 = copy_hashing(&mut content, &mut draft)?;
        if let Some(expected) = expected {
            ensure!(sha256 == expected, "its SHA-256 is {sha256}, not {expected}");
        }
        draft.persist(self.path(&sha256))?;
        Ok(sha256)
    }

    fn draft(&self) -> Result<NamedTempFile> {
        let folder = self.folder.join("sha256");
        // File::create follows the umask, so that a cache can be shared.
        let create = || tempfile::Builder::new().make_in(&folder, |path| File::create_new(path));
        let draft = fs::create_dir_all(&folder).and_then(|()| create());
        draft.with_context(|| format!("cannot write to the cache at {}", self.folder.display()))
    }

    fn pin(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.sha256"))
    }

    fn failure(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.failed"))
    }

    fn expected(&self, name: &str, source: &Source) -> Option<String> {
        let pinned = || fs::read_to_string(self.pin(name)).ok().filter(|pin| pin.len() == 64);
        source.sha256.clone().or_else(pinned)
    }

    /// Looks nearby first or, for the `newest` version, upstream first.
    fn search(
        &self,
        name: &str,
        source: &Source,
        expected: Option<&str>,
        newest: bool,
    ) -> Result<String> {
        let by_hand = self.folder.join(name).join(&source.file);
        let copy = |path: PathBuf| {
            let copied = File::open(&path).map_err(Into::into);
            (path.display().to_string(), copied.and_then(|mut file| self.add(&mut file, expected)))
        };
        let placed = &mut by_hand.is_file().then(|| by_hand.clone()).into_iter().map(copy);
        let mirrored = &mut self.in_mirror(source, expected).map(copy);
        let downloaded = &mut source.addresses.iter().filter(|_| !self.offline).map(|address| {
            let outcome = match &source.query {
                Some(query) => {
                    (self.harvest)(address, query, &self.folder.join(name).join("harvest"))
                        .and_then(|path| self.add(&mut File::open(path)?, None))
                }
                None => {
                    tracing::info!("downloading {name} from {address}");
                    download(name, address, |body| self.add(body, expected))
                }
            };
            (address.clone(), outcome)
        });
        let mut places: [&mut dyn Iterator<Item = _>; 3] = [placed, mirrored, downloaded];
        if newest {
            places.reverse();
        }
        let mut faults = Vec::new();
        let found = places.into_iter().flatten().find_map(|(place, outcome)| {
            outcome.inspect_err(|error| faults.push(format!("\n  {place}: {error:#}"))).ok()
        });
        let Some(sha256) = found else {
            bail!("{}{}", self.advice(name, source, expected, &by_hand), faults.concat());
        };
        if source.sha256.is_none() {
            let mut pin = self.draft()?;
            pin.write_all(sha256.as_bytes())?;
            pin.persist(self.pin(name))?;
        }
        Ok(sha256)
    }

    /// Files with the checksum; for a source whose checksum is not known yet, with its name.
    fn in_mirror(&self, source: &Source, expected: Option<&str>) -> impl Iterator<Item = PathBuf> {
        let mut files = Vec::new();
        self.mirror.iter().for_each(|mirror| list_files(mirror, MIRROR_DEPTH, &mut files));
        let named = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name == source.file || name.strip_suffix(".gz") == Some(&source.file)
        };
        files.sort_by_key(|path| (!named(path), path.clone()));
        files.into_iter().filter(move |path| match expected {
            Some(sha256) => File::open(path).and_then(sha256_of).is_ok_and(|found| found == sha256),
            None => named(path),
        })
    }

    fn advice(&self, name: &str, source: &Source, expected: Option<&str>, place: &Path) -> String {
        let checksum = expected.map(|hash| format!(" (SHA-256 {hash})")).unwrap_or_default();
        let mut advice = format!(
            "source `{name}` needs the file `{}`{checksum}.\nPut it at {}, or in a folder given with --mirror.",
            source.file,
            place.display()
        );
        if let Some(address) = source.addresses.first().filter(|_| self.offline) {
            advice += &format!("\nWithout --offline it is downloaded from {address}");
        }
        if source.sha256.is_none() && expected.is_some() {
            advice += &format!("\nTo accept a newer version: lncast sources --update {name}");
        }
        advice
    }
}

pub fn sha256_of(content: impl Read) -> io::Result<String> {
    copy_hashing(&mut BufReader::with_capacity(1 << 16, content), &mut io::sink())
}

fn copy_hashing(from: &mut dyn BufRead, to: &mut dyn Write) -> io::Result<String> {
    let mut hasher = Sha256::new();
    loop {
        let chunk = from.fill_buf()?;
        if chunk.is_empty() {
            return Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect());
        }
        hasher.update(chunk);
        to.write_all(chunk)?;
        let length = chunk.len();
        from.consume(length);
    }
}

/// Some servers answer a missing file with a page and status 200.
fn is_html(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start).to_lowercase();
    start.trim_start_matches('\u{feff}').trim_start().starts_with('<')
        && ["<!doctype html", "<html", "<head", "<body"].iter().any(|tag| start.contains(tag))
}

fn list_files(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_file() {
            files.push(path);
        } else if depth > 0 {
            list_files(&path, depth - 1, files);
        }
    }
}
