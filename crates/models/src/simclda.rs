//! SIMCLDA: a low-rank map between the leading features of lncRNAs and of diseases.

use anyhow::Result;
use lncast_linalg::{Matrix, Rows, Sparse, Spectrum, dot, gram, product, scale_rows, transposed};

use crate::grouped::{Grouped, Scores, scale_columns};
use crate::method::direct;
use crate::{Fidelity, Method, Parameter, Range, Role, Training};

const MOST_ROUNDS: usize = 1_000;
const TOLERANCE: f64 = 1e-5;

pub const METHOD: Method = Method {
    name: "simclda",
    title: "Inductive matrix completion",
    citation: "Lu et al. 2018, Bioinformatics",
    role: Role::Published,
    fidelity: Fidelity::AuthorsProgram,
    global: true,
    new_diseases: true,
    new_lncrnas: false,
    needs_pmids: false,
    exchangeable: true,
    parameters: &[
        Parameter {
            name: "lncrna-share",
            doc: "The share of the lncRNA kernel's singular values that its features keep",
            default: Some(0.8),
            range: Range::Between(0.01, 0.99),
        },
        Parameter {
            name: "disease-share",
            doc: "The share of the disease similarity's singular values that its features keep",
            default: Some(0.6),
            range: Range::Between(0.01, 0.99),
        },
    ],
    make: |values| {
        let shares = (values["lncrna-share"], values["disease-share"]);
        direct(move |training| fit(training, shares))
    },
};

fn fit(training: Training, (lncrna_share, disease_share): (f64, f64)) -> Result<Scores> {
    let data = Grouped::new(training, 8)?;
    let roots: Vec<f64> = data.groups.sizes.iter().map(|size| size.sqrt()).collect();
    let mut kernel = data.lncrna_kernel();
    scale_rows(&mut kernel, |row| roots[row]);
    scale_columns(&mut kernel, |column| roots[column]);
    let (of_lncrnas, of_diseases) =
        rayon::join(|| Spectrum::new(&kernel), || training.features.wang_spectrum());
    let mut lncrnas = leading(&of_lncrnas, lncrna_share);
    scale_rows(&mut lncrnas, |row| 1.0 / roots[row]);

    let (diseases, pairs) =
        (leading(of_diseases, disease_share), data.pairs(|_, group| data.groups.sizes[group]));
    // The problem is the same either way round, and its dense products are with the left side.
    let table = if diseases.nrows() <= lncrnas.nrows() {
        Problem { left: diseases, right: lncrnas, pairs }.scores()
    } else {
        let pairs = pairs.transposed(lncrnas.nrows());
        transposed(&Problem { left: lncrnas, right: diseases, pairs }.scores())
    };
    Ok(data.scores(table))
}

/// As columns, the fewest leading vectors whose values pass `share` of the total, with any that tie.
fn leading(Spectrum { values, vectors }: &Spectrum, share: f64) -> Matrix {
    let mut left = share * values.iter().map(|value| value.abs()).sum::<f64>();
    let last = values.iter().find(|value| {
        left -= value.abs();
        left < 0.0
    });
    let smallest = last.map_or(0.0, |last| last.abs() * (1.0 - 1e-9));
    let count = values.iter().take_while(|value| value.abs() >= smallest).count();
    transposed(&vectors.band(0..count).to_owned())
}

/// Scores are `left * map * right'`, and should be 1 on `pairs`.
struct Problem {
    /// The features of the diseases and of the lncRNAs, in either order.
    left: Matrix,
    right: Matrix,
    /// Each with the number of lncRNAs that it stands for.
    pairs: Sparse,
}

/// A map with its errors on the known pairs.
#[derive(Clone)]
struct Point {
    map: Matrix,
    errors: Vec<f64>,
}

impl Problem {
    fn scores(&self) -> Matrix {
        product(product(self.left.view(), self.minimise().view()).view(), self.right.t())
    }

    /// Accelerated proximal gradient descent on the loss plus the map's nuclear norm.
    fn minimise(&self) -> Matrix {
        let mut current = self.point(Matrix::zeros((self.left.ncols(), self.right.ncols())));
        let mut previous = current.clone();
        let (mut curvature, mut pace, mut previous_pace) = (1.0, 1.0_f64, 1.0);
        let mut objective = self.loss(&current);
        for _ in 0..MOST_ROUNDS {
            let ahead = current.beyond(&previous, pace * (1.0 / previous_pace - 1.0));
            let (loss, gradient) = (self.loss(&ahead), self.gradient(&ahead));
            let (next, next_objective) = loop {
                let (map, norm) = shrink(&ahead.map - &gradient / curvature, 1.0 / curvature);
                let step = &map - &ahead.map;
                let (step, next) = (step.cells(), self.point(map));
                let bound = loss + dot(gradient.cells(), step) + curvature / 2.0 * dot(step, step);
                let next_loss = self.loss(&next);
                // The slack is for rounding, which would otherwise decide when the two are equal.
                if next_loss <= bound + 1e-12 * (loss + 1.0) {
                    break (next, next_loss + norm);
                }
                curvature *= 2.0;
            };
            previous = std::mem::replace(&mut current, next);
            previous_pace = pace;
            pace = ((pace.powi(4) + 4.0 * pace * pace).sqrt() - pace * pace) / 2.0;
            let change = next_objective - std::mem::replace(&mut objective, next_objective);
            if change.abs() <= TOLERANCE * objective {
                break;
            }
        }
        current.map
    }

    fn point(&self, map: Matrix) -> Point {
        let left = product(self.left.view(), map.view());
        let mut errors = Vec::new();
        for (index, row) in self.pairs.rows().enumerate() {
            errors.extend(
                row.iter().map(|pair| dot(left.at(index), self.right.at(pair.0 as usize)) - 1.0),
            );
        }
        Point { map, errors }
    }

    fn loss(&self, point: &Point) -> f64 {
        let pairs = self.pairs.rows().flatten().zip(&point.errors);
        pairs.map(|(&(_, size), error)| size * error * error).sum::<f64>() / 2.0
    }

    fn gradient(&self, point: &Point) -> Matrix {
        let weighted = self.pairs.scaled_by(&point.errors);
        product(self.left.t(), weighted.times(&self.right).view())
    }
}

impl Point {
    /// Errors are linear in the map, so they need not be computed again.
    fn beyond(&self, previous: &Self, by: f64) -> Self {
        let errors = self.errors.iter().zip(&previous.errors);
        Self {
            map: &self.map + (&self.map - &previous.map) * by,
            errors: errors.map(|(now, before)| now + (now - before) * by).collect(),
        }
    }
}

/// Lowers the singular values `by` so much, down to 0. Also gives their new sum.
fn shrink(matrix: Matrix, by: f64) -> (Matrix, f64) {
    if matrix.nrows() > matrix.ncols() {
        let (shrunk, norm) = shrink(transposed(&matrix), by);
        return (transposed(&shrunk), norm);
    }
    let Spectrum { values, vectors } = Spectrum::new(&gram(matrix.view()));
    let kept: Vec<f64> =
        values.iter().map(|value| value.sqrt()).take_while(|&value| value > by).collect();
    let vectors = vectors.band(0..kept.len());
    let mut parts = product(vectors, matrix.view());
    scale_rows(&mut parts, |row| 1.0 - by / kept[row]);
    (product(vectors.t(), parts.view()), kept.iter().map(|value| value - by).sum())
}
