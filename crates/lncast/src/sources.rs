//! Gives stages their files: embedded ones, those of the manifest, and the user's own.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use lncast_fetch::{Manifest, Source, Store, sha256_of};
use lncast_flow::{Recorded, SourceInfo, SourceRequest, Sources, did_you_mean};

pub fn manifest() -> Result<Manifest> {
    Ok(toml::from_str(lncast_builtin::MANIFEST)?)
}

pub struct Files {
    pub manifest: Manifest,
    pub store: Store,
    /// The folder that a pipeline's paths start from.
    pub base: PathBuf,
    /// The sources that this process has looked for, since the cache lacked them.
    pub fetched: Mutex<Vec<String>>,
    /// In a replay: the stages that are not run, and the checksum that each source must have.
    pub recorded: BTreeMap<String, Recorded>,
    pub pinned: BTreeMap<String, String>,
}

impl Files {
    /// The path of a user's own file.
    pub fn own_path(&self, request: &SourceRequest) -> Option<PathBuf> {
        (!self.manifest.contains_key(&request.given)).then(|| self.base.join(&request.given))
    }

    /// A source typed on the command line. Its path starts from the current folder, not from `base`.
    pub fn typed(&self, source: &str) -> Result<String> {
        if self.manifest.contains_key(source) || self.base.as_os_str().is_empty() {
            return Ok(source.to_owned());
        }
        Ok(std::path::absolute(source)?.display().to_string())
    }

    fn checksum(&self, request: &SourceRequest) -> Result<Option<String>> {
        let name = &request.given;
        let Some(source) = self.manifest.get(name) else {
            let path = self.base.join(name);
            let is_absent = request.optional && !path.exists() && is_path(name);
            return (!is_absent).then(|| self.own_checksum(name, &path)).transpose();
        };
        if let Some(sha256) = self.pinned.get(&request.name).filter(|_| !source.embedded) {
            let stand_in = source.stand_in.as_ref().and_then(|name| self.manifest.get(name));
            let source = stand_in
                .filter(|stand_in| stand_in.sha256.as_ref() == Some(sha256))
                .unwrap_or(source);
            let found = self.store.obtain(
                name,
                &Source {
                    sha256: Some(sha256.clone()),
                    query: None,
                    addresses: if source.query.is_some() {
                        Vec::new()
                    } else {
                        source.addresses.clone()
                    },
                    ..source.clone()
                },
            );
            return found.map(Some).with_context(|| format!("a replay needs `{name}` as it was then; to take it as it is now, run the pipeline itself"));
        }
        let held = self.store.held(name, source);
        if held.is_none() {
            self.fetched.lock().expect("no holder panics").push(name.clone());
        }
        Ok(match held {
            _ if source.embedded => Some(sha256_of(embedded(source)?)?),
            Some(sha256) => Some(sha256),
            None if request.optional => self.store.obtain_if_possible(name, source),
            None => Some(self.store.obtain(name, source)?),
        })
    }

    fn own_checksum(&self, given: &str, path: &Path) -> Result<String> {
        if !path.exists() && !is_path(given) {
            ensure!(
                crate::session::builtin_pipeline(given).is_err(),
                "`{given}` is a pipeline, not a source; use --pipeline {given}, or `lncast init --from {given}`"
            );
            let hint = did_you_mean(given, self.manifest.keys().map(String::as_str));
            bail!("`{given}` is neither a file nor a known source; {hint}");
        }
        ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
        let mut file =
            File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        // A pipe can be read only once, so its content is kept.
        if path.is_file() { Ok(sha256_of(file)?) } else { self.store.add(&mut file, None) }
    }
}

impl Sources for Files {
    fn identify(&self, request: &SourceRequest) -> Result<Option<SourceInfo>> {
        let listed = self.manifest.get(&request.given);
        let stand_in = listed.and_then(|source| source.stand_in.as_ref());
        let checksum = match (self.checksum(request)?, stand_in) {
            (None, Some(given)) => {
                self.checksum(&SourceRequest { given: given.clone(), ..request.clone() })?
            }
            (checksum, _) => checksum,
        };
        // A mirror may also hold the older copy under the current file's name.
        let stand_in = stand_in.and_then(|name| self.manifest.get(name));
        let listed = stand_in.filter(|source| source.sha256 == checksum).or(listed);
        Ok(checksum.map(|sha256| SourceInfo {
            name: request.name.clone(),
            sha256,
            about: listed.map(|source| source.about.clone()),
            citation: listed.map(|source| source.citation.clone()),
            terms: listed.map(|source| source.terms.clone()),
            notice: listed.and_then(|source| source.notice.clone()),
        }))
    }

    fn open(&self, request: &SourceRequest, sha256: &str) -> Result<PathBuf> {
        if let Some(path) = self.own_path(request).filter(|path| path.is_file()) {
            let unchanged = sha256_of(File::open(&path)?)? == sha256;
            ensure!(unchanged, "{} changed while it was being read", path.display());
            return Ok(path);
        }
        match self.manifest.get(&request.given) {
            _ if self.store.holds(sha256) => {}
            Some(source) if source.embedded => drop(self.store.add(&mut embedded(source)?, None)?),
            Some(source) => drop(self.store.obtain(&request.given, source)?),
            None => bail!("{} was removed while it was being read", request.given),
        }
        Ok(self.store.path(sha256))
    }

    fn recorded(&self, node: &str) -> Option<&Recorded> {
        self.recorded.get(node)
    }

    fn lack(&self, request: &SourceRequest) -> Option<String> {
        self.manifest.get(&request.given)?.lack.clone()
    }

    fn rejected(&self, SourceRequest { given, .. }: &SourceRequest) -> Option<String> {
        self.manifest.get(given).filter(|source| !source.embedded && source.sha256.is_none())?;
        if self.fetched.lock().expect("no holder panics").contains(given) {
            self.store.forget(given);
        }
        Some(format!("To fetch the file again: lncast sources --update {given}"))
    }
}

fn embedded(source: &Source) -> Result<&'static [u8]> {
    lncast_builtin::data(&source.file).with_context(|| format!("{} is not built in", source.file))
}

/// Whether it looks like a file, and not like a misspelt name of the manifest.
fn is_path(given: &str) -> bool {
    given.contains(['.', '/', '\\'])
}
