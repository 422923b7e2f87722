//! ICLRBBN: similar diseases recommend lncRNAs, and a radial basis network scores the result.

mod chums;
mod hidden;
mod network;

use std::sync::Arc;

use anyhow::{Result, ensure};
use lncast_linalg::Sparse;

use crate::grouped::{Grouped, Scores};
use crate::method::direct;
use crate::{Fidelity, Method, Parameter, Range, Role, Training};

pub const METHOD: Method = Method {
    name: "iclrbbn",
    title: "Internal confidence-based local radial basis biological network",
    citation: "Wang et al. 2021, Molecular Therapy - Nucleic Acids",
    role: Role::Published,
    fidelity: Fidelity::Paper,
    global: true,
    new_diseases: true,
    new_lncrnas: false,
    needs_pmids: false,
    exchangeable: true,
    parameters: &[
        Parameter {
            name: "chums",
            doc: "How many similar diseases recommend lncRNAs: the paper's K",
            default: Some(15.0),
            range: Range::Whole(1, 10_000),
        },
        Parameter {
            name: "overlap",
            doc: "A basis function's width, in distances to the nearest other centre: the paper's l",
            default: Some(0.4),
            range: Range::Between(0.01, 10.0),
        },
    ],
    make: |values| {
        let (chums, overlap) = (values["chums"] as usize, values["overlap"]);
        let memory = chums::Memory::default();
        direct(move |training| fit(training, || memory.choose(training, chums), overlap))
    },
};

fn fit(training: Training, chums: impl Fn() -> Arc<Sparse>, overlap: f64) -> Result<Scores> {
    let count = training.known.diseases().len();
    ensure!(count >= 3, "iclrbbn needs at least three diseases, and there are {count}");
    // The network reads the known pairs alone, so its centres are their distinct columns.
    let centres = Grouped::new(Training::new(training.known, training.features), 4)?;
    let chums = chums();
    let inputs = chums::recommendations(&centres, &chums);
    let table = network::outputs(&centres, &inputs, &chums::targets(&centres, &chums), overlap)?;
    Ok(centres.scores(table))
}
