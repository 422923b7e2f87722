//! Which of a matrix's diseases are above which in the Disease Ontology.

use foldhash::HashMap;
use lncast_core::{Disease, SparseRows};

use crate::transposed_sets;

pub struct Ontology {
    /// For each disease, those above it, and those below it.
    pub above: SparseRows,
    pub below: SparseRows,
}

impl Ontology {
    pub(crate) fn new(places: &[Option<&Disease>]) -> Self {
        let placed = || (0..).zip(places).filter_map(|(row, place)| Some((row, (*place)?)));
        let by_term: HashMap<_, u32> = placed()
            .flat_map(|(row, place)| place.terms.iter().flatten().map(move |term| (term, row)))
            .collect();
        let above = placed().flat_map(|(row, place)| {
            place
                .broader
                .iter()
                .flatten()
                .filter_map(|term| by_term.get(term))
                .map(move |&other| (row, other))
        });
        let mut cells = Vec::from_iter(above.filter(|(row, other)| row != other));
        cells.sort_unstable();
        cells.dedup();
        let above = SparseRows::new(places.len(), cells.iter().copied());
        Self { below: transposed_sets(&above, places.len()), above }
    }
}
