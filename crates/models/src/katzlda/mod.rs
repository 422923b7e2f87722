//! KATZLDA: the walks between a disease and an lncRNA, with longer ones counting less.

mod lncrnas;

use anyhow::{Result, ensure};
use lncast_linalg::{
    Cholesky, Matrix, Rows, Sparse, add_scaled, dot, ratio, scale_rows, spectral_radius, transposed,
};

use crate::grouped::Grouped;
use crate::method::direct;
use crate::{Fidelity, Fitted, Method, Parameter, Range, Role, Training};
use lncrnas::Coordinates;

/// The default `beta` times the spectral radius.
const REACH: f64 = 0.1;

pub const METHOD: Method = Method {
    name: "katzlda",
    title: "Katz measure on the network of diseases and lncRNAs",
    citation: "Chen 2015, Scientific Reports",
    role: Role::Published,
    fidelity: Fidelity::Paper,
    global: true,
    new_diseases: true,
    new_lncrnas: true,
    needs_pmids: false,
    exchangeable: true,
    parameters: &[Parameter {
        name: "beta",
        doc: "The weight of each step, below 1 / the network's spectral radius; by default a tenth of that",
        default: None,
        range: Range::Between(1e-12, 1.0),
    }],
    make: |values| {
        let beta = values.get("beta").copied();
        direct(move |training| fit(training, beta))
    },
};

fn fit(training: Training, beta: Option<f64>) -> Result<impl Fitted + use<>> {
    let (expression, lfscm) = (training.features.expression(), training.features.lfscm()?);
    let data = Grouped::split_by(training, 4, |lncrna| lncrnas::kind(expression, lfscm, lncrna))?;
    let coordinates = Coordinates::new(&data, expression, lfscm)?;
    let mut diseases = data.disease_kernel();
    training.features.blend_content(&mut diseases);
    let network = Network {
        lncrnas: coordinates.similarity(&data, expression, lfscm),
        pairs: data.pairs(|_, group| coordinates.ones[group]),
        diseases,
    };

    let radius = network.radius(&coordinates.ones);
    let beta = beta.unwrap_or(ratio(REACH, radius));
    ensure!(
        beta * radius < 1.0,
        "katzlda.beta = {beta} makes the walks diverge: on this network it must be below {:.3e}",
        1.0 / radius
    );
    Ok(coordinates.scores(data, network.walks(beta)?))
}

/// The symmetric matrix `[[diseases, pairs], [pairs', lncrnas]]`.
struct Network {
    diseases: Matrix,
    pairs: Sparse,
    lncrnas: Matrix,
}

impl Network {
    /// `ones` is the vector that is 1 on every lncRNA.
    fn radius(&self, ones: &[f64]) -> f64 {
        let (count, back) = (self.diseases.nrows(), self.pairs.transposed(ones.len()));
        let start = std::iter::repeat_n(1.0, count).chain(ones.iter().copied()).collect();
        spectral_radius(start, &|vector| {
            let (diseases, lncrnas) = vector.split_at(count);
            let across = self.pairs.times_vector(lncrnas).chain(back.times_vector(diseases));
            let within = (0..count).map(|row| dot(self.diseases.at(row), diseases));
            let within =
                within.chain((0..ones.len()).map(|row| dot(self.lncrnas.at(row), lncrnas)));
            across.zip(within).map(|(across, within)| across + within).collect()
        })
    }

    /// The disease-by-lncRNA block of `(I - beta H)^-1`, by the Schur complement of the lncRNAs.
    fn walks(self, beta: f64) -> Result<Matrix> {
        let damped = |mut similarity: Matrix| {
            scale_rows(&mut similarity, |_| -beta);
            similarity.diag_mut().mapv_inplace(|cell| cell + 1.0);
            similarity
        };
        let mut outward = self.pairs.times(&Cholesky::new(damped(self.lncrnas))?.inverse());
        scale_rows(&mut outward, |_| beta);
        let returning = self.pairs.times(&transposed(&outward));
        let mut complement = damped(self.diseases);
        add_scaled(complement.cells_mut(), -beta, returning.cells());
        Ok(Cholesky::new(complement)?.solve(outward))
    }
}
