//! The names that people give to the columns that several sources have.

use anyhow::{Result, bail};
use lncast_table::{Synonyms, Table, header_key, is_one_of};

use crate::field;

#[rustfmt::skip]
pub const LNCRNA: Synonyms = &[
    "lncrna", "lncrna symbol", "lncrna name", "lncrnas", "lnc", "lnc name", "lincrna",
    "long non-coding rna", "lncrna gene", "lncrna gene symbol", "lncrna gene name", "ncrna symbol",
    "ncrna", "ncrna name", "circrna", "gene symbol", "symbol", "hgnc symbol", "gene name", "gene",
    "genes", "rna symbol", "rna name", "rna", "lncrna id", "gene id", "ensembl id",
    "ensembl gene id", "transcript", "name",
];

#[rustfmt::skip]
pub const DISEASE: Synonyms = &[
    "disease", "disease name", "diseases", "dis", "disease term", "cancer type", "cancer name",
    "cancer", "tumor type", "tumour type", "disease type", "disorder", "condition", "phenotype",
    "diagnosis", "indication", "trait", "disease id", "doid", "mondo id",
];

#[rustfmt::skip]
pub const PMID: Synonyms = &[
    "pmid", "pubmed id", "pubmed", "pmids", "pubmed ids", "reference pmid", "pimd",
];

pub const MIRNA: Synonyms =
    &["mirna", "mirna name", "mir", "microrna", "mirnas", "mature mirna", "mirna id"];

/// A header that says lncRNA wins over `gene` or `symbol`, which beside it may name a target.
pub fn lncrna(table: &Table) -> Result<usize> {
    const WORDS: &[&str] = &["lnc", "lincrna", "ncrna", "noncodingrna"];
    #[rustfmt::skip]
    const OTHER_FACTS: &[&str] = &[
        "target", "partner", "near", "host", "alias", "synonym", "type", "class", "categor", "chr",
        "loc", "position", "sequence", "express", "regulation", "function",
    ];
    let header = table.header();
    let has = |column: usize, words: &[&str]| {
        let key = header_key(header[column]);
        words.iter().any(|word| key.contains(word))
    };
    let best = table.require(LNCRNA)?;
    let holds_names = |column| {
        let mut cells = table.head().filter_map(|row| row.get(column));
        table.is_text(column) && (is_one_of(header[column], LNCRNA) || cells.any(is_symbol))
    };
    let rivals: Vec<_> = (0..header.len())
        .filter(|&column| has(column, WORDS) && !has(column, OTHER_FACTS) && holds_names(column))
        .collect();
    match rivals[..] {
        _ if has(best, WORDS) => Ok(best),
        [] => Ok(best),
        [only] => Ok(only),
        [first, second, ..] => {
            match rivals.iter().find(|&&column| is_one_of(header[column], LNCRNA)) {
                Some(&known) => Ok(known),
                None => bail!(
                    "line {}: both `{}` and `{}` may name the lncRNA; call one of them `lncrna`",
                    table.header_line(),
                    header[first],
                    header[second]
                ),
            }
        }
    }
}

/// Such as `H19` or `Xist`, and not `yes`, `Up` or a phrase.
fn is_symbol(cell: &str) -> bool {
    cell.contains(|letter: char| letter.is_ascii_digit() || letter.is_ascii_uppercase())
        && !cell.contains(' ')
        && field::flag(cell).is_none()
        && field::sign(cell).is_none()
}
