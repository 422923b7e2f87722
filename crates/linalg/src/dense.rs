//! Products of dense matrices.

use faer::linalg::matmul::triangular::BlockStructure::{Rectangular, TriangularLower};
use faer::linalg::matmul::{matmul, triangular};
use faer::{Accum, MatMut, MatRef, Par};
use ndarray::ArrayView2;
use rayon::prelude::*;

use crate::{Matrix, Rows, dot};

/// Rows in one parallel task. It is fixed, so that rounding does not depend on the threads.
const BAND: usize = 384;

/// `matrix` must be whole rows of a [`Matrix`], or their transpose.
pub(crate) fn view(matrix: ArrayView2<'_, f64>) -> MatRef<'_, f64> {
    let (rows, columns) = matrix.dim();
    let cells = if matrix.is_empty() { Some(&[][..]) } else { matrix.to_slice_memory_order() };
    let cells = cells.expect("the view is contiguous");
    if matrix.is_standard_layout() {
        MatRef::from_row_major_slice(cells, rows, columns)
    } else {
        MatRef::from_column_major_slice(cells, rows, columns)
    }
}

/// faer is fastest on columns, so it is given the transpose of a row-major matrix.
pub(crate) fn transpose_mut(matrix: &mut Matrix) -> MatMut<'_, f64> {
    let (rows, columns) = matrix.dim();
    MatMut::from_column_major_slice_mut(matrix.cells_mut(), columns, rows)
}

/// Each factor is whole rows of a [`Matrix`], or their transpose.
pub fn product(left: ArrayView2<f64>, right: ArrayView2<f64>) -> Matrix {
    let width = right.ncols();
    let mut result = Matrix::zeros((left.nrows(), width));
    let (left, right) = (view(left), view(right));
    let bands = result.cells_mut().par_chunks_mut(BAND * width.max(1));
    bands.enumerate().for_each(|(band, cells)| {
        let rows = cells.len() / width;
        let left = left.subrows(band * BAND, rows);
        let target = MatMut::from_column_major_slice_mut(cells, width, rows);
        matmul(target, Accum::Replace, right.transpose(), left.transpose(), 1.0, Par::Seq);
    });
    result
}

/// The dot product of every two rows.
pub fn gram(rows: ArrayView2<f64>) -> Matrix {
    let mut result = Matrix::zeros((rows.nrows(), rows.nrows()));
    let rows = view(rows);
    triangular::matmul(
        transpose_mut(&mut result),
        TriangularLower,
        Accum::Replace,
        rows,
        Rectangular,
        rows.transpose(),
        Rectangular,
        1.0,
        Par::Seq,
    );
    mirror(&mut result);
    result
}

/// The dot product of every two of the chosen rows.
pub fn gram_of_rows(matrix: &Matrix, chosen: &[u32]) -> Matrix {
    /// Up to here, a blocked product is mostly padding.
    const FEW: usize = 12;
    if chosen.len() > FEW {
        return gram(chosen_rows(matrix, chosen.iter().map(|&row| row as usize)).view());
    }
    let rows: Vec<&[f64]> = chosen.iter().map(|&row| matrix.at(row as usize)).collect();
    let mut result = Matrix::zeros((rows.len(), rows.len()));
    for (index, own) in rows.iter().enumerate() {
        let cells = result.at_mut(index).iter_mut().zip(&rows).skip(index);
        cells.for_each(|(cell, other)| *cell = dot(own, other));
    }
    mirror(&mut result);
    result
}

pub fn chosen_rows(matrix: &Matrix, chosen: impl IntoIterator<Item = usize>) -> Matrix {
    let rows = Vec::from_iter(chosen.into_iter().map(|row| matrix.at(row)));
    Matrix::from_shape_vec((rows.len(), matrix.ncols()), rows.concat()).expect("whole rows")
}

const TILE: usize = 16;

/// Copies the upper triangle into the lower.
pub(crate) fn mirror(matrix: &mut Matrix) {
    let size = matrix.nrows();
    let cells = matrix.cells_mut();
    for start in (0..size).step_by(TILE) {
        for row in start..size {
            let (above, own) = cells.split_at_mut(row * size);
            let columns = above[start * size..].chunks_exact(size).take(TILE);
            own[start..].iter_mut().zip(columns).for_each(|(cell, source)| *cell = source[row]);
        }
    }
}

pub fn transposed(matrix: &Matrix) -> Matrix {
    let (rows, columns) = matrix.dim();
    let mut result = Matrix::zeros((columns, rows));
    for (index, band) in matrix.cells().chunks(TILE * columns.max(1)).enumerate() {
        for (column, target) in result.cells_mut().chunks_exact_mut(rows).enumerate() {
            let cells = target[index * TILE..].iter_mut().zip(band.chunks_exact(columns));
            cells.for_each(|(cell, source)| *cell = source[column]);
        }
    }
    result
}
