//! Which of a matrix's diseases are broader or narrower than which.

use foldhash::{HashMap, HashSet};
use lncast_core::{Associations, Disease, DiseaseIndex, Names, Text};

pub(crate) struct Hierarchy {
    /// Each disease's broader and narrower ones, in order.
    relatives: Vec<Vec<DiseaseIndex>>,
    has_studied_relative: Vec<bool>,
    twins: Vec<Vec<DiseaseIndex>>,
}

/// The disease and all above it, in MeSH or in the Disease Ontology.
fn lineage(disease: &Disease) -> impl Iterator<Item = &Text> {
    disease.ancestors.iter().chain(disease.broader.iter().flatten())
}

impl Hierarchy {
    pub fn new(known: &Associations, places: &[Option<&Disease>]) -> Self {
        let ancestors: Names =
            places.iter().flatten().flat_map(|place| lineage(place)).cloned().collect();
        let numbers = |place: &Option<&Disease>| {
            place
                .iter()
                .flat_map(|place| lineage(place))
                .filter_map(|id| ancestors.index_of(id))
                .collect()
        };
        let lineages: Vec<Vec<_>> = places.iter().map(numbers).collect();
        let by_id: HashMap<_, _> = places
            .iter()
            .zip(known.all_diseases())
            .filter_map(|(place, disease)| Some(((*place)?.mesh_id.as_ref()?, disease)))
            .collect();
        let twins = |place: &Option<&Disease>| {
            place
                .iter()
                .flat_map(|place| place.twins.iter().flatten())
                .filter_map(|id| by_id.get(id).copied())
                .collect()
        };
        // A disease outside MeSH, or as broad as "Neoplasms", is nobody's relative.
        let own = |place: &Option<&Disease>| -> Vec<usize> {
            let place = place.filter(|place| place.ancestors.len() > 1);
            let ids = place.into_iter().flat_map(|place| {
                place.terms.iter().flatten().chain([place.mesh_id.as_ref().unwrap_or(&place.name)])
            });
            ids.filter_map(|id| ancestors.index_of(id)).collect()
        };
        let mut owners = vec![Vec::new(); ancestors.len()];
        for (place, disease) in places.iter().zip(known.all_diseases()) {
            own(place).into_iter().for_each(|number| owners[number].push(disease));
        }
        let mut relatives = vec![Vec::new(); places.len()];
        for (lineage, narrow) in lineages.iter().zip(known.all_diseases()) {
            for &broad in lineage.iter().flat_map(|&number| &owners[number]) {
                relatives[narrow.row()].push(broad);
                relatives[broad.row()].push(narrow);
            }
        }
        relatives.iter_mut().for_each(|relatives| relatives.sort_unstable());
        let studied = known.all_diseases().filter(|&disease| known.lncrnas_of(disease).len() > 0);
        // Models relate diseases by MeSH alone, and the ontology's roots would relate them all.
        let in_mesh = |disease: DiseaseIndex| {
            places[disease.row()].into_iter().flat_map(|place| &place.ancestors)
        };
        let studied: HashSet<&Text> = studied.flat_map(in_mesh).collect();
        Self {
            has_studied_relative: known
                .all_diseases()
                .map(|disease| in_mesh(disease).any(|id| studied.contains(id)))
                .collect(),
            relatives,
            twins: places.iter().map(twins).collect(),
        }
    }

    /// The diseases that are this one under another heading.
    pub fn twins(&self, disease: DiseaseIndex) -> &[DiseaseIndex] {
        &self.twins[disease.row()]
    }

    pub fn are_related(&self, disease: DiseaseIndex, other: DiseaseIndex) -> bool {
        other != disease
            && (self.relatives[disease.row()].binary_search(&other).is_ok()
                || self.twins(disease).contains(&other))
    }

    /// Whether it shares an ancestor with any disease that has a pair.
    pub fn has_studied_relative(&self, disease: DiseaseIndex) -> bool {
        self.has_studied_relative[disease.row()]
    }
}
