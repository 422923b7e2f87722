use anyhow::Result;
use lncast_core::Value;
use lncast_export::{Format, Sheet};
use lncast_flow::did_you_mean;

use crate::output::{Output, say, text};
use crate::sources::manifest;
use crate::{Options, usage};

#[derive(clap::Args)]
pub struct Args {
    /// Fetch a source now; one that changes upstream moves to its current version; may repeat
    #[arg(long, value_name = "NAME")]
    update: Vec<String>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self, options: &Options) -> Result<()> {
        let (manifest, store) = (manifest()?, options.store()?);
        for name in &self.update {
            let fetched = manifest.iter().filter(|(_, source)| !source.embedded);
            let Some((_, source)) = fetched.clone().find(|entry| entry.0 == name) else {
                let hint = did_you_mean(name, fetched.map(|entry| entry.0.as_str()));
                return Err(usage(format!("`{name}` is no source to fetch; {hint}")));
            };
            say(format!("{name} now has SHA-256 {}", store.update(name, source)?));
        }
        if !self.update.is_empty() {
            return Ok(());
        }
        let rows = manifest.iter().map(|(name, source)| {
            let held = store.held(name, source);
            let state = match &held {
                _ if source.embedded => "built in",
                Some(_) => "cached",
                None if source.addresses.is_empty() => "mirror only",
                None => "to download",
            };
            let sha256 = held.or(source.sha256.clone()).map_or(Value::Missing, text);
            let (about, terms, citation) = (&source.about, &source.terms, &source.citation);
            vec![text(name), text(state), text(about), sha256, text(terms), text(citation)]
        });
        let header = ["source", "state", "description", "sha256", "terms", "citation"];
        let shown = if self.output.format() == Format::Table { 3 } else { header.len() };
        self.output.print(&Sheet::new(&header[..shown], rows.map(|row| row[..shown].to_vec())))
    }
}
