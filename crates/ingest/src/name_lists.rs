//! The list that names the rows or the columns of a matrix that has no names itself.

use std::path::Path;

use anyhow::{Context, Result};
use lncast_core::Text;
use lncast_table::{Content, Row, is_numeral, is_one_of};

use crate::columns::{DISEASE, LNCRNA};
use crate::for_each_line;

/// A name on each line, perhaps after its number, and perhaps under a header.
pub fn read(path: &Path) -> Result<Vec<Text>> {
    let mut lines: Vec<(bool, Text)> = Vec::new();
    match Content::open(path)? {
        // Not as a table: a name may hold any separator.
        Content::Text { mut stream, .. } => for_each_line(&mut stream, |_, line| {
            let numbered = line
                .trim()
                .split_once(['\t', ',', ';'])
                .filter(|(number, _)| is_numeral(number.trim_matches('"')));
            let name = numbered
                .map_or(line, |(_, name)| name)
                .trim()
                .split('\t')
                .next()
                .unwrap_or_default();
            lines.push((numbered.is_some(), name.trim_matches(['"', '\'', ' ', ',']).into()));
            Ok(())
        })?,
        other => {
            let name = |row: Row| {
                Some((
                    is_numeral(row.cell(0)),
                    row.cells().find(|cell| !cell.is_empty() && !is_numeral(cell))?.into(),
                ))
            };
            lines = other.sheets()?[0]
                .rows()
                .map(|row| name(row).with_context(|| format!("line {} has no name", row.line)))
                .collect::<Result<_>>()?;
        }
    }
    let has_header = match &lines[..] {
        [(false, _), (true, _), ..] => true,
        [(_, first), ..] => {
            is_one_of(first, LNCRNA) || is_one_of(first, DISEASE) && &**first != "cancer"
        }
        [] => false,
    };
    Ok(lines.into_iter().skip(usize::from(has_header)).map(|(_, name)| name).collect())
}
