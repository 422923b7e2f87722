//! What the side data says, whatever is reported. It covers every lncRNA of the side data, so
//! nothing here depends on which names a matrix lists.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use lncast_core::{DiseaseIndex, LncrnaIndex};
use lncast_features::{Features, Measured, Scope};
use lncast_linalg::{Cholesky, Matrix, Rows, add_scaled, dot, gram};

use super::terms::{self, Term};

/// Added to the covariance of shapes, spread over the tissues.
const RIDGE: f64 = 0.3;

/// An lncRNA's position in the catalogue, which is not its column in the matrix.
pub type Gene = LncrnaIndex;

/// For each measured term of a pair, its values by gene.
pub type PairValues = Vec<Vec<(Gene, f64)>>;

pub struct SideFacts {
    /// The matrix's diseases, with the side data's lncRNAs.
    pub catalogue: Arc<Features>,
    /// The gene of each of the matrix's lncRNAs.
    pub genes: Vec<Option<Gene>>,
    pub terms: Vec<Term>,
    /// Genes by the measured terms of an lncRNA; NaN where a gene has no value.
    gene_values: Matrix,
    pair_values: Vec<OnceLock<PairValues>>,
    /// The ranks of each profile's tissues, less those of the average profile.
    shapes: Matrix,
    covariance: Cholesky,
}

impl SideFacts {
    pub fn new(features: &Features) -> Result<Arc<Self>> {
        let catalogue = features.catalogue().clone();
        let genes = features.in_catalogue();

        let measured = catalogue.measured();
        let gene_terms = measured.terms_of(&[Scope::Lncrna]);
        let mut gene_values =
            Matrix::from_elem((catalogue.lncrnas.len(), gene_terms.clone().count()), f64::NAN);
        for (position, term) in gene_terms.enumerate() {
            for &(gene, value) in measured.of_lncrnas(term) {
                gene_values[(gene.column(), position)] = value;
            }
        }

        let mut shapes = catalogue.expression().factors.clone();
        let (count, tissues) = shapes.dim();
        let mut sums = vec![0.0; tissues];
        (0..count).for_each(|row| add_scaled(&mut sums, 1.0, shapes.at(row)));
        (0..count).for_each(|row| add_scaled(shapes.at_mut(row), -1.0 / count as f64, &sums));
        let mut covariance = gram(shapes.t()) / count.max(1) as f64;
        covariance.diag_mut().mapv_inplace(|variance| variance + RIDGE / tissues as f64);
        Ok(Arc::new(Self {
            terms: terms::all(measured),
            pair_values: catalogue.diseases.iter().map(|_| OnceLock::new()).collect(),
            covariance: Cholesky::new(covariance)?,
            catalogue,
            genes,
            gene_values,
            shapes,
        }))
    }

    pub fn measured(&self) -> &Measured {
        self.catalogue.measured()
    }

    pub fn gene_term_count(&self) -> usize {
        self.gene_values.ncols()
    }

    /// The gene's value of each measured term of an lncRNA; NaN where it has none.
    pub fn gene_values(&self, gene: Gene) -> &[f64] {
        self.gene_values.at(gene.column())
    }

    /// They are kept, since learning asks for each disease several times.
    pub fn pair_values(&self, disease: DiseaseIndex) -> &PairValues {
        self.pair_values[disease.row()].get_or_init(|| {
            let terms = self.measured().terms_of(terms::PAIR_SCOPES);
            terms.map(|term| self.measured().of_pairs(term, disease).into_owned()).collect()
        })
    }

    pub fn tissues(&self) -> usize {
        self.shapes.ncols()
    }

    pub fn shape(&self, gene: Option<Gene>) -> Option<&[f64]> {
        Some(self.shapes.at(self.catalogue.expression().row_of[gene?.column()]? as usize))
    }

    /// Fisher's discriminant: its product with a shape tells how like `typical` that shape is.
    pub fn discriminant(&self, mut typical: Vec<f64>) -> Vec<f64> {
        self.covariance.solve_vector(&mut typical);
        typical
    }

    pub fn likeness(&self, gene: Option<Gene>, discriminant: &[f64]) -> Option<f64> {
        Some(dot(self.shape(gene)?, discriminant))
    }
}
