//! LRLSLDA: the known pairs, smoothed along similar lncRNAs and along similar diseases.

mod lncrnas;

use anyhow::Result;
use lncast_core::{DiseaseIndex, SparseRows};
use lncast_features::{Groups, sharpen};
use lncast_linalg::{Cholesky, Matrix, Rows, ensure_room, scale_rows};

use crate::grouped::{Grouped, degrees, scale_columns};
use crate::method::direct;
use crate::{Fidelity, Fitted, Method, Role, Training};
use lncrnas::Lncrnas;

/// With more distinct lncRNAs than this, iterating is quicker than holding their similarity.
const MOST_HELD: usize = 3_000;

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
    exchangeable: true,
    parameters: &[],
    make: |_| direct(|training| fit(training, MOST_HELD)),
};

fn fit(training: Training, most_held: usize) -> Result<Smoothed> {
    let data = Grouped::new(training, 4)?;
    let lncrnas = Lncrnas::new(&data, most_held)?;
    let asked =
        training.asked.map_or_else(|| training.known.all_diseases().collect(), <[_]>::to_vec);
    let (count, diseases) = (lncrnas.groups.count(), asked.len());
    let what = format_args!("lrlslda on {diseases} diseases and {count} distinct lncRNAs");
    ensure_room(12 * count * diseases, what)?;

    let mut similarity = data.disease_kernel();
    sharpen(&mut similarity);
    let ones = vec![1.0; data.disease_count];
    let scales = scales(&degrees(&similarity, &ones), &ones);
    let pairs = data.pairs(|_, _| 1.0).to_dense(data.groups.count());
    let mut smoothed = Smoothed {
        by_disease: Cholesky::new(system(similarity, &scales))?.solve(pairs),
        pairs: data.by_disease,
        lncrnas,
        table: Matrix::default((0, 0)),
        rows: vec![None; data.disease_count],
    };
    smoothed.table = smoothed.solve(&asked);
    for (row, disease) in asked.iter().enumerate() {
        smoothed.rows[disease.row()] = Some(row);
    }
    Ok(smoothed)
}

/// Each group's factor in the normalisation `D^-1/2 S D^-1/2`. The root of its size lets one row
/// stand for all its members while the matrix stays symmetric.
fn scales(degrees: &[f64], sizes: &[f64]) -> Vec<f64> {
    degrees.iter().zip(sizes).map(|(degree, size)| (size / degree).sqrt()).collect()
}

/// The identity plus the normalised Laplacian.
fn system(mut similarity: Matrix, scales: &[f64]) -> Matrix {
    scale_rows(&mut similarity, |row| -scales[row]);
    scale_columns(&mut similarity, |column| scales[column]);
    similarity.diag_mut().mapv_inplace(|cell| cell + 2.0);
    similarity
}

struct Smoothed {
    lncrnas: Lncrnas,
    /// Each disease's profiles.
    pairs: SparseRows,
    /// Diseases by profiles: the pairs, smoothed along diseases.
    by_disease: Matrix,
    /// The scores of the diseases that were asked for, and each disease's row among them.
    table: Matrix,
    rows: Vec<Option<usize>>,
}

impl Smoothed {
    /// The scores of `diseases`, by groups of lncRNAs.
    fn solve(&self, diseases: &[DiseaseIndex]) -> Matrix {
        let Lncrnas { groups, profiles, .. } = &self.lncrnas;
        let roots: Vec<f64> = groups.sizes.iter().map(|size| size.sqrt()).collect();
        let mut labels = Matrix::zeros((diseases.len(), groups.count()));
        let mut is_known = vec![0.0; self.by_disease.ncols()];
        for (row, disease) in diseases.iter().enumerate() {
            is_known.fill(0.0);
            self.pairs
                .row(disease.row())
                .iter()
                .for_each(|&profile| is_known[profile as usize] = 1.0);
            for ((cell, root), &profile) in labels.at_mut(row).iter_mut().zip(&roots).zip(profiles)
            {
                *cell = root * is_known[profile];
            }
        }
        let mut table = self.lncrnas.smooth(labels);
        for (row, disease) in diseases.iter().enumerate() {
            let by_profile = self.by_disease.at(disease.row());
            for ((cell, root), &profile) in table.at_mut(row).iter_mut().zip(&roots).zip(profiles) {
                *cell = (*cell / root + by_profile[profile]) / 2.0;
            }
        }
        table
    }
}

impl Fitted for Smoothed {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        let groups = &self.lncrnas.groups;
        let is_put_off = |disease: &DiseaseIndex| self.rows[disease.row()].is_none();
        let put_off = Vec::from_iter(diseases.iter().copied().filter(is_put_off));
        let late = if put_off.is_empty() { Matrix::default((0, 0)) } else { self.solve(&put_off) };
        let mut late = late.cells().chunks(groups.count().max(1));
        for (disease, row) in diseases.iter().zip(scores.chunks_mut(groups.of.len().max(1))) {
            let by_group =
                self.rows[disease.row()].map(|row| self.table.at(row)).or_else(|| late.next());
            groups.spread(by_group.expect("every other disease was just solved"), row);
        }
    }

    fn ties(&self) -> Option<&Groups> {
        Some(&self.lncrnas.groups)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use lncast_core::{Associations, Expression, Names, Pair, Report, SideData};
    use lncast_features::Features;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn iterating_equals_factorising_whichever_diseases_were_asked_for() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let [diseases, lncrnas, tissues]: [Names; 3] =
            [30, 1_000, 8].map(|count| (0..count).map(|number| number.to_string()).collect());
        let mut pair = || Pair::at(random.random_range(1..9), random.random_range(0..1_000));
        // The only lncRNA of disease 0 is like no other, so that the rest get tiny scores.
        let apart = (0..30).map(|disease| Pair::at(disease, 0));
        let pairs = Vec::from_iter((0..900).map(|_| pair())).into_iter().chain(apart);
        let reports = pairs.map(|pair| Report { pair, ..Report::default() }).collect();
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

        let one = Some(&[DiseaseIndex(4)][..]);
        let [held, others @ ..] =
            [(MOST_HELD, None), (MOST_HELD, one), (0, None), (0, one)].map(|(most_held, asked)| {
                let mut scores = vec![0.0; 3_000];
                fit(Training { asked, ..Training::new(&known, &features) }, most_held)
                    .unwrap()
                    .score(&[0, 4, 8].map(DiseaseIndex), &mut scores);
                scores
            });
        assert!(held.iter().any(|score| *score > 0.1));
        for other in others {
            assert!(held.iter().zip(other).all(|(a, b)| (a - b).abs() <= 1e-9 * a));
        }
    }
}
