//! What an lncRNA's levels across tissues say of it.

mod enrichment;

use std::collections::BTreeMap;

use lncast_core::{Expression, Measurement, MeasurementKind, SideData, Text};

pub use enrichment::ENRICHED;

pub const SOURCE: &str = "expression";

/// A level this far below the typical gene's mean is as good as none.
const FLOOR: f64 = 0.2;
/// A peak is high from this logarithm of its ratio to the typical gene's mean.
const HIGH: f64 = 3.5;

/// Levels compare only within one table, so each table has its own scale.
pub fn measurements(side: &SideData) -> Vec<Measurement> {
    let mut tables = BTreeMap::<&[Text], Vec<&Expression>>::new();
    for row in side.expression.iter().filter(|row| row.is_complete()) {
        tables.entry(&row.tissues).or_default().push(row);
    }
    // Sums are taken in one order, whatever the file's.
    tables.values_mut().for_each(|table| table.sort_by_key(|row| &row.gene));
    let of_table = |table: &Vec<&Expression>| {
        let scale = Scale::of(table);
        levels(table, &scale).into_iter().chain(enrichment::measurements(table, &scale))
    };
    tables.values().flat_map(of_table).collect()
}

fn levels(table: &[&Expression], scale: &Scale) -> Vec<Measurement> {
    let names = [
        "mean expression level",
        "peak expression level",
        "very high peak of expression",
        "lowest expression level",
        "faintest expression level",
    ]
    .map(Text::from);
    // The last two tell nothing in a table of only the highest levels.
    let names = &names[..if scale.is_truncated { 3 } else { 5 }];
    let source = Text::from(SOURCE);
    let measure = |row: &&Expression| {
        let Levels { mean, peak, lowest, faintest } = scale.levels(row);
        let [mean, peak, lowest] = [mean, peak, lowest].map(|level| (level + FLOOR).ln());
        let values = [mean, peak, (peak - HIGH).max(0.0), lowest, (faintest + FLOOR.powi(3)).ln()];
        Vec::from_iter(names.iter().zip(values).map(|(name, value)| Measurement {
            name: name.clone(),
            kind: MeasurementKind::Score,
            lncrna: Some(row.gene.clone()),
            value,
            source: source.clone(),
            line: row.line,
            ..Measurement::default()
        }))
    };
    table.iter().flat_map(measure).collect()
}

/// A gene's levels, as multiples of the typical gene's mean.
struct Levels {
    mean: f64,
    peak: f64,
    lowest: f64,
    /// The lowest level above 0. That is usually a single read, and TPM and FPKM divide by length,
    /// so it is a proxy for the transcript's length: lower means longer.
    faintest: f64,
}

/// Makes the table's unit irrelevant, and any shift that has made some levels negative.
struct Scale {
    zero: f64,
    /// The geometric mean of the expressed genes' mean levels.
    typical: f64,
    /// Whether each gene has only its few highest levels, and 0 for the rest.
    is_truncated: bool,
}

impl Scale {
    fn of(table: &[&Expression]) -> Self {
        let zero =
            table.iter().flat_map(|row| &row.levels).fold(0.0, |lowest, &level| level.min(lowest));
        let means = table
            .iter()
            .map(|row| Self { zero, typical: 1.0, is_truncated: false }.levels(row).mean);
        let logarithms: Vec<f64> = means.filter(|&mean| mean > 0.0).map(f64::ln).collect();
        let is_mostly_zero = |row: &&Expression| {
            2 * row.levels.iter().filter(|&&level| level > zero).count() < row.levels.len()
        };
        Self {
            zero,
            is_truncated: table.iter().all(is_mostly_zero),
            typical: (logarithms.iter().sum::<f64>() / logarithms.len().max(1) as f64).exp(),
        }
    }

    fn levels(&self, row: &Expression) -> Levels {
        let levels = row.levels.iter().map(|level| (level - self.zero) / self.typical);
        Levels {
            mean: levels.clone().sum::<f64>() / row.levels.len() as f64,
            peak: levels.clone().fold(0.0, f64::max),
            lowest: levels.clone().fold(f64::MAX, f64::min),
            faintest: levels.filter(|&level| level > 0.0).reduce(f64::min).unwrap_or(1.0),
        }
    }
}
