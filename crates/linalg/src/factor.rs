//! Factorisations.

use anyhow::{Result, anyhow};
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt;
use faer::linalg::solvers::Solve;
use faer::linalg::triangular_solve::{
    solve_lower_triangular_in_place, solve_upper_triangular_in_place,
};
use faer::{MatMut, Par, Side};

use crate::dense::{mirror, transpose_mut, view};
use crate::{Matrix, Rows, add_scaled, dot};

/// A symmetric positive definite matrix as `U' U`.
pub struct Cholesky {
    upper: Matrix,
}

impl Cholesky {
    /// Reads the upper triangle only.
    pub fn new(mut matrix: Matrix) -> Result<Self> {
        let scratch = llt::factor::cholesky_in_place_scratch::<f64>(
            matrix.nrows(),
            Par::Seq,
            Default::default(),
        );
        llt::factor::cholesky_in_place(
            transpose_mut(&mut matrix),
            Default::default(),
            Par::Seq,
            MemStack::new(&mut MemBuffer::new(scratch)),
            Default::default(),
        )
        .map_err(|_| anyhow!("the equations have no stable solution"))?;
        Ok(Self { upper: matrix })
    }

    /// The inverse times `columns`.
    pub fn solve(&self, mut columns: Matrix) -> Matrix {
        self.solve_in_place(transpose_mut(&mut columns).transpose_mut());
        columns
    }

    /// `rows` times the inverse.
    pub fn solve_rows(&self, mut rows: Matrix) -> Matrix {
        self.solve_in_place(transpose_mut(&mut rows));
        rows
    }

    fn solve_in_place(&self, mut columns: MatMut<f64>) {
        let upper = view(self.upper.view());
        solve_lower_triangular_in_place(upper.transpose(), columns.as_mut(), Par::Seq);
        solve_upper_triangular_in_place(upper, columns, Par::Seq);
    }

    /// Replaces `vector` by the inverse times it.
    pub fn solve_vector(&self, vector: &mut [f64]) {
        for index in 0..vector.len() {
            let row = &self.upper.at(index)[index..];
            vector[index] /= row[0];
            let (solved, rest) = vector.split_at_mut(index + 1);
            add_scaled(rest, -solved[index], &row[1..]);
        }
        for index in (0..vector.len()).rev() {
            let row = &self.upper.at(index)[index..];
            vector[index] = (vector[index] - dot(&row[1..], &vector[index + 1..])) / row[0];
        }
    }

    pub fn inverse(self) -> Matrix {
        let mut inverse = Matrix::zeros(self.upper.dim());
        let scratch = llt::inverse::inverse_scratch::<f64>(inverse.nrows(), Par::Seq);
        llt::inverse::inverse(
            transpose_mut(&mut inverse),
            view(self.upper.t()),
            Par::Seq,
            MemStack::new(&mut MemBuffer::new(scratch)),
        );
        mirror(&mut inverse);
        inverse
    }
}

/// The inverse of `matrix` times `columns`.
pub fn solve_general(matrix: &Matrix, mut columns: Matrix) -> Matrix {
    let factors = view(matrix.view()).partial_piv_lu();
    factors.solve_in_place(transpose_mut(&mut columns).transpose_mut());
    columns
}

/// The eigenvalues of a symmetric matrix, largest in size first.
pub struct Spectrum {
    pub values: Vec<f64>,
    /// A row of length 1 for each value.
    pub vectors: Matrix,
}

impl Spectrum {
    /// `matrix` must be finite.
    pub fn new(matrix: &Matrix) -> Self {
        if matrix.is_empty() {
            return Self { values: Vec::new(), vectors: matrix.clone() };
        }
        let found = view(matrix.t()).self_adjoint_eigen(Side::Lower);
        let found = found.expect("a finite symmetric matrix has eigenvalues");
        let (values, vectors) = (found.S(), found.U());
        let mut order: Vec<usize> = (0..matrix.nrows()).collect();
        order.sort_by(|&a, &b| values[b].abs().total_cmp(&values[a].abs()));
        Self {
            values: order.iter().map(|&index| values[index]).collect(),
            vectors: Matrix::from_shape_fn(matrix.dim(), |(row, at)| vectors[(at, order[row])]),
        }
    }
}
