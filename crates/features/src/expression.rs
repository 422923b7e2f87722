//! Spearman correlation across tissues. Each lncRNA keeps a unit vector of its tissue ranks, so a
//! correlation is a dot product and no lncRNA-by-lncRNA matrix is needed.

use std::collections::BTreeMap;

use lncast_core::{Expression, Names, Text};
use lncast_linalg::{Matrix, Rows, dot};

use crate::Groups;

/// Profiles compare only across the same tissues, so of several tables this is the one that covers
/// most of the lncRNAs. A gene with several rows has its most expressed one.
pub struct Coexpression {
    /// Each lncRNA's row in `factors` and `levels`. A constant profile counts as missing.
    pub row_of: Vec<Option<u32>>,
    /// Centred ranks of length 1: the dot product of two rows is their Spearman correlation.
    pub factors: Matrix,
    /// In the table's own unit.
    pub levels: Matrix,
    /// For each row, a number that rows with the same ranks share.
    kinds: Vec<u32>,
}

impl Coexpression {
    pub(crate) fn new(lncrnas: &Names, rows: &[Expression]) -> Self {
        let mut tables: BTreeMap<&[Text], BTreeMap<usize, &[f64]>> = BTreeMap::new();
        for row in rows.iter().filter(|row| varies(row)) {
            let Some(lncrna) = lncrnas.index_of(&row.gene) else { continue };
            let kept = tables.entry(&row.tissues).or_default().entry(lncrna).or_insert(&row.levels);
            if (row.levels.iter().sum::<f64>(), &row.levels[..]) > (kept.iter().sum(), *kept) {
                *kept = &row.levels;
            }
        }
        let (tissues, profiles) =
            tables.into_iter().max_by_key(|table| table.1.len()).unwrap_or_default();

        let mut row_of = vec![None; lncrnas.len()];
        let mut levels = Matrix::zeros((profiles.len(), tissues.len()));
        let mut factors = levels.clone();
        for (row, (lncrna, profile)) in profiles.into_iter().enumerate() {
            row_of[lncrna] = Some(row as u32);
            levels.at_mut(row).copy_from_slice(profile);
            write_unit_ranks(profile, factors.at_mut(row));
        }
        let bits = |row| factors.at(row).iter().map(|factor| factor.to_bits()).collect::<Vec<_>>();
        let kinds = Groups::new((0..factors.nrows()).map(bits)).of;
        Self { row_of, factors, levels, kinds }
    }

    /// A number that lncRNAs share if their ranks are the same.
    pub fn kind(&self, lncrna: usize) -> Option<u32> {
        self.row_of[lncrna].map(|row| self.kinds[row as usize])
    }

    /// The lncRNA's row of `factors`.
    pub fn of(&self, lncrna: usize) -> Option<&[f64]> {
        self.row_of[lncrna].map(|row| self.factors.at(row as usize))
    }
}

fn varies(row: &Expression) -> bool {
    row.is_complete() && row.levels.iter().any(|level| *level != row.levels[0])
}

fn write_unit_ranks(levels: &[f64], ranks: &mut [f64]) {
    let mut order: Vec<usize> = (0..levels.len()).collect();
    order.sort_unstable_by(|&a, &b| levels[a].total_cmp(&levels[b]));
    let mut below = 0;
    for tied in order.chunk_by(|&a, &b| levels[a] == levels[b]) {
        let centred = (2 * below + tied.len()) as f64 - levels.len() as f64;
        tied.iter().for_each(|&tissue| ranks[tissue] = centred);
        below += tied.len();
    }
    let length = dot(ranks, ranks).sqrt();
    ranks.iter_mut().for_each(|rank| *rank /= length);
}
