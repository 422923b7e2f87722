//! The shapes that gene names take.

use crate::spelling::{hash, is_number, strip_prefix_in_any_case, tidy};

/// Longest first.
const PREFIXES: [&str; 6] =
    ["long non-coding RNA", "long noncoding RNA", "lincRNA", "lncRNA", "linc", "lnc"];
const VERSIONED: [&str; 6] = ["ENSG0", "ENST0", "NR_", "NM_", "XR_", "XM_"];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Whether it names a kind of gene, or nothing at all.
pub fn is_label(name: &str) -> bool {
    let bare = name.trim_matches(|letter: char| !letter.is_alphanumeric());
    bare.is_empty() || PREFIXES.iter().any(|prefix| prefix.eq_ignore_ascii_case(bare))
}

pub fn key(name: &str) -> u64 {
    if is_essence(name) { hash(name) } else { hash(essence(name)) }
}

/// Without case, an accession's version, the spelling of a prefix such as `lncRNA-`, or
/// separators, except that one between digits counts: `MIR1-1` is not `MIR11`.
pub fn essence(name: &str) -> String {
    if is_essence(name) {
        return name.to_owned();
    }
    let name = tidy(name);
    let name = without_version(&name);
    let mut kept = String::with_capacity(name.len());
    let rest = after_prefix(name).inspect(|_| kept.push_str("LNC")).unwrap_or(name);
    let is_digit = |letter: char| letter.is_ascii_digit();
    for part in rest.split(is_separator) {
        if part.starts_with(is_digit) && kept.ends_with(is_digit) {
            kept.push('-');
        }
        kept.push_str(part);
    }
    kept.make_ascii_uppercase();
    kept
}

/// Most names are: capitals and digits, with no prefix such as `LINC`.
fn is_essence(name: &str) -> bool {
    let is_bare = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
    name.bytes().all(is_bare) && !name.starts_with("LINC") && !name.starts_with("LNC")
}

/// A question mark is what a lossy export leaves of a Unicode hyphen or space.
fn is_separator(letter: char) -> bool {
    matches!(letter, '-' | ' ' | '_' | '.' | ':' | ',' | '?')
}

pub fn without_version(name: &str) -> &str {
    let is_versioned =
        || VERSIONED.iter().any(|prefix| strip_prefix_in_any_case(name, prefix).is_some());
    name.split_once('.').filter(|_| is_versioned()).map_or(name, |(accession, _)| accession)
}

pub fn is_ensembl_id(name: &str) -> bool {
    strip_prefix_in_any_case(without_version(name), "ENSG").is_some_and(is_number)
}

/// Another species' id in NONCODE (`NONRATT021972`) or Ensembl (`ENSMUSG00000092341`), a rat probe
/// (`MRAK052686`), or a mouse gene that has no name (`Gm15290`, `2700086A05Rik`).
pub fn is_of_other_species(name: &str) -> bool {
    let name = essence(name);
    let (letters, rest) =
        name.split_at(name.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0));
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    match letters.as_bytes() {
        [b'N', b'O', b'N', b'H', b'S', b'A', _] => false,
        [b'N', b'O', b'N', _, _, _, b'G' | b'T']
        | [b'E', b'N', b'S', _, _, _, b'G' | b'T']
        | b"MRAK" => digits > 4,
        b"GM" => digits > 2 && is_number(rest),
        _ => digits > 4 && name.ends_with("RIK"),
    }
}

/// What follows `lncRNA-`, `lnc-` and their like.
pub fn after_prefix(name: &str) -> Option<&str> {
    let rest = PREFIXES.iter().find_map(|prefix| strip_prefix_in_any_case(name, prefix))?;
    Some(rest.trim_start_matches(is_separator)).filter(|rest| !rest.is_empty())
}

/// Whether the name has a form that HGNC keeps for lncRNAs, such as `LINC00341` or `HM13-IT1`.
pub fn has_lncrna_form(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    after_prefix(&name).is_some()
        || ["NCRNA", "CASC"].contains(&stem)
        || ["-AS", "-IT", "-OT", "-DT"].iter().any(|end| stem.ends_with(end))
        || name.starts_with("MIR") && name.ends_with("HG")
}

/// The gene of a transcript such as `MALAT1-201`, `HTTAS_v1` or `NEAT1v2`.
pub fn before_transcript(name: &str) -> Option<&str> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let digits = name.len() - stem.len();
    let is_break = |letter| matches!(letter, '-' | '_' | ' ');
    let before_mark = ["tv", "TV", "v", "V"].iter().find_map(|mark| stem.strip_suffix(mark));
    let gene = match before_mark {
        Some(gene) if gene.ends_with(is_break) || gene.ends_with(char::is_numeric) => gene,
        _ => stem.strip_suffix(is_break).filter(|_| digits == 3)?,
    };
    Some(gene.trim_end_matches(is_break)).filter(|gene| digits > 0 && !is_label(gene))
}

/// `VIM` from `VIM.2`, as R makes a repeated row name unique.
pub fn before_repeat_number(name: &str) -> Option<&str> {
    name.rsplit_once('.')
        .filter(|(_, number)| is_number(number) && number.len() < 4)
        .map(|(stem, _)| stem)
}

/// `LINC00963` from `LINC963`.
pub fn with_five_digits(name: &str) -> Option<String> {
    let number = strip_prefix_in_any_case(name, "LINC")?.trim_start_matches(is_separator);
    // With zeros already, the number is mistyped, and nobody can tell where.
    Some(format!("LINC{:05}", number.parse::<u32>().ok().filter(|_| !number.starts_with('0'))?))
}

/// `UCA1` from `exosomal lncRNA UCA1`.
pub fn after_label(name: &str) -> Option<&str> {
    let mut rests = name.match_indices(' ').map(|(space, _)| &name[space + 1..]);
    rests.find_map(after_prefix).filter(|rest| !rest.contains(' '))
}

/// Whether it is the number of a day from 1982 to 2064, as a spreadsheet stores a date.
pub fn is_day_number(name: &str) -> bool {
    name.parse().is_ok_and(|day: u32| (30_000..60_000).contains(&day))
}

/// Such as `1-Mar`, `Sep-02`, `2024-03-01` or `01/03/2024`, with or without a time.
pub fn is_date(name: &str) -> bool {
    let is_month = |part: &str| MONTHS.iter().any(|month| part.eq_ignore_ascii_case(month));
    let is_day = |part: &str| is_number(part) && part.len() <= 2;
    let day = name.split([' ', 'T']).next().filter(|_| name.contains(':')).unwrap_or(name);
    let parts: Vec<_> = day.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect();
    match parts[..] {
        [day, month] | [day, month, _] if is_month(month) => is_day(day),
        [month, day] => is_month(month) && is_day(day) && day.len() == 2,
        [first, middle, last] => is_number(first) && is_day(middle) && is_number(last),
        _ => false,
    }
}
