//! lncRNAs that a sentence spells out, as in "cancer susceptibility candidate 9".

use std::ops::Range;

use foldhash::HashMap;
use lncast_core::{Locus, Text};

use super::text::{Token, tokens};
use crate::GeneResolver;
use crate::spelling::hash;

/// Papers and HGNC add and drop these freely.
const LOOSE_WORDS: &str =
    "gene transcript candidate RNA lncRNA long non noncoding coding protein intergenic in of the";
const MOST_WORDS: usize = 8;

/// HGNC's full names by a hash of their firm words, each with its symbol unless two genes share it.
pub struct FullNames(HashMap<u64, Option<Text>>);

fn firm_words(text: &str) -> Vec<Token<'_>> {
    let mut words = tokens(text, &[]);
    words.retain(|word| !word.is_among(LOOSE_WORDS));
    words
}

fn extended(key: u64, word: &Token) -> u64 {
    key.rotate_left(7) ^ hash(word.text.to_ascii_lowercase().replace("carcinoma", "cancer"))
}

impl FullNames {
    pub fn new(resolver: &GeneResolver) -> Self {
        let mut names = HashMap::default();
        for gene in resolver.genes().iter().filter(|gene| gene.locus == Locus::Lncrna) {
            let words = firm_words(gene.full_name.as_deref().unwrap_or_default());
            // Two plain words, such as "growth arrest", turn up by chance.
            if words.len() > 2 || words.len() == 2 && words[1].is_among("antisense") {
                let key = words.iter().fold(0, extended);
                names
                    .entry(key)
                    .and_modify(|symbol| *symbol = None)
                    .or_insert(Some(gene.symbol.clone()));
            }
        }
        Self(names)
    }

    /// Each with its place in the text.
    fn find(&self, text: &str) -> Vec<(Range<usize>, &Text)> {
        let (words, mut found, mut start) = (firm_words(text), Vec::new(), 0);
        while start < words.len() {
            let keys = words[start..].iter().take(MOST_WORDS).scan(0, |key, word| {
                *key = extended(*key, word);
                Some(*key)
            });
            let longest = keys
                .zip(start..)
                .filter_map(|(key, last)| Some((last, self.0.get(&key)?.as_ref()?)))
                .last();
            // A name without a number must be followed by none, and must end as a gene's name does.
            let is_whole = |&(last, _): &(usize, _)| {
                let rest = text[words[last].end()..].trim_start().to_ascii_lowercase();
                let is_number = |word: &Token| word.text.parse::<u16>().is_ok();
                is_number(&words[last])
                    || !words.get(last + 1).is_some_and(is_number)
                        && (words[last].is_among("antisense")
                            || ["transcript", "long", "lnc", "non", "rna"]
                                .iter()
                                .any(|end| rest.starts_with(end)))
            };
            match longest.filter(is_whole) {
                Some((last, symbol)) => {
                    found.push((words[start].start..words[last].end(), symbol));
                    start = last + 1;
                }
                None => start += 1,
            }
        }
        found
    }

    /// The text with each full name replaced by its symbol, so that no disease is read within one.
    pub fn shortened(&self, text: &str) -> String {
        let mut text_left = text.to_owned();
        for (place, symbol) in self.find(text).into_iter().rev() {
            text_left.replace_range(place, symbol);
        }
        text_left
    }
}
