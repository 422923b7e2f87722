//! A ranked gene list as a table, with the user's own columns.

use lncast_artifact::schema::RankedGene;
use lncast_core::{Record, Value};

/// Ranked genes with the list's own columns after ours. One that shares a name gets `input_`.
pub fn with_own_columns(genes: &[RankedGene]) -> lncast_export::Sheet {
    let names = RankedGene::SCHEMA.columns.iter().map(|column| column.name);
    let is_ours = |name: &str| !["columns", "cells"].contains(&name);
    let mut header: Vec<String> =
        names.clone().filter(|name| is_ours(name)).map(String::from).collect();
    for column in genes.first().into_iter().flat_map(|gene| &gene.columns) {
        let mut name = column.to_string();
        while header.contains(&name) {
            name.insert_str(0, "input_");
        }
        header.push(name);
    }
    let row = |gene: &RankedGene| {
        let ours = names.clone().zip(gene.values()).filter(|(name, _)| is_ours(name));
        ours.map(|(_, value)| value).chain(gene.cells.iter().cloned().map(Value::Text)).collect()
    };
    lncast_export::Sheet { header, rows: genes.iter().map(row).collect() }
}

/// The same for a workbook, in which her columns of numbers must be numbers.
pub fn with_own_numbers(genes: &[RankedGene]) -> lncast_export::Sheet {
    let mut sheet = with_own_columns(genes);
    let own = genes.first().map_or(0, |gene| gene.columns.len());
    for (position, column) in (sheet.header.len() - own..sheet.header.len()).enumerate() {
        let cells = || genes.iter().map(|gene| gene.cells.get(position).map_or("", |cell| &**cell));
        // "1,234" may be a thousand, unless another cell shows that the comma is a decimal one.
        let has_decimal_commas =
            cells().any(|cell| cell.split_once(',').is_some_and(|(_, rest)| rest.len() != 3));
        let number = |(cell, gene): (&str, &RankedGene)| {
            let is_id = gene.as_written.as_deref() == Some(cell)
                || cell.len() > 1 && cell.starts_with('0') && !cell.contains(['.', ',', 'e', 'E']);
            match if has_decimal_commas {
                cell.replace(',', ".").parse::<f64>()
            } else {
                cell.parse()
            } {
                Ok(number) if number.is_finite() && !is_id => Some(Value::Real(number)),
                Ok(_) if !is_id => Some(Value::Text(cell.into())),
                _ => ["", "NA"].contains(&cell).then_some(Value::Missing),
            }
        };
        let numbers: Option<Vec<_>> = cells().zip(genes).map(number).collect();
        for (row, number) in sheet.rows.iter_mut().zip(numbers.into_iter().flatten()) {
            row.get_mut(column).into_iter().for_each(|cell| *cell = number.clone());
        }
    }
    sheet
}
