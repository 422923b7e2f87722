//! Products with a matrix that is too large to hold, and is made one tile at a time.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, Par};
use rayon::prelude::*;

use crate::dense::view;
use crate::{Matrix, Rows, add_scaled, product, transposed, vectorised};

/// The side of a tile, which stays in the processor's cache while it is used.
const SIDE: usize = 192;

/// `rows` times the dot products of every two of `factors`, with the negative ones taken as 0.
pub fn times_clipped_gram(rows: &Matrix, factors: &Matrix) -> Matrix {
    let (count, columns) = (factors.nrows(), transposed(rows));
    let bands = count.div_ceil(SIDE);
    let band = |number: usize| number * SIDE..count.min((number + 1) * SIDE);
    // A tile serves its mirror image too, so it gives a part to each of its two bands.
    let parts = |cells: &mut Vec<f64>, (one, other): (usize, usize)| {
        let (left, right) = (factors.band(band(one)), factors.band(band(other)));
        let mut tile = std::mem::take(cells);
        tile.resize(left.nrows() * right.nrows(), 0.0);
        let target = MatMut::from_column_major_slice_mut(&mut tile, right.nrows(), left.nrows());
        matmul(target, Accum::Replace, view(right), view(left.t()), 1.0, Par::Seq);
        vectorised(
            #[inline(always)]
            || tile.iter_mut().for_each(|cell| *cell = if *cell > 0.0 { *cell } else { 0.0 }),
        );
        let tile =
            Matrix::from_shape_vec((left.nrows(), right.nrows()), tile).expect("a full tile");
        let mirrored = (one != other).then(|| (other, product(tile.t(), columns.band(band(one)))));
        let own = (one, product(tile.view(), columns.band(band(other))));
        *cells = tile.into_raw_vec_and_offset().0;
        [own].into_iter().chain(mirrored)
    };
    let mut result = Matrix::zeros(columns.dim());
    // The parts are added in one order, whatever the number of threads.
    for one in 0..bands {
        let tiles = (one..bands).into_par_iter().map(|other| (one, other));
        for (number, part) in tiles.map_init(Vec::new, parts).flatten_iter().collect::<Vec<_>>() {
            add_scaled(&mut result.cells_mut()[number * SIDE * rows.nrows()..], 1.0, part.cells());
        }
    }
    transposed(&result)
}
