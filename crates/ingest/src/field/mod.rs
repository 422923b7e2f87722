//! Small parsers, one for each field that several sources have.

mod grade;
mod pmid;

use lncast_core::{Category, Direction, Text};
use lncast_table::{Synonyms, header_key, is_one_of};

pub use grade::{grade, is_prediction};
pub use lncast_core::species::{HUMAN, is_species, species};
pub use pmid::pmids;

/// From `up-regulated`, `Expression [low expression]` and the like. What is said of a target,
/// as in `Interaction [up-regulates miR-21]`, is no direction of the lncRNA.
pub fn direction(text: &str) -> Option<Direction> {
    const UP: &[&str] = &["up", "high", "higher", "highly", "over", "increased", "elevated"];
    const DOWN: &[&str] = &["down", "low", "lower", "lowly", "under", "decreased", "reduced"];
    const ENDINGS: &[&str] = &["", "regulated", "regulation", "expression", "expressed"];
    let directions = text.split(['[', ']', '(', ')', '/', ';', ',']).filter_map(|phrase| {
        let key = header_key(phrase);
        let starts =
            |word: &&str| key.strip_prefix(word).is_some_and(|ending| ENDINGS.contains(&ending));
        let up = UP.iter().any(starts).then_some(Direction::Up);
        up.or_else(|| DOWN.iter().any(starts).then_some(Direction::Down))
    });
    directions.map(Some).reduce(|a, b| a.filter(|_| a == b))?
}

/// A [`direction`], or how an lncRNA goes with a disease, as in `negatively correlated`.
pub fn sign(text: &str) -> Option<Direction> {
    const ENDINGS: Synonyms = &["", "association", "correlation", "ly associated", "ly correlated"];
    let key = header_key(text);
    let is = |word: &str| key.strip_prefix(word).is_some_and(|ending| is_one_of(ending, ENDINGS));
    let up = is("positive").then_some(Direction::Up);
    up.or(is("negative").then_some(Direction::Down)).or_else(|| direction(text))
}

/// `None` for another kind of RNA. Text that names no kind means an lncRNA.
pub fn category(text: &str) -> Option<Category> {
    const OTHERS: Synonyms = &["mirna", "microrna", "pirna", "snorna", "snrna", "trna", "mrna"];
    if is_one_of(text, &["circrna", "circular rna"]) {
        Some(Category::Circrna)
    } else {
        (!is_one_of(text, OTHERS)).then_some(Category::Lncrna)
    }
}

pub fn flag(text: &str) -> Option<bool> {
    let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is(&["0", "no", "false", "0.0", "0,0", "n", "f", "negative"]) {
        Some(false)
    } else {
        is(&["1", "yes", "true", "1.0", "1,0", "y", "t", "positive"]).then_some(true)
    }
}

/// Whether a row or a column is the margin of a pivot table.
pub fn is_total(name: &str) -> bool {
    is_one_of(name, &["total", "totals", "grand total", "sum"])
}

/// `D013274` from `MESH:D013274`.
pub fn mesh_id(text: &str) -> Text {
    text.rsplit(':').next().unwrap_or(text).trim().to_ascii_uppercase().into()
}

/// An Ensembl gene id without its version.
pub fn ensembl_id(text: &str) -> Option<Text> {
    let id = text.split('.').next()?;
    let prefix = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_id = prefix.starts_with("ENS") && prefix.ends_with('G') && id.len() - prefix.len() == 11;
    is_id.then(|| id.into())
}

/// The items of a list in one cell.
pub fn items(text: &str, separators: &[char]) -> impl Iterator<Item = Text> {
    text.split(separators).map(str::trim).filter(|item| !item.is_empty()).map(Text::from)
}

/// Takes `7157.0` too, as pandas writes a column with gaps.
pub fn whole_number(text: &str) -> Option<u32> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// Whether a column of numbers only numbers, locates or sums up its rows.
pub fn is_annotation(header: &str) -> bool {
    #[rustfmt::skip]
    const ANNOTATIONS: Synonyms = &[
        "", "x", "id", "index", "no", "row", "unnamed 0", "index level 0", "gene id", "entrez",
        "entrez id", "entrez gene id", "hgnc id", "chr", "chrom", "chromosome", "chromosome name",
        "start", "end", "start position", "end position", "strand", "total",
    ];
    is_one_of(header, ANNOTATIONS)
}
