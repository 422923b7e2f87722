//! The nearest headings above a disease that has none of its own.
//!
//! The diseases named within its name come first. Ontologies have errors, and differ from MeSH in
//! how they divide things, so what they say counts where it narrows those down or nothing else does.

use std::collections::BTreeSet;

use super::lexicon::{Lexicon, Sense};
use super::words::{
    AFFLICTIONS, CANCER, DISEASE, NEOPLASM, Word, Words, in_order, is_break, plain,
};

/// Every subset of a name's words is looked up, so their number is bounded.
const MOST_WORDS: usize = 12;
/// What comes before one of these is a cause or a trait: "HPV-induced cervical cancer".
const AFTER_CAUSE: &str =
    "associated induced related mediated positive negative resistant infected";
/// What comes after one of these is a circumstance: "anemia in pregnancy".
const BEFORE_CIRCUMSTANCE: &str = "with without due after following in not no";
/// A name that starts with one of these is not the disease that follows. "All" may be the leukemia.
const DISOWNING: &str = "not no without all";
/// Headings that say nothing of a disease.
const EMPTY_HEADINGS: [&str; 6] = [
    "Disease",
    "Syndrome",
    "Chronic Disease",
    "Acute Disease",
    "Rare Diseases",
    "Neoplasms by Site",
];
const DISEASE_ATTRIBUTES: &str = "C23.550.291";
const NEOPLASMS_BY_SITE: &str = "C04.588";

/// Descriptors, by their position.
pub type Parents = BTreeSet<u32>;

impl Lexicon {
    /// `sense` is what a vocabulary knows the name as, if any does.
    pub fn place(&self, name: &str, sense: Option<Sense>) -> Parents {
        let words = head(name);
        let named = self.named_within(&words);
        let mut listed = match sense {
            Some(Sense::Within(at)) => return self.nearest(&named | &[at].into()),
            Some(sense) => self.above(sense),
            None => self.scattered_within(&words, named.is_empty()),
        };
        let lacks_site = named.iter().all(|&at| self.is_cancer(at) && !self.has_site(at));
        listed.retain(|&at| {
            let narrows = named.iter().any(|&other| self.is_under(at, other));
            named.is_empty() || narrows || lacks_site && self.has_site(at)
        });
        self.nearest(&named | &listed)
    }

    /// The descriptors whose names are runs of these words, with that of the organ.
    pub fn named_within(&self, words: &[Word]) -> Parents {
        let mut parents = self.nearest(self.longest_runs(words, None));
        let is_afflicted = words.last().is_some_and(|&word| AFFLICTIONS.has(word));
        // In "cancer cachexia" the cancer is only the cause. "Recurrence" and its like are no diseases.
        let is_affliction = |at: &u32| {
            !self.is_cancer(*at)
                && !self
                    .descriptor(*at)
                    .tree_numbers
                    .iter()
                    .any(|number| number.starts_with(DISEASE_ATTRIBUTES))
        };
        let after_cancer =
            words.iter().rposition(|word| word == &*CANCER).map(|at| &words[at + 1..]);
        let caused: Parents = self
            .longest_runs(after_cancer.unwrap_or_default(), None)
            .into_iter()
            .filter(is_affliction)
            .collect();
        if parents.iter().any(|at| caused.contains(at)) {
            parents.retain(|&at| !self.is_cancer(at));
        } else if parents.iter().any(|&at| self.is_cancer(at)) {
            parents.retain(|&at| self.is_cancer(at));
            let sites = self.longest_runs(words, Some(*NEOPLASM)).into_iter();
            parents.extend(sites.filter(|&at| self.has_site(at)));
        } else if parents.iter().all(|&at| !self.descriptor(at).heading.contains(' '))
            && (!parents.is_empty() || is_afflicted)
        {
            // A heading of one word, such as Fibrosis, seldom says where.
            let organs = self.longest_runs(words, Some(*DISEASE)).into_iter();
            parents.extend(organs.filter(|&at| self.descriptor(at).heading.contains(" Disease")));
        }
        self.nearest(parents)
    }

    fn is_cancer(&self, at: u32) -> bool {
        self.descriptor(at).is_cancer()
    }

    fn has_site(&self, at: u32) -> bool {
        self.descriptor(at).tree_numbers.iter().any(|number| number.starts_with(NEOPLASMS_BY_SITE))
    }

