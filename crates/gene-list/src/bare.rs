//! A list in which every cell is a gene, or several.

use anyhow::{Result, ensure};
use lncast_core::Text;
use lncast_core::words::listed;
use lncast_resolve::GeneResolver;
use lncast_table::{Row, Sheet, Synonyms, is_numeral, is_one_of};

use crate::columns::{is_gene, is_gene_header};
use crate::{ChosenColumns, Entries, Entry, ensure_within_limits};

/// A heading is made of these words alone, such as "Top up-regulated lncRNAs".
#[rustfmt::skip]
const HEADING_WORDS: Synonyms = &[
    "gene", "genes", "lncrna", "lncrnas", "lincrnas", "mrna", "mrnas", "mirna", "mirnas", "ncrnas",
    "rnas", "up", "down", "regulated", "upregulated", "downregulated", "protein", "proteins",
    "coding", "non", "noncoding", "long", "top", "my", "list", "candidates", "candidate", "hits",
    "degs", "significant", "of", "interest",
];

pub(crate) fn read(sheet: &Sheet, chosen: &ChosenColumns, genes: &GeneResolver) -> Result<Entries> {
    ensure!(
        chosen.effect_column.is_none() && chosen.padj_column.is_none(),
        "it is a list of genes, and has no column of numbers"
    );
    let cells = || sheet.rows().flat_map(Row::cells).filter(|cell| !cell.is_empty());
    let lists_entrez_ids = cells().flat_map(words).all(|word| is_numeral(word) || is_heading(word));
    // What stands above the first heading, and names no gene, is a title.
    let first_heading =
        sheet.rows().find(|row| row.cells().any(is_heading)).map_or(0, |row| row.line);
    let (mut entries, mut skipped) = (Vec::new(), Vec::new());
    for row in sheet.rows() {
        let names_gene = || row.cells().flat_map(words).any(|word| is_gene(word, genes));
        let is_title = row.line < first_heading && row.cell(0).contains(' ') && !names_gene();
        for cell in row.cells().filter(|cell| !cell.is_empty() && !cell.starts_with("```")) {
            if is_title || is_heading(cell) || cell.starts_with('#') && cell.contains(' ') {
                skipped.push(cell);
                continue;
            }
            for name in split(cell, lists_entrez_ids, genes) {
                let name = Text::from(name);
                let names =
                    Vec::from_iter(name.contains(char::is_alphanumeric).then(|| name.clone()));
                entries.push(Entry {
                    line: row.line,
                    cells: vec![name],
                    names,
                    ..Entry::default()
                });
                ensure_within_limits(entries.len(), 1)?;
            }
        }
    }
    let mut remark = "Genes: every cell of a bare list".to_owned();
    if !skipped.is_empty() {
        remark += &format!(", under the headings {}", listed(&skipped, 5));
    }
    Ok(Entries {
        columns: vec!["gene".into()],
        entries,
        remarks: vec![remark + "."],
        lacks_padj: Some("none, as this is a bare list without a column such as `padj`".into()),
    })
}

fn is_heading(cell: &str) -> bool {
    let mut parts = cell
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|part| !part.is_empty())
        .peekable();
    is_gene_header(cell)
        || parts.peek().is_some() && parts.all(|part| is_one_of(part, HEADING_WORDS))
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|letter: char| letter.is_whitespace() || ",;，、".contains(letter))
        .filter(|word| !word.is_empty())
}

/// The genes of a cell. It stays whole if it is one gene's name, or a phrase with none.
fn split<'a>(cell: &'a str, lists_entrez_ids: bool, genes: &GeneResolver) -> Vec<&'a str> {
    let is_one = |text: &str| genes.resolve(text).facts.is_recognised();
    let is_marker = |word: &str| {
        let number = word.trim_end_matches(['.', ')']);
        !lists_entrez_ids
            && (is_numeral(number) && number.len() < 4 || ["-", "*", "•", "and"].contains(&word))
    };
    let of_item = |item: &'a str| -> Vec<&'a str> {
        let item = item
            .rsplit_once(": ")
            .filter(|(label, _)| is_heading(label))
            .map_or(item, |(_, rest)| rest);
        let parts: Vec<_> = words(item).collect();
        let is_phrase = || {
            item.contains(char::is_lowercase)
                && 2 * parts.iter().filter(|part| is_gene(part, genes)).count()
                    < parts.iter().filter(|part| !is_marker(part)).count()
        };
        match parts.len() == 1 || is_one(item) || is_phrase() {
            true if item == "and" => Vec::new(),
            true => vec![item],
            false => parts.into_iter().filter(|part| !is_marker(part)).collect(),
        }
    };
    cell.split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .flat_map(of_item)
        .collect()
}
