//! Text with a separator between its cells.
//!
//! Tab-separated files come both with quoted cells that span lines and with quotes that are just
//! text, and CSV libraries take one rule for a whole file: a stray quote then swallows the rows
//! after it. Here each quote is judged where it stands.

use std::borrow::Cow;

use anyhow::{Result, bail};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::sheet::Origin;
use crate::{HEAD_ROWS, Sheet, number};

pub(crate) fn sheet(bytes: &[u8]) -> Result<Sheet> {
    let text = decode(bytes);
    let mut sheet = Sheet::new(Origin::Text { quoted: text.starts_with('"') });
    let separator = separator(&text)?;
    if let Some(line) = split(&text, separator, usize::MAX, &mut sheet)?
        && separator != b'\t'
    {
        bail!("line {line}: a cell starts with a quote and does not end with one");
    }
    Ok(sheet)
}

/// Excel's plain CSV is in the code page of the computer that saved it.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny).decode(bytes).0
    })
}

/// The separator that gives the most of the first rows one width.
fn separator(text: &str) -> Result<u8> {
    let sample = |separator| -> Result<Sheet> {
        let mut sheet = Sheet::new(Origin::Cells);
        split(text, separator, HEAD_ROWS, &mut sheet)?;
        Ok(sheet)
    };
    let is_mostly_split =
        |sheet: &Sheet| 2 * sheet.rows().filter(|row| row.width() > 1).count() > sheet.rows().len();
    // Names hold commas, but hardly ever tabs.
    if is_mostly_split(&sample(b'\t')?) {
        return Ok(b'\t');
    }
    let (mut best, mut most) = (b'\t', 0);
    for separator in *b"\t;,|" {
        let sheet = sample(separator)?;
        let mut widths: Vec<_> =
            sheet.rows().map(|row| row.width()).filter(|&width| width > 1).collect();
        widths.sort_unstable();
        let alike = widths.chunk_by(usize::eq).map(<[_]>::len).max().unwrap_or(0);
        if alike > most {
            (best, most) = (separator, alike);
        }
    }
    // R's `write.table` puts spaces between quoted names or numbers. A list of names has neither.
    let spaced = sample(b' ')?;
    let has_number = |row: crate::Row| row.cells().skip(1).any(number::is_numeral);
    let is_from_r = text.starts_with('"') || spaced.rows().skip(1).all(has_number);
    let is_spaced = is_from_r && is_mostly_split(&spaced) && !is_mostly_split(&sample(best)?);
    Ok(if is_spaced { b' ' } else { best })
}

/// Adds up to `limit` rows. Gives the line of the first opening quote that was kept as text.
fn split(mut rest: &str, separator: u8, limit: usize, sheet: &mut Sheet) -> Result<Option<u32>> {
    let (mut line, mut row_line, mut column, mut stray_quote) = (1, 1, 0, None);
    loop {
        if separator != b' ' {
            rest = rest.trim_start_matches(' ');
        }
        let opened = rest.strip_prefix('"');
        let closed = opened.and_then(|inside| until_closing_quote(inside, separator));
        if let Some((cell, after)) =
            closed.filter(|quoted| separator != b'\t' || !holds_rows(quoted.0, column, sheet))
        {
            line += cell.bytes().filter(|&byte| byte == b'\n').count() as u32;
            sheet.push_cell(&cell.replace("\"\"", "\"").replace("\r\n", "\n"))?;
            rest = after;
        } else {
            stray_quote = stray_quote.or(opened.map(|_| line));
            let end = rest.bytes().position(|byte| ends_cell(byte, separator));
            let (cell, after) = rest.split_at(end.unwrap_or(rest.len()));
            sheet.push_cell(cell)?;
            rest = after;
        }
        if rest.as_bytes().first() == Some(&separator) {
            rest = &rest[1..];
            column += 1;
            continue;
        }
        sheet.end_row(row_line)?;
        if rest.is_empty() || sheet.rows().len() == limit {
            return Ok(stray_quote);
        }
        rest = rest.strip_prefix("\r\n").unwrap_or(&rest[1..]);
        line += 1;
        (row_line, column) = (line, 0);
    }
}

fn ends_cell(byte: u8, separator: u8) -> bool {
    byte == separator || byte == b'\n' || byte == b'\r'
}

/// The text before and after the first quote that is not doubled, if a cell can end there.
fn until_closing_quote(text: &str, separator: u8) -> Option<(&str, &str)> {
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    let after = text[end + 1..].trim_start_matches(|letter| letter == ' ' && separator != b' ');
    after
        .bytes()
        .next()
        .is_none_or(|byte| ends_cell(byte, separator))
        .then(|| (&text[..end], after))
}

/// Whether two stray quotes on different lines only look like one cell: between them are the tabs
/// of a whole row, or a line that reaches the cell's own column, as rows may omit their last cells.
fn holds_rows(cell: &str, column: usize, sheet: &Sheet) -> bool {
    let Some((_, later)) = cell.split_once(['\n', '\r']) else { return false };
    let tabs = |text: &str| text.matches('\t').count();
    let tabs_per_row = sheet.rows().next_back().map_or(1, |row| row.width().max(2) - 1);
    tabs(cell) >= tabs_per_row || later.split(['\n', '\r']).any(|line| tabs(line) >= column.max(1))
}
