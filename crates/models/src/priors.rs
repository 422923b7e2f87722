//! The weights that ship with lncast. `cargo xtask priors` fits them.

use std::collections::HashMap;

use anyhow::Result;

use crate::{Training, discover, forecast};

/// A table of weights in this crate's source.
pub struct PriorFile {
    /// From the crate's `src`.
    pub path: &'static str,
    pub shipped: &'static str,
    /// Gives the file's text.
    pub fit: fn(Training) -> Result<String>,
}

pub fn prior_files() -> [PriorFile; 2] {
    [discover::PRIORS, forecast::PRIORS]
}

/// Each term's weights. The file has a comment, a header, and then a row for each term.
pub(crate) fn parse(file: &str) -> HashMap<&str, Vec<f64>> {
    let rows = file.lines().filter(|line| !line.starts_with('#')).skip(1);
    let weights = |cells: &str| {
        cells.split('\t').map(|cell| cell.parse().expect("xtask wrote a number")).collect()
    };
    rows.filter_map(|line| line.split_once('\t'))
        .map(|(term, cells)| (term, weights(cells)))
        .collect()
}

/// `columns` are the header's names, each with a weight for every term.
pub(crate) fn render<'a>(
    terms: impl Iterator<Item = &'a str>,
    columns: &[(&str, &[f64])],
) -> String {
    let header: String = columns.iter().map(|(name, _)| format!("\t{name}")).collect();
    let row = |(position, term): (usize, &str)| {
        // Adding 0 turns -0 into 0.
        let cells = columns
            .iter()
            .map(|(_, weights)| format!("\t{:.3}", (weights[position] * 1e3).round() / 1e3 + 0.0));
        format!("{term}{}\n", cells.collect::<String>())
    };
    format!(
        "# Written by `cargo xtask priors`.\nterm{header}\n{}",
        terms.enumerate().map(row).collect::<String>()
    )
}

/// Priors and weights are looked up by name. The prefix keeps a user's column called `focus` or `up`
/// from taking those of the built-in term.
pub fn of_measurement_named(term: &str) -> String {
    format!("measured: {term}")
}
