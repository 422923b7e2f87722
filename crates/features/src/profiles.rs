//! Similarities of sets, such as the diseases of each lncRNA. Those of a fit's pairs belong to that fit.

use lncast_core::{Associations, SparseRows};
use lncast_linalg::{Matrix, Rows, Sparse, exp_in_place, ratio, transposed, vectorised};

use crate::Groups;

/// A kernel is 0 past this exponent, before its products become slow subnormal numbers.
const FARTHEST: f64 = 230.0;

/// For each of `width` members, the sets that hold it.
pub fn transposed_sets(sets: &SparseRows, width: usize) -> SparseRows {
    let cells = (0..).zip(sets.rows()).flat_map(|(set, row)| row.iter().map(move |&at| (at, set)));
    SparseRows::new(width, cells)
}

/// The width of the profile kernel.
pub fn mean_degree(profiles: &SparseRows) -> f64 {
    ratio(profiles.cell_count() as f64, profiles.row_count() as f64)
}

/// `exp(-|x - y|^2 / width)` for every two profiles. `holders` is their transpose.
pub fn profile_kernel(profiles: &SparseRows, holders: &SparseRows, width: f64) -> Matrix {
    let degrees: Vec<u32> = profiles.rows().map(|row| row.len() as u32).collect();
    let exponents =
        (0..=2 * degrees.iter().max().unwrap_or(&0)).map(|distance| ratio(distance.into(), width));
    let by_distance: Vec<f64> = exponents
        .map(|exponent| if exponent < FARTHEST { (-exponent).exp() } else { 0.0 })
        .collect();

    let mut cells = Vec::with_capacity(degrees.len() * degrees.len());
    let mut distances = degrees.clone();
    for profile in profiles.rows() {
        distances.copy_from_slice(&degrees);
        for &member in profile {
            // The distance is |x| + |y| - 2 * shared. This profile's size is added last, so the
            // unsigned value may wrap until then.
            for &other in holders.row(member as usize) {
                distances[other as usize] = distances[other as usize].wrapping_sub(2);
            }
        }
        let own = profile.len() as u32;
        cells.extend(
            distances.iter().map(|distance| by_distance[distance.wrapping_add(own) as usize]),
        );
    }
    Matrix::from_shape_vec((degrees.len(), degrees.len()), cells).expect("a cell for every two")
}

/// The logistic curve `1 / (1 + 9999 exp(-15 x))`.
pub fn sharpen(similarity: &mut Matrix) {
    similarity.mapv_inplace(|cell| -15.0 * cell);
    exp_in_place(similarity.cells_mut());
    similarity.mapv_inplace(|cell| 1.0 / (1.0 + 9999.0 * cell));
}

/// For every two sets, the mean over their members of the best `similarity` to one of the other
/// set. It is 0 if a set is empty.
pub fn best_match_average(sets: &SparseRows, similarity: &Matrix) -> Matrix {
    let mut best = Matrix::zeros((sets.row_count(), similarity.ncols()));
    for (index, set) in sets.rows().enumerate() {
        let best = best.at_mut(index);
        for &member in set {
            let cells = best.iter_mut().zip(similarity.at(member as usize));
            vectorised(
                #[inline(always)]
                || {
                    cells.for_each(|(best, &other)| {
                        *best = if other > *best { other } else { *best }
                    })
                },
            );
        }
    }
    let members: Sparse = sets.rows().map(|set| set.iter().map(|&member| (member, 1.0))).collect();
    let matched = members.times(&transposed(&best));
    let sizes: Vec<f64> = sets.rows().map(|set| set.len() as f64).collect();
    let mut average = transposed(&matched);
    for (index, own) in sizes.iter().enumerate() {
        for ((cell, back), other) in
            average.at_mut(index).iter_mut().zip(matched.at(index)).zip(&sizes)
        {
            *cell = (*cell + back) / (own + other).max(1.0);
        }
    }
    average
}

/// ICLRBBN's similarity of diseases: the overlap of their lncRNAs, where a rare one counts more.
pub struct InternalConfidence {
    /// lncRNAs with the same diseases are one group.
    groups_by_disease: SparseRows,
    diseases_by_group: SparseRows,
    /// For each group: its size times ln(all diseases / its diseases), and its size. The logarithm,
    /// called heat here, makes an lncRNA with few diseases count more.
    weights: Vec<[f64; 2]>,
    totals: Vec<f64>,
}

impl InternalConfidence {
    /// With fewer than three diseases it is 0 throughout.
    pub fn new(pairs: &Associations) -> Self {
        let count = pairs.diseases().len();
        let groups = Groups::new(pairs.by_lncrna().rows());
        let diseases_by_group = groups.pick(pairs.by_lncrna());
        let groups_by_disease = transposed_sets(&diseases_by_group, count);
        let heat = |degree: usize| (count as f64 / degree.max(1) as f64).ln();
        let weights: Vec<[f64; 2]> = (diseases_by_group.rows().zip(&groups.sizes))
            .map(|(diseases, &size)| [size * heat(diseases.len()), size])
            .collect();
        let total = |groups: &[u32]| groups.iter().map(|&group| weights[group as usize][0]).sum();
        let totals = groups_by_disease.rows().map(total).collect();
        Self { groups_by_disease, diseases_by_group, weights, totals }
    }

    /// The similarity of `disease` to every disease.
    pub fn row(&self, disease: usize) -> Vec<f64> {
        let mut shared = vec![[0.0; 2]; self.totals.len()];
        for &group in self.groups_by_disease.row(disease) {
            let [heat, size] = self.weights[group as usize];
            for &other in self.diseases_by_group.row(group as usize) {
                let sums = &mut shared[other as usize];
                *sums = [sums[0] + heat, sums[1] + size];
            }
        }
        let (own, hottest) = (self.totals[disease], (shared.len() as f64 / 2.0).ln().max(0.0));
        let mut row = self.totals.clone();
        vectorised(
            #[inline(always)]
            || {
                for (cell, &[heat, size]) in row.iter_mut().zip(&shared) {
                    *cell = ratio(heat * heat, (own + *cell - heat) * size * hottest);
                }
            },
        );
        row
    }
}
