//! What a biologist would do by herself: the most up-regulated first, and ties by the level in the
//! disease's tissue.

use std::sync::Arc;

use anyhow::Result;
use lncast_core::{DiseaseIndex, LncrnaIndex, MeasurementKind, Pair, Text};
use lncast_features::{ENRICHED, Features, MeasuredTerm, Scope, fold_change_term};

use crate::{Fitted, Learned, Method, Model, Training, controls};

/// Smaller than any difference between two fold changes.
const TIE_BREAK: f64 = 1e-6;

pub const METHOD: Method = Method {
    name: "fold-change",
    title: "The most up-regulated in the disease first, then the most expressed in its tissue",
    new_diseases: true,
    new_lncrnas: true,
    make: |_| Box::new(FoldChange),
    exchangeable: false,
    ..controls::POPULARITY
};

struct FoldChange;

impl Model for FoldChange {
    fn fit(&self, Training { features, .. }: Training) -> Result<Box<dyn Fitted>> {
        let catalogue = features.catalogue().clone();
        let profiles =
            features.side.data.expression.iter().enumerate().filter(|(_, row)| row.is_complete());
        let profiles = profiles
            .filter_map(|(position, row)| Some((position, catalogue.lncrnas.index_of(&row.gene)?)));
        Ok(Box::new(Changes {
            profiles: profiles.collect(),
            genes: features.in_catalogue(),
            catalogue,
        }))
    }

    fn has_weights(&self) -> bool {
        true
    }

    fn ranks_by_measurements(&self) -> bool {
        true
    }

    fn learn(&self, _: Training) -> Result<Learned> {
        Ok(Learned::new())
    }

    fn restore(&self, training: Training, _: &Learned) -> Result<Box<dyn Fitted>> {
        self.fit(training)
    }
}

struct Changes {
    catalogue: Arc<Features>,
    genes: Vec<Option<LncrnaIndex>>,
    /// The position of each row of expression, with that of its gene in the catalogue.
    profiles: Vec<(usize, usize)>,
}

impl Changes {
    fn rises(&self) -> impl Iterator<Item = &MeasuredTerm> {
        self.catalogue.measured().terms_of(&[Scope::Pair]).filter(|term| {
            term.kind == MeasurementKind::FoldChange
                && *term.name == fold_change_term(&term.measurement, 1.0).0
        })
    }

    /// For each gene, its highest level in the disease's tissues or, if it has none, its mean.
    fn levels(&self, disease: DiseaseIndex) -> Vec<f64> {
        let (measured, rows) = (self.catalogue.measured(), &self.catalogue.side.data.expression);
        let terms = measured.terms.iter().filter(|term| &*term.measurement == ENRICHED);
        let mut levels = vec![0.0_f64; self.catalogue.lncrnas.len()];
        let tissues: Vec<_> = terms.flat_map(|term| measured.samples(term, disease)).collect();
        for table in self.profiles.chunk_by(|a, b| {
            rows[a.0].source == rows[b.0].source && rows[a.0].levels.len() == rows[b.0].levels.len()
        }) {
            let all = &rows[table[0].0].tissues;
            let own: Vec<_> =
                (0..all.len()).filter(|&column| tissues.contains(&&all[column])).collect();
            for &(row, gene) in table {
                let row = &rows[row].levels;
                let highest = own.iter().map(|&column| row[column]).reduce(f64::max);
                levels[gene] = levels[gene]
                    .max(highest.unwrap_or_else(|| row.iter().sum::<f64>() / row.len() as f64));
            }
        }
        levels
    }
}

impl Fitted for Changes {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        for (&disease, row) in diseases.iter().zip(scores.chunks_mut(self.genes.len().max(1))) {
            let (levels, mut rises) =
                (self.levels(disease), vec![0.0_f64; self.catalogue.lncrnas.len()]);
            for term in self.rises() {
                for &(gene, value) in self.catalogue.measured().of_pairs(term, disease).iter() {
                    rises[gene.column()] = rises[gene.column()].max(value);
                }
            }
            let of_gene = |gene: LncrnaIndex| {
                rises[gene.column()] + TIE_BREAK * levels[gene.column()].ln_1p()
            };
            row.iter_mut()
                .zip(&self.genes)
                .for_each(|(score, gene)| *score = gene.map_or(0.0, of_gene));
        }
    }

    fn reasons(&self, pair: Pair) -> Vec<Text> {
        let Some(lncrna) = self.genes[pair.lncrna.column()] else { return Vec::new() };
        self.rises()
            .filter_map(|term| self.catalogue.measured().finding(term, Pair { lncrna, ..pair }))
            .collect()
    }

    fn specific_parts(&self, disease: DiseaseIndex) -> Option<Vec<f64>> {
        let mut parts = vec![0.0; self.genes.len()];
        self.score(&[disease], &mut parts);
        Some(parts)
    }
}
