//! Every spelling of the genes, or of the diseases, and the name that each one goes by.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Identity, Resolved, Rule};
use foldhash::{HashMap, HashSet};
use lncast_artifact::schema::NameDecision;
use lncast_core::{Entity, Text};

use super::NameMode;

/// How a spelling is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Evidence,
    Listed,
    Side,
}

#[derive(Default)]
pub struct Uses {
    pub rows: u32,
    pub listed: bool,
    /// The source and line of the first.
    first: (Text, u32),
}

impl Uses {
    pub fn in_associations(&self) -> bool {
        self.rows > 0 || self.listed
    }
}

#[derive(Default)]
pub struct Spellings(HashMap<Text, Uses>);

impl Spellings {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn note(&mut self, name: &Text, role: Role, source: &Text, line: u32) {
        let first = || Uses { first: (source.clone(), line), ..Uses::default() };
        let uses = self.0.entry(name.clone()).or_insert_with(first);
        uses.rows += u32::from(role == Role::Evidence);
        uses.listed |= role == Role::Listed;
    }
}

pub struct Entry<T> {
    pub written: Text,
    pub uses: Uses,
    pub resolved: Resolved<T>,
}

pub struct Ledger<T> {
    /// In the order of their spellings.
    entries: Vec<Entry<T>>,
    by_spelling: HashMap<Text, usize>,
    /// With names as written: the spellings that the associations have for each gene or disease.
    kept_apart: HashMap<Identity, Vec<Text>>,
    reported: HashSet<Identity>,
}

impl<T: Clone> Ledger<T> {
    pub fn new(
        spellings: Spellings,
        mode: NameMode,
        resolve: impl Fn(&Text) -> Resolved<T>,
    ) -> Self {
        let entry = |(written, uses)| Entry { resolved: resolve(&written), written, uses };
        let mut entries: Vec<_> = spellings.0.into_iter().map(entry).collect();
        entries.sort_unstable_by(|a, b| a.written.cmp(&b.written));

        // The commonest spelling names what no vocabulary does; the first by code point in a tie.
        let mut commonest = HashMap::default();
        for (position, Entry { uses, resolved, .. }) in entries.iter().enumerate() {
            let claim =
                (resolved.rule == Rule::Override, uses.rows, uses.listed, Reverse(position));
            let best = commonest.entry(resolved.identity).or_insert(claim);
            *best = claim.max(*best);
        }
        let mut kept_apart: HashMap<_, Vec<_>> = HashMap::default();
        for position in 0..entries.len() {
            let Entry { written, uses, resolved } = &entries[position];
            if mode == NameMode::AsWritten && uses.in_associations() {
                kept_apart.entry(resolved.identity).or_default().push(written.clone());
                entries[position].resolved.name = written.clone();
            } else {
                let (.., Reverse(best)) = commonest[&resolved.identity];
                let Resolved { name, facts, .. } = entries[best].resolved.clone();
                let resolved = &mut entries[position].resolved;
                (resolved.name, resolved.facts) = (name, facts);
            }
        }
        let by_spelling = entries.iter().map(|entry| entry.written.clone()).zip(0..).collect();
        let reported = entries
            .iter()
            .filter(|entry| entry.uses.in_associations())
            .map(|entry| entry.resolved.identity)
            .collect();
        Self { entries, by_spelling, kept_apart, reported }
    }

    /// Whether the associations have the gene or disease under any spelling.
    pub fn is_reported(&self, identity: Identity) -> bool {
        self.reported.contains(&identity)
    }

    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    /// The entry of a spelling that was noted.
    pub fn entry(&self, written: &str) -> &Entry<T> {
        &self.entries[self.by_spelling[written]]
    }

    pub fn name(&self, written: &str) -> Text {
        self.entry(written).resolved.name.clone()
    }

    /// The names that a row of side data speaks for. With names as written, those are all the
    /// associations' spellings of its gene or disease, apart from any that its table has rows for.
    pub fn side_names(&self, written: &str, in_table: impl Fn(&str) -> bool) -> Vec<Text> {
        let resolved = &self.entry(written).resolved;
        match self.kept_apart.get(&resolved.identity) {
            Some(all) => {
                all.iter().filter(|name| ***name == *written || !in_table(name)).cloned().collect()
            }
            None => vec![resolved.name.clone()],
        }
    }

    /// How many spellings the associations have, and an entry for each name that those became.
    pub fn of_associations(&self) -> (usize, Vec<&Entry<T>>) {
        let is_used = |entry: &&Entry<T>| entry.uses.in_associations();
        let named = self.by_name().map(|(entry, _)| entry).filter(is_used);
        (self.entries.iter().filter(is_used).count(), named.collect())
    }

    /// One entry for each name, in their order, with whether a matrix lists the name.
    pub fn by_name(&self) -> impl Iterator<Item = (&Entry<T>, bool)> {
        let mut by_name = BTreeMap::new();
        for entry in &self.entries {
            let (first, listed) = by_name.entry(&entry.resolved.name).or_insert((entry, false));
            *listed |= entry.uses.listed;
            if !first.uses.in_associations() {
                *first = entry;
            }
        }
        by_name.into_values()
    }
}

impl<T> Entry<T> {
    /// The part of its record that is the same for genes and diseases.
    pub fn decision(&self, kind: Entity, suggest: impl Fn(&str) -> Vec<Text>) -> NameDecision {
        let doubtful = matches!(self.resolved.rule, Rule::Unmatched | Rule::PlacedByWords);
        let wanted = doubtful && self.uses.in_associations();
        NameDecision {
            kind,
            name: self.written.clone(),
            resolved: self.resolved.name.clone(),
            rule: self.resolved.rule.to_string().into(),
            candidates: self.resolved.candidates.clone(),
            suggestions: if wanted { suggest(&self.written) } else { Vec::new() },
            rows: self.uses.rows,
            source: self.uses.first.0.clone(),
            line: self.uses.first.1,
            ..NameDecision::default()
        }
    }
}
