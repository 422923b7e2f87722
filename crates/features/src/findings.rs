//! A measurement in words, for a reason or an explanation.

use lncast_core::words::rounded;
use lncast_core::{Feature, MeasurementKind, Text};

use crate::Scope;
use crate::places::Site;

pub fn fold_change_words(log2: f64) -> String {
    format!("{} {:.1} log2", if log2 > 0.0 { "up" } else { "down" }, log2.abs())
}

/// `position` is among the feature's values.
pub fn words(feature: &Feature, position: usize, site: &Site, scope: Scope) -> Text {
    let measured = feature.measured[position];
    let finding = match feature.words.get(position).filter(|words| !words.is_empty()) {
        Some(words) => words.to_string(),
        None if feature.kind == MeasurementKind::FoldChange => fold_change_words(measured),
        // These are logarithms of ratios, which would read as levels.
        None if scope == Scope::Lncrna && &*feature.source == crate::EXPRESSION => {
            format!(
                "{}: {} average",
                feature.measurement,
                if feature.values[position] > 0.0 { "above" } else { "below" }
            )
        }
        None if feature.kind == MeasurementKind::Score
            && feature.measured.iter().all(|&value| value == 0.0 || value == 1.0) =>
        {
            format!("{}: {}", feature.measurement, if measured == 1.0 { "yes" } else { "no" })
        }
        None => format!("{} is {}", feature.measurement, rounded(measured)),
    };
    match site {
        Site::Sample { words, .. } => format!("{finding} in {words}").into(),
        Site::Disease(place) if scope == Scope::SimilarDisease => {
            format!("{finding} in {}", place.name).into()
        }
        _ => finding.into(),
    }
}
