//! Disease names to MeSH headings. Only synonyms merge; a narrower disease is placed.

mod lexicon;
mod lists;
mod placement;
mod relatives;
mod typos;
mod words;

use std::sync::OnceLock;

use anyhow::{Result, bail};
use foldhash::HashMap;
use lncast_core::{Descriptor, Disease, Entity, Mesh, Names, OntologyTerm, Override, Text};

use crate::corrections::{Corrections, origin, target};
use crate::spelling::{hash, tidy};
use crate::{Identity, Resolved, Rule};
use lexicon::{Lexicon, Sense};
use placement::Parents;
use words::{CANCER, CARCINOMA};
pub use words::{Words, plain};

/// Where a disease stands in MeSH, by descriptor ids.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Outside,
    At(Text),
    Under(Vec<Text>),
}

pub type ResolvedDisease = Resolved<Place>;

impl ResolvedDisease {
    /// Whether no vocabulary has the name, so that at most some of its words have placed it.
    pub fn is_guess(&self) -> bool {
        self.rule == Rule::PlacedByWords || self.facts == Place::Outside
    }
}

/// Words before or after a disease's name that do not narrow it.
const FILLERS: [&str; 10] = [
    "human", "TCGA", "patient", "patients", "tissue", "tissues", "cells", "sample", "samples",
    "cohort",
];

pub struct DiseaseResolver {
    lexicon: Lexicon,
    overrides: Corrections,
    shipped: Corrections,
    /// Each word of the vocabularies in lower case, with how many names have it.
    word_counts: OnceLock<HashMap<String, u32>>,
    equivalents: OnceLock<relatives::Equivalents>,
}

impl DiseaseResolver {
    pub fn new(
        mesh: Vec<Descriptor>,
        ontology: Vec<OntologyTerm>,
        overrides: &[Override],
    ) -> Result<Self> {
        let overrides = Corrections::new(overrides, Entity::Disease, key)?;
        let shipped = Corrections::shipped(Entity::Disease, key)?;
        let mut lexicon = Lexicon::new(Mesh::new(mesh), ontology);
        shipped.rows().iter().for_each(|row| lexicon.learn(row));
        let resolver = Self {
            lexicon,
            overrides,
            shipped,
            word_counts: OnceLock::new(),
            equivalents: OnceLock::new(),
        };
        for row in resolver.overrides.rows() {
            if let Some(name) =
                row.under.iter().find(|heading| resolver.descriptor(heading).is_none())
            {
                bail!("{}: `{name}` is not a MeSH heading or id of a disease", origin(row));
            }
        }
        Ok(resolver)
    }

    pub fn mesh(&self) -> &Mesh {
        &self.lexicon.mesh
    }

    pub fn resolve(&self, name: &str) -> ResolvedDisease {
        let name = tidy(name);
        match self.overrides.get(key(&name)) {
            Some(row) => self.corrected(row, Self::by_table).by(Rule::Override),
            None => self.by_table(
                &name
                    .replace("I/R ", "ischemia-reperfusion ")
                    .replace("i/r ", "ischemia-reperfusion "),
            ),
        }
    }

    /// Resolves a name for which its source gives a descriptor. That decides, unless the user has
    /// corrected the name, or it is known to be narrower.
    pub fn resolve_with_id(&self, name: &str, mesh_id: &str) -> ResolvedDisease {
        let named = self.resolve(name);
        let Some(given) = self.descriptor(mesh_id) else { return named };
        let given = self.at(given, Rule::Id);
        let ancestors = self.in_mesh(named.name.clone(), &named.facts).ancestors;
        let is_within = matches!(&given.facts, Place::At(id) if ancestors.contains(id));
        if is_within || named.rule == Rule::Override { named } else { given }
    }

    /// The disease of this name and place, with its ancestors.
    pub fn disease(&self, name: Text, place: &Place) -> Disease {
        let [terms, broader] = self.in_ontology(&name, place).map(Some);
        Disease { terms, broader, twins: Some(self.twins(place)), ..self.in_mesh(name, place) }
    }

    /// Whether any vocabulary or table has these very words. It is much quicker than resolving.
    pub(crate) fn has_words(&self, words: &Words) -> bool {
        words.mesh_wordings().any(|key| self.lexicon.has(key) || self.shipped.get(key).is_some())
    }

