//! Numbers and messages as people read them.

use lncast_core::words::count;

/// Four significant digits, as in the terminal.
pub fn brief(number: f64) -> String {
    lncast_export::brief(&lncast_core::Value::Real(number))
}

/// A share that is neither none nor all is never rounded to either.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "0%".into(),
        ..0.001 => "<0.001%".into(),
        tiny @ ..0.0995 => format!("{tiny:.3}%"),
        tiny @ ..0.995 => format!("{tiny:.2}%"),
        small @ ..9.95 => format!("{small:.1}%"),
        99.5..100.0 => ">99%".into(),
        large => format!("{large:.0}%"),
    }
}

/// Only the letters and digits of a user's label reach a file's name.
pub fn file_stem(label: &str) -> String {
    let words =
        label.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    format!("{:.120}", Vec::from_iter(words).join("-").to_ascii_lowercase())
}

/// A message for the terminal, as a sentence with quotation marks for its backticks.
pub fn sentence(message: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    let mut text: String = message
        .chars()
        .filter_map(|letter| if letter == '`' { marks.next() } else { Some(letter) })
        .collect();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '?']) { text } else { text + "." }
}

/// What is known of a candidate: its pairs with broader or narrower diseases, or else how many it has.
pub fn standing(related: Option<&str>, pairs: usize, is_disease: bool) -> String {
    match related.map(|names| Vec::from_iter(names.split("; "))).as_deref() {
        Some([first, second, more @ ..]) if !more.is_empty() => {
            format!("Known for {first}; {second} and {} more", more.len())
        }
        Some(names) => format!("Known for {}", names.join("; ")),
        None if pairs == 0 => String::new(),
        None if is_disease => count(pairs, "known lncRNA"),
        None => format!("Known in {}", count(pairs, "other disease")),
    }
}
