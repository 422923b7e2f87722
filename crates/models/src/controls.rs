//! Rules that know no biology. Each score is a disease's factor times an lncRNA's.

use anyhow::{Result, ensure};
use lncast_core::{DiseaseIndex, SparseRows};
use lncast_features::Groups;

use crate::method::direct;
use crate::{Fidelity, Fitted, Method, Role, Training};

pub const POPULARITY: Method = Method {
    name: "popularity",
    title: "The product of the disease's and the lncRNA's numbers of pairs",
    citation: "",
    role: Role::Control,
    fidelity: Fidelity::DefinedHere,
    global: true,
    new_diseases: false,
    new_lncrnas: false,
    needs_pmids: false,
    exchangeable: true,
    parameters: &[],
    make: |_| direct(|training| Ok(popularity(training, 1.0))),
};

pub const ORPHANS_FIRST: Method = Method {
    name: "orphans-first",
    title: "As popularity, but lncRNAs without a pair come first",
    make: |_| direct(|training| Ok(popularity(training, training.known.pair_count() as f64))),
    ..POPULARITY
};

pub const LITERATURE: Method = Method {
    name: "literature",
    title: "The product of the disease's and the lncRNA's numbers of papers",
    needs_pmids: true,
    exchangeable: false,
    make: |_| direct(literature),
    ..POPULARITY
};

struct Product {
    diseases: Vec<f64>,
    lncrnas: Vec<f64>,
    ties: Groups,
}

impl Product {
    fn new(diseases: Vec<f64>, lncrnas: Vec<f64>) -> Self {
        Self { ties: Groups::new(lncrnas.iter().map(|score| score.to_bits())), diseases, lncrnas }
    }
}

impl Fitted for Product {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        for (&disease, row) in diseases.iter().zip(scores.chunks_mut(self.lncrnas.len().max(1))) {
            let factor = self.diseases[disease.row()];
            row.iter_mut().zip(&self.lncrnas).for_each(|(score, lncrna)| *score = factor * lncrna);
        }
    }

    fn ties(&self) -> Option<&Groups> {
        Some(&self.ties)
    }
}

/// `orphan` is the factor of an lncRNA without a pair.
fn popularity(Training { known, .. }: Training, orphan: f64) -> Product {
    let factors = |sets: &SparseRows, empty: f64| {
        sets.rows().map(|set| if set.is_empty() { empty } else { set.len() as f64 + 1.0 }).collect()
    };
    Product::new(factors(known.by_disease(), 1.0), factors(known.by_lncrna(), orphan))
}

/// A paper weighs 1, shared among its pairs. A report without a PubMed ID weighs nothing.
fn literature(Training { known, .. }: Training) -> Result<Product> {
    ensure!(
        known.has_pmids() || known.pair_count() == 0,
        "literature needs PubMed IDs, and these associations have none"
    );
    let mut reports: Vec<_> =
        known.reports().iter().filter_map(|report| Some((report.pmid?, report.pair))).collect();
    reports.sort_unstable();
    let mut diseases = vec![0.0; known.diseases().len()];
    let mut lncrnas = vec![0.0; known.lncrnas().len()];
    for paper in reports.chunk_by(|a, b| a.0 == b.0) {
        for (_, pair) in paper {
            diseases[pair.disease.row()] += 1.0 / paper.len() as f64;
            lncrnas[pair.lncrna.column()] += 1.0 / paper.len() as f64;
        }
    }
    Ok(Product::new(diseases, lncrnas))
}
