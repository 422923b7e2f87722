//! Every source, by what it gives. `Layout::Text` sources are tried before all `Layout::Table`
//! ones. Within a layout the first that recognises a file reads it, so list the particular before
//! the general.

mod kinds;

pub use kinds::register;
use lncast_core::{
    Descriptor, DiseaseSimilarity, Expression, Gene, LncrnaMirna, Measurement, Mention,
    MirnaDisease, OntologyTerm, Override, Retraction, SampleDiseases,
};
use lncast_ingest::Source;

pub const ASSOCIATIONS: &[Source<Mention>] = &[
    lncast_ingest_lncrnadisease::V2_AND_V3,
    lncast_ingest_lnc2cancer::V3,
    lncast_ingest_pubmed::XML,
    lncast_ingest_pubmed::MEDLINE,
    lncast_ingest_pubmed::CSV,
    lncast_ingest_pairs::NAMELESS,
    // A matrix may have `lncRNA` in its corner and a column `cancer`.
    lncast_ingest_pairs::MATRIX,
    lncast_ingest_pairs::TABLE,
    // Those without a header come last.
    lncast_ingest_lncrnadisease::V2017,
    lncast_ingest_pairs::BARE_PAIRS,
];

pub const MEASUREMENTS: &[Source<Measurement>] = &[
    lncast_ingest_gwas::CATALOG,
    lncast_ingest_gwas::TABLE,
    lncast_ingest_gepia::GEPIA2,
    lncast_ingest_diseases::KNOWLEDGE,
    lncast_ingest_measurements::TABLE,
];

pub const SAMPLE_DISEASES: &[Source<SampleDiseases>] = &[lncast_ingest_overrides::SAMPLES];

pub const MESH: &[Source<Descriptor>] =
    &[lncast_ingest_mesh::XML, lncast_ingest_mesh::MTREES, lncast_ingest_mesh::TREE_TABLE];

pub const GENES: &[Source<Gene>] =
    &[lncast_ingest_genes::GTF, lncast_ingest_genes::HGNC, lncast_ingest_genes::GENE_TABLE];

pub const ONTOLOGY: &[Source<OntologyTerm>] = &[lncast_ingest_obo::OBO];

pub const OVERRIDES: &[Source<Override>] = &[lncast_ingest_overrides::TABLE];

pub const RETRACTIONS: &[Source<Retraction>] =
    &[lncast_ingest_retractions::RETRACTION_WATCH, lncast_ingest_retractions::JSON_LIST];

pub const EXPRESSION: &[Source<Expression>] =
    &[lncast_ingest_expression::GCT, lncast_ingest_expression::TABLE];

pub const LNCRNA_MIRNA: &[Source<LncrnaMirna>] =
    &[lncast_ingest_mirna::STARBASE, lncast_ingest_mirna::PARTNER_TABLE];

pub const MIRNA_DISEASE: &[Source<MirnaDisease>] =
    &[lncast_ingest_mirna::HMDD, lncast_ingest_mirna::HMDD_V2];

pub const DISEASE_SIMILARITY: &[Source<DiseaseSimilarity>] =
    &[lncast_ingest_similarity::TABLE, lncast_ingest_similarity::SQUARE];
