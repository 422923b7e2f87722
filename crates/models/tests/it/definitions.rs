//! Each model against its definition on whole matrices, with side data, empty rows and columns, and
//! similarities from more pairs than it is trained on.

use std::collections::BTreeSet;

use lncast_core::Associations;
use lncast_features::{Features, InternalConfidence};
use lncast_linalg::{Matrix, Spectrum, ratio, solve_general};
use lncast_models::{Training, find};
use ndarray::{Array1, ArrayView1, Axis, concatenate};
use rand::{RngExt, SeedableRng};

use crate::case::{Case, scores};
use crate::dense::*;

struct Dense {
    case: Case,
    features: Features,
    basis_pairs: Associations,
    known: Matrix,
    basis: Matrix,
}

fn check(method: &str, parameters: &[(&str, f64)], definition: impl Fn(&Dense) -> Matrix) {
    for (seed, leaking) in [(1, false), (2, false), (3, true)] {
        let case = Case::new(12, 45, 70, seed).with_side_data();
        let (basis_pairs, features) = (case.known(), case.features());
        let known = basis_pairs
            .keeping(|report| !leaking || (report.pair.disease.0 + report.pair.lncrna.0) % 4 > 0);
        let training = Training { basis: &basis_pairs, ..Training::new(&known, &features) };
        let actual = scores(find(method).unwrap(), parameters, training).unwrap();
        let dense = Dense {
            known: matrix(&known),
            basis: matrix(&basis_pairs),
            case,
            features,
            basis_pairs,
        };
        assert_close(&actual, &definition(&dense), 1e-9, method);
    }
}

impl Dense {
    fn diseases(&self) -> Matrix {
        let (kernel, placed) = (kernel(&self.basis), self.features.in_mesh());
        let mean = (&kernel + self.features.content()) / 2.0;
        square(
            placed.len(),
            |a, b| if placed[a] && placed[b] { mean[[a, b]] } else { kernel[[a, b]] },
        )
    }

    /// The mean of the lncRNAs' kernel and of those `terms` that exist.
    fn lncrnas(&self, terms: impl Fn(usize, usize) -> [Option<f64>; 2]) -> Matrix {
        let kernel = kernel(&t(&self.basis));
        square(kernel.nrows(), |a, b| {
            Array1::from_iter(terms(a, b).into_iter().flatten().chain([kernel[[a, b]]]))
                .mean()
                .unwrap()
        })
    }

    fn lncsim(&self) -> Matrix {
        lncsim(&self.basis_pairs, self.features.wang())
    }

    fn katz(&self, beta: impl Fn(f64) -> f64) -> Matrix {
        let wang = self.features.wang();
        let lncrnas =
            self.lncrnas(|a, b| [spearman(&self.case, a, b), lfscm(&self.case, wang, a, b)]);
        let network = blocks([&self.diseases(), &self.known, &t(&self.known), &lncrnas]);
        let (beta, identity) =
            (beta(Spectrum::new(&network).values[0]), Matrix::eye(network.nrows()));
        self.corner(&solve_general(&(&identity - network * beta), identity))
    }

    fn corner(&self, matrix: &Matrix) -> Matrix {
        Matrix::from_shape_fn(self.known.dim(), |(a, b)| matrix[[a, self.known.nrows() + b]])
    }
}

fn blocks([a, b, c, d]: [&Matrix; 4]) -> Matrix {
    let [top, bottom] = [[a, b], [c, d]]
        .map(|blocks| concatenate(Axis(1), &blocks.map(|block| block.view())).unwrap());
    concatenate(Axis(0), &[top.view(), bottom.view()]).unwrap().as_standard_layout().into_owned()
}

