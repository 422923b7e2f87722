//! Every kind of artifact. Rows that models read are declared in `lncast-core`, results here.

mod evaluation;
mod folds;
mod names;
mod papers;
mod predictions;

use lncast_core::Record;
use lncast_core::record::Schema;

pub use evaluation::*;
pub use folds::*;
pub use names::*;
pub use papers::*;
pub use predictions::*;

/// Sources, in the order of the documentation.
const SOURCES: &[Schema] = &[
    lncast_core::Mention::SCHEMA,
    lncast_core::Paper::SCHEMA,
    lncast_core::Listed::SCHEMA,
    lncast_core::Dropped::SCHEMA,
    lncast_core::Descriptor::SCHEMA,
    lncast_core::Gene::SCHEMA,
    lncast_core::OntologyTerm::SCHEMA,
    lncast_core::Override::SCHEMA,
    lncast_core::Retraction::SCHEMA,
    lncast_core::Expression::SCHEMA,
    lncast_core::LncrnaMirna::SCHEMA,
    lncast_core::MirnaDisease::SCHEMA,
    lncast_core::Measurement::SCHEMA,
    lncast_core::SampleDiseases::SCHEMA,
];

const DATA: &[Schema] = &[
    lncast_core::Evidence::SCHEMA,
    lncast_core::Disease::SCHEMA,
    lncast_core::Lncrna::SCHEMA,
    lncast_core::DiseaseSimilarity::SCHEMA,
    lncast_core::Feature::SCHEMA,
    NameDecision::SCHEMA,
    KnownPair::SCHEMA,
    RetractedPair::SCHEMA,
    lncast_core::OtherSpecies::SCHEMA,
    EvidenceEnd::SCHEMA,
];

const PREDICTIONS: &[Schema] =
    &[Learned::SCHEMA, Prediction::SCHEMA, RankedGene::SCHEMA, Reason::SCHEMA];

const EVALUATION: &[Schema] = &[
    Evaluation::SCHEMA,
    HiddenRank::SCHEMA,
    Overview::SCHEMA,
    Metric::SCHEMA,
    Comparison::SCHEMA,
    PairedTest::SCHEMA,
    CurvePoint::SCHEMA,
    Reliability::SCHEMA,
    TrainingPair::SCHEMA,
    SimilarityRow::SCHEMA,
    HiddenPair::SCHEMA,
    ScoredName::SCHEMA,
    Reproduced::SCHEMA,
    CaseStudy::SCHEMA,
];

pub fn all() -> impl Iterator<Item = &'static Schema> {
    [SOURCES, DATA, PREDICTIONS, EVALUATION].into_iter().flatten()
}

pub fn find(kind: &str) -> Option<&'static Schema> {
    all().find(|schema| schema.kind == kind)
}
