//! Logistic regression of case-control samples, with a normal prior on each weight.

use anyhow::Result;
use lncast_linalg::{Cholesky, Matrix, Rows, add_scaled, dot, gram};

/// The prior precision of a sample's own intercept.
const INTERCEPT_PRECISION: f64 = 0.5;
/// The precision that holds a weight at 0.
const PINNED: f64 = 1e12;
const MOST_STEPS: i32 = 30;
/// A step that would gain less log-likelihood than this is the last.
const CONVERGED: f64 = 0.5;
const SETS_CONVERGED: f64 = 0.005;
/// The curvature is summed over this many examples at a time, so that they are not copied whole.
const BLOCK: usize = 2048;

pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn softmax(scores: &mut [f64]) {
    let highest = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

#[derive(Clone, Copy)]
pub struct Prior {
    pub mean: f64,
    pub precision: f64,
    /// Whether the weight may not fall below 0.
    pub only_raises: bool,
}

impl Prior {
    /// For a term that is switched off.
    pub const ZERO: Self = Self { mean: 0.0, precision: PINNED, only_raises: false };
}

#[derive(Clone, Copy)]
pub struct Example {
    pub is_case: bool,
    pub weight: f64,
    /// The chance that a control in its place is sampled.
    pub inclusion: f64,
}

/// Examples that share an intercept of their own.
#[derive(Default)]
pub struct Sample {
    pub examples: Vec<Example>,
    /// Each example's value of every term, end to end.
    pub values: Vec<f64>,
    /// If given, the examples come in sets of this size, a case with its own controls, and the
    /// regression is conditional: it asks which of a set is the case.
    pub set_size: Option<usize>,
}

impl Sample {
    pub fn rows(&self) -> impl Iterator<Item = (&Example, &[f64])> {
        self.examples
            .iter()
            .zip(self.values.chunks((self.values.len() / self.examples.len().max(1)).max(1)))
    }
}

/// The weights of the terms, without the samples' intercepts.
pub fn fit(samples: &[Sample], priors: &[Prior]) -> Result<Vec<f64>> {
    let intercept = Prior { mean: 0.0, precision: INTERCEPT_PRECISION, only_raises: false };
    let mut problem = Problem {
        samples,
        terms: priors.len(),
        priors: [priors, &vec![intercept; samples.len()]].concat(),
    };
    let mut weights: Vec<f64> = problem.priors.iter().map(|prior| prior.mean).collect();
    loop {
        problem.improve(&mut weights)?;
        let mut has_pinned = false;
        for (weight, prior) in weights.iter_mut().zip(&mut problem.priors) {
            if prior.only_raises && *weight < 0.0 {
                (*prior, has_pinned) = (Prior::ZERO, true);
            }
            if prior.precision == PINNED {
                *weight = 0.0;
            }
        }
        if !has_pinned {
            weights.truncate(priors.len());
            return Ok(weights);
        }
    }
}

struct Problem<'a> {
    samples: &'a [Sample],
    terms: usize,
    /// Those of the terms, then those of the intercepts.
    priors: Vec<Prior>,
}

impl Problem<'_> {
    /// Each example with its values and the position of its intercept.
    fn rows(&self) -> impl Iterator<Item = (&Example, &[f64], usize)> {
        let samples = self.samples.iter().zip(self.terms..);
        samples.flat_map(|(sample, intercept)| {
            sample.rows().map(move |(example, values)| (example, values, intercept))
        })
    }

    /// Newton's method, with each step halved until it lowers the loss.
    fn improve(&self, weights: &mut [f64]) -> Result<()> {
        let (mut loss, mut chances) = self.loss(weights);
        for _ in 0..MOST_STEPS {
            let (step, gain) = self.newton_step(weights, &chances)?;
            add_scaled(weights, 1.0, &step);
            if gain
                < if self.samples.iter().any(|sample| sample.set_size.is_some()) {
                    SETS_CONVERGED
                } else {
                    CONVERGED
                }
            {
                break;
            }
            for halvings in 1..=MOST_STEPS {
                let (new_loss, new_chances) = self.loss(weights);
                if new_loss <= loss {
                    (loss, chances) = (new_loss, new_chances);
                    break;
                }
                add_scaled(weights, -0.5_f64.powi(halvings), &step);
            }
        }
        Ok(())
    }

    /// The penalised loss, and each example's chance of being a case.
    fn loss(&self, weights: &[f64]) -> (f64, Vec<f64>) {
        let penalty =
            |(weight, prior): (&f64, &Prior)| prior.precision * (weight - prior.mean).powi(2) / 2.0;
        let mut loss: f64 = weights.iter().zip(&self.priors).map(penalty).sum();
        let mut chances = Vec::new();
        for (sample, intercept) in self.samples.iter().zip(&weights[self.terms..]) {
            let first = chances.len();
            chances.extend(sample.rows().map(|(_, values)| dot(values, &weights[..self.terms])));
            let own = &mut chances[first..];
            match sample.set_size {
                Some(size) => own.chunks_mut(size).for_each(softmax),
                // Sampling divides the odds by the inclusion.
                None => own.iter_mut().zip(&sample.examples).for_each(|(chance, example)| {
                    *chance = 1.0 / (1.0 + example.inclusion * (-(*chance + intercept)).exp())
                }),
            }
            for (example, &chance) in sample
                .examples
                .iter()
                .zip(&*own)
                .filter(|(example, _)| example.is_case || sample.set_size.is_none())
            {
                let likelihood = if example.is_case { chance } else { 1.0 - chance };
                loss -= example.weight * likelihood.max(f64::MIN_POSITIVE).ln();
            }
        }
        (loss, chances)
    }

    /// The step, and the gain that it promises. For sets the curvature is approximate, which only
    /// costs steps.
    fn newton_step(&self, weights: &[f64], chances: &[f64]) -> Result<(Vec<f64>, f64)> {
        let pull = |(weight, prior): (&f64, &Prior)| prior.precision * (prior.mean - weight);
        let mut gradient: Vec<f64> = weights.iter().zip(&self.priors).map(pull).collect();
        let mut curvature = Matrix::from_diag(
            &self.priors.iter().map(|prior| prior.precision).collect::<ndarray::Array1<_>>(),
        );
        let mut rows = self.rows().zip(chances);
        for block in chances.chunks(BLOCK) {
            let mut scaled = Matrix::zeros((block.len(), weights.len()));
            for (row, ((example, values, intercept), chance)) in
                rows.by_ref().take(block.len()).enumerate()
            {
                let residual = example.weight * (f64::from(example.is_case) - chance);
                add_scaled(&mut gradient[..self.terms], residual, values);
                gradient[intercept] += residual;
                let (row, spread) =
                    (scaled.at_mut(row), (example.weight * chance * (1.0 - chance)).sqrt());
                add_scaled(&mut row[..self.terms], spread, values);
                row[intercept] = spread;
            }
            curvature += &gram(scaled.t());
        }
        let mut step = gradient.clone();
        Cholesky::new(curvature)?.solve_vector(&mut step);
        let gain = dot(&step, &gradient) / 2.0;
        Ok((step, gain))
    }
}
