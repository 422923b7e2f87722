//! What a disease is a kind of, or the same as, beyond what MeSH's tree says.

use std::collections::BTreeSet;

use foldhash::HashMap;
use lncast_core::Text;

use super::lexicon::{Lexicon, Sense};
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
    /// The ids of the Disease Ontology's terms that are this disease, and of all terms above those.
    pub(super) fn in_ontology(&self, name: &str, place: &Place) -> [Vec<Text>; 2] {
        let lexicon = &self.lexicon;
        let own = match (lexicon.term_with_id(name), place, lexicon.named(&Words::of(name), false))
        {
            (Some(term), ..) => vec![term],
            (_, Place::At(id), _) => {
                let equivalents = self.equivalents.get_or_init(|| lexicon.equivalents());
                lexicon
                    .position(id)
                    .and_then(|at| equivalents.get(&at))
                    .cloned()
                    .unwrap_or_default()
            }
            (.., Some(Sense::Term(term))) => vec![term],
            _ => Vec::new(),
        };
        let (mut above, mut pending) = (BTreeSet::new(), own.clone());
        while let Some(term) = pending.pop() {
            pending.extend(
                lexicon
                    .parents(&lexicon.terms[term as usize])
                    .filter(|&parent| above.insert(parent)),
            );
        }
        [own, Vec::from_iter(above)].map(|terms| {
            terms.into_iter().map(|term| lexicon.terms[term as usize].id.clone()).collect()
        })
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
