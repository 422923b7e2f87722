//! A table for a paper, which needs the package `booktabs`.

use lncast_core::Value;

use crate::brief;

/// Columns with nothing to say are left out, and a value that all rows share goes into a comment.
pub(crate) fn render(header: &[String], rows: &[Vec<Value>]) -> String {
    let is_shared =
        |&column: &usize| rows.len() > 1 && rows.iter().all(|row| row[column] == rows[0][column]);
    let is_empty = |&column: &usize| rows.iter().all(|row| row[column] == Value::Missing);
    let (shared, columns): (Vec<_>, Vec<_>) =
        (0..header.len()).filter(|column| !is_empty(column)).partition(is_shared);
    let line = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
    let comments = shared
        .iter()
        .map(|&column| format!("% {}: {}\n", escaped(&header[column]), cell(&rows[0][column])));
    let sides = columns.iter().map(|&column| {
        if rows.iter().any(|row| matches!(row[column], Value::Text(_))) { 'l' } else { 'r' }
    });
    format!(
        "{}\\begin{{tabular}}{{{}}}\n\\toprule\n{}\\midrule\n{}\\bottomrule\n\\end{{tabular}}",
        String::from_iter(comments),
        String::from_iter(sides),
        line(columns.iter().map(|&column| escaped(&header[column])).collect()),
        String::from_iter(
            rows.iter().map(|row| line(columns.iter().map(|&column| cell(&row[column])).collect()))
        ),
    )
}

fn cell(value: &Value) -> String {
    match (value, brief(value)) {
        (Value::Real(_), number) => match number.split_once('e') {
            Some((digits, power)) => format!("${digits} \\times 10^{{{power}}}$"),
            None => format!("${number}$"),
        },
        (_, text) => escaped(&text),
    }
}

fn escaped(text: &str) -> String {
    let letter = |letter: char| match letter {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' | '>' | '|' => format!("${letter}$"),
        // After a row's end, these would be taken for its options.
        '[' | '*' => format!("{{{letter}}}"),
        control if control.is_control() => " ".into(),
        other => other.into(),
    };
    text.chars().map(letter).collect()
}
