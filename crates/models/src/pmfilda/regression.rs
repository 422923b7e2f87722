//! One side's step of alternating least squares.

use lncast_linalg::{Matrix, Rows, Sparse, transposed, vectorised};

pub const RANK: usize = 10;
const RIDGE: f64 = 0.01;

/// Half a round: the ridge regression of each row's ratings on the factors of their columns.
pub struct Half {
    /// How many cells each rating stands for.
    counts: Sparse,
    /// The ratings times their counts.
    totals: Sparse,
}

/// The cells of a symmetric matrix of factors up to its diagonal, padded to whole vectors.
const PACKED: usize = (RANK * (RANK + 1) / 2).next_multiple_of(32);

impl Half {
    pub fn new(ratings: Sparse, sizes: &[f64]) -> Self {
        let counts: Sparse = ratings
            .rows()
            .map(|row| row.iter().map(|rating| (rating.0, sizes[rating.0 as usize])))
            .collect();
        let values: Vec<f64> = ratings.rows().flatten().map(|rating| rating.1).collect();
        Self { totals: counts.scaled_by(&values), counts }
    }

    pub fn solve(&self, factors: &Matrix) -> Matrix {
        let mut squares = Matrix::zeros((factors.nrows(), PACKED));
        for index in 0..factors.nrows() {
            let (own, square) = (factors.at(index), squares.at_mut(index));
            for row in 0..RANK {
                (0..=row).for_each(|column| square[packed(row, column)] = own[row] * own[column]);
            }
        }
        let mut systems = transposed(&self.counts.times(&squares));
        let mut solutions = transposed(&self.totals.times(factors));
        vectorised(
            #[inline(always)]
            || eliminate(&mut systems, &mut solutions),
        );
        transposed(&solutions)
    }
}

fn packed(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

/// Gaussian elimination of many small systems side by side, one in each column.
#[inline(always)]
fn eliminate(systems: &mut Matrix, solutions: &mut Matrix) {
    let mut multipliers = Matrix::zeros(systems.dim());
    for pivot in 0..RANK {
        systems.at_mut(packed(pivot, pivot)).iter_mut().for_each(|sum| *sum = 1.0 / (*sum + RIDGE));
        for row in pivot + 1..RANK {
            let (multiplier, inverse) =
                (multipliers.at_mut(packed(row, pivot)), systems.at(packed(pivot, pivot)));
            let cells = multiplier.iter_mut().zip(systems.at(packed(row, pivot))).zip(inverse);
            cells.for_each(|((multiplier, cell), inverse)| *multiplier = cell * inverse);
            subtract(solutions, row, multiplier, pivot);
            for column in pivot + 1..=row {
                subtract(systems, packed(row, column), multiplier, packed(column, pivot));
            }
        }
    }
    for pivot in (0..RANK).rev() {
        let cells = solutions.at_mut(pivot).iter_mut().zip(systems.at(packed(pivot, pivot)));
        cells.for_each(|(cell, inverse)| *cell *= inverse);
        for row in pivot + 1..RANK {
            subtract(solutions, pivot, multipliers.at(packed(row, pivot)), row);
        }
    }
}

/// Subtracts `multiplier` times row `source` from row `target`.
#[inline(always)]
fn subtract(matrix: &mut Matrix, target: usize, multiplier: &[f64], source: usize) {
    let row = |index: usize| index * multiplier.len()..(index + 1) * multiplier.len();
    let rows = matrix.cells_mut().get_disjoint_mut([row(target), row(source)]);
    let [target, source] = rows.expect("two different rows");
    target
        .iter_mut()
        .zip(source)
        .zip(multiplier)
        .for_each(|((cell, source), by)| *cell -= *source * by);
}
