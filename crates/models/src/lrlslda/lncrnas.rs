//! Smoothing along similar lncRNAs.
//!
//! Their similarity is the profile kernel, which few distinct rows make up, plus the correlation of
//! expression cut off at 0, which is not of low rank. For a whole genome an iteration never holds
//! the second. Its preconditioner solves for the first, and for the second's main part.

use anyhow::Result;
use lncast_features::Groups;
use lncast_linalg::{
    Cholesky, Matrix, Rows, Sparse, Spectrum, add_scaled, chosen_rows, conjugate_gradients, dot,
    ensure_room, gram, product, scale_rows, times_clipped_gram, transposed,
};

use super::{scales, system};
use crate::grouped::{Grouped, degrees};

pub struct Lncrnas {
    /// The lncRNAs of a group have the same diseases, and the same expression.
    pub groups: Groups,
    /// Each group's profile of diseases, as a group of the fit's data.
    pub profiles: Vec<usize>,
    solver: Solver,
}

enum Solver {
    Held(Cholesky),
    Iterated(Box<Iteration>),
}

/// The two parts of the similarity of groups.
struct Parts {
    /// Groups that have the same profile, and either all have expression or none.
    classes: Groups,
    /// Classes by classes, halved where both have expression.
    kernel: Matrix,
    /// The groups that have expression, and for each its factors.
    expressed: Vec<usize>,
    factors: Matrix,
}

impl Lncrnas {
    pub fn new(data: &Grouped, most_held: usize) -> Result<Self> {
        let expression = data.training.features.expression();
        let keys = data.groups.of.iter().enumerate();
        let groups = Groups::new(keys.map(|(lncrna, profile)| (profile, expression.kind(lncrna))));
        let profiles =
            Vec::from_iter(groups.first.iter().map(|&lncrna| data.groups.of[lncrna] as usize));
        let rows = Vec::from_iter(groups.first.iter().map(|&lncrna| expression.row_of[lncrna]));
        let expressed = Vec::from_iter((0..rows.len()).filter(|&group| rows[group].is_some()));
        let classes =
            Groups::new(profiles.iter().zip(&rows).map(|(profile, row)| (profile, row.is_some())));
        let what = format_args!("lrlslda on {} lncRNAs with distinct diseases", classes.count());
        ensure_room(4 * classes.count().pow(2), what)?;

        let mut kernel = data.lncrna_kernel();
        if !expressed.is_empty() {
            kernel = Matrix::from_shape_fn([classes.count(); 2], |(one, other)| {
                let (one, other) = (classes.first[one], classes.first[other]);
                let weight = if rows[one].and(rows[other]).is_some() { 0.5 } else { 1.0 };
                weight * kernel[[profiles[one], profiles[other]]]
            });
        }
        let factors =
            chosen_rows(&expression.factors, rows.iter().flatten().map(|&row| row as usize));
        let parts = Parts { classes, kernel, expressed, factors };
        let solver = if groups.count() <= most_held || parts.expressed.is_empty() {
            let similarity = parts.sum();
            let scales = scales(&degrees(&similarity, &groups.sizes), &groups.sizes);
            Solver::Held(Cholesky::new(system(similarity, &scales))?)
        } else {
            Solver::Iterated(Box::new(Iteration::new(parts, &groups.sizes)?))
        };
        Ok(Self { groups, profiles, solver })
    }

    /// `labels` is diseases by groups.
    pub fn smooth(&self, labels: Matrix) -> Matrix {
        match &self.solver {
            Solver::Held(factors) => factors.solve_rows(labels),
            Solver::Iterated(iteration) => {
                conjugate_gradients(labels, &|rows| iteration.times(rows), &|rows| {
                    iteration.precondition(rows)
                })
            }
        }
    }
}

impl Parts {
    fn sum(self) -> Matrix {
        if self.expressed.is_empty() {
            return self.kernel;
        }
        let mut similarity = Matrix::zeros([self.classes.of.len(); 2]);
        for (group, &class) in self.classes.of.iter().enumerate() {
            self.classes.spread(self.kernel.at(class as usize), similarity.at_mut(group));
        }
        let correlation = gram(self.factors.view());
        for (position, &group) in self.expressed.iter().enumerate() {
            let row = similarity.at_mut(group);
            for (&other, correlation) in self.expressed.iter().zip(correlation.at(position)) {
                row[other] += 0.5 * correlation.max(0.0);
            }
        }
        similarity
    }
}

