//! The tissues in which an lncRNA is higher than in most organs.

use std::collections::BTreeMap;

use lncast_core::{Expression, Measurement, MeasurementKind, Text};

use crate::{SOURCE, Scale};

pub const ENRICHED: &str = "enriched in the tissue";
/// A level is compared with the organ that is above this share of all organs.
const REFERENCE: f64 = 0.8;
/// In natural logarithms: about 1.5 and 7 times the reference.
const LEAST: f64 = 0.4;
const STRONG: f64 = 2.0;
/// In a truncated table, a missing level is taken as this share of the gene's faintest.
const UNLISTED: f64 = 0.25;

pub fn measurements(table: &[&Expression], scale: &Scale) -> Vec<Measurement> {
    let organs = organs(&table[0].tissues);
    let [name, source, weak, strong] =
        [ENRICHED, SOURCE, "enriched", "strongly enriched"].map(Text::from);
    let mut rows = Vec::new();
    for row in table {
        let level = |tissue: usize| (row.levels[tissue] - scale.zero) / scale.typical;
        let highest =
            |tissues: &Vec<usize>| tissues.iter().map(|&tissue| level(tissue)).fold(0.0, f64::max);
        let mut by_organ: Vec<f64> = organs.iter().map(highest).collect();
        by_organ.sort_by(f64::total_cmp);
        let floor = if scale.is_truncated { UNLISTED * scale.levels(row).faintest } else { 0.0 };
        let reference = by_organ[(REFERENCE * (organs.len() - 1) as f64) as usize].max(floor);
        for (position, tissue) in row.tissues.iter().enumerate() {
            let value = level(position).ln_1p() - reference.ln_1p();
            if value >= LEAST {
                rows.push(Measurement {
                    name: name.clone(),
                    kind: MeasurementKind::Strength,
                    lncrna: Some(row.gene.clone()),
                    sample: Some(tissue.clone()),
                    value,
                    words: Some(if value >= STRONG { &strong } else { &weak }.clone()),
                    source: source.clone(),
                    line: row.line,
                    ..Measurement::default()
                });
            }
        }
    }
    rows
}

/// Tissues by their first word, so that GTEx's 13 parts of the brain count as one organ.
fn organs(tissues: &[Text]) -> Vec<Vec<usize>> {
    let mut organs = BTreeMap::<_, Vec<_>>::new();
    for (position, tissue) in tissues.iter().enumerate() {
        let first_word = tissue.split(|letter: char| !letter.is_alphanumeric()).next();
        organs.entry(first_word).or_default().push(position);
    }
    organs.into_values().collect()
}
