//! What a disease's name that no vocabulary has may have been meant as.

use std::cmp::Reverse;

use foldhash::HashMap;
use lncast_core::{Names, Text};

use super::DiseaseResolver;
use super::lexicon::Sense;
use super::words::{Words, is_break, plain};
use crate::spelling::{LONGEST_NAME, for_each_slip, is_near, tidy};

impl DiseaseResolver {
    /// The diseases that have a name one slip of the hand away.
    pub fn suggest(&self, name: &str) -> Vec<Text> {
        let name = plain(&tidy(name));
        // Every abbreviation is one slip from another.
        if name.len() > LONGEST_NAME || name.len() < 4 {
            return Vec::new();
        }
        let (typed, mut near) = (Words::of(&name), Vec::new());
        for_each_slip(&name, "abcdefghijklmnopqrstuvwxyz ", |slip| {
            let words = Words::of(slip);
            if words == typed {
                return;
            }
            let senses = self.lexicon.by_words(&words).0.into_iter();
            near.extend(senses.map(|sense| self.lexicon.name_of(sense).clone()));
            if slip.len() > 5 && self.shipped.get(words.key()).is_some() {
                near.extend(
                    Some(self.resolve(slip))
                        .filter(|disease| !disease.is_guess())
                        .map(|disease| disease.name),
                );
            }
        });
        // A column of cancer types may give only the organ.
        near.extend(
            self.lexicon
                .cancer_of(&typed)
                .map(|at| self.lexicon.name_of(Sense::Descriptor(at)).clone()),
        );
        Names::from_iter(near).to_vec()
    }

    /// The name with each unknown word replaced by the commonest known word near it, if any is.
    /// `is_known` tells of further words. One with a digit or in capitals is a gene or an abbreviation.
    pub fn respell(&self, name: &str, is_known: impl Fn(&str) -> bool) -> Option<String> {
        let (name, counts) = (tidy(name), self.word_counts());
        let has_lower_case = name.contains(char::is_lowercase);
        let nearest = |word: &str| {
            let is_symbol = word.contains(char::is_numeric)
                || has_lower_case && word.chars().skip(1).any(char::is_uppercase);
            let word = plain(word);
            if is_symbol || word.len() < 4 || counts.contains_key(&word) || is_known(&word) {
                return None;
            }
            let near = counts.iter().filter(|(known, _)| is_near(&word, known));
            let closest = near.min_by_key(|&(known, count)| {
                (strsim::osa_distance(&word, known), Reverse(count), known)
            });
            // A plural, or the British spelling, is the same word.
            closest
                .map(|(known, _)| known.clone())
                .filter(|known| Words::of(known) != Words::of(&word))
        };
        let respelt = |part: &str| {
            let word = part.trim_end_matches(is_break);
            nearest(word).map_or_else(|| part.to_owned(), |known| known + &part[word.len()..])
        };
        let parts = name.split_inclusive(is_break).filter(|_| name.len() <= LONGEST_NAME);
        let respelt: String = parts.map(respelt).collect();
        // Many a rare word is two slips from a commoner one, so those must lead to a disease's very name.
        let is_sure = |respelt: &String| {
            let mut words = name.split(is_break).zip(respelt.split(is_break));
            words.all(|(typed, known)| {
                typed.len() > 9 || strsim::osa_distance(&plain(typed), &plain(known)) < 2
            }) || !self.resolve(respelt).is_guess()
        };
        Some(respelt).filter(|respelt| !respelt.is_empty() && *respelt != name).filter(is_sure)
    }

    fn word_counts(&self) -> &HashMap<String, u32> {
        self.word_counts.get_or_init(|| {
            let of_mesh = self.mesh().descriptors().iter().flat_map(|descriptor| {
                [&descriptor.heading]
                    .into_iter()
                    .chain(&descriptor.terms)
                    .chain(&descriptor.other_terms)
            });
            let of_ontology = self
                .lexicon
                .terms
                .iter()
                .flat_map(|term| [&term.name].into_iter().chain(&term.synonyms));
            let mut counts = HashMap::default();
            for name in of_mesh.chain(of_ontology) {
                for word in plain(name).split(is_break).filter(|word| word.len() > 2) {
                    *counts.entry(word.to_owned()).or_default() += 1;
                }
            }
            counts
        })
    }
}
