//! The data set's own names, by the ways in which they are written and by what they mean.

use std::cmp::Reverse;
use std::fmt;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use lncast_core::{Entity, Names, Text};
use lncast_resolve::{Identity, is_near};

const MOST_SUGGESTIONS: usize = 5;
const SURE_LIKENESS: f64 = 0.85;
const LEAST_LIKENESS: f64 = 0.7;
const LONGEST_NAME: usize = 300;

/// A name that settles on nothing, or on several things.
#[derive(Debug)]
pub struct NotFound {
    pub entity: Entity,
    pub name: String,
    pub suggestions: Vec<Text>,
}

impl NotFound {
    /// Keeps the first few suggestions, each once.
    pub(crate) fn new(
        entity: Entity,
        name: &str,
        suggestions: impl IntoIterator<Item = Text>,
    ) -> Self {
        let mut seen = HashSet::default();
        let distinct = suggestions.into_iter().filter(|name| seen.insert(name.clone()));
        Self { entity, name: name.into(), suggestions: distinct.take(MOST_SUGGESTIONS).collect() }
    }
}

impl std::error::Error for NotFound {}

impl fmt::Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entity = if self.entity == Entity::Disease { "disease" } else { "lncRNA" };
        write!(f, "cannot tell which {entity} `{}` is", self.name)?;
        match self.suggestions.is_empty() {
            true => write!(f, "; try its full name or an id"),
            false => write!(f, "; did you mean `{}`?", self.suggestions.join("`, `")),
        }
    }
}

#[derive(Default)]
pub(crate) struct Spellings {
    in_lower_case: HashMap<String, Vec<Text>>,
    by_identity: OnceLock<HashMap<Identity, Vec<Text>>>,
    words: OnceLock<HashSet<String>>,
}

impl Spellings {
    pub fn new<'a>(spellings: impl Iterator<Item = (&'a Text, &'a Text)>) -> Self {
        let spellings = spellings.map(|(spelling, name)| (spelling.to_lowercase(), name));
        Self { in_lower_case: grouped(spellings), ..Self::default() }
    }

    pub fn spelled(&self, name: &str) -> &[Text] {
        self.in_lower_case.get(&name.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub fn meaning(&self, wanted: Identity, identity: impl Fn(&Text) -> Identity) -> &[Text] {
        let index = self.by_identity.get_or_init(|| {
            let names: Names = self.in_lower_case.values().flatten().cloned().collect();
            grouped(names.iter().map(|name| (identity(name), name)))
        });
        index.get(&wanted).map_or(&[], Vec::as_slice)
    }

    /// Whether some spelling has this word, which must be in lower case.
    pub fn has_word(&self, word: &str) -> bool {
        let all = || {
            self.in_lower_case
                .keys()
                .flat_map(|spelling| words(spelling))
                .map(String::from)
                .collect()
        };
        self.words.get_or_init(all).contains(word)
    }

    /// The names that are spelled much like `name`, or have a word near each of its words. Among those
    /// that are equally close, the ones with the most `pairs` come first.
    pub fn alike(&self, name: &str, pairs: impl Fn(&str) -> usize) -> Vec<Text> {
        let typed: String = name.to_lowercase().chars().take(LONGEST_NAME).collect();
        let has_every_word = |spelling: &str| {
            typed.len() > 3
                && words(&typed).all(|word| {
                    words(spelling).any(|known| known.starts_with(word) || is_near(word, known))
                })
        };
        let scored = self.in_lower_case.iter().filter_map(|(spelling, names)| {
            let likeness = strsim::normalized_damerau_levenshtein(&typed, spelling);
            let tier =
                [likeness >= SURE_LIKENESS, has_every_word(spelling), likeness >= LEAST_LIKENESS];
            Some((tier.iter().position(|&holds| holds)?, Reverse(pairs(&names[0])), &names[0]))
        });
        let mut alike: Vec<_> = scored.filter(|_| words(&typed).next().is_some()).collect();
        alike.sort();
        alike.into_iter().map(|(.., name)| name.clone()).collect()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn grouped<'a, K: Eq + std::hash::Hash>(
    names: impl Iterator<Item = (K, &'a Text)>,
) -> HashMap<K, Vec<Text>> {
    let mut groups = HashMap::<K, Vec<Text>>::default();
    for (key, name) in names {
        let group = groups.entry(key).or_default();
        if let Err(place) = group.binary_search(name) {
            group.insert(place, name.clone());
        }
    }
    groups
}
