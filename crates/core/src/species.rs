//! Species by their Latin and common names.

use crate::Text;
use crate::synonyms::{Synonyms, is_one_of};

pub const HUMAN: &str = "Homo sapiens";

/// Each Latin name with its common names, its miRBase prefix and its NCBI taxon.
const SPECIES: &[Synonyms] = &[
    &[HUMAN, "human", "humans", "H. sapiens", "hsa", "9606"],
    &["Mus musculus", "mouse", "mice", "M. musculus", "mmu", "10090"],
    &["Rattus norvegicus", "rat", "rats", "R. norvegicus", "rno", "10116"],
    &["Gallus gallus", "chicken", "G. gallus", "gga", "9031"],
    &["Danio rerio", "zebrafish", "D. rerio", "dre", "7955"],
    &["Sus scrofa", "pig", "S. scrofa", "ssc", "9823"],
];

/// Before a name, these words make it another animal's.
const OTHER_ANIMAL: &[&str] = &["non", "guinea", "mole"];

/// The Latin name, or the text itself for a species that is not known here.
/// Of several, the first in `SPECIES` counts, so a study that includes humans is human.
pub fn species(text: &str) -> Text {
    let (outside, in_brackets) = text.split_once('(').unwrap_or((text, ""));
    known(outside).or_else(|| known(in_brackets)).unwrap_or(text).into()
}

fn known(list: &str) -> Option<&'static str> {
    let list = list.to_ascii_lowercase();
    // Viruses are named after their hosts.
    let items = list.split([';', ',', '/', '|', '&', '+']).filter(|item| !item.contains("virus"));
    let words: Vec<Vec<_>> = items
        .map(|item| {
            item.split(|letter: char| !letter.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect()
        })
        .collect();
    let is_named = |names: Synonyms, words: &[&str]| {
        (0..words.len()).filter(|&at| at == 0 || !OTHER_ANIMAL.contains(&words[at - 1])).any(|at| {
            is_one_of(words[at], names)
                || words.get(at..at + 2).is_some_and(|two| is_one_of(&two.concat(), names))
        })
    };
    SPECIES
        .iter()
        .find(|names| words.iter().any(|words| is_named(names, words)))
        .map(|names| names[0])
}

pub fn is_species(text: &str) -> bool {
    SPECIES.iter().any(|names| is_one_of(text, names))
}