/// With `scales` on both sides, the kernel's part is `basis' K basis`, for a `K` among classes.
struct Iteration {
    /// Classes by groups, with rows of length 1 that do not overlap; and its transpose.
    basis: [Sparse; 2],
    /// `2 I - K`, and its factors.
    among_classes: Matrix,
    factorised: Cholesky,
    expressed: Vec<usize>,
    /// Each times its group's scale. That is positive, so it passes through the cut at 0.
    factors: Matrix,
    /// Rows whose Gram matrix the preconditioner adds: Woodbury's term for the correlation's main part.
    correction: Matrix,
}

impl Iteration {
    fn new(
        Parts { classes, kernel, expressed, mut factors }: Parts,
        sizes: &[f64],
    ) -> Result<Self> {
        let total = |of_group: &dyn Fn(usize) -> f64| {
            let mut totals = vec![0.0; classes.count()];
            (classes.of.iter().enumerate())
                .for_each(|(group, &class)| totals[class as usize] += of_group(group));
            totals
        };
        let mut of_groups = vec![0.0; sizes.len()];
        classes.spread(&degrees(&kernel, &total(&|group| sizes[group])), &mut of_groups);
        let members =
            Matrix::from_shape_fn((1, expressed.len()), |(_, position)| sizes[expressed[position]]);
        let sums = times_clipped_gram(&members, &factors);
        expressed.iter().zip(&sums).for_each(|(&group, sum)| of_groups[group] += 0.5 * sum);
        // A correlation that is cut off at 0 is half of itself, plus about this.
        let linear = product(members.view(), factors.view());
        let excess = (dot(sums.cells(), members.cells())
            - dot(linear.cells(), linear.cells()) / 2.0)
            / members.sum().powi(2);
        let scales = scales(&of_groups, sizes);
        scale_rows(&mut factors, |position| scales[expressed[position]]);

        let lengths =
            Vec::from_iter(total(&|group| scales[group].powi(2)).into_iter().map(f64::sqrt));
        let cell = |(&class, scale): (&u32, &f64)| [(class, scale / lengths[class as usize])];
        let back: Sparse = classes.of.iter().zip(&scales).map(cell).collect();
        let among_classes = system(kernel, &lengths);
        let mut main_part = Matrix::zeros((factors.ncols() + 1, sizes.len()));
        for (position, &group) in expressed.iter().enumerate() {
            let halved = factors.at(position).iter().map(|factor| factor / 2.0);
            let constant = scales[group] * (excess.max(0.0) / 2.0).sqrt();
            main_part
                .column_mut(group)
                .iter_mut()
                .zip(halved.chain([constant]))
                .for_each(|(cell, value)| *cell = value);
        }
        let mut iteration = Self {
            basis: [back.transposed(classes.count()), back],
            factorised: Cholesky::new(among_classes.clone())?,
            among_classes,
            expressed,
            factors,
            correction: Matrix::zeros((0, sizes.len())),
        };
        let solved = iteration.precondition(&main_part);
        let Spectrum { values, vectors } =
            Spectrum::new(&(Matrix::eye(solved.nrows()) - product(main_part.view(), solved.t())));
        iteration.correction = product(vectors.view(), solved.view());
        // Any value above 0 leaves the preconditioner positive definite, and so the solution exact.
        scale_rows(&mut iteration.correction, |row| values[row].max(0.01).sqrt().recip());
        Ok(iteration)
    }

    /// Applies `within` to the part of `rows` that the basis spans, and scales the rest by `outside`.
    fn by_classes(&self, rows: &Matrix, within: impl Fn(Matrix) -> Matrix, outside: f64) -> Matrix {
        let projected = self.basis[0].times(&transposed(rows));
        let changed = within(projected.clone()) - projected * outside;
        let mut result = transposed(&self.basis[1].times(&changed));
        add_scaled(result.cells_mut(), outside, rows.cells());
        result
    }

    fn precondition(&self, rows: &Matrix) -> Matrix {
        let along = product(rows.view(), self.correction.t());
        self.by_classes(rows, |columns| self.factorised.solve(columns), 0.5)
            + product(along.view(), self.correction.view())
    }

    fn times(&self, rows: &Matrix) -> Matrix {
        let within = |columns: Matrix| product(self.among_classes.view(), columns.view());
        let mut image = self.by_classes(rows, within, 2.0);
        let shape = (rows.nrows(), self.expressed.len());
        let expressed =
            Matrix::from_shape_fn(shape, |(row, position)| rows[[row, self.expressed[position]]]);
        let correlated = times_clipped_gram(&expressed, &self.factors);
        for row in 0..rows.nrows() {
            let cells = image.at_mut(row);
            for (&group, sum) in self.expressed.iter().zip(correlated.at(row)) {
                cells[group] -= 0.5 * sum;
            }
        }
        image
    }
}
