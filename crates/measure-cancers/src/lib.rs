//! In how many cancers an lncRNA is up, or down.

use std::collections::{BTreeMap, BTreeSet};

use lncast_core::words::count;
use lncast_core::{ALL_CANCERS, Measurement, MeasurementKind, SideData, TUMOUR_OVER_NORMAL, Text};

pub const SOURCE: &str = "cancers";
/// Their normal samples are of another tissue or cell type, so most genes seem changed.
const POOR_NORMALS: [&str; 4] = ["DLBC", "LAML", "TGCT", "THYM"];

pub fn measurements(side: &SideData) -> Vec<Measurement> {
    let mut cohorts = BTreeMap::<_, BTreeSet<_>>::new();
    for row in side.measurements.iter().filter(|row| &*row.name == TUMOUR_OVER_NORMAL) {
        if let (Some(lncrna), Some(cohort)) = (&row.lncrna, &row.sample)
            && !POOR_NORMALS.contains(&&**cohort)
        {
            cohorts.entry((lncrna, row.value > 0.0)).or_default().insert(cohort);
        }
    }
    let (source, sample) = (Text::from(SOURCE), Text::from(ALL_CANCERS));
    let row = |((lncrna, is_up), cohorts): ((&Text, bool), BTreeSet<_>)| {
        let direction = if is_up { "up" } else { "down" };
        Measurement {
            name: format!("cancers in which it is {direction}").into(),
            kind: MeasurementKind::Count,
            lncrna: Some(lncrna.clone()),
            sample: Some(sample.clone()),
            value: cohorts.len() as f64,
            words: Some(format!("{direction} in {}", count(cohorts.len(), "cancer")).into()),
            source: source.clone(),
            ..Measurement::default()
        }
    };
    cohorts.into_iter().map(row).collect()
}
