use std::fmt;

use crate::Value;
use crate::record::{ColumnType, Field};

/// A paper's PubMed ID. IDs grow with time, so they also serve as the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Pmid(pub u32);

impl Pmid {
    /// PubMed gives out about this many IDs a year.
    const PER_YEAR: f64 = 1.25e6;

    /// Estimated from the gap between the IDs; 0 if `earlier` is in fact the later paper.
    pub fn years_since(self, earlier: Self) -> f64 {
        f64::from(self.0.saturating_sub(earlier.0)) / Self::PER_YEAR
    }
}

impl fmt::Display for Pmid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Field for Pmid {
    const TYPE: ColumnType = ColumnType::Integer;

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: Value) -> Result<Self, Value> {
        u32::from_value(value).map(Self)
    }
}
