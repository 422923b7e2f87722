//! A model without weights is stored as its scores: by disease, one for each group of equal lncRNAs.

use lncast_core::Associations;
use lncast_features::Groups;
use lncast_linalg::{Matrix, Rows};
use rayon::prelude::*;

use crate::grouped::Scores;
use crate::{Fitted, Learned};

const GROUPS: &str = "group of each lncRNA";
/// 512 MB. A larger table takes longer to read than to fit again, and is not stored.
const MOST_SCORES: usize = 64_000_000;

fn row_name(disease: &str) -> String {
    format!("scores in {disease}")
}

pub fn store(fitted: &dyn Fitted, known: &Associations) -> Learned {
    let width = known.lncrnas().len();
    let groups = fitted.ties().cloned().unwrap_or_else(|| Groups::new(0..width));
    if width == 0 || groups.count() * known.diseases().len() > MOST_SCORES {
        return Learned::new();
    }
    let diseases = Vec::from_iter(known.all_diseases());
    let rows = diseases.par_chunks(32).flat_map_iter(|block| {
        let mut scores = vec![0.0; block.len() * width];
        fitted.score(block, &mut scores);
        let by_group = |row: &[f64]| groups.first.iter().map(|&lncrna| row[lncrna]).collect();
        let names = block.iter().map(|disease| row_name(&known.diseases()[disease.row()]));
        Vec::from_iter(names.zip(scores.chunks(width).map(by_group)))
    });
    let mut learned: Learned = rows.collect();
    learned.insert(GROUPS.into(), groups.of.iter().map(|&group| group.into()).collect());
    learned
}

/// `None` if the matrix has names that the stored one did not.
pub fn restore(learned: &Learned, known: &Associations) -> Option<Scores> {
    let groups = learned.get(GROUPS).filter(|groups| groups.len() == known.lncrnas().len())?;
    let groups = Groups::new(groups.iter().map(|group| group.to_bits()));
    let mut table = Matrix::zeros((known.diseases().len(), groups.count()));
    for (row, disease) in known.diseases().iter().enumerate() {
        let scores =
            learned.get(&row_name(disease)).filter(|scores| scores.len() == groups.count())?;
        table.at_mut(row).copy_from_slice(scores);
    }
    Some(Scores::new(table, groups))
}