    pub(crate) fn in_mesh(&self, name: Text, place: &Place) -> Disease {
        let mesh = self.mesh();
        match place {
            Place::At(id) if let Some(descriptor) = mesh.get(id) => {
                mesh.disease_at(name, descriptor)
            }
            Place::Under(ids) => {
                let parents: Vec<_> = ids.iter().filter_map(|id| mesh.get(id)).collect();
                mesh.disease_under(name, &parents)
            }
            _ => Disease { name, ..Disease::default() },
        }
    }

    /// Whether the shipped table says that the name, though a source has it, is no disease's.
    pub fn is_no_disease(&self, name: &str) -> bool {
        let key = key(name);
        let row = self.shipped.get(key).filter(|_| self.overrides.get(key).is_none());
        row.is_some_and(|row| row.resolved.is_none() && row.under.is_empty())
    }

    /// Each name in the vocabularies and the shipped table, with each disease that it may mean.
    pub fn synonyms(&self) -> impl Iterator<Item = (&Text, Text)> {
        let shipped =
            self.shipped.rows().iter().filter(|row| row.resolved.is_some()).flat_map(|row| {
                let Resolved { name, candidates, .. } = self.resolve(&row.name);
                let meanings = if candidates.is_empty() { vec![name] } else { candidates };
                meanings.into_iter().map(|meaning| (&row.name, meaning))
            });
        self.vocabulary_names().map(|(name, disease)| (name, disease.clone())).chain(shipped)
    }

    fn vocabulary_names(&self) -> impl Iterator<Item = (&Text, &Text)> {
        let of_mesh = self.mesh().descriptors().iter().flat_map(|descriptor| {
            [&descriptor.heading]
                .into_iter()
                .chain(&descriptor.terms)
                .map(|name| (name, &descriptor.heading))
        });
        let of_ontology = (0..).zip(&self.lexicon.terms).flat_map(|(position, term)| {
            let resolved = self.lexicon.name_of(self.lexicon.sense_of_term(position));
            [&term.name].into_iter().chain(&term.synonyms).map(move |name| (name, resolved))
        });
        of_mesh.chain(of_ontology)
    }

    fn by_table(&self, name: &str) -> ResolvedDisease {
        let by_rules = self.by_rules(name);
        let is_mesh_name = matches!(by_rules.rule, Rule::Heading | Rule::EntryTerm);
        let wordings = Words::of(name).wordings();
        // An entry also stands for the synonyms of its name.
        let mut rows =
            wordings.chain([key(&by_rules.name)]).filter_map(|wording| self.shipped.get(wording));
        match rows.next().filter(|_| !is_mesh_name) {
            Some(row) if target(row).contains('|') => {
                self.ambiguous(name, target(row).split('|').map(Text::from))
            }
            Some(row) => self.corrected(row, Self::by_rules).by(Rule::ShippedTable),
            None => by_rules,
        }
    }

    fn corrected(
        &self,
        row: &Override,
        resolve: fn(&Self, &str) -> ResolvedDisease,
    ) -> ResolvedDisease {
        let name = tidy(target(row));
        if row.resolved.is_none() || !row.under.is_empty() {
            let parents = row.under.iter().filter_map(|name| self.descriptor(name)).collect();
            return self.under(&name, parents, Rule::Unmatched);
        }
        let resolved = resolve(self, &name);
        match &resolved.facts {
            // A name that is corrected to itself stays apart from its heading, and close to it.
            Place::At(id) if key(&name) == key(&row.name) && resolved.rule != Rule::Heading => {
                self.under(&name, self.lexicon.position(id).into_iter().collect(), resolved.rule)
            }
            Place::Under(_) if key(&name) == key(&row.name) => Resolved {
                facts: resolved.facts,
                ..self.under(&name, Parents::new(), resolved.rule)
            },
            _ => resolved,
        }
    }

