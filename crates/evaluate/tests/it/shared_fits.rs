//! Folds that share a fit give what a fit for each gives.

use std::sync::atomic::{AtomicUsize, Ordering};

use lncast_artifact::schema::{Evaluation, HiddenRank, Pool, Protocol, Similarity};
use lncast_core::{Expression, Measurement, MeasurementKind, TUMOUR_OVER_NORMAL};
use lncast_evaluate::{Design, Shard, Subject, rank};
use lncast_models::{Choice, Training, methods};

use crate::fixtures::{design, random_dataset};

#[test]
fn leaving_one_out_gives_the_same_ranks_with_fewer_fits() {
    let mut dataset = random_dataset(3, 8, 90, 130);
    let profile = |number: usize| Expression {
        gene: format!("l{number:05}").into(),
        tissues: ["a", "b", "c", "d"].map(Into::into).into(),
        levels: (1..5).map(|tissue| (number * tissue % 7) as f64).collect(),
        ..Expression::default()
    };
    dataset.side.expression = (0..90).step_by(4).map(profile).collect();
    let change = |number: usize| Measurement {
        name: TUMOUR_OVER_NORMAL.into(),
        kind: MeasurementKind::FoldChange,
        lncrna: Some(format!("l{number:05}").into()),
        disease: Some("d000".into()),
        value: number as f64,
        ..Measurement::default()
    };
    dataset.side.measurements = (1..90).map(change).collect();
    let pools = vec![Pool::Warm, Pool::All, Pool::Sampled];
    let splits = Design { pools, ..design(Protocol::Loocv) }.splits(&dataset).unwrap();
    for method in methods().iter().filter(|method| method.exchangeable) {
        for similarity in [Similarity::PerFold, Similarity::Once] {
            let model = Choice::new(method.name).build().unwrap();
            let [(each, many), (shared, few)] = [false, true].map(|exchangeable| {
                let fits = AtomicUsize::new(0);
                let fit = |_, training: Training| {
                    fits.fetch_add(1, Ordering::Relaxed);
                    model.fit(training)
                };
                let evaluation = Evaluation { similarity, ..Evaluation::default() };
                let subject =
                    Subject { evaluation, global: method.global, exchangeable, fit: &fit };
                let splits = &splits[..if method.global { 2 } else { 1 }];
                let pools = splits
                    .iter()
                    .flat_map(|split| rank(split, &subject, Shard::WHOLE, || {}).unwrap());
                (Vec::from_iter(pools.flat_map(|pool| pool.ranks)), fits.into_inner())
            });
            assert!(few < many && each.len() == shared.len(), "{}", method.name);
            for (each, shared) in each.into_iter().zip(shared) {
                assert!((each.score - shared.score).abs() < 1e-9, "{}", method.name);
                assert_eq!(each, HiddenRank { score: each.score, ..shared }, "{}", method.name);
            }
        }
    }
}
