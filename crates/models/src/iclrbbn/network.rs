//! The radial basis network.

use anyhow::Result;
use lncast_features::Groups;
use lncast_linalg::{
    Cholesky, Matrix, Rows, Sparse, chosen_rows, exp_in_place, gram_of_rows, vectorised,
};

use super::hidden::Hidden;
use crate::grouped::Grouped;

/// An activation is at least `exp(-300)`, so that far lncRNAs keep an order.
const FARTHEST: f64 = 300.0;

/// Diseases by centres: each disease's output for the columns of `inputs`, from the smallest
/// weights that give 1 at each of its `targets`.
pub fn outputs(
    centres: &Grouped,
    inputs: &Matrix,
    targets: &[Vec<u32>],
    overlap: f64,
) -> Result<Matrix> {
    let hidden = Hidden::new(centres, overlap);
    let (alike, mut mixes) = (Groups::new(targets.iter()), Sparse::default());
    for targets in alike.first.iter().map(|&disease| &targets[disease]) {
        mixes.push_row(targets.iter().copied().zip(mix(&hidden.layer, targets)?));
    }
    let outputs = hidden.between(&mixes, &activations(centres, inputs, &hidden));
    Ok(chosen_rows(&outputs, alike.of.iter().map(|&group| group as usize)))
}

/// Basis functions by columns of `inputs`.
fn activations(
    centres: &Grouped,
    inputs: &Matrix,
    Hidden { shares, steepness, .. }: &Hidden,
) -> Matrix {
    let points = centres.pairs(|_, centre| shares[centre]).transposed(shares.len());
    let (mut activations, mut squares) = (points.times(inputs), vec![0.0; shares.len()]);
    vectorised(
        #[inline(always)]
        || {
            for disease in 0..inputs.nrows() {
                squares
                    .iter_mut()
                    .zip(inputs.at(disease))
                    .for_each(|(sum, input)| *sum += input * input);
            }
            for (centre, (own, steepness)) in shares.iter().zip(steepness).enumerate() {
                let row = activations.at_mut(centre);
                for (cell, square) in row.iter_mut().zip(&squares) {
                    *cell = ((2.0 * *cell - (square + own)) * steepness).clamp(-FARTHEST, 0.0);
                }
                exp_in_place(row);
            }
        },
    );
    activations
}

/// The mix of the targets' rows of the hidden layer that gives 1 at each target.
fn mix(layer: &Matrix, targets: &[u32]) -> Result<Vec<f64>> {
    let factors = Cholesky::new(gram_of_rows(layer, targets)).or_else(|_| {
        // Very wide basis functions make the rows dependent within rounding; a ridge parts them.
        let mut system = gram_of_rows(layer, targets);
        system.diag_mut().mapv_inplace(|cell| cell * (1.0 + 1e-11));
        Cholesky::new(system)
    })?;
    let mut mix = vec![1.0; targets.len()];
    factors.solve_vector(&mut mix);
    Ok(mix)
}
