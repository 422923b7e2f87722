//! Methods that need only a matrix's products.

use crate::{Matrix, Rows, Spectrum, add_scaled, chosen_rows, dot, ratio};

/// The largest size of an eigenvalue of a symmetric matrix, by Lanczos's method.
/// `start` must not be orthogonal to that eigenvalue's vector.
pub fn spectral_radius(start: Vec<f64>, times: &dyn Fn(&[f64]) -> Vec<f64>) -> f64 {
    // The value's error goes with the square of the residual.
    const RESIDUAL: f64 = 1e-7;
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let (mut diagonal, mut beside) = (Vec::new(), Vec::new());
    let (mut length, mut next) = (dot(&start, &start).sqrt(), start);
    loop {
        let unit: Vec<f64> = next.iter().map(|value| ratio(*value, length)).collect();
        next = times(&unit);
        diagonal.push(dot(&next, &unit));
        basis.push(unit);
        for earlier in basis.iter().rev() {
            let along = dot(&next, earlier);
            add_scaled(&mut next, -along, earlier);
        }
        length = dot(&next, &next).sqrt();
        beside.push(length);

        let size = basis.len();
        let projected = Matrix::from_shape_fn((size, size), |(i, j)| match i.abs_diff(j) {
            0 => diagonal[i],
            1 => beside[i.min(j)],
            _ => 0.0,
        });
        let Spectrum { values, vectors } = Spectrum::new(&projected);
        let (radius, residual) = (values[0].abs(), length * vectors[[0, size - 1]].abs());
        if residual <= RESIDUAL * radius || size >= next.len() {
            return radius;
        }
    }
}

/// Solves `x M = row` for each of `rows`. `times` multiplies rows by a positive definite `M`, and
/// `precondition` by the inverse of a matrix near it. Each row takes steps of its own, so the others
/// do not change its solution.
pub fn conjugate_gradients(
    rows: Matrix,
    times: &dyn Fn(&Matrix) -> Matrix,
    precondition: &dyn Fn(&Matrix) -> Matrix,
) -> Matrix {
    // Each cell is held to it, since the order among the tiny ones matters as much as any.
    const TOLERANCE: f64 = 1e-10;
    /// Its square is still a normal number.
    const NEGLIGIBLE: f64 = 1e-140;
    let count = rows.nrows();
    let (mut solution, mut search) = (Matrix::zeros(rows.dim()), Matrix::zeros(rows.dim()));
    let (mut residual, mut alignments) = (rows, vec![0.0; count]);
    loop {
        let is_open = |&row: &usize| {
            let mut cells = residual.at(row).iter().zip(solution.at(row));
            cells.any(|(error, value)| error.abs() > TOLERANCE * value.abs() + NEGLIGIBLE)
        };
        let open = Vec::from_iter((0..count).filter(is_open));
        if open.is_empty() {
            return solution;
        }
        let mut directions = precondition(&chosen_rows(&residual, open.iter().copied()));
        for (position, &row) in open.iter().enumerate() {
            let direction = directions.at_mut(position);
            let alignment = dot(residual.at(row), direction);
            let before = std::mem::replace(&mut alignments[row], alignment);
            add_scaled(direction, ratio(alignment, before), search.at(row));
            search.at_mut(row).copy_from_slice(direction);
        }
        let images = times(&directions);
        for (position, &row) in open.iter().enumerate() {
            let step = alignments[row] / dot(search.at(row), images.at(position));
            add_scaled(solution.at_mut(row), step, search.at(row));
            add_scaled(residual.at_mut(row), -step, images.at(position));
        }
    }
}
