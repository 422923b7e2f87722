//! LRLSLDA: the known pairs, smoothed along similar lncRNAs and along similar diseases.

use std::ops::Range;

use anyhow::Result;
use lncast_features::{Groups, sharpen};
use lncast_linalg::{
    Cholesky, Matrix, Rows, conjugate_gradients, ensure_room, product, scale_rows, transposed,
};
use ndarray::Axis;
use rayon::prelude::*;

use crate::grouped::{Grouped, Scores, degrees, scale_columns};
use crate::method::direct;
use crate::{Fidelity, Method, Role, Training};

/// With more distinct lncRNAs than this, their similarity is never held whole.
const MOST_HELD: usize = 10_000;
const BAND: usize = 256;

pub const METHOD: Method = Method {
    name: "lrlslda",
    title: "Laplacian regularised least squares",
    citation: "Chen and Yan 2013, Bioinformatics",
    role: Role::Published,
    fidelity: Fidelity::Standard,
    global: true,
    new_diseases: false,
    new_lncrnas: true,
    needs_pmids: false,
    parameters: &[],
    make: |_| direct(|training| fit(training, MOST_HELD)),
};

fn fit(training: Training, most_held: usize) -> Result<Scores> {
    let data = Grouped::new(training, 4)?;
    let lncrnas = Lncrnas::new(&data);
    let (count, diseases) = (lncrnas.groups.count(), data.disease_count);
    let what = format_args!("lrlslda on {diseases} diseases and {count} distinct lncRNAs");
    ensure_room(count * (8 * diseases + BAND) + count.min(most_held).pow(2), what)?;

    let mut similarity = data.disease_kernel();
    sharpen(&mut similarity);
    let pairs = data.pairs(|_, _| 1.0).to_dense(data.groups.count());
    let by_disease = smoother(similarity, &vec![1.0; diseases])?.solve(pairs);

    let roots: Vec<f64> = lncrnas.groups.sizes.iter().map(|size| size.sqrt()).collect();
    let mut labels = Matrix::zeros((count, diseases));
    for (group, &profile) in lncrnas.profiles.iter().enumerate() {
        data.by_group
            .row(profile)
            .iter()
            .for_each(|&disease| labels[[group, disease as usize]] = roots[group]);
    }
    let mut table = if count <= most_held {
        transposed(&smoother(lncrnas.band(0..count), &lncrnas.groups.sizes)?.solve(labels))
    } else {
        labels = transposed(&labels);
        lncrnas.smooth_by_bands(labels)?
    };
    for disease in 0..diseases {
        let (row, by_profile) = (table.at_mut(disease), by_disease.at(disease));
        for ((cell, root), &profile) in row.iter_mut().zip(&roots).zip(&lncrnas.profiles) {
            *cell = (*cell / root + by_profile[profile]) / 2.0;
        }
    }
    Ok(Scores::new(table, lncrnas.groups))
}

/// Each group's factor in the normalisation `D^-1/2 S D^-1/2`. The root of its size lets one row
/// stand for all its members while the matrix stays symmetric.
fn scales(degrees: &[f64], sizes: &[f64]) -> Vec<f64> {
    degrees.iter().zip(sizes).map(|(degree, size)| (size / degree).sqrt()).collect()
}

/// Factorises the identity plus the normalised Laplacian.
fn smoother(mut similarity: Matrix, sizes: &[f64]) -> Result<Cholesky> {
    let scales = scales(&degrees(&similarity, sizes), sizes);
    scale_rows(&mut similarity, |row| -scales[row]);
    scale_columns(&mut similarity, |column| scales[column]);
    similarity.diag_mut().mapv_inplace(|cell| cell + 2.0);
    Cholesky::new(similarity)
}

/// The similarity of lncRNAs. Correlation cut off at 0 is not of low rank, so the lncRNAs of a
/// group have the same expression too.
struct Lncrnas {
    groups: Groups,
    /// Each group's row in `kernel`.
    profiles: Vec<usize>,
    kernel: Matrix,
    expressed: Vec<bool>,
    /// Groups by tissues, and 0 without expression.
    factors: Matrix,
}

