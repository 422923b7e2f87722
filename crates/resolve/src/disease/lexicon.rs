//! MeSH and the ontologies, indexed by all their names, and where each name leads.

use foldhash::HashMap;
use lncast_core::{Descriptor, Mesh, OntologyTerm, Override, Text};

use super::words::{DISEASE, NEOPLASM, Words, in_order, is_break, plain};
use crate::Rule;
use crate::index::Index;

/// What a name stands for: a position among the descriptors or among the ontology's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sense {
    Descriptor(u32),
    /// An ontology term that has no descriptor.
    Term(u32),
    /// A concept that MeSH files under this descriptor without calling it a synonym.
    Within(u32),
}

/// How a vocabulary holds a name, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    Heading,
    EntryTerm,
    Added,
    TermName,
    Synonym,
    OtherTerm,
    /// Only ever a candidate: MeSH's COAD is a lung disease, and an ontology's PCA an amyloidosis.
    MeshAbbreviation,
    TermAbbreviation,
}

impl Naming {
    /// The ontologies also write abbreviations in lower case.
    fn of(self, name: &str) -> Self {
        let has_capitals =
            || name.as_bytes().windows(2).any(|letters| letters.iter().all(u8::is_ascii_uppercase));
        match self {
            _ if name.contains(' ') => self,
            Self::EntryTerm | Self::OtherTerm if has_capitals() => Self::MeshAbbreviation,
            Self::Synonym if name.len() <= 5 || has_capitals() => Self::TermAbbreviation,
            _ => self,
        }
    }
}

pub struct Lexicon {
    pub mesh: Mesh,
    pub terms: Vec<OntologyTerm>,
    /// Descriptors that replace a term's own parents.
    pub moved: HashMap<u32, Vec<u32>>,
    descriptor_by_id: HashMap<Text, u32>,
    term_by_id: HashMap<Text, u32>,
    by_words: Index<(Naming, u32)>,
}

impl Lexicon {
    pub fn new(mesh: Mesh, mut terms: Vec<OntologyTerm>) -> Self {
        terms.sort_by(|a, b| a.id.cmp(&b.id));
        let mut by_words = Index::with_capacity(8 * mesh.descriptors().len() + 3 * terms.len());
        let mut add = |name: &str, naming: Naming, at| {
            by_words.insert(Words::of(name).key(), (naming.of(name), at))
        };
        for (position, descriptor) in (0..).zip(mesh.descriptors()) {
            add(&descriptor.heading, Naming::Heading, position);
            descriptor.terms.iter().for_each(|name| add(name, Naming::EntryTerm, position));
            descriptor.other_terms.iter().for_each(|name| add(name, Naming::OtherTerm, position));
        }
        let mut term_by_id = HashMap::default();
        for (position, term) in (0..).zip(&terms) {
            add(&term.name, Naming::TermName, position);
            term.synonyms.iter().for_each(|name| add(name, Naming::Synonym, position));
            term_by_id.insert(term.id.clone(), position);
            for id in &term.other_ids {
                term_by_id.entry(id.clone()).or_insert(position);
            }
        }
        let descriptor_by_id =
            mesh.descriptors().iter().map(|descriptor| descriptor.id.clone()).zip(0..).collect();
        Self { mesh, terms, moved: HashMap::default(), descriptor_by_id, term_by_id, by_words }
    }

    /// Lets a correction also hold within longer names, and for the ontology's narrower terms.
    pub fn learn(&mut self, row: &Override) {
        let words = Words::of(&row.name);
        let descriptor = |name: &Text| self.descriptor_named(&Words::of(name));
        let parents: Vec<_> = row.under.iter().filter_map(descriptor).collect();
        match (row.resolved.as_ref().and_then(descriptor), self.named(&words, false)) {
            // An organ stands for its cancer only when it stands alone.
            (Some(position), _) if self.cancer_of(&words) == Some(position) => {}
            (Some(position), _) => self.by_words.insert(words.key(), (Naming::Added, position)),
            (_, Some(Sense::Term(at))) if !parents.is_empty() => {
                drop(self.moved.insert(at, parents))
            }
            _ => {}
        }
    }

    pub fn descriptor(&self, position: u32) -> &Descriptor {
        &self.mesh.descriptors()[position as usize]
    }

    pub fn has(&self, key: u64) -> bool {
        self.by_words.get(key).next().is_some()
    }

    pub fn term_with_id(&self, id: &str) -> Option<u32> {
        self.term_by_id.get(&*id.to_ascii_uppercase().replace('_', ":")).copied()
    }

    pub fn position(&self, mesh_id: &str) -> Option<u32> {
        self.descriptor_by_id.get(mesh_id).copied()
    }

    pub fn name_of(&self, sense: Sense) -> &Text {
        match sense {
            Sense::Descriptor(at) | Sense::Within(at) => &self.descriptor(at).heading,
            Sense::Term(at) => &self.terms[at as usize].name,
        }
    }

    /// Such as `D013274`, `MESH:D013274`, `DOID:1612` or `MONDO_0007254`.
    pub fn by_id(&self, id: &str) -> Option<Sense> {
        let id = id.to_ascii_uppercase().replace('_', ":").replace(' ', "");
        let bare =
            ["MESH:", "MSH:"].iter().find_map(|prefix| id.strip_prefix(prefix)).unwrap_or(&id);
        let descriptor = self.position(bare).map(Sense::Descriptor);
        descriptor.or_else(|| Some(self.sense_of_term(*self.term_by_id.get(&*id)?)))
    }

