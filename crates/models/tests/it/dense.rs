//! The similarities, cell by cell as they are defined, with no shortcut.

use std::collections::BTreeSet;

use lncast_core::{Associations, Pair, Text};
use lncast_linalg::{Matrix, ratio, solve_general};
use ndarray::Axis;

use crate::case::Case;

/// `tolerance` is relative to the largest expected score.
#[track_caller]
pub fn assert_close(actual: &Matrix, expected: &Matrix, tolerance: f64, what: &str) {
    let largest = expected.fold(0.0, |largest, cell| cell.abs().max(largest));
    for ((at, actual), expected) in actual.indexed_iter().zip(expected) {
        let close = (actual - expected).abs() <= tolerance * largest;
        assert!(close, "{what} at {at:?}: {actual} is not {expected}");
    }
}

pub fn square(size: usize, cell: impl Fn(usize, usize) -> f64) -> Matrix {
    Matrix::from_shape_fn((size, size), |(a, b)| cell(a, b))
}

pub fn t(matrix: &Matrix) -> Matrix {
    matrix.t().as_standard_layout().into_owned()
}

pub fn matrix(pairs: &Associations) -> Matrix {
    let shape = (pairs.diseases().len(), pairs.lncrnas().len());
    Matrix::from_shape_fn(shape, |(disease, lncrna)| {
        pairs.contains(Pair::at(disease, lncrna)).into()
    })
}

pub fn row(matrix: &Matrix) -> Matrix {
    let sums = matrix.sum_axis(Axis(1));
    Matrix::from_shape_fn(matrix.dim(), |at| ratio(matrix[at], sums[at.0]))
}

pub fn col(matrix: &Matrix) -> Matrix {
    t(&row(&t(matrix)))
}

pub fn sym(matrix: &Matrix) -> Matrix {
    let sums = matrix.sum_axis(Axis(1));
    square(sums.len(), |a, b| ratio(matrix[[a, b]], (sums[a] * sums[b]).sqrt()))
}

pub fn sharp(matrix: &Matrix) -> Matrix {
    matrix.mapv(|cell| 1.0 / (1.0 + 9999.0 * (-15.0 * cell).exp()))
}

pub fn spread(steps: &Matrix, start: &Matrix, restart: f64) -> Matrix {
    solve_general(&(Matrix::eye(steps.nrows()) - steps * (1.0 - restart)), start * restart)
}

pub fn kernel(profiles: &Matrix) -> Matrix {
    let width = profiles.sum() / profiles.nrows() as f64;
    let distance = |a, b| (&profiles.row(a) - &profiles.row(b)).pow2().sum();
    square(profiles.nrows(), |a, b| (-distance(a, b) / width).exp())
}

/// Keeps each row's `count` most similar others.
pub fn nearest(similarity: &Matrix, count: usize) -> Matrix {
    let mut kept = Matrix::zeros(similarity.dim());
    for own in 0..similarity.nrows() {
        let mut others: Vec<usize> =
            (0..similarity.nrows()).filter(|&other| other != own).collect();
        others.sort_by_key(|&other| -(similarity[[own, other]] * 1e12).round() as i64);
        others.iter().take(count).for_each(|&other| kept[[own, other]] = similarity[[own, other]]);
    }
    kept
}

pub fn best_match<T: Copy>(p: &[T], q: &[T], similarity: impl Fn(T, T) -> f64) -> f64 {
    let best = |from: &[T], to: &[T]| -> f64 {
        from.iter().map(|&a| to.iter().map(|&b| similarity(a, b)).fold(0.0, f64::max)).sum()
    };
    ratio(best(p, q) + best(q, p), (p.len() + q.len()) as f64)
}

pub fn lncsim(pairs: &Associations, wang: &Matrix) -> Matrix {
    let sets = pairs.by_lncrna();
    let similarity = |a: u32, b: u32| wang[[a as usize, b as usize]];
    square(sets.row_count(), |a, b| best_match(sets.row(a), sets.row(b), similarity))
}

pub fn spearman(case: &Case, a: usize, b: usize) -> Option<f64> {
    let ranks = |lncrna: usize| {
        let levels =
            &case.side.expression.iter().find(|row| row.gene == case.lncrnas[lncrna])?.levels;
        let rank = |own: &f64| {
            levels.iter().map(|level| f64::from(level < own) + f64::from(level == own) / 2.0).sum()
        };
        let ranks: ndarray::Array1<f64> = levels.iter().map(rank).collect();
        Some(&ranks - ranks.mean()?).filter(|centred| centred.iter().any(|rank| *rank != 0.0))
    };
    let (a, b) = (ranks(a)?, ranks(b)?);
    Some(a.dot(&b) / (a.dot(&a) * b.dot(&b)).sqrt())
}

pub fn mirnas_of_lncrna(case: &Case, lncrna: usize) -> BTreeSet<&Text> {
    let rows = case.side.lncrna_mirna.iter().filter(|row| row.lncrna == case.lncrnas[lncrna]);
    rows.map(|row| &row.mirna).collect()
}

pub fn lfscm(case: &Case, wang: &Matrix, a: usize, b: usize) -> Option<f64> {
    let diseases = |mirna: &Text| {
        let rows = case.side.mirna_disease.iter().filter(|row| row.mirna == *mirna);
        Vec::from_iter(
            rows.map(|row| case.diseases.index_of(&row.disease).unwrap()).collect::<BTreeSet<_>>(),
        )
    };
    let mirnas = |lncrna| {
        let useful =
            mirnas_of_lncrna(case, lncrna).into_iter().filter(|mirna| !diseases(mirna).is_empty());
        Some(Vec::from_iter(useful)).filter(|mirnas| !mirnas.is_empty())
    };
    let similarity =
        |a: &Text, b: &Text| best_match(&diseases(a), &diseases(b), |a, b| wang[[a, b]]);
    Some(best_match(&mirnas(a)?, &mirnas(b)?, similarity))
}