    fn longest_runs(&self, words: &[Word], added: Option<Word>) -> Parents {
        let (mut found, mut covered) = (Parents::new(), 0);
        for start in 0..words.len() {
            let named = |end: usize| {
                let run: Words = words[start..end].iter().copied().chain(added).collect();
                Some((end, self.descriptor_named(&run)?))
            };
            if let Some((end, at)) = (covered.max(start) + 1..=words.len()).rev().find_map(named) {
                found.insert(at);
                covered = end;
            }
        }
        found
    }

    /// What is above the diseases of MeSH and the ontologies that have some of these words.
    fn scattered_within(&self, words: &[Word], with_synonyms: bool) -> Parents {
        let subset = |mask: u32| {
            let chosen = words.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
            chosen.map(|(_, &word)| word).collect::<Words>()
        };
        let masks = (1..1_u32 << words.len()).filter(|mask| mask.count_ones() > 1);
        let senses = masks.filter_map(|mask| self.named(&subset(mask), with_synonyms));
        senses.flat_map(|sense| self.above(sense)).collect()
    }

    /// The descriptors that stand for the sense, or are the first above it.
    fn above(&self, sense: Sense) -> Parents {
        let (mut parents, mut seen) = (Parents::new(), BTreeSet::new());
        let mut pending = vec![sense];
        while let Some(sense) = pending.pop() {
            match sense {
                Sense::Descriptor(at) | Sense::Within(at) => drop(parents.insert(at)),
                Sense::Term(at) if let Some(moved) = self.moved.get(&at) => parents.extend(moved),
                Sense::Term(at) if seen.insert(at) => {
                    let term = &self.terms[at as usize];
                    parents.extend(self.references(term));
                    pending.extend(self.parents(term).map(|parent| self.sense_of_term(parent)));
                }
                Sense::Term(_) => {}
            }
        }
        parents
    }

    pub fn is_under(&self, lower: u32, upper: u32) -> bool {
        let numbers = |at| self.descriptor(at).tree_numbers.iter();
        numbers(lower).any(|number| {
            numbers(upper).any(|up| number.len() > up.len() && number.starts_with(&**up))
        })
    }

    /// Without those that say nothing, or that are above another of them.
    fn nearest(&self, parents: Parents) -> Parents {
        let says_something = |at: &u32| !EMPTY_HEADINGS.contains(&&*self.descriptor(*at).heading);
        let parents: Parents = parents.into_iter().filter(says_something).collect();
        let is_above = |upper, lower| self.is_under(lower, upper) && !self.is_under(upper, lower);
        parents
            .iter()
            .copied()
            .filter(|&at| !parents.iter().any(|&other| is_above(at, other)))
            .collect()
    }
}

/// Such as "with pericarditis", which goes on describing the disease before it.
pub fn is_circumstance(part: &str) -> bool {
    let first = part.split(' ').next().unwrap_or(part);
    BEFORE_CIRCUMSTANCE.split(' ').any(|word| word.eq_ignore_ascii_case(first))
}

/// The words that say what the disease is. "A and B" has none: it is broader than either.
fn head(name: &str) -> Vec<Word> {
    let name = plain(name);
    let words: Vec<_> = name.split(is_break).filter(|word| !word.is_empty()).collect();
    let is_among = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    if matches!(words[..], [first, .., last] if is_among(DISOWNING, first) || last == "free") {
        return Vec::new();
    }
    let ends_head = |&at: &usize| {
        let next = words.get(at + 1).copied().unwrap_or_default();
        is_among(AFTER_CAUSE, words[at]) && is_among("with to by", next)
            || is_among(BEFORE_CIRCUMSTANCE, words[at]) && next != "situ"
    };
    let words = &words[..(1..words.len()).find(ends_head).unwrap_or(words.len())];
    let is_cause = |&at: &usize| match (words[at - 1], words[at]) {
        (before, "invasive") => is_among("muscle bone", before),
        (before, word) => is_among(AFTER_CAUSE, word) && before != "triple",
    };
    let words = &words[(1..words.len().saturating_sub(1)).rfind(is_cause).map_or(0, |at| at + 1)..];
    let head = words.join(" ");
    let joins = is_among(&head.replace("head and neck", ""), "and") || is_among(&head, "or");
    Some(in_order(&head)).filter(|words| !joins && words.len() <= MOST_WORDS).unwrap_or_default()
}
