//! NRWRH: a random walk on the network of diseases and lncRNAs, restarting at one disease.

use anyhow::Result;
use lncast_core::SparseRows;
use lncast_features::transposed_sets;
use lncast_linalg::{
    Matrix, Rows, add_scaled, product, ratio, scale_rows, solve_general, sum_rows_to_one,
    transposed,
};

use crate::grouped::{Grouped, Scores, degrees, diffusion, scale_columns};
use crate::method::direct;
use crate::rwrlncd::RESTART;
use crate::{Fidelity, Method, Role, Training};

/// The chance that a node with pairs steps to one of its partners.
const JUMP: f64 = 0.2;
/// The share of a restart that goes to the disease's lncRNAs.
const SEEDED: f64 = 0.8;

pub const METHOD: Method = Method {
    name: "nrwrh",
    title: "Random walk with restart on the heterogeneous network",
    citation: "Chen, Liu and Yan 2012, Molecular BioSystems",
    role: Role::Published,
    fidelity: Fidelity::Standard,
    global: false,
    new_diseases: true,
    new_lncrnas: false,
    needs_pmids: false,
    exchangeable: true,
    parameters: &[RESTART],
    make: |values| {
        let restart = values["restart"];
        direct(move |training| fit(training, restart))
    },
};

/// Solves for the diseases' part of each walk with the lncRNAs eliminated, and then follows what
/// enters the lncRNAs.
fn fit(training: Training, restart: f64) -> Result<Scores> {
    let data = Grouped::new(training, 6)?;
    let (sizes, onward) = (&data.groups.sizes, 1.0 - restart);
    let visits = visits(&data, onward)?;
    let leaving = data.pairs(|_, group| onward * JUMP / data.by_group.row(group).len() as f64);
    // From a unit that enters a disease's lncRNAs, what comes back to each disease.
    let returning = transposed(&leaving.times(&transposed(&visits)));

    let mut system = disease_steps(&data);
    scale_rows(&mut system, |disease| -onward * stay(data.by_disease.row(disease)));
    add_scaled(system.cells_mut(), -onward * JUMP, returning.cells());
    let mut starts = returning * SEEDED;
    for (disease, own) in data.by_disease.rows().enumerate() {
        system[[disease, disease]] += 1.0;
        starts[[disease, disease]] += if own.is_empty() { 1.0 } else { 1.0 - SEEDED };
    }

    let mut entering = solve_general(&transposed(&system), transposed(&starts)) * (onward * JUMP);
    entering.diag_mut().mapv_inplace(|cell| cell + SEEDED);
    let mut table = product(entering.t(), visits.view());
    scale_columns(&mut table, |group| restart / sizes[group]);
    Ok(data.scores(table))
}

/// The chance that a node with these partners steps within its own side.
fn stay(partners: &[u32]) -> f64 {
    if partners.is_empty() { 1.0 } else { 1.0 - JUMP }
}

/// Diseases by groups: the visits of a walk that enters the disease's lncRNAs, until it leaves.
fn visits(data: &Grouped, onward: f64) -> Result<Matrix> {
    let (sizes, profiles) = (&data.groups.sizes, data.basis());
    let holders = transposed_sets(&profiles, data.disease_count);
    let similarity = integrate(data.lncrna_kernel(), &profiles, &holders, sizes);
    let mut own = degrees(&similarity, sizes);
    own.iter_mut().zip(data.by_group.rows()).for_each(|(own, partners)| *own /= stay(partners));
    let inverse = diffusion(similarity, sizes, &own, onward)?.inverse();
    let mut visits = data.pairs(|disease, _| 1.0 / data.degree(disease)).times(&inverse);
    scale_columns(&mut visits, |group| own[group]);
    Ok(visits)
}

fn disease_steps(data: &Grouped) -> Matrix {
    let (basis, ones) = (data.training.basis, vec![1.0; data.disease_count]);
    let mut kernel = data.disease_kernel();
    data.training.features.blend_content(&mut kernel);
    let mut steps = integrate(kernel, basis.by_disease(), basis.by_lncrna(), &ones);
    sum_rows_to_one(&mut steps, &ones);
    steps
}

/// The sum of `kernel` and of the profiles' overlaps, each normalised symmetrically.
fn integrate(
    mut kernel: Matrix,
    profiles: &SparseRows,
    holders: &SparseRows,
    sizes: &[f64],
) -> Matrix {
    let inverse_root = |degree: f64| ratio(1.0, degree.sqrt());
    let scales: Vec<f64> = degrees(&kernel, sizes).into_iter().map(inverse_root).collect();
    scale_rows(&mut kernel, |row| scales[row]);
    scale_columns(&mut kernel, |column| scales[column]);

    let total =
        |set: &[u32], values: &[f64]| set.iter().map(|&member| values[member as usize]).sum();
    let held: Vec<f64> = holders.rows().map(|set| total(set, sizes)).collect();
    let scales: Vec<f64> = profiles.rows().map(|set| inverse_root(total(set, &held))).collect();
    for (node, profile) in profiles.rows().enumerate() {
        let row = kernel.at_mut(node);
        for &other in profile.iter().flat_map(|&member| holders.row(member as usize)) {
            row[other as usize] += scales[node] * scales[other as usize];
        }
    }
    kernel
}
