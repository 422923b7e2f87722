//! What a name was taken to mean, and why.

use lncast_core::{Text, keywords};

keywords! {
    /// What decided a name.
    pub enum Rule {
        Unmatched = "unmatched",
        Ambiguous = "ambiguous",
        Override = "override",
        ShippedTable = "shipped-table",
        Id = "id",
        AsWritten = "as-written",

        ApprovedSymbol = "approved-symbol",
        PreviousSymbol = "previous-symbol",
        Alias = "alias",
        FullName = "full-name",
        GeneTable = "gene-table",
CloneName = "clone-name",
ContigName = "contig-name",
MouseSymbol = "mouse-symbol",
        Prefix = "prefix",
        Unnumbered = "unnumbered",
        Transcript = "transcript",
        Compound = "compound",
        NotTheProtein = "not-the-protein",
        Date = "date",

        Heading = "heading",
        EntryTerm = "entry-term",
        Wording = "wording",
        OntologySynonym = "ontology-synonym",
        PlacedByOntology = "placed-by-ontology",
        PlacedByEntryTerm = "placed-by-entry-term",
        PlacedByWords = "placed-by-words",
    }
}

/// Equal for all names of one gene, or of one disease. It has no meaning outside one process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(pub(crate) u64);

#[derive(Clone, Debug, PartialEq)]
pub struct Resolved<T> {
    /// The vocabulary's name, or the tidied spelling of a name that no vocabulary has. Two such
    /// spellings may differ and still be one thing, so compare by `identity`.
    pub name: Text,
    pub identity: Identity,
    pub rule: Rule,
    /// What a name that stays apart might have meant.
    pub candidates: Vec<Text>,
    pub facts: T,
}

impl<T> Resolved<T> {
    pub(crate) fn by(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }
}
