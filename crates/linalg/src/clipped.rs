//! Products with a matrix that is too large to hold, and is made one tile at a time.

use faer::linalg::matmul::matmul;
use faer::{Accum, Par};
use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;

use crate::dense::{transpose_mut, view};
use crate::{Matrix, Rows, add_scaled, product, transposed, vectorised};

/// The side of a tile, which stays in the processor's cache while it is used.
const SIDE: usize = 192;
/// Up to this many rows, a blocked product with a tile is mostly padding.
const FEW: usize = 4;

/// `rows` times the dot products of every two of `factors`, with the negative ones taken as 0.
pub fn times_clipped_gram(rows: &Matrix, factors: &Matrix) -> Matrix {
    // Bands of one size, with zeros after the last row, each in the order that faer takes uncopied.
    let bands = |matrix: &Matrix| {
        let band = |start: usize| {
            let mut band = Matrix::zeros((matrix.nrows(), SIDE));
            for row in 0..matrix.nrows() {
                band.at_mut(row)
                    .iter_mut()
                    .zip(&matrix.at(row)[start..])
                    .for_each(|(cell, value)| *cell = *value);
            }
            band
        };
        Vec::from_iter((0..matrix.ncols()).step_by(SIDE).map(band))
    };
    let (factors, given) = (bands(&transposed(factors)), bands(rows));
    let mut sums = vec![Matrix::zeros((rows.nrows(), SIDE)); given.len()];
    for one in 0..given.len() {
        // A tile serves its mirror image too, so it gives a part to each of its two bands.
        let parts = |tile: &mut Matrix, (other, sum): (usize, &mut Matrix)| {
            matmul(
                transpose_mut(tile),
                Accum::Replace,
                view(factors[other].t()),
                view(factors[one].view()),
                1.0,
                Par::Seq,
            );
            both_ways(tile, &given[one], &given[other], sum)
        };
        let tiles = sums.par_iter_mut().enumerate().skip(one).with_min_len(8);
        let mirrored: Vec<_> = tiles.map_init(|| Matrix::zeros((SIDE, SIDE)), parts).collect();
        // They are added in one order, whatever the number of threads.
        mirrored[1..].iter().for_each(|part| add_scaled(sums[one].cells_mut(), 1.0, part.cells()));
    }
    Matrix::from_shape_fn(rows.dim(), |(row, column)| sums[column / SIDE][[row, column % SIDE]])
}

/// Clips `tile`, adds `one` times it to `sum`, and gives `other` times its transpose.
fn both_ways(tile: &mut Matrix, one: &Matrix, other: &Matrix, sum: &mut Matrix) -> Matrix {
    if one.nrows() > FEW {
        vectorised(
            #[inline(always)]
            || {
                tile.cells_mut()
                    .iter_mut()
                    .for_each(|cell| *cell = if *cell > 0.0 { *cell } else { 0.0 })
            },
        );
        matmul(transpose_mut(sum), Accum::Add, view(tile.t()), view(one.t()), 1.0, Par::Seq);
        return product(other.view(), tile.t());
    }
    let mut mirrored = Matrix::zeros(one.dim());
    for row in 0..one.nrows() {
        Arch::new().dispatch(OneRow {
            tile: tile.cells(),
            one: one.at(row),
            other: other.at(row),
            sum: sum.at_mut(row),
            mirrored: mirrored.at_mut(row),
        });
    }
    mirrored
}

/// [`both_ways`] for one row, in one pass over the tile.
struct OneRow<'a> {
    tile: &'a [f64],
    one: &'a [f64],
    other: &'a [f64],
    sum: &'a mut [f64],
    mirrored: &'a mut [f64],
}

impl WithSimd for OneRow<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        // `SIDE` is a whole number of vectors.
        let (other, sums) = (S::as_simd_f64s(self.other).0, S::as_mut_simd_f64s(self.sum).0);
        let zero = simd.splat_f64s(0.0);
        for ((cells, &one), mirrored) in
            self.tile.chunks_exact(SIDE).zip(self.one).zip(self.mirrored)
        {
            let (one, mut across) = (simd.splat_f64s(one), zero);
            for ((&cell, &other), sum) in S::as_simd_f64s(cells).0.iter().zip(other).zip(&mut *sums)
            {
                let cell = simd.max_f64s(cell, zero);
                *sum = simd.mul_add_e_f64s(cell, one, *sum);
                across = simd.mul_add_e_f64s(cell, other, across);
            }
            *mirrored = simd.reduce_sum_f64s(across);
        }
    }
}