    fn by_rules(&self, name: &str) -> ResolvedDisease {
        let lexicon = &self.lexicon;
        let words = Words::of(name);
        let exact = lexicon.by_id(name).map(|sense| (sense, Rule::Id));
        let (senses, rule) = match exact.or_else(|| lexicon.by_spelling(name, &words)) {
            Some((sense, rule)) => (vec![sense], rule),
            None => lexicon.by_words(&words),
        };
        let may_be_list = senses.is_empty() || name.contains([';', '|']);
        if may_be_list && let Some(listed) = self.listed(name) {
            return listed;
        }
        match senses[..] {
            [Sense::Descriptor(at)] if rule != Rule::Ambiguous => self.at(at, rule),
            [sense] if rule != Rule::Ambiguous => {
                let is_term = matches!(sense, Sense::Term(_));
                let name = if is_term { lexicon.name_of(sense) } else { name };
                self.under(name, lexicon.place(name, Some(sense)), rule)
            }
            _ => self
                .before_abbreviation(name)
                .or_else(|| self.without_fillers(name))
                .unwrap_or_else(|| {
                    let parents = lexicon.place(name, None);
                    let rule = if parents.is_empty() { rule } else { Rule::PlacedByWords };
                    Resolved {
                        candidates: self.names_of(&senses),
                        ..self.under(name, parents, rule)
                    }
                }),
        }
    }

    /// Such as "hepatocellular carcinoma (HCC)", where the brackets only abbreviate.
    fn before_abbreviation(&self, name: &str) -> Option<ResolvedDisease> {
        let (long, short) = name.strip_suffix(')')?.split_once('(')?;
        let mut letters = long.chars().map(|letter| letter.to_ascii_uppercase());
        let abbreviates = short.len() > 1
            && short.chars().skip(2).all(|letter| letter.is_ascii_uppercase())
            && short
                .chars()
                .all(|initial| letters.any(|letter| letter == initial.to_ascii_uppercase()));
        let long = self.by_table(long.trim_end());
        let agrees = || !short.contains('(') && self.by_table(short).identity == long.identity;
        (abbreviates || agrees()).then_some(long)
    }

    /// Such as "human gastric cancer tissues" or "TCGA-LIHC".
    fn without_fillers(&self, name: &str) -> Option<ResolvedDisease> {
        let is_filler = |word: &str| FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word));
        let is_space = |letter| matches!(letter, ' ' | '-' | '_' | ',');
        let rest = match (name.split_once(is_space), name.rsplit_once(is_space)) {
            (Some((first, rest)), _) if is_filler(first) => rest,
            (_, Some((rest, last))) if is_filler(last) => rest,
            _ => return None,
        };
        Some(self.by_table(rest.trim_matches(is_space))).filter(|disease| !disease.is_guess())
    }

    fn descriptor(&self, name: &str) -> Option<u32> {
        match &self.by_rules(&tidy(name)).facts {
            Place::At(id) => self.lexicon.position(id),
            _ => None,
        }
    }

    fn at(&self, position: u32, rule: Rule) -> ResolvedDisease {
        let descriptor = self.lexicon.descriptor(position);
        Resolved {
            name: descriptor.heading.clone(),
            identity: Identity(!hash(&*descriptor.id)),
            rule,
            candidates: Vec::new(),
            facts: Place::At(descriptor.id.clone()),
        }
    }

    fn under(&self, name: &str, parents: Parents, rule: Rule) -> ResolvedDisease {
        let ids = parents.iter().map(|&at| self.lexicon.descriptor(at).id.clone());
        let ids = ids.collect::<Names>().to_vec();
        let words = Words::of(name).replacing(*CARCINOMA, *CANCER);
        Resolved {
            name: name.into(),
            identity: Identity(if words.len() == 0 { hash(name) } else { words.key() }),
            rule,
            candidates: Vec::new(),
            facts: if ids.is_empty() { Place::Outside } else { Place::Under(ids) },
        }
    }

    fn ambiguous(&self, name: &str, meanings: impl Iterator<Item = Text>) -> ResolvedDisease {
        let candidates = meanings.collect::<Names>().to_vec();
        Resolved { candidates, ..self.under(name, Parents::new(), Rule::Ambiguous) }
    }

    fn names_of(&self, senses: &[Sense]) -> Vec<Text> {
        senses.iter().map(|&sense| self.lexicon.name_of(sense).clone()).collect::<Names>().to_vec()
    }
}

fn key(name: &str) -> u64 {
    Words::of(name).key()
}
