use comfy_table::{Cell, CellAlignment, Table, presets};
use lncast_core::Value;

const WIDEST_CELL: usize = 130;

/// A value for people to read: a number has four significant digits.
pub fn brief(value: &Value) -> String {
    match *value {
        Value::Real(number) if number.fract() == 0.0 && number.abs() < 1e15 => number.to_string(),
        Value::Real(number) if number.abs() < 1e-4 => format!("{number:.3e}"),
        Value::Real(number) => {
            let decimals = (3.0 - number.abs().log10().floor()).clamp(0.0, 7.0) as usize;
            format!("{number:.decimals$}")
        }
        Value::Flag(flag) => if flag { "yes" } else { "no" }.into(),
        _ => value.to_string(),
    }
}

/// Columns with nothing to say are left out, and a text that all rows share is said once.
pub(crate) fn render(header: &[String], rows: &[Vec<Value>]) -> String {
    let says = |value: &Value| !matches!(value, Value::Missing | Value::Flag(false));
    let shown = |&column: &usize| rows.is_empty() || rows.iter().any(|row| says(&row[column]));
    let is_shared = |&column: &usize| {
        let same = |row: &Vec<Value>| {
            matches!(row[column], Value::Text(_)) && row[column] == rows[0][column]
        };
        rows.len() > 2 && rows.iter().all(same)
    };
    let (shared, columns): (Vec<_>, Vec<_>) = (0..header.len()).filter(shown).partition(is_shared);
    let caption =
        |&column: &usize| printable(&format!(" {}: {}", header[column], rows[0][column])) + "\n";
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(columns.iter().map(|&column| shortened(&header[column], WIDEST_CELL)));
    for row in rows {
        table.add_row(columns.iter().map(|&column| {
            let cell = Cell::new(shortened(&brief(&row[column]), WIDEST_CELL));
            match row[column] {
                Value::Integer(_) | Value::Real(_) => cell.set_alignment(CellAlignment::Right),
                _ => cell,
            }
        }));
    }
    String::from_iter(shared.iter().map(caption)) + &table.trim_fmt()
}

/// A control character in a name must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Printable, and cut off after `widest` letters.
pub fn shortened(text: &str, widest: usize) -> String {
    match text.char_indices().nth(widest) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
