//! The report's rows in full, for a spreadsheet.

use anyhow::Result;
use lncast_export::{Format, Sheet, workbook};

use crate::{Contents, File};

/// A workbook of more is slow to write and to open. The TSV files have every row.
const MOST_IN_WORKBOOK: usize = 200_000;

pub fn files(contents: &Contents) -> Result<Vec<File>> {
    let fixed = [
        ("candidates", candidates(contents)),
        ("known-pairs", Sheet::of(&contents.pairs)),
        ("unmatched-names", Sheet::of(contents.unmatched())),
        ("metrics", Sheet::of(&contents.metrics)),
        ("comparisons", Sheet::of(&contents.comparisons)),
        ("tests", Sheet::of(&contents.tests)),
        ("calibration", Sheet::of(&contents.reliability)),
        ("reproduced", Sheet::of(&contents.reproduced)),
        ("case-studies", Sheet::of(&contents.case_studies)),
    ];
    let mut sheets: Vec<_> =
        fixed.into_iter().map(|(name, sheet)| (name.to_owned(), sheet)).collect();
    let lists = contents.gene_lists.iter().zip(1..);
    sheets
        .extend(lists.map(|(list, number)| (format!("ranked-genes-{number}"), list.sheet.clone())));
    sheets.retain(|(_, sheet)| !sheet.rows.is_empty());
    let mut files = Vec::new();
    let mut notices: Vec<_> = contents.notices.clone();
    for (name, sheet) in &mut sheets {
        let mut bytes = Vec::new();
        sheet.write(&mut bytes, Format::SpreadsheetTsv)?;
        files.push((format!("tables/{name}.tsv"), bytes));
        if name == "tests" {
            let mut bytes = Vec::new();
            sheet.write(&mut bytes, Format::Latex)?;
            files.push(("tables/tests.tex".into(), bytes));
        }
        if sheet.rows.len() > MOST_IN_WORKBOOK {
            sheet.rows.truncate(MOST_IN_WORKBOOK);
            notices
                .push(format!("`{name}` stops after {MOST_IN_WORKBOOK} rows; {name}.tsv has all."));
        }
    }
    if !notices.is_empty() {
        let rows = notices.into_iter().map(|notice| vec![text(&notice)]);
        sheets.push(("notices".into(), Sheet::new(&["notice"], rows)));
    }
    if !files.is_empty() {
        let sheets: Vec<_> = sheets.iter().map(|(name, sheet)| (&**name, sheet)).collect();
        files.push(("tables/tables.xlsx".into(), workbook(&sheets)?));
    }
    Ok(files)
}

/// The rows of every ranking, with its label in a last column.
fn candidates(contents: &Contents) -> Sheet {
    let mut sheet = Sheet::of(contents.rankings.iter().flat_map(|ranking| &ranking.rows));
    let labels =
        contents.rankings.iter().flat_map(|ranking| vec![text(&ranking.label); ranking.rows.len()]);
    sheet.header.push("ranking".into());
    sheet.rows.iter_mut().zip(labels).for_each(|(row, label)| row.push(label));
    sheet
}

fn text(text: &str) -> lncast_core::Value {
    lncast_core::Value::Text(text.into())
}
