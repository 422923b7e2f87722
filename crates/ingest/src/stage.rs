//! The stage that reads one file with one of a list of sources, and writes it as artifacts.

use std::fs::File;
use std::marker::PhantomData;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lncast_artifact::{Reader, WriteArtifacts, kind};
use lncast_core::words::count;
use lncast_core::{Dropped, Entity, Listed, Mention, Paper, Record};
use lncast_flow::{Input, Job, ParameterError, SourceFile, Stage};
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
#[serde(deny_unknown_fields, rename_all = "kebab-case", bound = "")]
pub struct ReadStage<K> {
    sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Entity>,
    /// The lists of names of a matrix that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    lncrnas: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diseases: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_index: Option<usize>,
    #[serde(skip)]
    kind: PhantomData<K>,
}

impl<K: SourceKind> ReadStage<K> {
    fn reads_pairs() -> bool {
        kind::<K::Row>() == kind::<Mention>()
    }

    fn options(&self) -> Options {
        let check_artifact = K::CONTENT == Expected::UsersNumbers;
        Options {
            sheet: self.sheet.clone(),
            rows: self.rows,
            first_index: self.first_index,
            check_artifact,
            ..Options::default()
        }
    }
}

impl<K: SourceKind> Stage for ReadStage<K> {
    const NAME: &'static str = K::NAME;
    const ABOUT: &'static str = K::ABOUT;
    const READS_SOURCE: bool = true;

    fn check(&mut self) -> Result<(), ParameterError> {
        if (self.rows.is_some() || self.lncrnas.is_some()) && !Self::reads_pairs() {
            return Err(ParameterError::new(
                "rows",
                "only a matrix of associations has `rows` or lists of names",
            ));
        }
        match self.lncrnas.is_some() == self.diseases.is_some() {
            true => Ok(()),
            false => Err(ParameterError::new("", "give both `lncrnas` and `diseases`")),
        }
    }

    fn attached(&self) -> Vec<String> {
        self.lncrnas.iter().chain(&self.diseases).cloned().collect()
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
        let list = |file: &SourceFile| {
            crate::name_lists::read(&file.path)
                .with_context(|| format!("cannot read {}", file.info.name))
        };
        let names = job.attached.iter().map(list).collect::<Result<Vec<_>>>()?.try_into().ok();
        let options = Options { names, source: file.info.name.as_str().into(), ..self.options() };
        let out = Content::open(&file.path)
            .and_then(|content| crate::read(content, K::SOURCES, &options))
            .with_context(|| format!("cannot read {}", file.info.name))?;
        ensure!(
            options.names.is_none() || out.options.names.is_none(),
            "{} has names of its own, and needs no lists of them",
            file.info.name
        );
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
