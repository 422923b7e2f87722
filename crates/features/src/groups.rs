use std::hash::Hash;

use foldhash::{HashMap, HashMapExt};
use lncast_core::SparseRows;

/// Items that a computation cannot tell apart, so that it need handle only one of each kind.
/// Groups are numbered in the order of their first members.
#[derive(Clone, Debug)]
pub struct Groups {
    /// Each item's group.
    pub of: Vec<u32>,
    /// Each group's first member.
    pub first: Vec<usize>,
    /// Each group's number of members.
    pub sizes: Vec<f64>,
}

impl Groups {
    /// Items with equal keys form a group.
    pub fn new<K: Hash + Eq>(keys: impl ExactSizeIterator<Item = K>) -> Self {
        let mut numbers = HashMap::with_capacity(keys.len());
        let mut groups = Self { of: Vec::with_capacity(keys.len()), first: vec![], sizes: vec![] };
        for (item, key) in keys.enumerate() {
            let group = *numbers.entry(key).or_insert_with(|| {
                groups.first.push(item);
                groups.sizes.push(0.0);
                groups.first.len() - 1
            });
            groups.sizes[group] += 1.0;
            groups.of.push(group as u32);
        }
        groups
    }

    pub fn count(&self) -> usize {
        self.first.len()
    }

    /// Gives each item its group's value.
    pub fn spread(&self, by_group: &[f64], by_item: &mut [f64]) {
        by_item
            .iter_mut()
            .zip(&self.of)
            .for_each(|(value, &group)| *value = by_group[group as usize]);
    }

    /// The set of each group's first member.
    pub fn pick(&self, sets: &SparseRows) -> SparseRows {
        let rows = (0..).zip(&self.first);
        let cells =
            rows.flat_map(|(group, &item)| sets.row(item).iter().map(move |&at| (group, at)));
        SparseRows::new(self.count(), cells)
    }
}
