//! Measurements at a position or a coding gene become those of the lncRNAs around it.

use foldhash::HashMap;
use lncast_core::{Dropped, Measurement, Text};
use lncast_measure_genome::{Anchor, Genome};

use super::ledger::Spellings;
use crate::{Context, DiseaseResolver, GeneResolver, Place};

pub const UNKNOWN_DISEASE: &str = "not a known disease";

/// Takes the rows that name no lncRNA but a place out of `rows`, and gives what they become.
/// `reported` has the spellings of the associations' diseases.
pub fn spread(
    rows: &mut Vec<Measurement>,
    genome: &Genome,
    (genes, diseases): (&GeneResolver, &DiseaseResolver),
    reported: &Spellings,
    dropped: &mut Vec<Dropped>,
) -> Vec<Measurement> {
    let (mut spread, mut known) = (Vec::new(), HashMap::default());
    // Most traits of a GWAS are no diseases, and must not enter the data set's list of them.
    let mut is_known = |name: &Text| {
        *known
            .entry(name.clone())
            .or_insert_with(|| reported.has(name) || diseases.resolve(name).facts != Place::Outside)
    };
    for row in rows.extract_if(.., |row| row.lncrna.is_none() && row.near.is_some()) {
        let near = row.near.as_deref().unwrap_or_default();
        let (outcome, detail) = match Anchor::position(near) {
            _ if !row.disease.iter().all(&mut is_known) => (Err(UNKNOWN_DISEASE), &row.disease),
            Some(position) => (genome.spread(&row, position), &row.near),
            None => (
                genome.spread(&row, Anchor::Gene(&genes.resolve_in(near, Context::AnyGene).name)),
                &row.near,
            ),
        };
        match outcome {
            Ok(mut rows) => spread.append(&mut rows),
            Err(reason) => dropped.push(Dropped {
                source: row.source.clone(),
                line: row.line,
                reason: reason.into(),
                detail: detail.clone(),
            }),
        }
    }
    keep_records(&mut spread);
    spread
}

/// Of an lncRNA's findings in a disease, only one that is nearer than all earlier ones can ever
/// count, wherever a split cuts the dates.
fn keep_records(rows: &mut Vec<Measurement>) {
    fn cell(row: &Measurement) -> impl Ord {
        (&row.name, &row.disease, &row.sample, &row.lncrna)
    }
    rows.sort_by(|a, b| {
        (cell(a), a.pmid)
            .cmp(&(cell(b), b.pmid))
            .then(b.value.total_cmp(&a.value))
            .then(a.words.cmp(&b.words))
    });
    rows.dedup_by(|later, kept| cell(later).cmp(&cell(kept)).is_eq() && later.value <= kept.value);
}
