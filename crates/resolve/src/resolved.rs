//! What a name was taken to mean, and why.

use lncast_core::Text;

/// What decided a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    #[default]
    Unmatched,
    Ambiguous,
    Override,
    ShippedTable,
    Id,
    AsWritten,

    ApprovedSymbol,
    PreviousSymbol,
    Alias,
    FullName,
    GeneTable,
    CloneName,
    ContigName,
    MouseSymbol,
    Prefix,
    Unnumbered,
    Transcript,
    Compound,
    NotTheProtein,
    Date,

    Heading,
    EntryTerm,
    Wording,
    OntologySynonym,
    PlacedByOntology,
    PlacedByEntryTerm,
    PlacedByWords,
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
