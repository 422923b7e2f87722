use lncast_artifact::schema::{CurveKind, Evaluation, HiddenRank, Protocol, Statistic::*, Subset};
use lncast_evaluate::{Design, Shard, Summary};

use crate::fixtures::*;

#[test]
fn a_constant_score_gives_half_and_the_prevalence() {
    let design = Design { repeats: Some(1), ..design(Protocol::Kfold) };
    let split = split(&design, &random_dataset(3, 20, 80, 300));
    let summary = summarise(&rank_shard(&split, Shard::WHOLE, |_, _| 0.0)[1]);
    let data = &split.data;
    let candidates = data.diseases().len() * data.lncrnas().len() - data.pair_count();
    let prevalences =
        split.folds.iter().map(|fold| fold.len() as f64 / (fold.len() + candidates) as f64);
    let prevalence = prevalences.sum::<f64>() / 5.0;
    assert_eq!(figure(&summary, AucGlobal), Some(0.5));
    assert_eq!(figure(&summary, AucLocal), Some(0.5));
    for metric in [AveragePrecision, PrecisionAt100, PrecisionAtBestF1] {
        assert_close(figure(&summary, metric).unwrap(), prevalence);
    }
}

/// A hidden pair of a one-disease data set with 100 candidates.
fn hidden(score: f64, above: u32, tied: u32) -> HiddenRank {
    let rank = 1.0 + f64::from(above) + f64::from(tied) / 2.0;
    HiddenRank {
        fold: 1,
        score,
        rank,
        tied,
        candidates: 100,
        global_rank: Some(rank),
        global_tied: Some(tied),
        global_candidates: Some(100),
        ..HiddenRank::default()
    }
}

#[test]
fn a_worked_example_with_ties() {
    let evaluation = Evaluation { protocol: Protocol::Forward, folds: 1, ..Evaluation::default() };
    let summary =
        Summary::new(evaluation, &[hidden(3.0, 0, 0), hidden(2.0, 18, 3), hidden(1.0, 96, 4)]);
    let mean = |values: [f64; 3]| values.iter().sum::<f64>() / 3.0;
    let reciprocal = |from: u32, to: u32| {
        (from..=to).map(|place| 1.0 / f64::from(place)).sum::<f64>() / f64::from(to - from + 1)
    };
    for (metric, expected) in [
        (AucLocal, mean([1.0, 0.805, 0.02])),
        (HitsAt20, mean([1.0, 0.5, 0.0])),
        (Mrr, mean([1.0, reciprocal(19, 22), reciprocal(97, 101)])),
        (AveragePrecision, mean([1.0, 2.0 / 23.0, 3.0 / 103.0])),
        // The last pair shares the places 99 to 103.
        (PrecisionAt100, (2.0 + 2.0 / 5.0) / 100.0),
        (BestF1, 0.5),
        (PrecisionAtBestF1, 1.0),
    ] {
        assert_close(figure(&summary, metric).unwrap(), expected);
    }
}

#[test]
fn each_protocol_has_only_its_own_metrics() {
    let dataset = random_dataset(3, 10, 30, 80);
    for (protocol, global, precision) in [
        (Protocol::Kfold, true, true),
        (Protocol::Loocv, true, false),
        (Protocol::NewDisease, false, false),
        (Protocol::NewLncrna, false, false),
    ] {
        let ranked = rank_shard(&split(&design(protocol), &dataset), Shard::WHOLE, scrambled(7));
        let summary = summarise(&ranked[0]);
        assert!(figure(&summary, AucLocal).is_some());
        assert_eq!(figure(&summary, AucGlobal).is_some(), global, "{protocol}");
        assert_eq!(figure(&summary, AveragePrecision).is_some(), precision, "{protocol}");
        assert_eq!(summary.metrics[0].sd.is_some(), protocol == Protocol::Kfold);
    }
}

fn loocv(method: &str, score: fn(usize, usize) -> f64) -> Summary {
    let split = split(&design(Protocol::Loocv), &random_dataset(5, 60, 200, 600));
    let ranked = rank_shard(&split, Shard::WHOLE, score).remove(1);
    let evaluation = Evaluation { method: method.into(), control: true, ..ranked.evaluation };
    Summary::new(evaluation, &ranked.ranks)
}

/// The random data favours early names.
fn early_names(disease: usize, lncrna: usize) -> f64 {
    -(((disease / 4 + 1) * (lncrna / 4 + 1)) as f64)
}

#[test]
fn the_area_under_a_curve_is_its_auc() {
    let summary = loocv("early", early_names);
    for (kind, metric) in [(CurveKind::RocGlobal, AucGlobal), (CurveKind::RocLocal, AucLocal)] {
        let points: Vec<_> = summary.curves.iter().filter(|point| point.curve == kind).collect();
        let area: f64 = points
            .windows(2)
            .map(|ends| (ends[1].x - ends[0].x) * (ends[0].y + ends[1].y) / 2.0)
            .sum();
        assert!((area - figure(&summary, metric).unwrap()).abs() < 1e-3);
    }
}

#[test]
fn subsets_share_out_the_hidden_pairs() {
    let summary = loocv("early", early_names);
    let figures = summary.metrics.iter().filter(|row| row.metric == AucLocal);
    let by_lncrna = figures.clone().filter(|row| row.subset >= Subset::NoPair);
    let (whole, total) =
        (figures.clone().next().unwrap(), by_lncrna.clone().map(|row| row.pairs).sum());
    assert_eq!((by_lncrna.clone().count(), whole.pairs), (4, total));
    let sum: f64 = by_lncrna.map(|row| row.value * f64::from(row.pairs)).sum();
    assert_close(sum / f64::from(total), whole.value);
}

#[test]
fn comparisons_are_paired() {
    let (early, flat) = (loocv("early", early_names), loocv("flat", |_, _| 1.0));
    let (own, gain) = (&early.metrics[0], &early.compare(&flat)[0]);
    assert!(own.low < Some(own.value) && Some(own.value) < own.high && gain.low > Some(0.0));
    assert_close(gain.difference, own.value - 0.5);
    assert_close(gain.low.unwrap(), own.low.unwrap() - 0.5);

    let same = &early.compare(&loocv("twin", early_names))[0];
    assert_eq!((same.low, same.difference, same.high), (Some(0.0), 0.0, Some(0.0)));
    assert!(early.compare(&early).is_empty());
}

#[test]
fn an_interval_has_the_width_of_the_standard_error_over_diseases() {
    // 400 diseases score 0 or 1, each ten times over: the error is 0.5 / 20, however many pairs.
    let ranks = (0..4000).map(|pair| HiddenRank {
        disease: format!("d{}", pair / 10).into(),
        ..hidden(0.0, pair / 10 % 2 * 100, 0)
    });
    let evaluation = Evaluation { protocol: Protocol::Loocv, folds: 1, ..Evaluation::default() };
    let figure = &Summary::new(evaluation, &ranks.collect::<Vec<_>>()).metrics[0];
    let width = figure.high.unwrap() - figure.low.unwrap();
    assert!((width / (2.0 * 1.96 * 0.025) - 1.0).abs() < 0.1, "{width}");
}
