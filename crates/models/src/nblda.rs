//! A reconstruction of NBLDA: labels spread among lncRNAs, and among diseases, that share resources.

use anyhow::Result;
use lncast_features::sharpen;
use lncast_linalg::{Matrix, Rows, dot, gram, ratio, solve_general, transposed};

use crate::grouped::{Grouped, Scores, degrees, scale_columns};
use crate::method::direct;
use crate::{Fidelity, Method, Role, Training};

/// The share of its own labels that a node keeps.
const KEPT: f64 = 0.8;

pub const METHOD: Method = Method {
    name: "nblda",
    title: "Label propagation on networks weighted by resource allocation",
    citation: "Liu et al. 2019, International Journal of Molecular Sciences",
    role: Role::Published,
    fidelity: Fidelity::Reconstruction,
    global: true,
    new_diseases: false,
    new_lncrnas: false,
    needs_pmids: false,
    exchangeable: true,
    parameters: &[],
    make: |_| direct(fit),
};

fn fit(training: Training) -> Result<Scores> {
    let data = Grouped::new(training, 5)?;
    let (sizes, ones) = (&data.groups.sizes, vec![1.0; data.disease_count]);
    let pairs = data.pairs(|_, _| 1.0);
    let back = pairs.transposed(sizes.len());

    let weighted = data.pairs(|_, group| sizes[group]).times(&data.lncrna_kernel());
    let by_lncrna = propagate(&weighted, sizes, &ones, back.to_dense(ones.len()));
    let mut diseases = data.disease_kernel();
    sharpen(&mut diseases);
    let mut table = propagate(&back.times(&diseases), &ones, sizes, pairs.to_dense(sizes.len()));
    table.zip_mut_with(&transposed(&by_lncrna), |a, b| *a = KEPT * (*a + b) / 2.0);
    Ok(data.scores(table))
}

/// Spreads the nodes' `labels`. `weighted` is resources by nodes, and each of either stands for as
/// many as its size.
fn propagate(
    weighted: &Matrix,
    node_sizes: &[f64],
    resource_sizes: &[f64],
    labels: Matrix,
) -> Matrix {
    let totals = degrees(weighted, node_sizes);
    let mut scaled = transposed(weighted);
    scale_columns(&mut scaled, |resource| ratio(resource_sizes[resource], totals[resource]).sqrt());
    // The allocation R is this symmetric matrix with its rows scaled to sum 1.
    let mut system = gram(scaled.view());
    let shares: Vec<f64> =
        degrees(&system, node_sizes).iter().map(|&degree| ratio(1.0, degree)).collect();
    let sized_shares: Vec<f64> = shares.iter().zip(node_sizes).map(|(a, b)| a * b).collect();
    for (node, own) in shares.iter().enumerate() {
        let row = system.at_mut(node);
        let received = ratio(1.0, dot(row, &sized_shares));
        for ((cell, size), sized_share) in row.iter_mut().zip(node_sizes).zip(&sized_shares) {
            *cell *= -(1.0 - KEPT) / 2.0 * (own * size + received * sized_share);
        }
        row[node] += 1.0;
    }
    solve_general(&system, labels)
}
