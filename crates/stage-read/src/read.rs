//! A job's source file, read and written as artifacts.

use std::fs::File;

use anyhow::{Context, Result, ensure};
use lncast_artifact::Reader;
use lncast_core::{Dropped, Override, Record, Retraction};
use lncast_flow::Job;
use lncast_ingest::{Options, Output, Source};
use lncast_stage::{Artifacts, count, kind};
use lncast_table::Content;

pub fn kind_of<R: Record>(_sources: &[Source<R>]) -> &'static str {
    kind::<R>()
}

pub fn rows<R: Record>(job: &Job, sources: &[Source<R>], options: Options) -> Result<Output<R>> {
    let file = job.source()?;
    let options = Options { source: file.info.name.as_str().into(), ..options };
    let out = Content::open(&file.path)
        .and_then(|content| lncast_ingest::read(content, sources, &options))
        .with_context(|| format!("cannot read {}", file.info.name))?;
    // No overrides or retractions is an answer. No pairs, or no vocabulary, is a wrong file.
    let may_be_empty = [kind::<Override>(), kind::<Retraction>()].contains(&kind::<R>());
    let summary = crate::summary(&out);
    ensure!(
        may_be_empty || !out.records.is_empty(),
        "{} has no usable row: {}",
        file.info.name,
        summary.join("; ")
    );
    // The first line says what was read, and the others what was amiss.
    let is_users_own = file.info.citation.is_none();
    for (index, line) in summary.into_iter().enumerate() {
        if index > 0 && is_users_own { job.warn(line) } else { job.say(line) }
    }
    job.write(&out.records)?;
    job.write(&out.dropped)?;
    Ok(out)
}

/// For artifacts that users compute themselves.
pub fn checked<R: Record>(job: &Job, sources: &[Source<R>], options: Options) -> Result<Output<R>> {
    rows(job, sources, Options { check_artifact: true, ..options })
}

/// Every first run reads the embedded vocabularies, so an artifact is copied, not decoded.
pub fn vocabulary<R: Record>(job: &Job, sources: &[Source<R>], options: Options) -> Result<()> {
    let path = &job.source()?.path;
    match Reader::open(path) {
        Ok(reader) if reader.kind() == Some(kind::<R>()) && job.notices.is_empty() => {
            let mut copy = File::create(job.output_path(kind::<R>()))?;
            std::io::copy(&mut File::open(path)?, &mut copy)?;
            job.say(format!(
                "read {} as an lncast artifact",
                count(reader.row_count() as usize, "row")
            ));
            job.write::<Dropped>(&[])
        }
        _ => rows(job, sources, options).map(drop),
    }
}
