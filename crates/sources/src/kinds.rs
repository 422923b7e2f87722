//! The keys of `[sources]`.

use lncast_core::{
    Descriptor, DiseaseSimilarity, Expression, Gene, LncrnaMirna, Measurement, Mention,
    MirnaDisease, OntologyTerm, Override, Retraction, SampleDiseases,
};
use lncast_flow::Registry;
use lncast_ingest::{Expected, ReadStage, Source, SourceKind};

/// Declares each kind as a type, and registers a stage for it.
macro_rules! kinds {
    ($($kind:ident($name:literal): $sources:ident => $row:ty, $content:ident, $about:literal;)+) => {
        $(
            struct $kind;

            impl SourceKind for $kind {
                type Row = $row;
                const NAME: &'static str = $name;
                const ABOUT: &'static str = $about;
                const SOURCES: &'static [Source<$row>] = crate::$sources;
                const CONTENT: Expected = Expected::$content;
            }
        )+

        pub fn register(registry: &mut Registry) {
            $(registry.add::<ReadStage<$kind>>(env!("LNCAST_FINGERPRINT"));)+
        }
    };
}

kinds! {
    Associations("associations"): ASSOCIATIONS => Mention, SomeRows,
        "Reads lncRNA-disease pairs from a database, a table or a matrix";
    Measurements("measurements"): MEASUREMENTS => Measurement, SomeRows,
        "Reads numbers by gene, or by gene and disease";
    Samples("sample-diseases"): SAMPLE_DISEASES => SampleDiseases, AnyRows,
        "Reads the diseases for which tissues and cohorts speak";
    Mesh("mesh"): MESH => Descriptor, Vocabulary,
        "Reads MeSH's disease branches";
    Hgnc("hgnc"): GENES => Gene, Vocabulary,
        "Reads HGNC, in place of the embedded copy";
    Annotation("annotation"): GENES => Gene, Vocabulary,
        "Reads the genome's annotation, in place of the embedded copy";
    GeneTable("gene-table"): GENES => Gene, Vocabulary,
        "Reads further ids and names of genes";
    Ontology("ontology"): ONTOLOGY => OntologyTerm, Vocabulary,
        "Reads a disease ontology";
    Overrides("overrides"): OVERRIDES => Override, AnyRows,
        "Reads corrections to name resolution";
    Retractions("retractions"): RETRACTIONS => Retraction, AnyRows,
        "Reads which papers stand retracted";
    Levels("expression"): EXPRESSION => Expression, SomeRows,
        "Reads expression across tissues";
    Partners("lncrna-mirna"): LNCRNA_MIRNA => LncrnaMirna, SomeRows,
        "Reads which lncRNAs bind which miRNAs";
    MirnaDiseases("mirna-disease"): MIRNA_DISEASE => MirnaDisease, SomeRows,
        "Reads miRNA-disease pairs";
    Similarities("disease-similarity"): DISEASE_SIMILARITY => DiseaseSimilarity, UsersNumbers,
        "Reads a disease similarity";
}
