//! The genes of a run: their names, their table and their decisions.

use crate::{GeneFacts, GeneResolver, Resolved, Rule};
use lncast_artifact::schema::NameDecision;
use lncast_core::words::{count, grouped};
use lncast_core::{Category, Entity, Lncrna, Text};

use super::NameMode;
use super::ledger::{Entry, Ledger, Spellings};

pub struct Genes {
    pub ledger: Ledger<GeneFacts>,
    resolver: GeneResolver,
    mode: NameMode,
}

impl Genes {
    pub fn new(
        resolver: GeneResolver,
        spellings: Spellings,
        mode: NameMode,
        category: Category,
    ) -> Self {
        let resolve = |name: &Text| match mode {
            NameMode::Resolved if category == Category::Circrna => resolver.resolve_circrna(name),
            NameMode::Resolved => resolver.resolve(name),
            NameMode::AsWritten => Resolved { rule: Rule::AsWritten, ..resolver.resolve(name) },
        };
        Self { ledger: Ledger::new(spellings, mode, resolve), resolver, mode }
    }

    /// Whether side data may speak of the gene. This must not depend on the
    /// associations, or having a profile would give hidden pairs away.
    fn takes_side_data(&self, written: &str) -> bool {
        self.ledger.entry(written).resolved.facts.may_be_lncrna()
    }

    /// The names that a row of side data speaks for, or `None` if its gene is not an lncRNA.
    pub fn side_names(&self, written: &str, in_table: impl Fn(&str) -> bool) -> Option<Vec<Text>> {
        self.takes_side_data(written).then(|| self.ledger.side_names(written, in_table))
    }

    fn is_flagged(&self, entry: &Entry<GeneFacts>) -> bool {
        self.mode == NameMode::Resolved && entry.resolved.facts.is_coding()
    }

    pub fn table(&self) -> Vec<Lncrna> {
        let wanted =
            |entry: &Entry<_>| entry.uses.in_associations() || self.takes_side_data(&entry.written);
        let row = |(entry, listed): (&Entry<GeneFacts>, bool)| Lncrna {
            name: entry.resolved.name.clone(),
            hgnc_id: entry.resolved.facts.hgnc_id.clone(),
            ensembl_id: entry.resolved.facts.ensembl_id.clone(),
            coding: self.is_flagged(entry),
            listed,
            locus: entry.resolved.facts.locus.filter(|_| self.mode == NameMode::Resolved),
        };
        self.ledger.by_name().filter(|(entry, _)| wanted(entry)).map(row).collect()
    }

    pub fn decisions(&self) -> impl Iterator<Item = NameDecision> {
        self.ledger.entries().iter().map(|entry| {
            let facts = &entry.resolved.facts;
            NameDecision {
                id: facts.hgnc_id.clone().or(facts.ensembl_id.clone()),
                coding: self.is_flagged(entry),
                ..entry.decision(Entity::Lncrna, |name| self.resolver.suggest(name))
            }
        })
    }

    pub fn summary(&self) -> String {
        let (spellings, genes) = self.ledger.of_associations();
        if self.mode == NameMode::AsWritten {
            return format!("{} kept as written", count(spellings, "lncRNA spelling"));
        }
        let among = |test: &dyn Fn(&Entry<GeneFacts>) -> bool| {
            grouped(genes.iter().filter(|entry| test(entry)).count())
        };
        format!(
            "{} as {}: {} recognised ({} flagged as protein-coding), {} kept under their own names, {} ambiguous",
            count(spellings, "lncRNA spelling"),
            count(genes.len(), "gene"),
            among(&|entry| entry.resolved.facts.is_recognised()),
            among(&|entry| self.is_flagged(entry)),
            among(&|entry| !entry.resolved.facts.is_recognised()
                && entry.resolved.rule != Rule::Ambiguous),
            among(&|entry| entry.resolved.rule == Rule::Ambiguous),
        )
    }
}
