//! A column of PubMed IDs.

use std::ops::RangeInclusive;

use lncast_core::Pmid;
use lncast_table::{Row, Table};

use crate::{Output, field};

const YEARS: RangeInclusive<u32> = 1900..=2099;

#[derive(Clone, Copy)]
pub struct PaperColumn {
    column: Option<usize>,
    /// Whether the column has a four-digit ID outside `YEARS`. If so, a cell such as 2014 is taken
    /// for an ID too, and not for a year in the wrong column.
    has_short_ids: bool,
}

impl PaperColumn {
    pub fn new(table: &Table, column: Option<usize>) -> anyhow::Result<Self> {
        let mut ids = table.rows()?.filter_map(|row| field::whole_number(row.get(column)?));
        let has_short_ids = ids.any(|id| (1000..10_000).contains(&id) && !YEARS.contains(&id));
        Ok(Self { column, has_short_ids })
    }

    /// One item for each PubMed ID in the row, or one `None` if it has none.
    pub fn read<R>(self, row: Row, out: &mut Output<R>) -> Vec<Option<Pmid>> {
        let cell = row.get(self.column).unwrap_or_default();
        let mut ids = field::pmids(cell).unwrap_or_else(|| {
            out.note(row.line, "rows kept without their unreadable PubMed ID", cell);
            Vec::new()
        });
        if ids.iter().any(|id| !YEARS.contains(id)) || !self.has_short_ids {
            let years = ids.extract_if(.., |id| YEARS.contains(id)).count();
            if years > 0 && ids.is_empty() {
                out.note(
                    row.line,
                    "rows that hold years in place of PubMed IDs, kept undated",
                    cell,
                );
            }
        }
        if ids.is_empty() { vec![None] } else { ids.into_iter().map(|id| Some(Pmid(id))).collect() }
    }
}
