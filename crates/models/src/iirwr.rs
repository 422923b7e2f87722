//! A reconstruction of IIRWR: a random walk among lncRNAs, restarting at those of similar diseases.

use anyhow::Result;
use lncast_linalg::{Matrix, Rows, add_scaled, ratio, transposed};
use ndarray::Axis;

use crate::grouped::{Grouped, Scores, degrees, diffusion, scale_columns};
use crate::method::direct;
use crate::rwrlncd::RESTART;
use crate::{Fidelity, Method, Role, Training};

pub const METHOD: Method = Method {
    name: "iirwr",
    title: "Internal inclined random walk with restart",
    citation: "Wang et al. 2019, IEEE Access",
    role: Role::Published,
    fidelity: Fidelity::Reconstruction,
    global: true,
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

fn fit(training: Training, restart: f64) -> Result<Scores> {
    let data = Grouped::new(training, 4)?;
    let sizes = &data.groups.sizes;
    let mut similarity = data.lncsim();
    similarity.zip_mut_with(&data.lncrna_kernel(), |functional, &kernel| {
        *functional = if *functional > 0.0 { (*functional + kernel) / 2.0 } else { kernel };
    });
    let degrees = degrees(&similarity, sizes);
    let totals = diffusion(similarity, sizes, &degrees, 1.0 - restart)?.solve(starts(&data));
    let mut table = transposed(&totals);
    scale_columns(&mut table, |group| restart * degrees[group] / sizes[group]);
    Ok(data.scores(table))
}

/// Groups by diseases: where each disease's walk starts.
fn starts(data: &Grouped) -> Matrix {
    let mut diseases = data.disease_kernel();
    diseases.zip_mut_with(data.training.features.wang(), |kernel, &wang| {
        *kernel = if wang > 0.0 { (wang + *kernel) / 2.0 } else { 0.0 };
    });
    let totals = diseases.sum_axis(Axis(0));
    scale_columns(&mut diseases, |disease| 1.0 / totals[disease]);

    let mut starts = data.pairs(|_, _| 1.0).transposed(data.groups.count()).times(&diseases);
    let mut totals = vec![0.0; data.disease_count];
    for (group, own) in data.by_group.rows().enumerate() {
        // No recommendation exceeds 1, so a known pair is the larger of the two.
        own.iter().for_each(|&disease| starts[[group, disease as usize]] = 1.0);
        add_scaled(&mut totals, data.groups.sizes[group], starts.at(group));
    }
    scale_columns(&mut starts, |disease| ratio(1.0, totals[disease]));
    starts
}
