//! Counts and lists as every stage says them.

/// Such as "1,695 pairs" or "1 pair".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Such as "`up`, `down` and others": the first `most` names.
pub fn listed<T: std::borrow::Borrow<str>>(names: &[T], most: usize) -> String {
    let more = if names.len() > most { " and others" } else { "" };
    format!("`{}`{more}", names[..names.len().min(most)].join("`, `"))
}

/// To three significant digits.
pub fn rounded(number: f64) -> String {
    let scientific = format!("{number:.2e}");
    match scientific.parse::<f64>() {
        Ok(plain) if plain == 0.0 || (1e-4..1e9).contains(&plain.abs()) => plain.to_string(),
        _ => scientific,
    }
}
