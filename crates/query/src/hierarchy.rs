//! Which of a matrix's diseases are broader or narrower than which.

use foldhash::HashSet;
use lncast_core::{Associations, Disease, DiseaseIndex, Names};

pub(crate) struct Hierarchy {
    /// Each disease's ancestors, by number.
    lineages: Vec<Vec<usize>>,
    /// Each disease's own number, unless it is outside MeSH or as broad as "Neoplasms".
    selves: Vec<Option<usize>>,
    /// The ancestors of the diseases that have a pair.
    studied_branches: HashSet<usize>,
}

impl Hierarchy {
    pub fn new(known: &Associations, places: &[Option<&Disease>]) -> Self {
        let ancestors: Names =
            places.iter().flatten().flat_map(|place| &place.ancestors).cloned().collect();
        let lineage = |place: &Option<&Disease>| {
            place
                .iter()
                .flat_map(|place| &place.ancestors)
                .filter_map(|id| ancestors.index_of(id))
                .collect()
        };
        let lineages: Vec<Vec<_>> = places.iter().map(lineage).collect();
        let own = |place: &Option<&Disease>| {
            let place = place.filter(|place| place.ancestors.len() > 1)?;
            ancestors.index_of(place.mesh_id.as_ref().unwrap_or(&place.name))
        };
        let studied = known.all_diseases().filter(|&disease| known.lncrnas_of(disease).len() > 0);
        Self {
            studied_branches: studied
                .flat_map(|disease| &lineages[disease.row()])
                .copied()
                .collect(),
            selves: places.iter().map(own).collect(),
            lineages,
        }
    }

    pub fn are_related(&self, disease: DiseaseIndex, other: DiseaseIndex) -> bool {
        let within = |narrow: DiseaseIndex, broad: DiseaseIndex| {
            self.selves[broad.row()].is_some_and(|own| self.lineages[narrow.row()].contains(&own))
        };
        other != disease && (within(disease, other) || within(other, disease))
    }

    /// Whether it shares an ancestor with any disease that has a pair.
    pub fn has_studied_relative(&self, disease: DiseaseIndex) -> bool {
        self.lineages[disease.row()].iter().any(|ancestor| self.studied_branches.contains(ancestor))
    }
}
