//! An answer as a file to send on, in the format that its name gives.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lncast_export::{Format, Sheet, workbook};

use crate::output::say;
use crate::usage;

/// About as many as a spreadsheet opens.
const MOST_ROWS: u64 = 1_000_000;

pub struct SheetFile {
    path: PathBuf,
    /// `None` for a workbook.
    format: Option<Format>,
}

impl SheetFile {
    /// Refuses a file that exists, which may be the user's own list.
    pub fn new(path: PathBuf) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match &*extension {
            "xlsx" => None,
            "csv" => Some(Format::Csv),
            "tsv" => Some(Format::Tsv),
            "json" => Some(Format::Json),
            _ => return Err(usage("--out: give a name that ends in .xlsx, .csv, .tsv or .json")),
        };
        ensure!(!path.exists(), "{} exists; remove it, or choose another name", path.display());
        Ok(Self { path, format })
    }

    pub fn is_workbook(&self) -> bool {
        self.format.is_none()
    }

    pub fn ensure_holds(rows: u64) -> Result<()> {
        ensure!(
            rows <= MOST_ROWS,
            "{rows} rows are over the limit of {MOST_ROWS} for --out; redirect the printed ones"
        );
        Ok(())
    }

    pub fn save(&self, sheet: &Sheet) -> Result<()> {
        let mut bytes = Vec::new();
        match self.format {
            Some(format) => sheet.write(&mut bytes, format)?,
            None => bytes = workbook(&[("ranking", sheet)])?,
        }
        File::create_new(&self.path)
            .and_then(|mut file| file.write_all(&bytes))
            .with_context(|| format!("cannot write {}", self.path.display()))?;
        say(format!("Wrote {}", self.path.display()));
        Ok(())
    }
}
