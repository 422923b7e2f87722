//! A measurement in words, for an explanation.

use anyhow::Result;
use lncast_core::{Measurement, MeasurementKind, Pair, Text, Value};
use lncast_export::brief;
use lncast_models::Origin;

use crate::fit::Fit;

impl Fit {
    /// What was measured of the pair's lncRNA, or else of its disease.
    pub(crate) fn finding(&self, origin: &Origin, pair: Pair) -> Result<Option<Text>> {
        let (side, asked) = (&self.features.side, &self.known.diseases()[pair.disease.row()]);
        let lncrna = &self.known.lncrnas()[pair.lncrna.column()];
        let rows = side.measurements_of(Some(lncrna))?.chain(side.measurements_of(None)?);
        let rows =
            rows.filter(|row| row.name == origin.measurement && row.disease == origin.disease);
        let strength = |row: &Measurement| {
            if row.kind == MeasurementKind::PValue { -row.value } else { row.value.abs() }
        };
        Ok(rows.max_by(|a, b| strength(a).total_cmp(&strength(b))).map(|row| words(row, asked)))
    }
}

fn words(row: &Measurement, asked: &str) -> Text {
    row.words.clone().unwrap_or_else(|| {
        let finding = match row.kind {
            MeasurementKind::FoldChange => {
                format!(
                    "{} {:.1} log2",
                    if row.value > 0.0 { "up" } else { "down" },
                    row.value.abs()
                )
            }
            _ => format!("{} is {}", row.name, brief(&Value::Real(row.value))),
        };
        match row.disease.as_deref().filter(|&disease| disease != asked) {
            Some(disease) => format!("{finding} in {disease}").into(),
            None => finding.into(),
        }
    })
}
