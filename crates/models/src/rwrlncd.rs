//! RWRlncD: a random walk among similar lncRNAs, restarting at a disease's own.

use anyhow::Result;

use crate::grouped::{Grouped, Scores, degrees, diffusion, scale_columns};
use crate::method::direct;
use crate::{Fidelity, Method, Parameter, Range, Role, Training};

pub const RESTART: Parameter = Parameter {
    name: "restart",
    doc: "The chance, at each step, that the walk starts again",
    default: Some(0.7),
    range: Range::Between(0.001, 1.0),
};

pub const METHOD: Method = Method {
    name: "rwrlncd",
    title: "Random walk with restart on the lncRNAs' functional similarity",
    citation: "Sun et al. 2014, Molecular BioSystems",
    role: Role::Published,
    fidelity: Fidelity::Standard,
    global: false,
    new_diseases: false,
    new_lncrnas: false,
    needs_pmids: false,
    exchangeable: true,
    parameters: &[RESTART],
    make: |values| {
        let restart = values["restart"];
        direct(move |training| fit(training, restart))
    },
};

/// The walk's state divided by the degrees solves a symmetric system.
fn fit(training: Training, restart: f64) -> Result<Scores> {
    let data = Grouped::new(training, 3)?;
    let (mut similarity, sizes) = (data.lncsim(), &data.groups.sizes);
    // An lncRNA does not step to itself, but does to the rest of its group.
    similarity
        .diag_mut()
        .iter_mut()
        .zip(sizes)
        .for_each(|(cell, size)| *cell *= (size - 1.0) / size);
    let mut degrees = degrees(&similarity, sizes);
    degrees.iter_mut().filter(|degree| **degree == 0.0).for_each(|isolated| *isolated = 1.0);

    let inverse = diffusion(similarity, sizes, &degrees, 1.0 - restart)?.inverse();
    let mut table = data.pairs(|disease, _| restart / data.degree(disease)).times(&inverse);
    scale_columns(&mut table, |group| degrees[group] / sizes[group]);
    Ok(data.scores(table))
}
