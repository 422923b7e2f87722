//! Ranks against a comparison of every hidden pair with every candidate.

use lncast_artifact::schema::{Pool, Protocol};
use lncast_core::{Dataset, Lncrna, Pair};
use lncast_evaluate::{Design, Shard};
use proptest::prelude::*;
use strum::VariantArray;

use crate::fixtures::*;

fn check(dataset: &Dataset, design: &Design, levels: usize, every: usize) {
    let (split, score) = (split(design, dataset), scrambled(levels));
    let (data, protocol) = (&split.data, design.protocol);
    let coding = |name: &str| dataset.lncrnas.iter().any(|row| *row.name == *name);
    for ranked in rank_shard(&split, Shard::WHOLE, score) {
        let (mut rows, mut left_out) = (ranked.ranks.iter().enumerate(), 0);
        for (fold, hidden) in split.folds.iter().enumerate() {
            let training = split.training(fold);
            let in_pool = |disease: usize, lncrna: usize| {
                let warm_disease = !training.by_disease().row(disease).is_empty();
                let warm_lncrna = !training.by_lncrna().row(lncrna).is_empty();
                let warm = (warm_disease || protocol == Protocol::NewDisease)
                    && (warm_lncrna || protocol == Protocol::NewLncrna);
                !coding(&data.lncrnas()[lncrna]) && (warm || ranked.evaluation.pool == Pool::All)
            };
            let cells = (0..data.diseases().len())
                .flat_map(|disease| (0..data.lncrnas().len()).map(move |lncrna| (disease, lncrna)));
            let candidates: Vec<_> =
                cells.filter(|&(d, l)| in_pool(d, l) && !data.contains(Pair::at(d, l))).collect();
            for &pair @ Pair { disease, lncrna } in hidden {
                let (disease, lncrna) = (disease.row(), lncrna.column());
                if !in_pool(disease, lncrna) {
                    left_out += 1;
                    continue;
                }
                let (index, row) = rows.next().unwrap();
                assert_eq!((row.disease.clone(), row.lncrna.clone()), split.names(pair));
                assert_eq!(row.lncrna_pairs as usize, training.by_lncrna().row(lncrna).len());
                if index % every != 0 {
                    continue;
                }
                let own = score(disease, lncrna);
                let standing = |keep: &dyn Fn(usize, usize) -> bool| {
                    let others =
                        candidates.iter().filter(|&&(d, l)| keep(d, l)).map(|&(d, l)| score(d, l));
                    let tied = others.clone().filter(|&other| other == own).count() as u32;
                    let above = others.clone().filter(|&other| other > own).count() as f64;
                    (1.0 + above + f64::from(tied) / 2.0, tied, others.count() as u32)
                };
                let local = match protocol {
                    Protocol::NewLncrna => standing(&|_, l| l == lncrna),
                    _ => standing(&|d, _| d == disease),
                };
                assert_eq!((row.rank, row.tied, row.candidates), local);
                let global = || Some((row.global_rank?, row.global_tied?, row.global_candidates?));
                let has_global = matches!(protocol, Protocol::Kfold | Protocol::Loocv);
                assert_eq!(global(), has_global.then(|| standing(&|_, _| true)));
            }
        }
        assert!(rows.next().is_none());
        assert_eq!(ranked.evaluation.left_out, left_out);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn ranks_match(seed: u64, reports in 12..200_u32, levels in 1..90_usize, protocol in 0..4_usize) {
        let mut dataset = random_dataset(seed, 9, 60, reports);
        dataset.lncrnas.push(Lncrna { name: "l00001".into(), coding: true, ..Lncrna::default() });
        check(&dataset, &design(Protocol::VARIANTS[protocol]), levels, 1);
    }
}

#[test]
fn ranks_match_where_the_scores_come_in_blocks() {
    let dataset = random_dataset(1, 400, 30_000, 24_000);
    let design =
        Design { folds: 2, repeats: Some(1), pools: vec![Pool::Warm], ..Design::default() };
    check(&dataset, &design, 1009, 1500);
}

#[test]
fn scores_that_differ_only_by_rounding_are_tied() {
    let split = split(&design(Protocol::Loocv), &random_dataset(1, 6, 20, 30));
    let all_tie = |ranked: Vec<lncast_evaluate::Ranked>| {
        ranked[1].ranks.iter().all(|row| row.global_tied == row.global_candidates)
    };
    assert!(all_tie(rank_shard(&split, Shard::WHOLE, |_, l| -5.0 + l as f64 * 1e-12)));
    assert!(!all_tie(rank_shard(&split, Shard::WHOLE, |_, l| -5.0 + l as f64 * 1e-9)));
}
