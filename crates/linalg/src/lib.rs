//! The matrix routines that models share. This crate knows nothing of biology.
//!
//! Nothing here is generic, so faer is compiled once. Vector instructions are chosen at run time,
//! and no result depends on the number of threads.

mod clipped;
mod dense;
mod elementwise;
mod factor;
mod iterative;
mod memory;
mod sparse;

use std::ops::Range;

use ndarray::{ArrayView2, Axis};

pub use clipped::times_clipped_gram;
pub use dense::{chosen_rows, gram, gram_of_rows, product, transposed};
pub use elementwise::{
    add_scaled, dot, exp_in_place, ratio, scale_rows, sum_rows_to_one, vectorised,
};
pub use factor::{Cholesky, Spectrum, solve_general};
pub use iterative::{conjugate_gradients, spectral_radius};
pub use memory::ensure_room;
pub use sparse::Sparse;

/// Always in row-major order.
pub type Matrix = ndarray::Array2<f64>;

/// A matrix as plain slices, which the compiler vectorises where it does not ndarray's views.
pub trait Rows {
    fn cells(&self) -> &[f64];
    fn cells_mut(&mut self) -> &mut [f64];
    fn at(&self, row: usize) -> &[f64];
    fn at_mut(&mut self, row: usize) -> &mut [f64];
    fn band(&self, rows: Range<usize>) -> ArrayView2<'_, f64>;
}

impl Rows for Matrix {
    #[inline(always)]
    fn cells(&self) -> &[f64] {
        self.as_slice().expect("matrices are row-major")
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [f64] {
        self.as_slice_mut().expect("matrices are row-major")
    }

    #[inline(always)]
    fn at(&self, row: usize) -> &[f64] {
        &self.cells()[row * self.ncols()..][..self.ncols()]
    }

    #[inline(always)]
    fn at_mut(&mut self, row: usize) -> &mut [f64] {
        let width = self.ncols();
        &mut self.cells_mut()[row * width..][..width]
    }

    fn band(&self, rows: Range<usize>) -> ArrayView2<'_, f64> {
        self.slice_axis(Axis(0), rows.into())
    }
}
