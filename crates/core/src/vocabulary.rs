//! The names that genes and diseases are resolved to. MeSH has a module of its own.

use crate::{Keyword, Text, record};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Locus {
    #[default]
    Other,
    Lncrna,
    /// Immunoglobulin and T-cell receptor segments too.
    ProteinCoding,
    Pseudogene,
    /// miRNAs, snoRNAs and the other short RNAs.
    SmallRna,
}

impl Keyword for Locus {}

impl Locus {
    /// From a locus type of HGNC, a biotype of Ensembl or GENCODE, old or new, or a gene type of NCBI.
    pub fn of_biotype(biotype: &str) -> Self {
        let key =
            biotype.to_ascii_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let is_among = |list: &str| list.split_whitespace().any(|known| known == key);
        let is_immune_receptor = (key.starts_with("ig") || key.starts_with("tr")) && key.len() == 7;
        if is_among(LNCRNA_BIOTYPES) {
            Self::Lncrna
        } else if is_among(SMALL_RNA_BIOTYPES) || key.ends_with("rnapseudogene") {
            Self::SmallRna
        } else if is_among(CODING_BIOTYPES) || is_immune_receptor && key.ends_with("gene") {
            Self::ProteinCoding
        } else if key.ends_with("pseudogene") || key == "pseudo" {
            Self::Pseudogene
        } else {
            Self::Other
        }
    }

    /// Whether the gene is surely no lncRNA. Papers study some pseudogenes and regions as such.
    pub fn rules_out_lncrna(self) -> bool {
        matches!(self, Self::ProteinCoding | Self::SmallRna)
    }
}

const LNCRNA_BIOTYPES: &str = "rnalongnoncoding lncrna lincrna antisense antisenserna senseintronic \
    senseoverlapping processedtranscript macrolncrna 3primeoverlappingncrna \
    bidirectionalpromoterlncrna longnoncodingrna noncodingrna noncoding ncrna";
const SMALL_RNA_BIOTYPES: &str = "rnamicro rnasmallnuclear rnasmallnucleolar rnatransfer \
    rnaribosomal rnavault rnay rnacluster rnamisc mirna snrna snorna scarna scrna srna rrna trna \
    mtrrna mttrna vaultrna miscrna ribozyme";
const CODING_BIOTYPES: &str = "genewithproteinproduct proteincoding proteincodinggene \
    immunoglobulingene tcellreceptorgene complexlocusconstituent polymorphicpseudogene mrna";

record! {
    /// A gene of HGNC or of another gene table.
    pub struct Gene("genes", 1) {
        /// The approved symbol, or the table's own name for the gene.
        pub symbol: Text,
        /// Such as `HGNC:29665`.
        pub hgnc_id: Option<Text>,
        /// Without its version.
        pub ensembl_id: Option<Text>,
        pub full_name: Option<Text>,
        pub locus: Locus,
        pub previous_symbols: Vec<Text>,
        pub aliases: Vec<Text>,
        /// NCBI's id, which `LOC` names carry too.
        pub entrez_id: Option<u32>,
        /// RefSeq accessions, transcript ids and retired Ensembl ids.
        pub other_ids: Option<Vec<Text>>,
        /// Its names after a clone in GENCODE up to release 26, such as `RP11-34P13.7`.
        pub clone_names: Option<Vec<Text>>,
        /// Its names after a contig in Ensembl 90 to 103, such as `AL627309.1`.
        pub contig_names: Option<Vec<Text>>,
        /// The symbol of its counterpart in the mouse.
        pub mouse_symbol: Option<Text>,
        /// The release of the built-in annotation that last had it.
        pub release: Option<Text>,
        /// On GRCh38, without `chr`.
        pub chromosome: Option<Text>,
        /// From 1.
        pub start: Option<u32>,
        pub end: Option<u32>,
        /// `+` or `-`.
        pub strand: Option<Text>,
        /// The median length of its transcripts.
        pub transcript_length: Option<u32>,
    }
}

record! {
    /// A term of a disease ontology.
    pub struct OntologyTerm("ontology", 1) {
        /// Such as `DOID:1612`.
        pub id: Text,
        /// Ids that were merged into this one.
        pub other_ids: Vec<Text>,
        pub name: Text,
        /// Exact synonyms only.
        pub synonyms: Vec<Text>,
        /// Cross-references to MeSH, without their prefix.
        pub mesh_ids: Vec<Text>,
        pub parents: Vec<Text>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[derive(serde::Serialize, serde::Deserialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Entity {
    #[default]
    Lncrna,
    Disease,
}

impl Keyword for Entity {}

record! {
    /// A correction to how one name is resolved.
    pub struct Override("overrides", 1) {
        pub kind: Entity,
        /// The name as a source writes it.
        pub name: Text,
        /// The name or id to use; the name itself keeps it apart.
        pub resolved: Option<Text>,
        /// For a disease without a heading: the MeSH headings or ids to place it under.
        pub under: Vec<Text>,
        pub source: Text,
        pub line: u32,
    }
}