impl Lncrnas {
    fn new(data: &Grouped) -> Self {
        let expression = data.training.features.expression();
        let keys = data.groups.of.iter().enumerate();
        let groups = Groups::new(keys.map(|(lncrna, profile)| (profile, expression.kind(lncrna))));
        let mut factors = Matrix::zeros((groups.count(), expression.factors.ncols()));
        for (group, &lncrna) in groups.first.iter().enumerate() {
            expression.of(lncrna).inspect(|own| factors.at_mut(group).copy_from_slice(own));
        }
        Self {
            profiles: groups.first.iter().map(|&lncrna| data.groups.of[lncrna] as usize).collect(),
            expressed: groups.first.iter().map(|&lncrna| expression.of(lncrna).is_some()).collect(),
            kernel: data.lncrna_kernel(),
            factors,
            groups,
        }
    }

    fn band(&self, rows: Range<usize>) -> Matrix {
        let mut band = product(self.factors.band(rows.clone()), self.factors.t());
        for (index, group) in rows.enumerate() {
            let kernel = self.kernel.at(self.profiles[group]);
            let others = self.profiles.iter().zip(&self.expressed);
            for (cell, (&profile, &other)) in band.at_mut(index).iter_mut().zip(others) {
                let weight = if self.expressed[group] & other { 0.5 } else { 1.0 };
                *cell = weight * (cell.max(0.0) + kernel[profile]);
            }
        }
        band
    }

    /// `labels` is diseases by groups.
    fn smooth_by_bands(&self, labels: Matrix) -> Result<Matrix> {
        let (count, sizes) = (self.groups.count(), &self.groups.sizes);
        let bands =
            || (0..count).into_par_iter().step_by(BAND).map(|start| start..count.min(start + BAND));
        let degrees: Vec<f64> =
            bands().flat_map_iter(|rows| degrees(&self.band(rows), sizes)).collect();
        let scales = scales(&degrees, sizes);
        conjugate_gradients(labels, &|rows| {
            let mut scaled = rows.clone();
            scale_columns(&mut scaled, |column| scales[column]);
            let part = |band: Range<usize>| {
                let mut part = product(scaled.view(), self.band(band.clone()).t());
                scale_columns(&mut part, |column| scales[band.start + column]);
                (band, part)
            };
            let mut image = rows * 2.0;
            for (band, part) in bands().map(part).collect::<Vec<_>>() {
                image.slice_axis_mut(Axis(1), band.into()).scaled_add(-1.0, &part);
            }
            image
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use lncast_core::{Associations, DiseaseIndex, Expression, Names, Pair, Report, SideData};
    use lncast_features::Features;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Fitted;

    #[test]
    fn iterating_by_bands_equals_factorising() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let [diseases, lncrnas, tissues]: [Names; 3] =
            [9, 1_000, 8].map(|count| (0..count).map(|number| number.to_string()).collect());
        let mut pair = || Pair::at(random.random_range(1..9), random.random_range(0..1_000));
        let reports = (0..900).map(|_| Report { pair: pair(), ..Report::default() }).collect();
        let profile = |gene: &Arc<str>| Expression {
            gene: gene.clone(),
            tissues: tissues.to_vec(),
            levels: (0..8).map(|_| random.random()).collect(),
            ..Expression::default()
        };
        let side = SideData {
            expression: lncrnas[100..].iter().map(profile).collect(),
            ..SideData::default()
        };
        let known = Associations::new(diseases.clone(), lncrnas.clone(), reports);
        let features = Features::new(diseases, lncrnas, Arc::new(side));

        let [held, iterated] = [MOST_HELD, 0].map(|most_held| {
            let mut scores = vec![0.0; 3_000];
            fit(Training::new(&known, &features), most_held)
                .unwrap()
                .score(&[0, 4, 8].map(DiseaseIndex), &mut scores);
            scores
        });
        assert!(held.iter().any(|score| *score > 0.1));
        assert!(held.iter().zip(iterated).all(|(a, b)| (a - b).abs() < 1e-10));
    }
}
