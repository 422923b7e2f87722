//! Runs a user's own model, in any language, in a folder that holds only what it may see.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use lncast_core::{Associations, Text};
use lncast_features::Features;
use lncast_flow::Job;

use crate::handover::{Likeness, hand_over};
use crate::{OutsideScores, score_file};

const INPUT: &str = "input";
const OUTPUT: &str = "scores.parquet";
/// Of a program that failed, the last lines that it wrote.
const ERROR_LINES: usize = 30;

pub struct Program<'a> {
    pub job: &'a Job,
    /// Such as `python`, with any options. Without it, the script is run itself.
    pub command: &'a [String],
    pub arguments: &'a [String],
    pub similarities: Option<&'a [Likeness]>,
}

impl Program<'_> {
    pub fn scores(
        &self,
        fold: Text,
        known: &Associations,
        features: &Features,
    ) -> Result<OutsideScores> {
        // Away from the cache, where other stages keep the hidden pairs.
        let folder = tempfile::Builder::new().prefix("lncast-").tempdir()?;
        let (folder, script) = (folder.path(), self.job.source()?);
        for file in [script].into_iter().chain(&self.job.attached) {
            ensure!(
                !file.info.name.contains(['/', '\\']),
                "`{}` is no name for a file",
                file.info.name
            );
            std::fs::copy(&file.path, folder.join(&file.info.name))?;
        }
        let likenesses = Likeness::chosen(self.similarities, features, 1)?;
        std::fs::create_dir(folder.join(INPUT))?;
        hand_over(
            &folder.join(INPUT),
            features,
            [(fold.clone(), known.clone())].into_iter(),
            &likenesses,
            &self.job.notices,
        )?;

        let mut words = self.command.iter().map(Into::into).chain([folder.join(&script.info.name)]);
        let program: std::path::PathBuf = words.next().unwrap_or_default();
        let mut command = Command::new(&program);
        command
            .args(words)
            .args(self.arguments)
            .args([INPUT, OUTPUT])
            .current_dir(folder)
            .stdin(Stdio::null());
        for name in ["LNCAST_CACHE", "LNCAST_MIRROR", "PWD", "OLDPWD"] {
            command.env_remove(name);
        }
        let output =
            command.output().with_context(|| format!("cannot start `{}`", program.display()))?;
        let said = String::from_utf8_lossy(if output.stderr.is_empty() {
            &output.stdout
        } else {
            &output.stderr
        });
        let (lines, name) = (Vec::from_iter(said.lines()), &script.info.name);
        let said = lines[lines.len().saturating_sub(ERROR_LINES)..].join("\n");
        ensure!(output.status.success(), "{name} failed ({}):\n{said}", output.status);
        ensure!(
            folder.join(OUTPUT).is_file(),
            "{name} did not write {OUTPUT}, its last argument:\n{said}"
        );
        let scores = score_file::read(&folder.join(OUTPUT), &[fold], known);
        Ok(scores.with_context(|| format!("cannot use the scores of {name}"))?.remove(0))
    }
}
