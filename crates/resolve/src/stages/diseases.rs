//! The diseases of a run: their names, their places in MeSH and their decisions.

use crate::{DiseaseResolver, Place, Resolved, Rule};
use foldhash::HashMap;
use lncast_artifact::schema::NameDecision;
use lncast_core::words::{count, grouped};
use lncast_core::{Disease, Entity, Mention, Text};

use super::NameMode;
use super::ledger::{Entry, Ledger, Spellings};

pub struct Diseases {
    pub ledger: Ledger<Place>,
    resolver: DiseaseResolver,
    mode: NameMode,
}

impl Diseases {
    pub fn new(
        resolver: DiseaseResolver,
        spellings: Spellings,
        mentions: &[Mention],
        mode: NameMode,
    ) -> Self {
        let given = given_ids(mentions);
        // An `mtrees` file has no ids to look up.
        let has_ids = resolver
            .mesh()
            .descriptors()
            .iter()
            .any(|descriptor| descriptor.id != descriptor.heading);
        let resolve = |name: &Text| match (given.get(name).filter(|_| has_ids), mode) {
            (Some(id), NameMode::AsWritten) => {
                let facts = id.map(|id| resolver.resolve(id).facts);
                let facts = facts.filter(|place| matches!(place, Place::At(_))).unwrap_or_default();
                let rule = if facts == Place::Outside { Rule::AsWritten } else { Rule::Id };
                Resolved { rule, facts, ..resolver.resolve(name) }
            }
            (Some(Some(id)), NameMode::Resolved) => resolver.resolve_with_id(name, id),
            // `as-written` imitates the published methods, which use a MeSH heading or nothing. So
            // a disease is not placed under a broader heading, unless an override says so.
            (None, NameMode::AsWritten) => match resolver.resolve(name) {
                found @ (Resolved { facts: Place::At(_), .. }
                | Resolved { rule: Rule::Override, .. }) => found,
                other => Resolved { rule: Rule::Unmatched, facts: Place::Outside, ..other },
            },
            _ => resolver.resolve(name),
        };
        Self { ledger: Ledger::new(spellings, mode, resolve), resolver, mode }
    }

    /// Whether a spelling has a place in MeSH, or means a disease of the associations.
    pub fn is_known(&self, written: &str) -> bool {
        let resolved = &self.ledger.entry(written).resolved;
        resolved.facts != Place::Outside || self.ledger.is_reported(resolved.identity)
    }

    pub fn table(&self) -> Vec<Disease> {
        let row = |(Entry { resolved, .. }, listed): (&Entry<Place>, bool)| {
            let disease = self.resolver.disease(resolved.name.clone(), &resolved.facts);
            // As in the papers, a pair under one heading is then no pair under the other.
            let twins = disease.twins.filter(|_| matches!(self.mode, NameMode::Resolved));
            Disease { listed, twins, ..disease }
        };
        self.ledger.by_name().map(row).collect()
    }

    pub fn decisions(&self) -> impl Iterator<Item = NameDecision> {
        let heading = |id: &Text| Some(self.resolver.mesh().get(id)?.heading.clone());
        self.ledger.entries().iter().map(move |entry| {
            let mut decision = entry.decision(Entity::Disease, |name| self.resolver.suggest(name));
            match &entry.resolved.facts {
                Place::At(id) => decision.id = Some(id.clone()),
                Place::Under(ids) => decision.under = ids.iter().filter_map(heading).collect(),
                Place::Outside => {}
            }
            decision
        })
    }

    pub fn summary(&self) -> String {
        let (spellings, diseases) = self.ledger.of_associations();
        let among = |test: fn(&Place) -> bool| {
            grouped(diseases.iter().filter(|entry| test(&entry.resolved.facts)).count())
        };
        let outside =
            self.ledger.entries().iter().filter(|entry| entry.resolved.facts == Place::Outside);
        format!(
            "{} as {}: {} in MeSH, {} placed under a heading, {} unmatched ({})",
            count(spellings, "disease spelling"),
            count(diseases.len(), "disease"),
            among(|place| matches!(place, Place::At(_))),
            among(|place| matches!(place, Place::Under(_))),
            among(|place| *place == Place::Outside),
            count(outside.map(|entry| entry.uses.rows as usize).sum(), "row"),
        )
    }
}

/// For each spelling in a table with a `mesh_id` column, the id that most of its rows give.
fn given_ids(mentions: &[Mention]) -> HashMap<&Text, Option<&Text>> {
    let mut votes: HashMap<_, usize> = HashMap::default();
    for row in mentions.iter().filter(|row| row.has_mesh_column || row.mesh_id.is_some()) {
        *votes.entry((&row.disease, row.mesh_id.as_ref())).or_default() += 1;
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    votes.sort_unstable_by_key(|&((_, id), rows)| (id.is_some(), rows, id));
    votes.into_iter().map(|(choice, _)| choice).collect()
}