    /// The descriptor that has this very heading or entry term, apart from case and punctuation.
    pub fn by_spelling(&self, name: &str, words: &Words) -> Option<(Sense, Rule)> {
        let letters = |name: &str| plain(name).replace(is_break, "");
        let spelling = letters(name);
        let spelled = |(naming, at): (Naming, u32)| {
            let (rule, names) = match naming {
                Naming::Heading => {
                    (Rule::Heading, std::slice::from_ref(&self.descriptor(at).heading))
                }
                Naming::EntryTerm => (Rule::EntryTerm, &self.descriptor(at).terms[..]),
                _ => return None,
            };
            names
                .iter()
                .any(|name| letters(name) == spelling)
                .then_some((rule, Sense::Descriptor(at)))
        };
        self.by_words.get(words.key()).filter_map(spelled).min().map(|(rule, sense)| (sense, rule))
    }

    /// What the words stand for: nothing, one thing, or several if they are ambiguous.
    pub fn by_words(&self, words: &Words) -> (Vec<Sense>, Rule) {
        if let Some(position) = self.descriptor_named(words) {
            return (vec![Sense::Descriptor(position)], Rule::Wording);
        }
        let mut senses = self.senses(words, Naming::OtherTerm);
        if senses.is_empty() {
            let abbreviated = self.senses(words, Naming::TermAbbreviation);
            let rule = if abbreviated.is_empty() { Rule::Unmatched } else { Rule::Ambiguous };
            return (abbreviated, rule);
        }
        // A rare subtype may borrow the common disease's name; short names are too often shared.
        if let [first @ Sense::Descriptor(_), Sense::Term(_), ..] = senses[..]
            && words.len() > 1
        {
            senses = vec![first];
        }
        let rule = match senses[..] {
            [Sense::Descriptor(_)] => Rule::OntologySynonym,
            [Sense::Term(_)] => Rule::PlacedByOntology,
            [Sense::Within(_)] => Rule::PlacedByEntryTerm,
            _ => Rule::Ambiguous,
        };
        (senses, rule)
    }

    /// What part of a name stands for. The ontologies' synonyms often match one by chance.
    pub fn named(&self, words: &Words, with_synonyms: bool) -> Option<Sense> {
        let weakest = if with_synonyms { Naming::Synonym } else { Naming::TermName };
        let descriptor = self.descriptor_named(words).map(Sense::Descriptor);
        descriptor.or_else(|| self.senses(words, weakest).first().copied())
    }

    pub fn descriptor_named(&self, words: &Words) -> Option<u32> {
        words.mesh_wordings().find_map(|key| {
            let mut entries = self.strongest([key], Naming::Added).map(|(_, position)| position);
            let first = entries.next()?;
            entries.all(|other| other == first).then_some(first)
        })
    }

    /// The descriptor for the neoplasms of the organ that the words name.
    pub fn cancer_of(&self, organ: &Words) -> Option<u32> {
        let words = organ.iter().chain([*NEOPLASM]).collect();
        self.descriptor_named(&words).filter(|_| words.extends(organ))
    }

    fn senses(&self, words: &Words, weakest: Naming) -> Vec<Sense> {
        let sense = |(naming, position)| match naming {
            Naming::TermName | Naming::Synonym | Naming::TermAbbreviation => {
                self.sense_of_term(position)
            }
            Naming::OtherTerm => Sense::Within(position),
            _ => Sense::Descriptor(position),
        };
        let mut senses: Vec<_> = self.strongest(words.wordings(), weakest).map(sense).collect();
        senses.sort_unstable();
        // Two ontologies may each have a term for one disease.
        senses.dedup_by_key(|sense| Words::of(self.name_of(*sense)).wordings().min());
        senses
    }

    fn strongest(
        &self,
        keys: impl IntoIterator<Item = u64, IntoIter: Clone>,
        weakest: Naming,
    ) -> impl Iterator<Item = (Naming, u32)> {
        let entries = keys.into_iter().flat_map(|key| self.by_words.get(key));
        let best = entries.clone().map(|(naming, _)| naming).fold(weakest, Naming::min);
        entries.filter(move |(naming, _)| *naming == best)
    }

    /// A term is the descriptor that bears its name, or else the one that it refers to. Ontologies
    /// also refer subtypes and neighbours to a descriptor, so its parents and its words must agree.
    pub fn sense_of_term(&self, position: u32) -> Sense {
        let term = &self.terms[position as usize];
        let named = |term: &OntologyTerm| self.descriptor_named(&Words::of(&term.name));
        if let Some(descriptor) = named(term) {
            return Sense::Descriptor(descriptor);
        }
        let [descriptor] = self.references(term)[..] else { return Sense::Term(position) };
        let is_parent =
            self.parents(term).map(|parent| &self.terms[parent as usize]).any(|parent| {
                named(parent) == Some(descriptor) || self.references(parent).contains(&descriptor)
            });
        match !is_parent && self.may_mean(&term.name, descriptor) {
            true => Sense::Descriptor(descriptor),
            false => Sense::Term(position),
        }
    }

    /// Whether every disease named within the name is above the descriptor. "Uterine leiomyoma" is
    /// not Myofibroma, and "malignant pleural mesothelioma" is not all of Mesothelioma, Malignant.
    fn may_mean(&self, name: &str, descriptor: u32) -> bool {
        let words = in_order(name);
        let essence = words.iter().copied().filter(|&word| word != *DISEASE).collect();
        self.descriptor_named(&essence) == Some(descriptor)
            || self.named_within(&words).iter().all(|&named| self.is_under(descriptor, named))
    }

    /// The descriptors that a term has cross-references to.
    pub fn references(&self, term: &OntologyTerm) -> Vec<u32> {
        term.mesh_ids.iter().filter_map(|id| self.position(id)).collect()
    }

    pub fn parents(&self, term: &OntologyTerm) -> impl Iterator<Item = u32> {
        term.parents.iter().filter_map(|id| self.term_by_id.get(id).copied())
    }
}
