//! Each routine against ndarray's plain arithmetic.

use lncast_linalg::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// About half of the cells are 0.
fn matrix(rows: usize, columns: usize, seed: u8) -> Matrix {
    Matrix::from_shape_fn((rows, columns), |(row, column)| {
        ((row * row * 31 + column * column * 17 + row * column + usize::from(seed)) as f64)
            .sin()
            .max(0.0)
    })
}

fn positive_definite(size: usize, seed: u8) -> Matrix {
    let factor = matrix(size, size, seed);
    gram(factor.view()) + Matrix::eye(size)
}

fn close(actual: &Matrix, expected: &Matrix) -> bool {
    actual.dim() == expected.dim() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn products(rows in 0..500usize, inner in 0..20usize, columns in 0..70usize, seed: u8) {
        let (left, right) = (matrix(rows, inner, seed), matrix(inner, columns, seed));
        let expected = left.dot(&right);
        prop_assert!(close(&product(left.view(), right.view()), &expected));
        prop_assert!(close(&product(transposed(&left).t(), transposed(&right).t()), &expected));

        let cells = |row| (0..).zip(left.at(row).iter().copied()).filter(|cell| cell.1 != 0.0);
        let sparse: Sparse = (0..rows).map(cells).collect();
        prop_assert!(close(&sparse.times(&right), &expected));
        prop_assert_eq!(sparse.transposed(inner).to_dense(rows), left.t());

        let backwards: Vec<u32> = (0..inner as u32).rev().collect();
        let mut flipped = right.view();
        flipped.invert_axis(ndarray::Axis(0));
        prop_assert!(close(&gram_of_rows(&right, &backwards), &flipped.dot(&flipped.t())));
    }

    #[test]
    fn clipped_products(count in 0..500usize, rank in 1..6usize, rows in 1..8usize, seed: u8) {
        let (factors, rows) = (matrix(count, rank, seed) - 0.3, matrix(rows, count, seed));
        let clipped = factors.dot(&factors.t()).mapv(|cell| cell.max(0.0));
        prop_assert!(close(&times_clipped_gram(&rows, &factors), &rows.dot(&clipped)));
    }

    #[test]
    fn solvers(size in 1..80usize, width in 1..6usize, seed: u8) {
        let (system, solution) = (positive_definite(size, seed), matrix(size, width, seed));
        let columns = product(system.view(), solution.view());
        let factors = Cholesky::new(system.clone()).unwrap();
        prop_assert!(close(&factors.solve(columns.clone()), &solution));
        prop_assert!(close(&solve_general(&system, columns.clone()), &solution));

        let mut rows = transposed(&columns);
        let times = |rows: &Matrix| product(rows.view(), system.view());
        prop_assert!(close(&conjugate_gradients(rows.clone(), &times, &|rows| rows / &system.diag()), &transposed(&solution)));
        (0..width).for_each(|row| factors.solve_vector(rows.at_mut(row)));
        prop_assert!(close(&rows, &transposed(&solution)));
        prop_assert!(close(&factors.inverse().dot(&system), &Matrix::eye(size)));
        prop_assert!(Cholesky::new(-system).is_err());
    }

    #[test]
    fn eigenvalues(size in 1..60usize, seed: u8) {
        let symmetric = matrix(size, size, seed) + matrix(size, size, seed).t() - Matrix::eye(size);
        let Spectrum { values, vectors } = Spectrum::new(&symmetric);
        prop_assert!(values.is_sorted_by(|a, b| a.abs() >= b.abs()));
        let diagonal = Matrix::from_diag(&ndarray::arr1(&values));
        prop_assert!(close(&vectors.t().dot(&diagonal).dot(&vectors), &symmetric));

        let times = |vector: &[f64]| (0..size).map(|row| dot(symmetric.at(row), vector)).collect();
        let start = (0..size).map(|position| (position as f64 + 2.0).sqrt()).collect();
        prop_assert!((spectral_radius(start, &times) - values[0].abs()).abs() < 1e-10);
    }
}

#[test]
fn exp_is_within_two_units_in_the_last_place() {
    let exponents: Vec<f64> = (-70_000..=70_000).map(|step| f64::from(step) / 100.0).collect();
    let mut powers = exponents.clone();
    exp_in_place(&mut powers);
    for (exponent, power) in exponents.iter().zip(&powers) {
        assert!(power.to_bits().abs_diff(exponent.exp().to_bits()) <= 2, "exp({exponent})");
    }
    assert_eq!(powers[70_000], 1.0);
}
