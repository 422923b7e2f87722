//! starBase names mature miRNAs and HMDD their precursors.

use crate::spelling::{is_number, tidy};

/// The precursor's name, without arm or copy number: `hsa-miR-125b-5p`, `hsa-mir-125b-2` and
/// `MIR125B1` all give `hsa-mir-125b`. A name of another shape only loses its case.
pub fn precursor(name: &str) -> String {
    let name = tidy(name).to_lowercase().replace([' ', '_'], "-");
    stem(&name).unwrap_or(name)
}

fn stem(name: &str) -> Option<String> {
    const FAMILIES: [(&str, &str); 6] = [
        ("microrna", "mir"),
        ("mirna", "mir"),
        ("mirlet", "let"),
        ("mir-let", "let"),
        ("mir", "mir"),
        ("let", "let"),
    ];
    let family_of = |text: &str| {
        let strip = |&(start, family)| Some((family, text.strip_prefix(start)?.to_owned()));
        FAMILIES.iter().find_map(strip)
    };
    let (species, (family, rest)) = match family_of(name) {
        Some(found) => ("hsa", found),
        None => name.split_once('-').and_then(|(prefix, rest)| Some((prefix, family_of(rest)?)))?,
    };
    let member = rest.trim_start_matches('-').split(['-', '*', '.']).next()?;
    let digits = member.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(member.len());
    // HGNC writes the copy number without a hyphen. Viral names, such as BART1, start with letters.
    let member = match is_number(&member[..digits]) && digits < member.len() {
        true => member.trim_end_matches(|letter: char| letter.is_ascii_digit()),
        false if digits == 0 => return None,
        false => member,
    };
    Some(format!("{species}-{family}-{member}"))
}