#[test]
fn iclrbbn() {
    check("iclrbbn", &[("chums", 3.0), ("overlap", 0.5)], |dense| {
        let (known, count) = (&dense.known, dense.known.nrows());
        let confidence = InternalConfidence::new(&dense.basis_pairs);
        let similarity =
            square(count, |a, b| dense.features.wang()[[a, b]] + confidence.row(a)[b]) / 2.0;
        let near = nearest(&similarity, 3);
        let mut inputs = (row(&near) * &near).dot(known);
        inputs.zip_mut_with(known, |input, known| *input = input.max(*known));

        let profiles = t(&col(known));
        let mut centres: Vec<_> = profiles.rows().into_iter().collect();
        centres.sort_by(|a, b| a.iter().partial_cmp(b).unwrap());
        centres.dedup();
        let layer = |points: &Matrix| {
            Matrix::from_shape_fn((points.nrows(), centres.len()), |(point, centre)| {
                let distance = |to: &ArrayView1<f64>| (to - &centres[centre]).pow2().sum();
                let others = centres.iter().map(distance).filter(|distance| *distance > 0.0);
                (-distance(&points.row(point)) / (0.5 * others.fold(f64::MAX, f64::min))).exp()
            })
        };
        let (hidden, activations) = (layer(&profiles), layer(&t(&col(&inputs))));

        let chums = near.mapv(|nearness| f64::from(nearness > 0.0));
        let votes = [known.clone(), chums.dot(known), chums.dot(&chums).dot(known)];
        let mut scores = Matrix::zeros(known.dim());
        for (disease, mut scores) in scores.rows_mut().into_iter().enumerate() {
            let Some(votes) =
                votes.iter().map(|vote| vote.row(disease)).find(|vote| vote.sum() > 0.0)
            else {
                continue;
            };
            let mut targets: Vec<usize> = (0..votes.len()).collect();
            targets.retain(|&target| votes.iter().all(|other| *other <= votes[target]));
            targets.retain(|&target| {
                (0..target).all(|earlier| profiles.row(earlier) != profiles.row(target))
            });
            let rows = hidden.select(Axis(0), &targets);
            let mix = solve_general(&t(&rows.dot(&rows.t())), Matrix::ones((targets.len(), 1)));
            scores.assign(&activations.dot(&mix.column(0).dot(&rows)));
        }
        scores
    });
}

#[test]
fn katzlda() {
    check("katzlda", &[], |dense| dense.katz(|radius| 0.1 / radius));
    check("katzlda", &[("beta", 0.02)], |dense| dense.katz(|_| 0.02));
}

#[test]
fn lrlslda() {
    check("lrlslda", &[], |dense| {
        let lncrnas = dense.lncrnas(|a, b| {
            [spearman(&dense.case, a, b).map(|correlation| correlation.max(0.0)), None]
        });
        let by_disease = spread(&sym(&sharp(&kernel(&dense.basis))), &dense.known, 0.5);
        (by_disease + t(&spread(&sym(&lncrnas), &t(&dense.known), 0.5))) / 2.0
    });
}

#[test]
fn rwrlncd() {
    check("rwrlncd", &[("restart", 0.4)], |dense| {
        let mut similarity = dense.lncsim();
        similarity.diag_mut().fill(0.0);
        t(&spread(&col(&similarity), &col(&t(&dense.known)), 0.4))
    });
}

#[test]
fn nrwrh() {
    check("nrwrh", &[], |dense| {
        let within = |similarity: Matrix, pairs: &Matrix, profiles: &Matrix| {
            let stay = pairs.sum_axis(Axis(1)).mapv(|degree| if degree > 0.0 { 0.8 } else { 1.0 });
            row(&(sym(&similarity) + sym(&profiles.dot(&profiles.t())))) * stay.insert_axis(Axis(1))
        };
        let (pairs, back) = (&dense.known, &t(&dense.known));
        let diseases = within(dense.diseases(), pairs, &dense.basis);
        let lncrnas = within(kernel(&t(&dense.basis)), back, &t(&dense.basis));
        let steps = blocks([&diseases, &(row(pairs) * 0.2), &(row(back) * 0.2), &lncrnas]);
        let own = Matrix::eye(pairs.nrows()) * 0.2;
        let starts = row(&blocks([&own, &(row(pairs) * 0.8), back, &lncrnas]));
        dense.corner(&t(&spread(&t(&steps), &t(&starts), 0.7)))
    });
}

#[test]
fn nblda() {
    check("nblda", &[], |dense| {
        let propagate = |similarity: Matrix, labels: &Matrix| {
            let weighted = similarity.dot(labels);
            let resource = row(&weighted).dot(&row(&t(&weighted)));
            spread(&row(&(&resource + row(&t(&resource)))), labels, 0.8)
        };
        let by_lncrna = propagate(kernel(&t(&dense.basis)), &t(&dense.known));
        (t(&by_lncrna) + propagate(sharp(&kernel(&dense.basis)), &dense.known)) / 2.0
    });
}

