use lncast_artifact::schema::Protocol;
use lncast_evaluate::{Design, Shard};
use strum::VariantArray;

use crate::fixtures::*;

#[test]
fn each_repeat_hides_each_pair_once_with_all_of_its_reports() {
    let dataset = random_dataset(1, 8, 20, 150);
    for &protocol in &Protocol::VARIANTS[..4] {
        let split = split(&design(protocol), &dataset);
        assert!(split.data.reports().len() > split.data.pair_count());
        for repeat in split.folds.chunks(split.per_repeat) {
            let mut hidden = repeat.concat();
            hidden.sort();
            assert!(hidden.into_iter().eq(split.data.pairs()));
        }
        for (fold, hidden) in split.folds.iter().enumerate() {
            let kept = split.data.reports().iter().filter(|report| !hidden.contains(&report.pair));
            assert!(kept.eq(split.training(fold).reports()));
        }
    }
}

#[test]
fn folds_follow_the_seed_and_not_the_order_of_rows() {
    let mut dataset = random_dataset(1, 8, 20, 150);
    let first = split(&Design::default(), &dataset);
    assert_ne!(first.folds[0], first.folds[5]);
    dataset.evidence.reverse();
    assert_eq!(first.fingerprint(), split(&Design::default(), &dataset).fingerprint());
    assert_ne!(
        first.fingerprint(),
        split(&Design { seed: 1, ..Design::default() }, &dataset).fingerprint()
    );
}

#[test]
fn shards_and_threads_change_no_rank() {
    let split = split(&design(Protocol::Kfold), &random_dataset(2, 30, 90, 400));
    let on = |threads, shard| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| rank_shard(&split, shard, scrambled(50)).remove(0))
    };
    let whole = on(1, Shard::WHOLE);
    assert_eq!(whole, on(3, Shard::WHOLE));
    let mut joined: Vec<_> =
        (1..=13).flat_map(|number| on(2, Shard { number, of: 13 }).ranks).collect();
    joined.sort_by_key(|row| row.fold);
    assert_eq!(joined, whole.ranks);
}

#[test]
fn impossible_designs_are_refused() {
    let refusal = |design: Design, reports| {
        design.splits(&random_dataset(1, 50, 900, reports)).err().unwrap().to_string()
    };
    assert_eq!(refusal(Design::default(), 0), "there is no pair to hide");
    assert_eq!(refusal(Design::default(), 3), "3 pairs are too few for 5 folds");
    assert!(
        refusal(Design { repeats: Some(1_000_000), ..Design::default() }, 99)
            .contains("over the limit")
    );
}

#[test]
fn a_large_table_gets_fewer_shuffles_and_says_so() {
    let shuffles = |reports| {
        let dataset = random_dataset(1, 999, 99_999, reports);
        let split = split(&Design::default(), &dataset);
        (split.folds.len() / split.per_repeat, split.remarks.len())
    };
    assert_eq!([shuffles(1_000), shuffles(120_000)], [(10, 0), (3, 1)]);
}
