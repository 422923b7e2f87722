//! What genes and diseases share in how they are typed.

use std::borrow::Cow;
use std::hash::BuildHasher;

use unicode_normalization::UnicodeNormalization;

/// Longer text is no name: it is looked up whole, and never taken apart.
pub const LONGEST_NAME: usize = 200;

/// What may stand between several names in one cell, the surest first.
pub const LIST_SEPARATORS: [&str; 5] = [";", "|", ",", "/", " and "];

/// With plain hyphens, apostrophes and spaces, and no space that is doubled or at an end.
pub fn tidy(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name.bytes().all(|byte| matches!(byte, b' '..=b'~')) && !name.contains("  ") {
        return name.into();
    }
    let plain = name.nfkc().filter_map(|letter| match letter {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{2018}' | '\u{2019}' | '\u{2bc}' => Some('\''),
        '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => None,
        other => Some(other),
    });
    plain.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ").into()
}

/// Names are indexed by a 64-bit hash, which spares an allocation for each of some 300,000.
pub fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    foldhash::quality::FixedState::default().hash_one(bytes.as_ref())
}

#[inline]
pub fn strip_prefix_in_any_case<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The parts between a lower-case separator, which may be typed in any case.
pub fn parts<'a>(name: &'a str, separator: &str) -> Vec<&'a str> {
    let mut start = 0;
    let as_typed = |part: &str| {
        let typed = &name[start..start + part.len()];
        start += part.len() + separator.len();
        typed.trim()
    };
    name.to_ascii_lowercase()
        .split(separator)
        .map(as_typed)
        .filter(|word| !word.is_empty())
        .collect()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Calls `visit` with every text that is one slip of the hand away, typing from `alphabet`.
pub fn for_each_slip(text: &str, alphabet: &str, mut visit: impl FnMut(&str)) {
    let mut slip = String::new();
    let mut offer = |parts: [&str; 4]| {
        slip.clear();
        slip.extend(parts);
        visit(&slip);
    };
    let ends = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    for (before, rest) in ends.map(|at| text.split_at(at)) {
        let (first, after) = split_first(rest);
        let (second, last) = split_first(after);
        offer([before, after, "", ""]);
        offer([before, second, first, last]);
        for letter in alphabet.split_inclusive(|_| true) {
            offer([before, letter, rest, ""]);
            offer([before, letter, after, ""]);
        }
    }
}

fn split_first(text: &str) -> (&str, &str) {
    text.split_at(text.chars().next().map_or(0, char::len_utf8))
}

/// Whether one slip, or two in a long word, would turn one word into the other.
pub fn is_near(typed: &str, known: &str) -> bool {
    let slips = match typed.len() {
        ..4 => 0,
        4..7 => 1,
        _ => 2,
    };
    typed.len().abs_diff(known.len()) <= slips && strsim::osa_distance(typed, known) <= slips
}
