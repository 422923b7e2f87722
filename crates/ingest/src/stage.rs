//! The stage that reads one file with one of a list of sources, and writes it as artifacts.

use std::fs::File;
use std::marker::PhantomData;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lncast_artifact::{Reader, WriteArtifacts, kind};
use lncast_core::words::count;
use lncast_core::{Dropped, Entity, Listed, Mention, Paper, Record};
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_table::Content;
use serde::{Deserialize, Serialize};

use crate::{Options, Source};

/// A key of `[sources]`.
pub trait SourceKind: Send + Sync + 'static {
    type Row: Record;
    const NAME: &'static str;
    const ABOUT: &'static str;
    /// The first that recognises a file reads it, so the particular come before the general.
    const SOURCES: &'static [Source<Self::Row>];
    const CONTENT: Expected;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Expected {
    /// A file without a row is a wrong file.
    SomeRows,
    /// No row is an answer too, as for corrections.
    AnyRows,
    /// Every first run reads the embedded vocabularies, so an artifact is copied, not decoded.
    Vocabulary,
    /// Users compute these themselves, so an artifact's values are checked too.
    UsersNumbers,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct ReadStage<K> {
    sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Entity>,
    #[serde(skip)]
    kind: PhantomData<K>,
}

impl<K: SourceKind> ReadStage<K> {
    fn reads_pairs() -> bool {
        kind::<K::Row>() == kind::<Mention>()
    }

    fn options(&self) -> Options {
        let check_artifact = K::CONTENT == Expected::UsersNumbers;
        Options { sheet: self.sheet.clone(), rows: self.rows, check_artifact, ..Options::default() }
    }
}

impl<K: SourceKind> Stage for ReadStage<K> {
    const NAME: &'static str = K::NAME;
    const ABOUT: &'static str = K::ABOUT;
    const READS_SOURCE: bool = true;

    fn check(&mut self) -> Result<(), ParameterError> {
        match self.rows.is_some() && !Self::reads_pairs() {
            true => Err(ParameterError::new("rows", "only a matrix of associations has `rows`")),
            false => Ok(()),
        }
    }

    fn code_for(&self, source: &Path) -> Option<&'static str> {
        let source =
            crate::source::recognise(Content::open(source).ok()?, K::SOURCES, &self.options());
        Some(source.ok()?.map_or(env!("LNCAST_FINGERPRINT"), |source| source.code))
    }

    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn outputs(&self) -> Vec<&'static str> {
        let listed =
            Self::reads_pairs().then(|| [kind::<Listed>(), kind::<Paper>()]).into_iter().flatten();
        [kind::<K::Row>()].into_iter().chain(listed).chain([kind::<Dropped>()]).collect()
    }

    fn run(&self, job: &Job) -> Result<()> {
        let file = job.source()?;
        if K::CONTENT == Expected::Vocabulary
            && job.notices.is_empty()
            && let Ok(reader) = Reader::open(&file.path)
            && reader.kind() == Some(kind::<K::Row>())
        {
            std::io::copy(
                &mut File::open(&file.path)?,
                &mut File::create(job.output_path(kind::<K::Row>()))?,
            )?;
            job.say(format!(
                "read {} as an lncast artifact",
                count(reader.row_count() as usize, "row")
            ));
            return job.write::<Dropped>(&[]);
        }
        let options = Options { source: file.info.name.as_str().into(), ..self.options() };
        let out = Content::open(&file.path)
            .and_then(|content| crate::read(content, K::SOURCES, &options))
            .with_context(|| format!("cannot read {}", file.info.name))?;
        let (read, amiss) = (out.what_was_read(), out.what_was_amiss());
        ensure!(
            K::CONTENT == Expected::AnyRows || out.records.len() + out.papers.len() > 0,
            "{} has no usable row: {}",
            file.info.name,
            [read, amiss].concat().join("; ")
        );
        read.into_iter().for_each(|line| job.say(line));
        let is_users_own = file.info.citation.is_none();
        amiss
            .into_iter()
            .for_each(|line| if is_users_own { job.warn(line) } else { job.say(line) });
        if Self::reads_pairs() {
            job.write(&out.listed)?;
            job.write(&out.papers)?;
        }
        job.write(&out.records)?;
        job.write(&out.dropped)
    }
}
