//! What a model may know besides its training pairs: similarities, and measurements as terms.
//! This crate knows nothing of models.

mod expression;
mod findings;
mod groups;
mod measured;
mod mirna;
mod ontology;
mod places;
mod profiles;
mod scaling;
mod semantic;
pub mod stages;
mod stored;

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use lncast_core::{Disease, LncrnaIndex, Measure, Names, SideData};
use lncast_linalg::{Matrix, Spectrum, ensure_room};

pub use expression::Coexpression;
pub use findings::fold_change_words;
pub use groups::Groups;
pub use lncast_measure_expression::{ENRICHED, SOURCE as EXPRESSION};
pub use lncast_measure_mirna::SOURCE as MIRNA;
pub use measured::{Cells, Measured, MeasuredTerm, Scope, value_of};
pub use mirna::{Lfscm, Partners};
pub use ontology::Ontology;
pub use profiles::{
    InternalConfidence, best_match_average, mean_degree, profile_kernel, sharpen, transposed_sets,
};
pub use scaling::fold_change_term;
use semantic::Semantic;
pub use semantic::SemanticRows;
pub use stored::{Side, Stored};

/// Label-free data, aligned with the names of one matrix and shared by all of its folds.
///
/// Each part is computed when it is first asked for. None of that may use rayon: a thread that
/// waits there takes on other work, which could ask for the same part and never get it.
pub struct Features {
    pub diseases: Names,
    pub lncrnas: Names,
    pub side: Arc<Side>,
    /// Diseases of the matrix that the side data does not have, with their places in MeSH.
    further_diseases: Vec<Disease>,
    measured: OnceLock<Measured>,
    in_mesh: Vec<bool>,
    cancer: Vec<bool>,
    wang: OnceLock<Semantic>,
    content: OnceLock<Semantic>,
    wang_spectrum: OnceLock<Spectrum>,
    expression: OnceLock<Coexpression>,
    partners: OnceLock<Partners>,
    lfscm: OnceLock<Lfscm>,
    wang_rows: OnceLock<SemanticRows>,
    catalogue: OnceLock<Arc<Self>>,
    ontology: OnceLock<Ontology>,
}

impl Features {
    /// Two diseases with a lower Wang similarity are unrelated.
    pub const UNRELATED: f64 = 0.3;

    pub fn new(diseases: Names, lncrnas: Names, side: Arc<SideData>) -> Self {
        Self::sharing(diseases, lncrnas, Side::new(side, Stored::default()), Vec::new())
    }

    /// For one of several matrices on the same side data.
    pub fn sharing(
        diseases: Names,
        lncrnas: Names,
        side: Arc<Side>,
        further_diseases: Vec<Disease>,
    ) -> Self {
        let places =
            semantic::places(&diseases, side.data.diseases.iter().chain(&further_diseases));
        Self {
            in_mesh: places
                .iter()
                .map(|place| place.is_some_and(|row| !row.ancestors.is_empty()))
                .collect(),
            cancer: places.iter().map(|place| place.is_some_and(|row| row.cancer)).collect(),
            diseases,
            lncrnas,
            side,
            further_diseases,
            measured: OnceLock::new(),
            wang: OnceLock::new(),
            content: OnceLock::new(),
            wang_spectrum: OnceLock::new(),
            expression: OnceLock::new(),
            partners: OnceLock::new(),
            lfscm: OnceLock::new(),
            wang_rows: OnceLock::new(),
            catalogue: OnceLock::new(),
            ontology: OnceLock::new(),
        }
    }

    fn disease_rows(&self) -> impl Iterator<Item = &Disease> {
        self.side.data.diseases.iter().chain(&self.further_diseases)
    }

    /// For each disease, its row with its place in MeSH, if it has one.
    pub fn places(&self) -> Vec<Option<&Disease>> {
        semantic::places(&self.diseases, self.disease_rows())
    }

    pub fn ontology(&self) -> &Ontology {
        self.ontology.get_or_init(|| Ontology::new(&self.places()))
    }

    pub fn measured(&self) -> &Measured {
        self.measured.get_or_init(|| Measured::new(self))
    }

    fn semantic_rows(&self, measure: Measure) -> SemanticRows {
        SemanticRows::new(measure, &self.diseases, &self.places(), &self.side.data.similarity)
    }

    fn semantic(&self, measure: Measure) -> Semantic {
        let rows = self.semantic_rows(measure);
        match self.side.stored_similarities(&self.diseases) {
            Some(stored) => Semantic::stored(&rows, measure, &self.diseases, &stored),
            None => Semantic::new(&rows),
        }
    }

    /// For each disease, whether it has a place in MeSH.
    pub fn in_mesh(&self) -> &[bool] {
        &self.in_mesh
    }

    /// For each disease, whether it is among MeSH's neoplasms.
    pub fn cancer(&self) -> &[bool] {
        &self.cancer
    }

    /// Refuses more diseases than [`Self::wang`] and [`Self::content`] can hold.
    pub fn ensure_similarities_fit(&self) -> Result<()> {
        let count = self.diseases.len();
        ensure_room(2 * count * count, format_args!("the similarities of {count} diseases"))
    }

    /// Wang's similarity of every two diseases.
    pub fn wang(&self) -> &Matrix {
        &self.wang.get_or_init(|| self.semantic(Measure::Wang)).similarity
    }

    pub fn wang_rows(&self) -> &SemanticRows {
        self.wang_rows.get_or_init(|| self.semantic_rows(Measure::Wang))
    }

    pub fn wang_spectrum(&self) -> &Spectrum {
        self.wang_spectrum.get_or_init(|| Spectrum::new(self.wang()))
    }

    /// The similarity of every two diseases by the information content of their ancestors.
    pub fn content(&self) -> &Matrix {
        &self.semantic_content().similarity
    }

    /// Replaces each cell of a disease kernel by its mean with [`Self::content`], where MeSH or the
    /// given table knows both diseases.
    pub fn blend_content(&self, kernel: &mut Matrix) {
        self.semantic_content().blend(&self.in_mesh, kernel);
    }

    fn semantic_content(&self) -> &Semantic {
        self.content.get_or_init(|| self.semantic(Measure::Content))
    }

    /// The same diseases with all lncRNAs of the side data, listed here or not, and no others.
    pub fn catalogue(&self) -> &Arc<Self> {
        self.catalogue.get_or_init(|| {
            let (diseases, lncrnas) = (self.diseases.clone(), self.side.lncrnas().clone());
            Arc::new(Self::sharing(
                diseases,
                lncrnas,
                self.side.clone(),
                self.further_diseases.clone(),
            ))
        })
    }

    /// For each lncRNA, its position in the catalogue.
    pub fn in_catalogue(&self) -> Vec<Option<LncrnaIndex>> {
        let positions = self.side.lncrnas().positions_of(&self.lncrnas);
        positions.map(|position| Some(LncrnaIndex(position? as u32))).collect()
    }

    pub fn expression(&self) -> &Coexpression {
        self.expression.get_or_init(|| Coexpression::new(&self.lncrnas, &self.side.data.expression))
    }

    pub fn partners(&self) -> &Partners {
        self.partners.get_or_init(|| Partners::new(&self.diseases, &self.lncrnas, &self.side.data))
    }

    /// Fails if it would not fit in memory.
    pub fn lfscm(&self) -> Result<&Lfscm> {
        Lfscm::get_or_compute(&self.lfscm, self.partners(), &self.side.data)
    }
}
