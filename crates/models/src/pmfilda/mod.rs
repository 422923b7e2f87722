//! A reconstruction of PMFILDA: pairs filled in from miRNAs and neighbours, then factorised.

mod regression;

use anyhow::Result;
use lncast_features::transposed_sets;
use lncast_linalg::{Matrix, Rows, Sparse, product, ratio, transposed};
use rand::{RngExt, SeedableRng};

use crate::grouped::{Grouped, Scores};
use crate::method::direct;
use crate::{Fidelity, Method, Parameter, Range, Role, Training};
use regression::{Half, RANK};

const NEIGHBOURS: usize = 10;

pub const METHOD: Method = Method {
    name: "pmfilda",
    title: "Probabilistic matrix factorisation",
    citation: "Xuan et al. 2019, Genes",
    role: Role::Published,
    fidelity: Fidelity::Reconstruction,
    global: true,
    new_diseases: true,
    new_lncrnas: true,
    needs_pmids: false,
    exchangeable: false,
    parameters: &[
        Parameter {
            name: "rounds",
            doc: "Rounds of alternating least squares",
            default: Some(20.0),
            range: Range::Whole(1, 10_000),
        },
        Parameter {
            name: "seed",
            doc: "Chooses the diseases' first factors",
            default: Some(0.0),
            range: Range::Whole(0, u32::MAX),
        },
    ],
    make: |values| {
        let (rounds, seed) = (values["rounds"] as usize, values["seed"] as u64);
        direct(move |training| fit(training, rounds, seed))
    },
};

fn fit(training: Training, rounds: usize, seed: u64) -> Result<Scores> {
    let mirnas = &training.features.partners().by_lncrna;
    let data = Grouped::split_by(training, 4, |lncrna| mirnas.row(lncrna))?;
    let ratings = filled(&data, ratings(&data));
    let positive =
        |disease| (0..).zip(ratings.at(disease).iter().copied()).filter(|rating| rating.1 > 0.0);
    let by_disease: Sparse = (0..data.disease_count).map(positive).collect();
    let by_group = by_disease.transposed(data.groups.count());

    let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
    let mut diseases = Matrix::from_shape_simple_fn((data.disease_count, RANK), || random.random());
    let mut lncrnas = Matrix::zeros((0, RANK));
    let (each_disease, each_group) = (
        Half::new(by_disease, &data.groups.sizes),
        Half::new(by_group, &vec![1.0; data.disease_count]),
    );
    for _ in 0..rounds {
        lncrnas = each_group.solve(&diseases);
        diseases = each_disease.solve(&lncrnas);
    }
    Ok(data.scores(product(diseases.view(), lncrnas.t())))
}

/// Diseases by groups: 1 for a known pair, else the Jaccard overlap of their miRNAs.
fn ratings(data: &Grouped) -> Matrix {
    let partners = data.training.features.partners();
    let bound = data.groups.pick(&partners.by_lncrna);
    let binders = transposed_sets(&bound, partners.mirnas.len());
    let mut ratings = Matrix::zeros((data.disease_count, data.groups.count()));
    for (disease, own) in partners.by_disease.rows().enumerate() {
        let row = ratings.at_mut(disease);
        own.iter()
            .flat_map(|&mirna| binders.row(mirna as usize))
            .for_each(|&other| row[other as usize] += 1.0);
        for (shared, other) in row.iter_mut().zip(bound.rows()).filter(|cell| *cell.0 > 0.0) {
            *shared /= (own.len() + other.len()) as f64 - *shared;
        }
        data.by_disease.row(disease).iter().for_each(|&lncrna| row[lncrna as usize] = 1.0);
    }
    ratings
}

/// Each 0 becomes the mean of its averages over the nearest diseases and the nearest lncRNAs.
fn filled(data: &Grouped, mut ratings: Matrix) -> Matrix {
    let mut members = vec![Vec::new(); data.groups.count()];
    for (lncrna, &group) in data.groups.of.iter().enumerate() {
        members[group as usize].push(lncrna);
    }
    let by_lncrna = neighbours(&data.lncsim(), &members).times(&transposed(&ratings));
    let alone: Vec<_> = (0..data.disease_count).map(|disease| vec![disease]).collect();
    let mut averages = neighbours(data.training.features.wang(), &alone).times(&ratings);
    averages += &transposed(&by_lncrna);
    ratings.zip_mut_with(&averages, |rating, sum| {
        *rating = if *rating > 0.0 { *rating } else { sum / 2.0 }
    });
    ratings
}

/// For each group's first member, the groups of its nearest others, with weights that sum to 1.
/// Ties, to 12 decimals, go to the earlier name.
fn neighbours(similarity: &Matrix, members: &[Vec<usize>]) -> Sparse {
    let nearest = |own: usize| {
        let row = similarity.at(own);
        let mut nearest: Vec<(i64, usize, u32)> = Vec::with_capacity(NEIGHBOURS + 1);
        for (group, &value) in row.iter().enumerate() {
            let distance = -((value * 1e12 + 0.5) as i64);
            if distance > nearest.get(NEIGHBOURS - 1).map_or(-1, |last| last.0) {
                continue;
            }
            for &member in members[group].iter().skip(usize::from(group == own)).take(NEIGHBOURS) {
                let entry = (distance, member, group as u32);
                nearest.insert(nearest.partition_point(|nearer| *nearer < entry), entry);
                nearest.truncate(NEIGHBOURS);
            }
        }
        let total: f64 = nearest.iter().map(|neighbour| row[neighbour.2 as usize]).sum();
        nearest.into_iter().map(move |(_, _, group)| (group, ratio(row[group as usize], total)))
    };
    (0..members.len()).map(nearest).collect()
}
