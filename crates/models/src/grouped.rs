//! A fit's data with one lncRNA standing for all that the model cannot tell from it.
//!
//! Most lncRNAs share their diseases with others: the 26,245 of the largest benchmark have 1,957
//! profiles. Working on groups makes a fit small, and ties its equal scores exactly.

use std::hash::Hash;

use anyhow::Result;
use lncast_core::{DiseaseIndex, SparseRows};
use lncast_features::{Groups, best_match_average, mean_degree, profile_kernel, transposed_sets};
use lncast_linalg::{Cholesky, Matrix, Rows, Sparse, dot, ensure_room, scale_rows};

use crate::{Fitted, Training};

pub struct Grouped<'a> {
    pub training: Training<'a>,
    pub groups: Groups,
    pub disease_count: usize,
    /// Each group's diseases.
    pub by_group: SparseRows,
    /// Each disease's groups.
    pub by_disease: SparseRows,
}

impl<'a> Grouped<'a> {
    /// Groups lncRNAs by their diseases. `matrices` is how many the fit holds at once, each with a
    /// row and a column for every group and disease.
    pub fn new(training: Training<'a>, matrices: usize) -> Result<Self> {
        Self::split_by(training, matrices, |_| ())
    }

    /// As [`Self::new`], but the lncRNAs of a group also have the same `side` data.
    pub fn split_by<K: Hash + Eq>(
        training: Training<'a>,
        matrices: usize,
        side: impl Fn(usize) -> K,
    ) -> Result<Self> {
        let (known, basis) = (training.known.by_lncrna(), training.basis.by_lncrna());
        let keys = known.rows().zip(basis.rows()).enumerate();
        let groups = Groups::new(keys.map(|(lncrna, profiles)| (profiles, side(lncrna))));
        let (disease_count, count) = (training.known.diseases().len(), groups.count());
        ensure_room(
            matrices * (count * count + count * disease_count + disease_count * disease_count),
            format_args!("a fit of {disease_count} diseases and {count} distinct lncRNAs"),
        )?;
        let by_group = groups.pick(known);
        let by_disease = transposed_sets(&by_group, disease_count);
        Ok(Self { training, groups, disease_count, by_group, by_disease })
    }

    /// The known pairs as diseases by groups, with `value(disease, group)` for each.
    pub fn pairs(&self, value: impl Fn(usize, usize) -> f64) -> Sparse {
        let (rows, value) = (self.by_disease.rows().enumerate(), &value);
        rows.map(|(disease, row)| {
            row.iter().map(move |&lncrna| (lncrna, value(disease, lncrna as usize)))
        })
        .collect()
    }

    /// The disease's number of lncRNAs.
    pub fn degree(&self, disease: usize) -> f64 {
        self.training.known.by_disease().row(disease).len() as f64
    }

    pub fn disease_kernel(&self) -> Matrix {
        let basis = self.training.basis;
        profile_kernel(basis.by_disease(), basis.by_lncrna(), mean_degree(basis.by_disease()))
    }

    pub fn lncrna_kernel(&self) -> Matrix {
        let (profiles, width) = (self.basis(), mean_degree(self.training.basis.by_lncrna()));
        profile_kernel(&profiles, &transposed_sets(&profiles, self.disease_count), width)
    }

    /// The best-match average of every two groups' diseases under Wang's similarity.
    pub fn lncsim(&self) -> Matrix {
        best_match_average(&self.basis(), self.training.features.wang())
    }

    /// Each group's diseases among the pairs that similarities are computed from.
    pub fn basis(&self) -> SparseRows {
        self.groups.pick(self.training.basis.by_lncrna())
    }

    /// `table` is diseases by groups.
    pub fn scores(self, table: Matrix) -> Scores {
        Scores::new(table, self.groups)
    }
}

/// The row sums of a similarity of groups, as they are among all their members.
pub fn degrees(similarity: &Matrix, sizes: &[f64]) -> Vec<f64> {
    (0..similarity.nrows()).map(|row| dot(similarity.at(row), sizes)).collect()
}

/// Factorises `diag(own) - reach * similarity`, a symmetric matrix of members, by their groups.
/// It takes one member's value from each group to the solution's total over each group.
pub fn diffusion(
    mut similarity: Matrix,
    sizes: &[f64],
    own: &[f64],
    reach: f64,
) -> Result<Cholesky> {
    scale_rows(&mut similarity, |_| -reach);
    for (group, cell) in similarity.diag_mut().iter_mut().enumerate() {
        *cell += own[group] / sizes[group];
    }
    Cholesky::new(similarity)
}

pub fn scale_columns(matrix: &mut Matrix, factor: impl Fn(usize) -> f64) {
    let factors: Vec<f64> = (0..matrix.ncols()).map(factor).collect();
    for row in 0..matrix.nrows() {
        matrix.at_mut(row).iter_mut().zip(&factors).for_each(|(cell, factor)| *cell *= factor);
    }
}

pub struct Scores {
    table: Matrix,
    groups: Groups,
}

impl Scores {
    pub fn new(table: Matrix, groups: Groups) -> Self {
        Self { table, groups }
    }
}

impl Fitted for Scores {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        for (&disease, row) in diseases.iter().zip(scores.chunks_mut(self.groups.of.len().max(1))) {
            self.groups.spread(self.table.at(disease.row()), row);
        }
    }

    fn ties(&self) -> Option<&Groups> {
        Some(&self.groups)
    }
}
