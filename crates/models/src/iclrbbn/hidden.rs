//! The hidden layer: each basis function's value at each centre. A centre is a profile scaled to sum 1.

use lncast_features::Groups;
use lncast_linalg::{Matrix, Rows, Sparse, add_scaled, exp_in_place, product, ratio};

use crate::grouped::Grouped;

/// Smaller terms vanish beside the floor of the activations, and their products would be subnormal.
const FARTHEST: f64 = 350.0;

/// Two centres with no disease in common are as far apart as their degrees make them. So the layer
/// is one base row for each degree, plus a sparse excess where centres overlap.
pub struct Hidden {
    /// Each centre's value on its diseases, and so also its squared length.
    pub shares: Vec<f64>,
    /// For each basis function, `1 / (2 sigma^2)`.
    pub steepness: Vec<f64>,
    /// Centres by basis functions.
    pub layer: Matrix,
    degrees: Groups,
    bases: Matrix,
    excess: Sparse,
}

impl Hidden {
    pub fn new(centres: &Grouped, overlap: f64) -> Self {
        let shares: Vec<f64> =
            centres.by_group.rows().map(|centres| ratio(1.0, centres.len() as f64)).collect();
        let mut excess = squared_distances(centres, &shares);
        let widths = nearest(&excess, &shares).map(|distance| 2.0 * overlap * overlap * distance);
        let steepness: Vec<f64> = widths.map(f64::recip).collect();
        let exponent = |distance: f64, at: usize| -(distance * steepness[at]).min(FARTHEST);

        let degrees = Groups::new(centres.by_group.rows().map(<[u32]>::len));
        let mut bases = Matrix::from_shape_fn((degrees.count(), shares.len()), |(degree, at)| {
            exponent(shares[degrees.first[degree]] + shares[at], at)
        });
        exp_in_place(bases.cells_mut());

        let (mut layer, mut values) = (Vec::with_capacity(shares.len().pow(2)), Vec::new());
        for (centre, &degree) in degrees.of.iter().enumerate() {
            let cells = excess.row_mut(centre);
            values.clear();
            values.extend(cells.iter().map(|&(at, distance)| exponent(distance, at as usize)));
            exp_in_place(&mut values);
            layer.extend_from_slice(bases.at(degree as usize));
            let row = &mut layer[centre * shares.len()..];
            for ((at, cell), &value) in cells.iter_mut().zip(&values) {
                *cell = value - std::mem::replace(&mut row[*at as usize], value);
            }
        }
        let layer = Matrix::from_shape_vec([shares.len(); 2], layer).expect("a cell for every two");
        Self { shares, steepness, layer, degrees, bases, excess }
    }

    /// `left * layer * right`, in the cheaper order.
    pub fn between(&self, left: &Sparse, right: &Matrix) -> Matrix {
        // A dense product does about three times as much in the same time.
        if 3 * self.excess.cell_count() > left.rows().len() * self.shares.len() {
            return product(left.times(&self.layer).view(), right.view());
        }
        let (mut inner, bases) =
            (self.excess.times(right), product(self.bases.view(), right.view()));
        for (centre, &degree) in self.degrees.of.iter().enumerate() {
            add_scaled(inner.at_mut(centre), 1.0, bases.at(degree as usize));
        }
        left.times(&inner)
    }
}

/// From each centre to those that it overlaps, itself included.
fn squared_distances(centres: &Grouped, shares: &[f64]) -> Sparse {
    let (mut shared, mut met) = (vec![0u32; shares.len()], vec![0; shares.len() + 1]);
    let mut distances = Sparse::default();
    for (diseases, own) in centres.by_group.rows().zip(shares) {
        let mut count = 0;
        for &disease in diseases {
            for &other in centres.by_disease.row(disease as usize) {
                met[count] = other;
                count += usize::from(shared[other as usize] == 0);
                shared[other as usize] += 1;
            }
        }
        distances.push_row(met[..count].iter().map(|&other| {
            let (shared, share) =
                (std::mem::take(&mut shared[other as usize]), shares[other as usize]);
            let same = shared as usize == diseases.len() && share == *own;
            (other, if same { 0.0 } else { own + share - 2.0 * f64::from(shared) * own * share })
        }));
    }
    distances
}

/// The squared distance from each centre to the nearest other.
fn nearest(overlapping: &Sparse, shares: &[f64]) -> impl Iterator<Item = f64> {
    let mut shortest = [shares, &[f64::INFINITY]].concat();
    shortest.sort_unstable_by(f64::total_cmp);
    overlapping.rows().zip(shares).map(move |(distances, &own)| {
        let apart = own + shortest[usize::from(own == shortest[0])];
        distances.iter().fold(apart, |least, &(_, distance)| {
            if distance > 0.0 && distance < least { distance } else { least }
        })
    })
}
