use lncast_core::{Entity, Grade, Pmid, Text, record};

record! {
    /// What one spelling was taken to mean. `kind`, `name`, `resolved` and `under` are also the
    /// columns of an overrides table.
    pub struct NameDecision("name-decisions", 1) {
        pub kind: Entity,
        /// As a source writes it.
        pub name: Text,
        /// The name that the other artifacts use.
        pub resolved: Text,
        /// For a disease without a heading: the nearest headings above it.
        pub under: Vec<Text>,
        /// The HGNC, Ensembl or MeSH id.
        pub id: Option<Text>,
        /// What decided; `docs/names.md` lists the rules.
        pub rule: Text,
        /// Whether it is a plain protein-coding gene.
        pub coding: bool,
        /// What a name that stays apart might have meant.
        pub candidates: Vec<Text>,
        /// Known names that are one typing error away. They are never merged.
        pub suggestions: Vec<Text>,
        /// The rows of associations that use the spelling; 0 if only side data does.
        pub rows: u32,
        /// The source of its first use.
        pub source: Text,
        pub line: u32,
    }
}

record! {
    /// A known pair, with a summary of its evidence.
    pub struct KnownPair("pairs", 1) {
        pub disease: Text,
        pub lncrna: Text,
        /// Distinct PubMed IDs.
        pub papers: u32,
        pub first_pmid: Option<Pmid>,
        pub sources: Vec<Text>,
        /// The best among its rows.
        pub grade: Grade,
        /// Whether any source calls it causal.
        pub causal: bool,
        /// Whether all its rows are text-mined.
        pub text_mined: Option<bool>,
    }
}

record! {
    /// A pair that is no longer known, because all of its papers are retracted.
    pub struct RetractedPair("retracted-pairs", 1) {
        pub disease: Text,
        pub lncrna: Text,
        pub pmids: Vec<Text>,
    }
}

record! {
    /// When the evidence ends. It has no row if no paper has a PubMed ID.
    pub struct EvidenceEnd("evidence-end", 1) {
        /// Nearly the newest: one stray row does not move it.
        pub pmid: Pmid,
        /// Such as "April 2020".
        pub month: Text,
    }
}
