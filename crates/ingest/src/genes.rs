//! The columns that name a gene, in gene tables and expression tables.

use lncast_core::Text;
use lncast_table::{Row, Synonyms, Table, header_key};

use crate::{columns, field};

const IDS: Synonyms = &["ensgene", "ensembl", "gene stable id", "id"];
const ALIAS_ENDINGS: &[&str] =
    &["name", "names", "symbol", "symbols", "alias", "aliases", "synonym", "synonyms"];
/// Headers such as `chromosome_name` name something else.
const NOT_THE_GENE: &[&str] =
    &["chr", "seq", "scaffold", "species", "source", "type", "full", "disease", "cancer"];

pub struct GeneColumns(Vec<usize>);

pub struct GeneNames {
    /// The first name that is no Ensembl id, or else that id.
    pub name: Text,
    pub ensembl_id: Option<Text>,
    pub aliases: Vec<Text>,
}

impl GeneColumns {
    /// Those headed like a gene's name or id; if there is none, the first that holds text.
    pub fn of(table: &Table) -> Self {
        let header = table.header();
        let is_alias = |&column: &usize| {
            let key = header_key(header[column]);
            let names = ALIAS_ENDINGS.iter().any(|ending| key.ends_with(ending));
            key.is_empty() || names && !NOT_THE_GENE.iter().any(|word| key.contains(word))
        };
        let named = table.columns(columns::LNCRNA).chain(table.columns(IDS));
        let mut columns = Vec::new();
        for column in named.chain((0..header.len()).filter(is_alias)) {
            if !columns.contains(&column) && table.is_text(column) {
                columns.push(column);
            }
        }
        if columns.is_empty() {
            columns.extend((0..header.len()).find(|&column| table.is_text(column)));
        }
        Self(columns)
    }

    /// Adds a column that holds a name in this source, whatever its header says.
    pub fn with(mut self, column: Option<usize>) -> Self {
        self.0.extend(column);
        self
    }

    pub fn without(mut self, column: Option<usize>) -> Self {
        self.0.retain(|&known| Some(known) != column);
        self
    }

    /// Whether the gene is named by this column before any other.
    pub fn is_main(&self, column: usize) -> bool {
        self.0.first() == Some(&column)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self, row: Row) -> Option<GeneNames> {
        let (mut ensembl_id, mut names) = (None, Vec::<Text>::new());
        for &column in &self.0 {
            let Some(cell) = row.name(column).filter(|name| !field::is_total(name)) else {
                continue;
            };
            if let Some(id) = field::ensembl_id(cell) {
                ensembl_id.get_or_insert(id);
            } else if names.is_empty() {
                names.push(cell.into());
            } else {
                // An item with spaces is a description.
                for alias in
                    field::items(cell, &['|', ',', ';']).filter(|alias| !alias.contains(' '))
                {
                    if !names.contains(&alias) {
                        names.push(alias);
                    }
                }
            }
        }
        let mut names = names.into_iter();
        let name = names.next().or_else(|| ensembl_id.clone());
        name.map(|name| GeneNames { name, ensembl_id, aliases: names.collect() })
    }
}
