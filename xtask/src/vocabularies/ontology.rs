//! The Disease Ontology, with each MONDO term folded into its equivalent there or added beside.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use lncast_core::{Descriptor, OntologyTerm, Text};
use lncast_resolve::Words;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    id: Text,
    alt_ids: Vec<Text>,
    name: Text,
    synonyms: Vec<Text>,
    xrefs: Vec<Xref>,
    relations: BTreeMap<String, Vec<Text>>,
}

#[derive(Deserialize)]
struct Xref {
    namespace: String,
    id: Text,
}

impl Entry {
    fn xrefs(&self, namespace: &str) -> Vec<Text> {
        self.xrefs
            .iter()
            .filter(|xref| xref.namespace == namespace)
            .map(|xref| xref.id.clone())
            .collect()
    }

    fn term(&self, prefix: &str, mesh_ids: &HashSet<&Text>) -> OntologyTerm {
        let id =
            |id: &Text| Text::from(format!("{prefix}:{}", id.rsplit(':').next().unwrap_or(id)));
        let is_own = |id: &&Text| id.split_once(':').is_none_or(|(start, _)| start == prefix);
        let parents = self.relations.get("is_a").into_iter().flatten();
        OntologyTerm {
            id: id(&self.id),
            other_ids: self.alt_ids.iter().filter(is_own).map(id).collect(),
            name: self.name.clone(),
            synonyms: self.synonyms.clone(),
            mesh_ids: self.xrefs("MESH").into_iter().filter(|id| mesh_ids.contains(id)).collect(),
            parents: parents.filter(is_own).map(id).collect(),
        }
    }
}

pub fn terms(doid: &str, mondo: &str, mesh: &[Descriptor]) -> Result<Vec<OntologyTerm>> {
    let mesh_ids = mesh.iter().map(|descriptor| &descriptor.id).collect();
    let mut terms = BTreeMap::new();
    for entry in serde_json::from_str::<Vec<Entry>>(doid)? {
        terms.insert(entry.id.clone(), entry.term("DOID", &mesh_ids));
    }
    for entry in serde_json::from_str::<Vec<Entry>>(mondo)? {
        let mut term = entry.term("MONDO", &mesh_ids);
        term.synonyms.retain(|synonym| looks_exact(synonym, &term.name));
        let equivalent = match &entry.xrefs("DOID")[..] {
            [only] => terms.get_mut(&*format!("DOID:{only}")),
            _ => None,
        };
        match equivalent {
            Some(equivalent) => fold(term, equivalent),
            None => drop(terms.insert(term.id.clone(), term)),
        }
    }
    let mut terms: Vec<_> = terms.into_values().collect();
    for term in &mut terms {
        let mut seen = HashSet::from([Words::of(&term.name).key()]);
        term.synonyms.retain(|synonym| seen.insert(Words::of(synonym).key()));
    }
    Ok(terms)
}

/// The wheel does not tell exact synonyms from related ones, of which MONDO has many. Left out are
/// abbreviations, and synonyms that add words to the name, drop some, or lack its subtype's number.
fn looks_exact(synonym: &str, name: &str) -> bool {
    let (words, own) = (Words::of(synonym), Words::of(name));
    let is_nested = words.extends(&own) || own.extends(&words);
    let lacks_number = name.ends_with(char::is_numeric) && !synonym.contains(char::is_numeric);
    synonym.contains(char::is_lowercase) && !is_nested && !lacks_number
}

/// MONDO refers only to equivalent descriptors, so its references are preferred.
fn fold(mondo: OntologyTerm, into: &mut OntologyTerm) {
    into.other_ids.extend([mondo.id].into_iter().chain(mondo.other_ids));
    into.synonyms.extend([mondo.name].into_iter().chain(mondo.synonyms));
    if !mondo.mesh_ids.is_empty() {
        into.mesh_ids = mondo.mesh_ids;
    }
}
