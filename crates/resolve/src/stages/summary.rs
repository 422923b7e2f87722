//! The phrases in which both stages say what they did.

use std::collections::BTreeMap;

use lncast_core::Dropped;
use lncast_core::words::{count, grouped};

/// Such as "2,947 rows read, 78 dropped (other species: 78)".
pub fn read_and_dropped(read: usize, noun: &str, dropped: &[Dropped]) -> String {
    let mut by_reason = BTreeMap::new();
    for row in dropped {
        *by_reason.entry(&row.reason).or_insert(0) += 1;
    }
    let reasons = by_reason.iter().map(|(reason, &rows)| format!("{reason}: {}", grouped(rows)));
    let fate = match dropped.len() {
        0 => "none dropped".to_owned(),
        rows => format!("{} dropped ({})", grouped(rows), reasons.collect::<Vec<_>>().join("; ")),
    };
    format!("{} read, {fate}", count(read, noun))
}
