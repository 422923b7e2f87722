//! Words that count by their letters and digits alone, as headers and labels do.

/// The names that a column goes by, the best first. Only their letters and digits count.
pub type Synonyms<'a> = &'a [&'a str];

/// What counts in a header: `PubMed_ID` and `pubmed id` both give `pubmedid`.
pub fn header_key(name: &str) -> String {
    key(name).collect()
}

fn key(name: &str) -> impl Iterator<Item = char> {
    // East Asian keyboards type the full-width forms.
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from((letter as u32 - 0xfee0) as u8),
        _ => letter,
    };
    name.chars()
        .map(narrow)
        .filter(|letter| letter.is_alphanumeric())
        .map(|letter| letter.to_ascii_lowercase())
}

pub fn is_one_of(name: &str, synonyms: Synonyms) -> bool {
    // Most differ in their first letter, which is much quicker to tell.
    let first = key(name).next();
    let may_fit = |synonym: &str| match synonym.bytes().next() {
        Some(letter @ b'a'..=b'z') => first == Some(letter.into()),
        _ => true,
    };
    synonyms.iter().any(|synonym| may_fit(synonym) && key(synonym).eq(key(name)))
}
