//! What miRNAs say of lncRNAs and diseases.

use std::sync::OnceLock;

use anyhow::Result;
use lncast_core::{Measure, Names, SideData, SparseRows, Text};
use lncast_linalg::{Matrix, ensure_room};

use crate::semantic::{Semantic, SemanticRows, places};
use crate::{Groups, best_match_average};

/// The miRNAs of each lncRNA and of each disease, as indices into `mirnas`.
pub struct Partners {
    pub mirnas: Names,
    pub by_lncrna: SparseRows,
    pub by_disease: SparseRows,
}

impl Partners {
    pub(crate) fn new(diseases: &Names, lncrnas: &Names, side: &SideData) -> Self {
        let bound = side.lncrna_mirna.iter().map(|row| (&row.lncrna, &row.mirna));
        let reported = side.mirna_disease.iter().map(|row| (&row.disease, &row.mirna));
        let mirnas: Names =
            bound.clone().chain(reported.clone()).map(|link| link.1.clone()).collect();
        Self {
            by_lncrna: sets(lncrnas, &mirnas, bound),
            by_disease: sets(diseases, &mirnas, reported),
            mirnas,
        }
    }
}

/// For each of `owners`, the `members` that a link joins it to.
fn sets<'a>(
    owners: &Names,
    members: &Names,
    links: impl Iterator<Item = (&'a Text, &'a Text)>,
) -> SparseRows {
    let indices = |(owner, member): (&Text, &Text)| {
        Some((owners.index_of(owner)? as u32, members.index_of(member)? as u32))
    };
    let mut cells: Vec<_> = links.filter_map(indices).collect();
    cells.sort_unstable();
    cells.dedup();
    SparseRows::new(owners.len(), cells.into_iter())
}

/// The similarity of lncRNAs by the diseases of their miRNA partners.
pub struct Lfscm {
    /// Each lncRNA's row and column in `similarity`, if it binds a miRNA that has a disease.
    pub row_of: Vec<Option<u32>>,
    pub similarity: Matrix,
}

impl Lfscm {
    pub(crate) fn get_or_compute<'a>(
        cell: &'a OnceLock<Self>,
        partners: &Partners,
        side: &SideData,
    ) -> Result<&'a Self> {
        if let Some(computed) = cell.get() {
            return Ok(computed);
        }
        let links = side.mirna_disease.iter().map(|row| (&row.mirna, &row.disease));
        let diseases: Names = links.clone().map(|link| link.1.clone()).collect();
        let diseases_by_mirna = sets(&partners.mirnas, &diseases, links);
        let cells = (0..).zip(partners.by_lncrna.rows()).flat_map(|(lncrna, mirnas)| {
            let useful =
                mirnas.iter().filter(|&&mirna| !diseases_by_mirna.row(mirna as usize).is_empty());
            useful.map(move |&mirna| (lncrna, mirna))
        });
        let bound = SparseRows::new(partners.by_lncrna.row_count(), cells);
        let groups = Groups::new(bound.rows());

        let side_length = groups.count().max(partners.mirnas.len()).max(diseases.len());
        let what = format_args!("LFSCM of {side_length} lncRNAs, miRNAs or diseases");
        ensure_room(4 * side_length * side_length, what)?;
        Ok(cell.get_or_init(|| {
            let places = places(&diseases, side.diseases.iter());
            let wang = Semantic::new(&SemanticRows::new(
                Measure::Wang,
                &diseases,
                &places,
                &side.similarity,
            ))
            .similarity;
            let of_mirnas = best_match_average(&diseases_by_mirna, &wang);
            let rows = bound.rows().zip(&groups.of);
            Self {
                row_of: rows
                    .map(|(mirnas, &group)| (!mirnas.is_empty()).then_some(group))
                    .collect(),
                similarity: best_match_average(&groups.pick(&bound), &of_mirnas),
            }
        }))
    }
}
