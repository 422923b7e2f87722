mod associations;
mod contract;
mod fields;
mod measurements;
mod real_data;
mod side_data;
mod vocabularies;

use anyhow::Result;
use lncast_core::Record;
use lncast_ingest::{Options, Output, Source};
use lncast_table::Content;

fn try_read<R: Record>(sources: &[Source<R>], file: impl AsRef<[u8]>) -> Result<Output<R>> {
    lncast_ingest::read(
        Content::new(file.as_ref())?,
        sources,
        &Options {
            names: Some(
                [vec!["H19", "GAS5", "MEG3"], vec!["glioma", "gout", "asthma", "sepsis"]]
                    .map(|names| names.into_iter().map(Into::into).collect()),
            ),
            ..Options::default()
        },
    )
}

fn read<R: Record>(sources: &[Source<R>], file: impl AsRef<[u8]>) -> Output<R> {
    try_read(sources, file).unwrap()
}

#[track_caller]
fn assert_refused<R: Record>(sources: &[Source<R>], file: impl AsRef<[u8]>, cause: &str) {
    let message = format!("{:#}", try_read(sources, file).err().expect("a refusal"));
    assert!(message.contains(cause), "{message}");
}

/// Each record as its values in `columns`, with `/` between them.
fn shown<R: Record>(out: &Output<R>, columns: &str) -> Vec<String> {
    let position = |name| R::SCHEMA.columns.iter().position(|column| column.name == name).unwrap();
    let positions: Vec<_> = columns.split(' ').map(position).collect();
    let show =
        |record| positions.iter().map(move |&position| R::GETTERS[position](record).to_string());
    out.records.iter().map(|record| show(record).collect::<Vec<_>>().join("/")).collect()
}

fn dropped<R>(out: &Output<R>) -> Vec<(u32, &str)> {
    out.dropped.iter().map(|row| (row.line, &*row.reason)).collect()
}

fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for text in sheets {
        let sheet = workbook.add_worksheet();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, cell) in (0..).zip(line.split('\t')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

fn artifact<R: Record>(records: &[R]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    lncast_artifact::write(file.path(), records, &[]).unwrap();
    std::fs::read(file.path()).unwrap()
}
