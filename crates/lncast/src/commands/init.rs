use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::output::say;
use crate::session::builtin_pipeline;

const GUIDE: &str = "\
# A source is a name from `lncast sources`, or a path from this file's folder, as in
#   associations = [\"lncrnadisease-2017\", \"my-pairs.csv\"]
# The source `example` is made up. For real data, start from: lncast init --from lncrnadisease
# `lncast stages` lists the stages, and `lncast status FILE` checks this file's form.
";

#[derive(clap::Args)]
pub struct Args {
    /// The file to write; an existing one is never replaced
    #[arg(default_value = "pipeline.toml")]
    file: PathBuf,
    /// The built-in pipeline to start from
    #[arg(long, value_name = "PIPELINE", default_value = "example")]
    from: String,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let lines = builtin_pipeline(&self.from)?.lines();
        // These speak of the built-in pipeline's own data.
        let is_about_builtin = |line: &&str| {
            ["description =", "next =", "title ="].iter().any(|key| line.starts_with(key))
        };
        let pipeline: Vec<_> = lines.filter(|line| !is_about_builtin(line)).collect();
        let file = self.file.display();
        File::create_new(&self.file)
            .and_then(|mut out| writeln!(out, "{GUIDE}{}", pipeline.join("\n")))
            .with_context(|| format!("cannot write {file}"))?;
        say(format!("Wrote {file}. Edit it, then: lncast run {file}"));
        Ok(())
    }
}
