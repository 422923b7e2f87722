//! What a disease is a kind of, or the same as, beyond what MeSH's tree says.

use std::collections::BTreeSet;

use foldhash::HashMap;
use lncast_core::Text;

use super::lexicon::{Lexicon, Sense};
use super::placement::EMPTY_HEADINGS;
use super::{DiseaseResolver, Place, Words};

const TWINS: &str = include_str!("twins.tsv");

/// For each descriptor, the terms of the Disease Ontology that refer to it and are it.
pub type Equivalents = HashMap<u32, Vec<u32>>;

impl Lexicon {
    fn equivalents(&self) -> Equivalents {
        let mut equivalents = Equivalents::default();
        for (position, _) in (0..)
            .zip(&self.terms)
            .filter(|(_, term)| term.id.starts_with("DOID:") && !term.mesh_ids.is_empty())
        {
            if let Sense::Descriptor(descriptor) = self.sense_of_term(position) {
                equivalents.entry(descriptor).or_default().push(position);
            }
        }
        equivalents
    }
}

impl DiseaseResolver {
    /// What is above it in the Disease Ontology: descriptor ids, or the names of terms without one.
    pub(super) fn broader(&self, name: &str, place: &Place) -> Vec<Text> {
        let lexicon = &self.lexicon;
        let mut pending = match (place, lexicon.named(&Words::of(name), false)) {
            (Place::At(id), _) => {
                let equivalents = self.equivalents.get_or_init(|| lexicon.equivalents());
                lexicon
                    .position(id)
                    .and_then(|at| equivalents.get(&at))
                    .cloned()
                    .unwrap_or_default()
            }
            (_, Some(Sense::Term(term))) => vec![term],
            _ => Vec::new(),
        };
        let mut above = BTreeSet::new();
        while let Some(term) = pending.pop() {
            pending.extend(
                lexicon
                    .parents(&lexicon.terms[term as usize])
                    .filter(|&parent| above.insert(parent)),
            );
        }
        let senses = above.into_iter().map(|term| lexicon.sense_of_term(term));
        let key = |sense| match sense {
            Sense::Descriptor(at) => lexicon.descriptor(at).id.clone(),
            other => lexicon.name_of(other).clone(),
        };
        let senses = senses.filter(|&sense| !EMPTY_HEADINGS.contains(&&**lexicon.name_of(sense)));
        Vec::from_iter(BTreeSet::from_iter(senses.map(key)))
    }

    pub(super) fn twins(&self, place: &Place) -> Vec<Text> {
        let Place::At(id) = place else { return Vec::new() };
        let heading = self.mesh().get(id).map(|descriptor| &*descriptor.heading);
        let pairs = TWINS
            .lines()
            .filter_map(|line| line.split_once('\t'))
            .flat_map(|(one, other)| [(one, other), (other, one)]);
        let twins = pairs
            .filter(|&(own, _)| Some(own) == heading)
            .filter_map(|(_, twin)| self.descriptor(twin));
        twins.map(|at| self.lexicon.descriptor(at).id.clone()).collect()
    }
}
