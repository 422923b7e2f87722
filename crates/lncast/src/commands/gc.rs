use anyhow::Result;
use lncast_flow::Cache;

use crate::Options;
use crate::output::{print, say};

#[derive(clap::Args)]
pub struct Args {
    /// List what would be removed, and remove nothing
    #[arg(long)]
    dry_run: bool,
    /// Remove every finished stage. Downloaded sources always stay
    #[arg(long)]
    all: bool,
}

impl Args {
    pub fn execute(self, options: &Options) -> Result<()> {
        let garbage =
            Cache::new(&options.cache_folder()?).collect_garbage(self.all, self.dry_run)?;
        let mut largest_first = Vec::from_iter(&garbage);
        largest_first.sort_by_key(|entry| std::cmp::Reverse(entry.bytes));
        for entry in largest_first {
            let size = indicatif::DecimalBytes(entry.bytes).to_string();
            print(format!(
                "{size:>10}  {}",
                entry.stage.as_deref().unwrap_or("(unfinished, or of an earlier version)")
            ))?;
        }
        let bytes = indicatif::DecimalBytes(garbage.iter().map(|entry| entry.bytes).sum());
        let verb = if self.dry_run { "would remove" } else { "removed" };
        say(format!("{verb} {} entries, {bytes}", garbage.len()));
        Ok(())
    }
}
