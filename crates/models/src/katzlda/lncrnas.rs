//! The lncRNA side of the network, in a few coordinates in place of one for each lncRNA.
//!
//! The similarity is constant within groups, apart from expression, which has the rank of its
//! tissues. So every walk lies in the span of one unit vector for each group, and of a few for how
//! expression varies within groups.

use anyhow::Result;
use lncast_core::DiseaseIndex;
use lncast_features::{Coexpression, Groups, Lfscm};
use lncast_linalg::{
    Matrix, Rows, Spectrum, add_scaled, dot, ensure_room, gram, product, scale_rows,
};
use ndarray::Axis;

use crate::Fitted;
use crate::grouped::{Grouped, Scores, scale_columns};

/// What lncRNAs of one group share besides their diseases. Expression weighs less between two that
/// have miRNA partners, so one with both kinds of data keeps its own profile apart.
pub fn kind(expression: &Coexpression, lfscm: &Lfscm, lncrna: usize) -> (Option<u32>, Option<u32>) {
    let partners = lfscm.row_of[lncrna];
    (expression.kind(lncrna).map(|kind| if partners.is_some() { kind } else { 0 }), partners)
}

pub struct Coordinates {
    /// The vector that is 1 on every lncRNA: the root of each group's size, then zeros.
    pub ones: Vec<f64>,
    /// Coordinates by tissues: the expression factors.
    factors: Matrix,
    /// The lncRNAs that have expression.
    expressed: Vec<usize>,
    /// Those lncRNAs by the coordinates after the groups'.
    variation: Matrix,
}

impl Coordinates {
    pub fn new(data: &Grouped, expression: &Coexpression, lfscm: &Lfscm) -> Result<Self> {
        let (groups, tissues) = (&data.groups, expression.factors.ncols());
        let what = format_args!("katzlda with expression in {tissues} tissues");
        ensure_room(4 * (groups.count() + tissues).pow(2), what)?;
        let expressed: Vec<usize> =
            (0..lfscm.row_of.len()).filter(|&lncrna| expression.row_of[lncrna].is_some()).collect();
        let mut means = Matrix::zeros((groups.count(), tissues));
        for (row, &lncrna) in expressed.iter().enumerate() {
            let group = groups.of[lncrna] as usize;
            add_scaled(means.at_mut(group), 1.0 / groups.sizes[group], expression.factors.at(row));
        }
        let mut deviations = expression.factors.clone();
        for (row, &lncrna) in expressed.iter().enumerate() {
            add_scaled(deviations.at_mut(row), -1.0, means.at(groups.of[lncrna] as usize));
        }

        let Spectrum { values, vectors } = Spectrum::new(&gram(deviations.t()));
        // What is left is rounding error: the factors have length 1.
        let rank = values.iter().take_while(|&&value| value > 1e-13 * values[0].max(1.0)).count();
        let mut axes = vectors.band(0..rank).to_owned();
        let mut variation = product(deviations.view(), axes.t());
        scale_columns(&mut variation, |axis| 1.0 / values[axis].sqrt());
        scale_rows(&mut axes, |axis| values[axis].sqrt());

        let mut ones: Vec<f64> = groups.sizes.iter().map(|size| size.sqrt()).collect();
        scale_rows(&mut means, |group| ones[group]);
        ones.resize(groups.count() + rank, 0.0);
        let cells = [means.cells(), axes.cells()].concat();
        Ok(Self {
            factors: Matrix::from_shape_vec((ones.len(), tissues), cells)?,
            ones,
            expressed,
            variation,
        })
    }

    /// The mean of the profile kernel and of each kind of side data that both lncRNAs have.
    pub fn similarity(&self, data: &Grouped, expression: &Coexpression, lfscm: &Lfscm) -> Matrix {
        let mut kernel = data.lncrna_kernel();
        scale_rows(&mut kernel, |group| self.ones[group]);
        scale_columns(&mut kernel, |group| self.ones[group]);
        let mut kinds: Vec<_> =
            data.groups.first.iter().map(|&lncrna| kind(expression, lfscm, lncrna)).collect();
        if kinds.iter().all(|kind| *kind == (None, None)) {
            return kernel;
        }
        kinds.resize(self.ones.len(), (Some(0), None));

        let mut similarity = gram(self.factors.view());
        (0..kernel.nrows())
            .for_each(|group| add_scaled(similarity.at_mut(group), 1.0, kernel.at(group)));
        for (row, (expressed, partners)) in kinds.iter().enumerate() {
            let others = kinds.iter().zip(&self.ones);
            for (cell, (other, root)) in similarity.at_mut(row).iter_mut().zip(others) {
                let mut terms = if expressed.and(other.0).is_some() { 2.0 } else { 1.0 };
                if let Some((a, b)) = partners.zip(other.1) {
                    *cell += self.ones[row] * root * lfscm.similarity[[a as usize, b as usize]];
                    terms += 1.0;
                }
                *cell /= terms;
            }
        }
        similarity
    }

    /// `walks` is diseases by coordinates.
    pub fn scores(self, data: Grouped, mut walks: Matrix) -> Walks {
        let count = data.groups.count();
        let varying = walks.slice_axis(Axis(1), (count..).into()).as_standard_layout().into_owned();
        scale_columns(&mut walks, |at| if at < count { 1.0 / self.ones[at] } else { 0.0 });
        Walks {
            lncrna_count: data.groups.of.len(),
            by_group: data.scores(walks),
            varying,
            expressed: self.expressed,
            variation: self.variation,
        }
    }
}

pub struct Walks {
    by_group: Scores,
    lncrna_count: usize,
    /// Diseases by the coordinates after the groups'.
    varying: Matrix,
    expressed: Vec<usize>,
    variation: Matrix,
}

impl Fitted for Walks {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        self.by_group.score(diseases, scores);
        for (&disease, row) in diseases.iter().zip(scores.chunks_mut(self.lncrna_count.max(1))) {
            let varying = self.varying.at(disease.row());
            for (index, &lncrna) in self.expressed.iter().enumerate() {
                row[lncrna] += dot(varying, self.variation.at(index));
            }
        }
    }

    fn ties(&self) -> Option<&Groups> {
        self.by_group.ties().filter(|_| self.variation.is_empty())
    }
}
