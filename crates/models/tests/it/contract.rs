//! What every registered model must do.

use std::collections::BTreeMap;

use lncast_core::{Associations, DiseaseIndex, LncrnaIndex, Pair, Pmid, Report};
use lncast_linalg::{Matrix, Rows, transposed};
use lncast_models::{Fidelity, Learned, Method, Range, Role, Training, find, methods};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::case::{Case, scores};

fn ordinary() -> Case {
    Case::new(25, 80, 400, 5).with_side_data()
}

fn finite(scores: &Matrix) -> bool {
    scores.iter().all(|score| score.is_finite())
}

#[test]
fn scores_are_finite_and_vary_with_empty_rows_and_columns() {
    for case in [ordinary(), Case::new(25, 80, 400, 6)] {
        for method in methods() {
            let is_blind = case.side.measurements.is_empty()
                && method.build(&BTreeMap::new()).unwrap().ranks_by_measurements();
            let scores = case.scores(method).unwrap();
            assert!(finite(&scores), "{}", method.name);
            assert!(
                is_blind || scores.at(1).iter().any(|score| *score != scores[[1, 0]]),
                "{}",
                method.name
            );
        }
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let case = Case::new(400, 450, 900, 1).with_side_data();
    let pools =
        [1, 3].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    for method in methods() {
        let [one, three] =
            pools.each_ref().map(|pool| pool.install(|| case.scores(method).unwrap()));
        assert!(one == three, "{}", method.name);
    }
}

#[test]
fn the_order_of_rows_changes_nothing() {
    let mut reversed = ordinary();
    reversed.evidence.reverse();
    reversed.side.diseases.reverse();
    reversed.side.expression.reverse();
    reversed.side.lncrna_mirna.reverse();
    reversed.side.mirna_disease.reverse();
    for method in methods() {
        assert!(
            ordinary().scores(method).unwrap() == reversed.scores(method).unwrap(),
            "{}",
            method.name
        );
    }
}

#[test]
fn a_score_does_not_depend_on_the_diseases_asked_with_it() {
    let case = ordinary();
    for method in methods() {
        let model = method.build(&BTreeMap::new()).unwrap();
        let fitted = model.fit(Training::new(&case.known(), &case.features())).unwrap();
        let (all, mut some) = (case.scores(method).unwrap(), vec![0.0; 2 * case.lncrnas.len()]);
        fitted.score(&[7, 2].map(DiseaseIndex), &mut some);
        assert!(some == [all.at(7), all.at(2)].concat(), "{}", method.name);
        let mut row = vec![1.0; case.lncrnas.len()];
        fitted.score_some(DiseaseIndex(2), &[3, 40].map(LncrnaIndex), &mut row);
        assert!([row[3], row[40]] == [all[[2, 3]], all[[2, 40]]], "{}", method.name);
    }
}

#[test]
fn lncrnas_with_the_same_data_tie_exactly() {
    let mut case = ordinary();
    // These two sort first and last.
    for twin in ["a", "z"] {
        case.lncrnas = case.lncrnas.with([twin.into()]);
        case.evidence
            .push(lncast_core::Evidence { lncrna: twin.into(), ..case.evidence[0].clone() });
        case.side
            .expression
            .push(lncast_core::Expression { gene: twin.into(), ..case.side.expression[0].clone() });
    }
    for method in methods() {
        let scores = case.scores(method).unwrap();
        assert!(scores.column(0) == scores.column(scores.ncols() - 1), "{}", method.name);
    }
}

#[test]
fn the_ties_that_a_model_declares_are_real() {
    for case in [ordinary(), Case::new(25, 200, 300, 6)] {
        for method in methods() {
            let model = method.build(&BTreeMap::new()).unwrap();
            let fitted = model.fit(Training::new(&case.known(), &case.features())).unwrap();
            let (Some(ties), scores) = (fitted.ties(), case.scores(method).unwrap()) else {
                continue;
            };
            for (column, &group) in scores.columns().into_iter().zip(&ties.of) {
                assert!(column == scores.column(ties.first[group as usize]), "{}", method.name);
            }
        }
    }
}

#[test]
fn a_method_tells_new_names_apart_if_and_only_if_it_says_so() {
    let mut case = ordinary();
    let (diseases, lncrnas) = (&case.diseases[15..], &case.lncrnas[60..]);
    case.evidence.retain(|row| !diseases.contains(&row.disease) && !lncrnas.contains(&row.lncrna));
    let differ = |scores: &Matrix, from: usize| {
        let apart =
            |row| scores.at(row).iter().zip(scores.at(from)).any(|(a, b)| (a - b).abs() > 1e-9);
        (from..scores.nrows()).any(apart)
    };
    for method in methods() {
        let scores = case.scores(method).unwrap();
        assert_eq!(differ(&scores, 15), method.new_diseases, "{}", method.name);
        assert_eq!(differ(&transposed(&scores), 60), method.new_lncrnas, "{}", method.name);
    }
}

#[test]
fn the_ends_of_each_range_are_usable_and_values_past_them_are_refused() {
    let case = Case::new(8, 12, 40, 2);
    let (known, features) = (case.known(), case.features());
    for method in methods() {
        let with = |name, value| scores(method, &[(name, value)], Training::new(&known, &features));
        assert!(with("no-such", 1.0).unwrap_err().to_string().contains("no-such"));
        for parameter in method.parameters {
            let (low, high) = match parameter.range {
                Range::Whole(low, high) => (low.into(), high.into()),
                Range::Between(low, high) => (low, high),
            };
            for bad in [low - 1.0, high + 1.0, f64::NAN, f64::INFINITY] {
                assert!(
                    with(parameter.name, bad).unwrap_err().to_string().contains(parameter.name)
                );
            }
            // The upper end of a published method's parameter may depend on the data.
            let ends = [
                Some(low),
                (method.role == Role::Published && parameter.default.is_some()).then_some(high),
            ];
            for end in ends.into_iter().flatten() {
                assert!(finite(&with(parameter.name, end).unwrap()), "{} = {end}", parameter.name);
            }
        }
    }
}

#[test]
fn a_beta_that_diverges_is_refused_with_its_limit() {
    let case = ordinary();
    let (known, features) = (case.known(), case.features());
    let with = |beta| {
        scores(find("katzlda").unwrap(), &[("beta", beta)], Training::new(&known, &features))
    };
    let message = with(0.5).unwrap_err().to_string();
    let limit: f64 = message.rsplit(' ').next().unwrap().parse().unwrap();
    assert!(finite(&with(limit * 0.999).unwrap()));
    assert!(with(limit * 1.001).is_err());
}

#[test]
fn a_fit_that_is_too_large_is_refused_with_its_size() {
    let case = Case::new(40_000, 10, 50, 1);
    for method in methods().iter().filter(|method| method.role == Role::Published) {
        assert!(case.scores(method).unwrap_err().to_string().contains(" GB"), "{}", method.name);
    }
}

#[test]
fn a_method_that_needs_pubmed_ids_says_so() {
    let mut case = ordinary();
    case.evidence.iter_mut().for_each(|row| row.pmid = None);
    for method in methods() {
        let refused = case.scores(method).is_err_and(|error| error.to_string().contains("PubMed"));
        assert_eq!(refused, method.needs_pmids, "{}", method.name);
    }
}

#[test]
fn a_reconstruction_is_labelled_and_a_published_method_is_cited() {
    for method @ Method { name, fidelity, role, citation, .. } in methods() {
        assert_eq!(
            method.label().contains("reconstruction"),
            *fidelity == Fidelity::Reconstruction
        );
        assert_eq!(citation.is_empty(), *role != Role::Published);
        assert!(std::ptr::eq(find(name).unwrap(), method));
    }
}

#[test]
fn every_model_scores_from_what_was_stored() {
    let case = ordinary();
    let (known, features) = (case.known(), case.features());
    let training = Training::new(&known, &features);
    for method in methods() {
        let model = method.build(&BTreeMap::new()).unwrap();
        let row = |learned: &Learned| {
            let mut row = vec![0.0; case.lncrnas.len()];
            model.restore(training, learned).unwrap().score(&[DiseaseIndex(2)], &mut row);
            row
        };
        let mut learned = model.learn(training).unwrap();
        let restored = row(&learned);
        assert!(restored == case.scores(method).unwrap().at(2), "{}", method.name);
        learned.values_mut().flatten().for_each(|number| *number += 1.0);
        assert!(learned.is_empty() || row(&learned) != restored, "{}", method.name);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// From no pair to all of them, and down to no names at all.
    #[test]
    fn tiny_inputs_give_finite_scores(diseases in 0..5u32, lncrnas in 0..5u32, cells: u16, fill in 0..4, side: bool) {
        let case = Case::new(diseases as usize, lncrnas as usize, 0, cells.into());
        let case = if side && diseases > 0 { case.with_side_data() } else { case };
        let cells = [0, u16::MAX, cells, cells][fill as usize];
        let reports = (0..diseases * lncrnas).filter(|cell| cells >> cell & 1 == 1).map(|cell| Report {
            pair: Pair::at((cell / lncrnas) as usize, (cell % lncrnas) as usize),
            pmid: Some(Pmid(cell + 1)),
            ..Report::default()
        });
        let known = Associations::new(case.diseases.clone(), case.lncrnas.clone(), reports.collect());
        for method in methods() {
            match scores(method, &[], Training::new(&known, &case.features())) {
                Ok(scores) => prop_assert!(finite(&scores), "{}", method.name),
                Err(error) => prop_assert!(diseases < 3 && error.to_string().contains("three diseases"), "{}: {error}", method.name),
            }
        }
    }
}
