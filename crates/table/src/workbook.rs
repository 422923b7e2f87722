//! Excel and OpenDocument workbooks.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{BufReader, Cursor};

use anyhow::{Context, Result, bail, ensure};
use calamine::{
    Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions,
};
use zip::ZipArchive;

use crate::content::ZIP;
use crate::grid::{Grid, Position};
use crate::{MAX_BYTES, Sheet, opendocument, too_large};

const UNREADABLE: &str = "it is a damaged or locked workbook, or an archive to unpack first";
/// An xls file is held with its empty cells, at 32 bytes each. This is 65,536 rows of 64 columns.
const MAX_XLS_CELLS: usize = 1 << 22;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The visible sheets.
pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    if !bytes.starts_with(ZIP) {
        return excel_sheets(Sheets::Xls(open_xls(bytes)?));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok().context(UNREADABLE)?;
    ensure!(unpacked_size(&mut archive).context(UNREADABLE)? <= MAX_BYTES, too_large(MAX_BYTES));
    match archive.by_name("content.xml") {
        Ok(content) => opendocument::sheets(BufReader::new(content)),
        Err(_) => {
            let workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes));
            excel_sheets(workbook.ok().context(UNREADABLE)?)
        }
    }
}

fn open_xls(bytes: &[u8]) -> Result<Xls<Cursor<&[u8]>>> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_XLS_CELLS;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Err(XlsError::CellLimitExceeded { requested, max }) => bail!(
            "up to its farthest cell it spans {requested} cells, and the limit for xls is {max}; \
             save it as xlsx"
        ),
        opened => opened.ok().context(UNREADABLE),
    }
}

fn unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<u64> {
    (0..archive.len())
        .try_fold(0, |sum: u64, index| Ok(sum.saturating_add(archive.by_index_raw(index)?.size())))
}

fn excel_sheets(mut workbook: Workbook) -> Result<Vec<Sheet>> {
    let mut listed = workbook.sheets_metadata().to_vec();
    listed.retain(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let read = |listed: calamine::Sheet| {
        sheet(&mut workbook, &listed.name).with_context(|| format!("sheet `{}`", listed.name))
    };
    listed.into_iter().map(read).collect()
}

fn sheet(workbook: &mut Workbook, name: &str) -> Result<Sheet> {
    let merged = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        _ => Vec::new(),
    };
    let last_rows: HashMap<_, _> =
        merged.into_iter().map(|Dimensions { start, end }| (start, end.0)).collect();
    let mut grid = Grid::new(name);
    let mut add = |(row, column): (u32, u32), text: &str| {
        let last_row = last_rows.get(&(row, column)).copied().unwrap_or(row);
        grid.add(Position { row, column }, last_row, text)
    };
    if let Sheets::Xlsx(workbook) = workbook {
        // Streaming copies no shared string and builds no grid.
        let mut cells = workbook.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            match cell.get_value() {
                DataRef::SharedString(text) => add(cell.get_position(), text)?,
                value => add(cell.get_position(), &text(&value.clone().into()))?,
            }
        }
    } else {
        let range = workbook.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            add((top + row as u32, left + column as u32), &text(value))?;
        }
    }
    grid.finish()
}

/// A date stays recognisable, since it may be a gene symbol that the spreadsheet converted.
fn text(value: &Data) -> Cow<'_, str> {
    match value {
        Data::String(text) => text.into(),
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}").into()
        }
        value => value.to_string().into(),
    }
}
