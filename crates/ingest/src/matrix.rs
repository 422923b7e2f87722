//! Tables with names down one column and along the header.

use anyhow::Result;
use lncast_core::Entity;
use lncast_table::{Row, Table, header_key};

use crate::field;

#[rustfmt::skip]
const DISEASE_WORDS: &[&str] = &[
    "cancer", "carcinoma", "disease", "syndrome", "disorder", "tumor", "tumour", "neoplasm",
    "failure", "injury", "infection", "infarction", "diabet", "doid", "mondo", "mesh", "omim",
];
const DISEASE_ENDINGS: &[&str] = &["oma", "itis", "sis", "ia", "pathy", "ism", "ion"];

pub struct Matrix {
    /// The column that names the rows.
    pub names: usize,
    /// The columns that have a header, and hold numbers or flags.
    pub values: Vec<usize>,
    /// How many other columns hold text.
    pub remarks: usize,
}

impl Matrix {
    /// The names are in the first column of text; pandas writes its index last in Parquet.
    pub fn of(table: &Table) -> Option<Self> {
        let header = table.header();
        let has_flags = |column| table.head().any(|row| field::flag(row.cell(column)).is_some());
        let (texts, mut values): (Vec<_>, Vec<_>) =
            (0..header.len()).partition(|&column| table.is_text(column) && !has_flags(column));
        values.retain(|&column| !header[column].is_empty() && !field::is_total(header[column]));
        Some(Self { names: *texts.first()?, values, remarks: texts.len() - 1 })
    }

    /// Each row with its name, without the totals.
    pub fn rows<'a>(&self, table: &Table<'a>) -> Result<Vec<(Row<'a>, &'a str)>> {
        let named = |row: Row<'a>| {
            Ok((row, row.name(self.names).ok_or_else(|| row.error("the row has no name"))?))
        };
        table.rows()?.filter(|row| !field::is_total(row.cell(self.names))).map(named).collect()
    }

    pub fn column_names<'a>(&self, table: &Table<'a>) -> Vec<&'a str> {
        self.values.iter().map(|&column| table.header()[column]).collect()
    }
}

/// What `rows` name, given that `others` name the other thing, if their looks leave no doubt.
pub fn rows_are(rows: &[&str], others: &[&str]) -> Option<Entity> {
    let mean = |names: &[&str]| {
        names.iter().map(|name| disease_likeness(name)).sum::<f64>() / names.len().max(1) as f64
    };
    let lead = mean(rows) - mean(others);
    (lead.abs() >= 0.5).then_some(if lead > 0.0 { Entity::Disease } else { Entity::Lncrna })
}

/// Whether most of the names look like diseases'.
pub fn looks_like_diseases(names: &[&str]) -> bool {
    const NOT_DISEASES: [&str; 6] = ["ation", "ssion", "ption", "ction", "etion", "rtion"];
    let is_disease = |name: &&&str| {
        disease_likeness(name) > 0.0
            && (name.contains("nfarction") || !NOT_DISEASES.iter().any(|end| name.ends_with(end)))
    };
    names.len() > 1 && 2 * names.iter().filter(is_disease).count() > names.len()
}

/// 1 for a name that looks like a disease, -1 for one that looks like a gene, else 0.
fn disease_likeness(name: &str) -> f64 {
    let key = header_key(name);
    let is_mesh_id =
        key.len() >= 7 && key.strip_prefix('d').is_some_and(|digits| digits.parse::<u32>().is_ok());
    let is_word = name.contains(char::is_lowercase);
    if is_mesh_id
        || DISEASE_WORDS.iter().any(|word| key.contains(word))
        || is_word && DISEASE_ENDINGS.iter().any(|ending| key.ends_with(ending))
    {
        1.0
    } else if !name.contains(' ') && name.contains(|letter: char| letter.is_ascii_digit()) {
        -1.0
    } else {
        0.0
    }
}
