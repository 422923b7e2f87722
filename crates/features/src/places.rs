//! Where a measurement was made, and the diseases for which it speaks.

use lncast_core::{Disease, Names, Text};

/// A disease, with its ancestors' numbers and Wang's weights in rising order.
#[derive(Clone, Default)]
pub struct Place {
    pub name: Text,
    ancestors: Vec<(u32, f64)>,
}

pub enum Site {
    Anywhere,
    AnyCancer,
    Disease(Place),
    /// A tissue or a cohort, with the numbers of the headings that it speaks for, and does not.
    Sample {
        words: Text,
        headings: Vec<u32>,
        exceptions: Vec<u32>,
    },
}

impl Place {
    pub fn new(name: &Text, row: Option<&Disease>, ids: &Names) -> Self {
        let number = |id: &Text| ids.index_of(id).map(|number| number as u32);
        let weighted =
            row.into_iter().flat_map(|row| row.ancestors.iter().zip(&row.ancestor_weights));
        let mut ancestors: Vec<_> =
            weighted.filter_map(|(id, &weight)| Some((number(id)?, weight))).collect();
        ancestors.sort_by_key(|&(ancestor, _)| ancestor);
        Self { name: name.clone(), ancestors }
    }

    fn weight(&self, ancestor: u32) -> Option<f64> {
        Some(
            self.ancestors[self.ancestors.binary_search_by_key(&ancestor, |entry| entry.0).ok()?].1,
        )
    }

    /// Wang's weight of the nearest of `headings` at or above the disease; 0 if none is.
    pub fn nearness(&self, headings: &[u32]) -> f64 {
        headings.iter().filter_map(|&heading| self.weight(heading)).fold(0.0, f64::max)
    }

    /// Whether it is as broad as "Skin Diseases", whose genes say nothing of any one of them.
    pub fn is_broad(&self) -> bool {
        self.ancestors.len() <= 2
    }

    /// Wang's similarity.
    pub fn similarity(&self, other: &Self) -> f64 {
        let shared = self
            .ancestors
            .iter()
            .filter_map(|&(ancestor, weight)| Some(weight + other.weight(ancestor)?));
        let all = self.ancestors.iter().chain(&other.ancestors).map(|&(_, weight)| weight);
        lncast_linalg::ratio(shared.sum(), all.sum())
    }
}
