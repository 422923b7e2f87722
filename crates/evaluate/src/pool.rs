//! Which cells of the matrix a pool holds in one fold.

use lncast_artifact::schema::{Pool, Protocol};
use lncast_core::{Associations, DiseaseIndex, Pair};

use crate::Split;

/// The diseases, or the lncRNAs, of a pool.
pub struct Axis {
    open: Vec<bool>,
    closed: Vec<usize>,
}

impl Axis {
    fn new(count: usize, is_open: impl Fn(usize) -> bool) -> Self {
        let open: Vec<bool> = (0..count).map(is_open).collect();
        Self { closed: (0..count).filter(|&index| !open[index]).collect(), open }
    }

    /// Appends those scores of a line along this axis that are no candidate's.
    pub fn set_aside(&self, line: &[f64], reported: &[u32], aside: &mut Vec<f64>) {
        aside.extend(self.closed.iter().map(|&index| line[index]));
        let reported = reported.iter().map(|&index| index as usize);
        aside.extend(reported.filter(|&index| self.open[index]).map(|index| line[index]));
    }
}

pub struct Scope {
    pub diseases: Axis,
    pub lncrnas: Axis,
}

impl Scope {
    pub fn new(split: &Split, pool: Pool, training: &Associations) -> Self {
        let diseases = Axis::new(training.diseases().len(), |disease| {
            matches!(pool, Pool::All | Pool::Sampled)
                || split.protocol == Protocol::NewDisease
                || !training.by_disease().row(disease).is_empty()
        });
        let lncrnas = Axis::new(training.lncrnas().len(), |lncrna| {
            let warm = !training.by_lncrna().row(lncrna).is_empty();
            !split.ruled_out[lncrna]
                && match pool {
                    Pool::All | Pool::Sampled => true,
                    Pool::Warm => warm || split.protocol == Protocol::NewLncrna,
                    Pool::Unstudied => !warm && split.in_side_data[lncrna],
                }
        });
        Self { diseases, lncrnas }
    }

    pub fn holds(&self, pair: Pair) -> bool {
        self.diseases.open[pair.disease.row()] && self.lncrnas.open[pair.lncrna.column()]
    }

    /// Appends those of a disease's scores that are no candidate's.
    pub fn set_aside(
        &self,
        disease: DiseaseIndex,
        row: &[f64],
        reported: &[u32],
        aside: &mut Vec<f64>,
    ) {
        if self.diseases.open[disease.row()] {
            self.lncrnas.set_aside(row, reported, aside);
        } else {
            aside.extend_from_slice(row);
        }
    }
}
