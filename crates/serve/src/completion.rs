//! Completes what is typed into the search box, from every name and synonym.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;
use lncast_core::{Entity, Text};
use lncast_query::Knowledge;
use serde::Serialize;

const MOST_SUGGESTIONS: usize = 10;
const SHORTEST_START: usize = 4;

#[derive(Serialize)]
pub struct Suggestion {
    pub kind: Entity,
    pub name: Text,
    /// The name or synonym that matches.
    spelling: Text,
    pairs: usize,
    /// The spelling's words in lower case, each after a space.
    #[serde(skip)]
    key: String,
}

/// The best studied first.
pub struct Completion(Vec<Suggestion>);

impl Completion {
    pub fn new(knowledge: &Knowledge) -> Result<Self> {
        let (known, evidence, vocabulary) =
            (&knowledge.known, knowledge.evidence(), &knowledge.vocabulary);
        let diseases = known.diseases().iter().map(|name| (name, name));
        let diseases =
            diseases.chain(evidence.iter().map(|row| (&row.disease_as_written, &row.disease)));
        let misspelt: HashSet<_> =
            known.diseases().iter().filter(|name| knowledge.is_misspelt(name)).collect();
        let diseases = diseases.filter(|(_, name)| !misspelt.contains(name));
        let synonyms = Vec::from_iter(vocabulary.diseases()?.synonyms());
        let diseases = diseases.chain(synonyms.iter().map(|(synonym, name)| (*synonym, name)));
        let lncrnas =
            known.lncrnas().iter().chain(knowledge.side.lncrnas().iter()).map(|name| (name, name));
        let lncrnas =
            lncrnas.chain(evidence.iter().map(|row| (&row.lncrna_as_written, &row.lncrna)));
        let lncrnas = lncrnas.chain(vocabulary.genes()?.synonyms());
        let lncrnas = lncrnas.filter(|spelling| knowledge.may_be_candidate(spelling.1));

        let spellings = diseases
            .map(|spelling| (Entity::Disease, spelling))
            .chain(lncrnas.map(|spelling| (Entity::Lncrna, spelling)));
        let mut seen = HashSet::new();
        let suggestions =
            spellings.filter(|&spelling| seen.insert(spelling)).map(|(kind, (spelling, name))| {
                Suggestion {
                    kind,
                    name: name.clone(),
                    spelling: spelling.clone(),
                    pairs: knowledge.pair_count(kind, name),
                    key: words(spelling).concat(),
                }
            });
        let mut suggestions: Vec<_> = suggestions.collect();
        suggestions.sort_by_key(|suggestion| {
            (
                Reverse(suggestion.pairs),
                suggestion.spelling != suggestion.name,
                suggestion.key.len(),
            )
        });
        Ok(Self(suggestions))
    }

    /// Suggests for the longest start of `typed` that has any, which forgives a slip near its end.
    pub fn suggest_loosely(&self, typed: &str) -> Vec<&Suggestion> {
        let ends = typed.char_indices().map(|(at, letter)| at + letter.len_utf8());
        let ends: Vec<_> =
            ends.filter(|&end| end >= SHORTEST_START || end == typed.len()).collect();
        let mut tries = ends.iter().rev().take(3).map(|&end| self.suggest(&typed[..end], None));
        tries.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Those with a spelling in which each typed word starts a word; the exact ones first.
    pub fn suggest(&self, typed: &str, kind: Option<Entity>) -> Vec<&Suggestion> {
        let words = words(typed);
        let whole = words.concat();
        let all = self.0.iter().filter(|suggestion| {
            !words.is_empty() && kind.is_none_or(|kind| kind == suggestion.kind)
        });
        let exact = all.clone().filter(|suggestion| suggestion.key == whole);
        let partial =
            all.filter(|suggestion| words.iter().all(|word| suggestion.key.contains(word)));
        let mut seen = HashSet::new();
        exact
            .chain(partial)
            .filter(|suggestion| seen.insert((suggestion.kind, &suggestion.name)))
            .take(MOST_SUGGESTIONS)
            .collect()
    }
}

fn words(text: &str) -> Vec<String> {
    let text = lncast_resolve::plain(text).replace("'s", "");
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| [" ", word].concat()).collect()
}
