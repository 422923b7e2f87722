use std::fmt;

use crate::Value;
use crate::record::{ColumnType, Field};

/// A paper's PubMed ID. IDs grow with time, so they also serve as the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Pmid(pub u32);

/// Years with their first PubMed ID, in millions. Those before 2010 are rough.
const YEARS: [(f64, f64); 21] = [
    (1975.0, 0.0),
    (1997.0, 8.95),
    (2000.0, 10.6),
    (2005.0, 15.62),
    (2010.0, 20.04),
    (2011.0, 21.19),
    (2012.0, 22.20),
    (2013.0, 23.28),
    (2014.0, 24.38),
    (2015.0, 25.55),
    (2016.0, 26.72),
    (2017.0, 28.03),
    (2018.0, 29.29),
    (2019.0, 30.60),
    (2020.0, 31.89),
    (2021.0, 33.38),
    (2022.0, 34.97),
    (2023.0, 36.59),
    (2024.0, 38.16),
    (2025.0, 39.74),
    (2026.0, 41.48),
];

impl Pmid {
    /// When PubMed gave it out, as a year with its fraction. After the table, its last pace holds.
    pub fn year(self) -> f64 {
        let millions = f64::from(self.0) / 1e6;
        let next = YEARS.partition_point(|&(_, first)| first <= millions).clamp(1, YEARS.len() - 1);
        let ((year, first), (next_year, next_first)) = (YEARS[next - 1], YEARS[next]);
        year + (next_year - year) * (millions - first) / (next_first - first)
    }

    pub fn month(self) -> Month {
        Month((12.0 * self.year()) as u32)
    }

    /// 0 if `earlier` is in fact the later paper.
    pub fn years_since(self, earlier: Self) -> f64 {
        (self.year() - earlier.year()).max(0.0)
    }

    /// Where a body of papers ends. The newest few do not count: one may be mistyped, or added by hand.
    pub fn end_of(papers: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut papers = Vec::from_iter(papers);
        papers.sort_unstable();
        papers.dedup();
        let passed_over = (papers.len() / 200).max(2).min(papers.len() / 2);
        papers.into_iter().nth_back(passed_over)
    }
}

/// Counted from January of the year 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(pub u32);

impl fmt::Display for Month {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const NAMES: [&str; 12] = [
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December",
        ];
        write!(formatter, "{} {}", NAMES[self.0 as usize % 12], self.0 / 12)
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
