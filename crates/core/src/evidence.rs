//! What the sources say, before and after names are resolved.

use crate::{Keyword, Pmid, Text, record};

/// The strongest kind of experiment behind a row, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    /// The source names no method.
    #[default]
    Ungraded,
    /// A high-throughput screen only.
    Screen,
    /// A targeted expression assay.
    Expression,
    /// A functional experiment.
    Functional,
}

impl Keyword for Grade {}

/// How the lncRNA's expression changes in the disease.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    #[default]
    Up,
    Down,
}

impl Keyword for Direction {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    #[default]
    Lncrna,
    Circrna,
}

impl Keyword for Category {}

/// `PVT1` from `circPVT1` or `circRNA-PVT1`, and `0001649` from `hsa_circ_0001649`. `None` unless
/// the name is surely a circRNA's.
pub fn circrna_stem(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    let is_separator = |letter: char| !letter.is_alphanumeric();
    let bare = lower.strip_prefix("hsa").unwrap_or(&lower).trim_start_matches(is_separator);
    if bare.starts_with("cirs-") || bare.replace(is_separator, "") == "cdr1as" {
        return Some(name);
    }
    let prefixes = ["circular rna", "circrna", "circ", "cir-", "cir_"];
    let rest = prefixes.iter().find_map(|prefix| bare.strip_prefix(prefix))?;
    let stem = name[name.len() - rest.len()..].trim_start_matches(is_separator);
    // "circulating H19" is no circRNA.
    Some(stem)
        .filter(|stem| !stem.is_empty() && !rest.starts_with("ulat") && !rest.starts_with("adian"))
}

record! {
    /// One row of an association source, with its names as written.
    pub struct Mention("mentions", 1) {
        pub lncrna: Text,
        pub disease: Text,
        /// The MeSH descriptor that the source gives.
        pub mesh_id: Option<Text>,
        /// Whether the source has a `mesh_id` column, so that an empty cell means "not in MeSH".
        pub has_mesh_column: bool,
        pub category: Category,
        /// A Latin name where the species is recognised, such as `Homo sapiens`.
        pub species: Option<Text>,
        pub pmid: Option<Pmid>,
        /// The experimental methods, as written.
        pub method: Option<Text>,
        pub grade: Grade,
        pub direction: Option<Direction>,
        /// Whether the source calls the association causal.
        pub causal: Option<bool>,
        pub sentence: Option<Text>,
        /// The source's name, or the file's.
        pub source: Text,
        /// The line, or the row of the sheet.
        pub line: u32,
        /// Whether a program read it from a paper's title or abstract, unchecked by any person.
        pub text_mined: Option<bool>,
        /// The paper's.
        pub title: Option<Text>,
    }
}

record! {
    /// A name that a matrix lists without any pair. It stays a candidate.
    pub struct Listed("listed", 1) {
        pub lncrna: Option<Text>,
        pub disease: Option<Text>,
        pub source: Text,
        pub line: u32,
    }
}

record! {
    /// A row that was left out, and why.
    pub struct Dropped("dropped", 1) {
        pub source: Text,
        pub line: u32,
        /// A short phrase, the same for all rows dropped for one cause.
        pub reason: Text,
        /// The value at fault.
        pub detail: Option<Text>,
    }
}

record! {
    /// One report of a pair by one source, under resolved names.
    /// A paper that several sources list has a row for each, and counts once.
    pub struct Evidence("evidence", 1) {
        pub lncrna: Text,
        pub disease: Text,
        pub pmid: Option<Pmid>,
        pub species: Option<Text>,
        /// The experimental methods, as written.
        pub method: Option<Text>,
        pub grade: Grade,
        pub direction: Option<Direction>,
        /// Whether the source calls the association causal.
        pub causal: Option<bool>,
        pub sentence: Option<Text>,
        pub lncrna_as_written: Text,
        pub disease_as_written: Text,
        pub source: Text,
        pub line: u32,
        /// Whether a program read it from a paper's title or abstract, unchecked by any person.
        pub text_mined: Option<bool>,
        /// The paper's.
        pub title: Option<Text>,
    }
}

impl Evidence {
    pub fn is_text_mined(&self) -> bool {
        self.text_mined == Some(true)
    }
}

record! {
    /// A report in another species than the data set's. It makes no pair known.
    pub struct OtherSpecies("other-species", 1) {
        pub lncrna: Text,
        pub disease: Text,
        pub species: Text,
        pub pmid: Option<Pmid>,
        pub sentence: Option<Text>,
        pub source: Text,
        pub text_mined: bool,
    }
}

record! {
    /// A record of PubMed, from which `resolve` mines pairs.
    pub struct Paper("papers", 1) {
        pub pmid: Pmid,
        pub title: Text,
        /// Its abstract.
        pub summary: Option<Text>,
        /// Its MeSH headings, without qualifiers.
        pub headings: Vec<Text>,
        /// Its publication types, such as `Review`.
        pub types: Vec<Text>,
        pub source: Text,
        /// The line, or the record's number.
        pub line: u32,
    }
}