#[test]
fn iirwr() {
    check("iirwr", &[], |dense| {
        let (wang, functional) = (dense.features.wang(), dense.lncsim());
        let diseases =
            (wang + kernel(&dense.basis)) / 2.0 * wang.mapv(|cell| f64::from(cell > 0.0));
        let lncrnas =
            dense.lncrnas(|a, b| [Some(functional[[a, b]]).filter(|cell| *cell > 0.0), None]);
        let mut start = t(&dense.known).dot(&col(&diseases));
        start.zip_mut_with(&t(&dense.known), |seed, known| *seed = seed.max(*known));
        t(&spread(&col(&lncrnas), &col(&start), 0.7))
    });
}

/// The ridge regression of each row's positive ratings on `factors`.
fn regress(ratings: &Matrix, factors: &Matrix) -> Matrix {
    let mut solved = Matrix::zeros((ratings.nrows(), 10));
    for (ratings, mut solved) in ratings.rows().into_iter().zip(solved.rows_mut()) {
        let rated = factors * &ratings.mapv(|rating| f64::from(rating > 0.0)).insert_axis(Axis(1));
        let system = Matrix::eye(10) * 0.01 + rated.t().dot(&rated);
        solved.assign(&solve_general(&system, ratings.dot(factors).insert_axis(Axis(1))).column(0));
    }
    solved
}

#[test]
fn pmfilda() {
    check("pmfilda", &[("rounds", 3.0), ("seed", 7.0)], |dense @ Dense { case, .. }| {
        let mut ratings = Matrix::from_shape_fn(dense.known.dim(), |at| {
            let rows =
                case.side.mirna_disease.iter().filter(|row| row.disease == case.diseases[at.0]);
            let (a, b): (BTreeSet<_>, _) =
                (rows.map(|row| &row.mirna).collect(), mirnas_of_lncrna(case, at.1));
            ratio((&a & &b).len() as f64, (&a | &b).len() as f64).max(dense.known[at])
        });
        let sums = row(&nearest(dense.features.wang(), 10)).dot(&ratings)
            + ratings.dot(&row(&nearest(&dense.lncsim(), 10)).t());
        ratings.zip_mut_with(&sums, |rating, sum| {
            *rating = if *rating > 0.0 { *rating } else { sum / 2.0 }
        });

        let mut random = rand_pcg::Pcg64::seed_from_u64(7);
        let mut diseases = Matrix::from_shape_simple_fn((ratings.nrows(), 10), || random.random());
        for _ in 0..2 {
            diseases = regress(&ratings, &regress(&t(&ratings), &diseases));
        }
        let lncrnas = regress(&t(&ratings), &diseases);
        regress(&ratings, &lncrnas).dot(&lncrnas.t())
    });
}

#[test]
fn controls() {
    let product =
        |diseases: Array1<f64>, lncrnas: Array1<f64>| diseases.insert_axis(Axis(1)) * lncrnas;
    let degrees = |dense: &Dense, axis| dense.known.sum_axis(Axis(axis)) + 1.0;
    check("popularity", &[], |dense| product(degrees(dense, 1), degrees(dense, 0)));
    check("orphans-first", &[], |dense| {
        product(
            degrees(dense, 1),
            degrees(dense, 0).mapv(|degree| if degree == 1.0 { dense.known.sum() } else { degree }),
        )
    });
    check("literature", &[], |dense| {
        let at = |pair: lncast_core::Pair| [pair.disease.row(), pair.lncrna.column()];
        let reports = || {
            dense.basis_pairs.reports().iter().filter(|report| dense.known[at(report.pair)] > 0.0)
        };
        let mut papers = Matrix::zeros(dense.known.dim());
        for report in reports() {
            papers[at(report.pair)] +=
                1.0 / reports().filter(|other| other.pmid == report.pmid).count() as f64;
        }
        product(papers.sum_axis(Axis(1)), papers.sum_axis(Axis(0)))
    });
}
