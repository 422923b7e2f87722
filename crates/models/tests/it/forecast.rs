//! What `forecast` promises beyond the contract of every model.

use std::collections::BTreeMap;

use lncast_core::{Disease, DiseaseIndex, Evidence, Expression, Pair, Pmid, Text};
use lncast_linalg::{Matrix, Rows};
use lncast_models::{Fitted, Learned, Model, Training, find};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::case::Case;

fn model(off: &[&str]) -> Box<dyn Model> {
    let switches: BTreeMap<_, _> = off.iter().map(|&name| (name.to_owned(), 0.0)).collect();
    find("forecast").unwrap().build(&switches).unwrap()
}

fn learn(case: &Case) -> Learned {
    model(&[]).learn(Training::new(&case.known(), &case.features())).unwrap()
}

fn fit(case: &Case, off: &[&str]) -> Box<dyn Fitted> {
    model(off).fit(Training::new(&case.known(), &case.features())).unwrap()
}

fn scores(case: &Case) -> Matrix {
    case.scores(find("forecast").unwrap()).unwrap()
}

fn score(case: &Case, disease: &str, lncrna: &str) -> f64 {
    scores(case)[[case.diseases.index_of(disease).unwrap(), case.lncrnas.index_of(lncrna).unwrap()]]
}

fn ordinary() -> Case {
    Case::new(30, 300, 1500, 3).with_side_data()
}

fn undated(mut case: Case) -> Case {
    case.evidence.iter_mut().for_each(|row| row.pmid = None);
    case
}

fn add(case: &mut Case, disease: &str, lncrna: &str, pmid: u32) {
    let (disease, lncrna) = (Text::from(disease), Text::from(lncrna));
    case.diseases = case.diseases.with([disease.clone()]);
    case.lncrnas = case.lncrnas.with([lncrna.clone()]);
    case.evidence.push(Evidence { disease, lncrna, pmid: Some(Pmid(pmid)), ..Evidence::default() });
}

/// A place in MeSH one step below `parent`, which is a top heading.
fn under(parent: &str, name: &str) -> Disease {
    let (ancestors, ancestor_weights) = (vec![name.into(), parent.into()], vec![1.0, 0.5]);
    Disease { name: name.into(), ancestors, ancestor_weights, ..Disease::default() }
}

/// A literature of one report a paper, over eight years. A third of the papers bring a new lncRNA.
/// The others take up that of an earlier paper, which `copied` picks by a number from 0 to 1.
fn literature(papers: u32, copied: fn(f64) -> f64) -> Case {
    let mut random = Pcg64::seed_from_u64(7);
    let mut case = Case::new(60, 0, 0, 7);
    for paper in 0..papers {
        let earlier = case.evidence.get((copied(random.random()) * f64::from(paper)) as usize);
        let earlier = earlier.filter(|_| random.random_bool(2.0 / 3.0));
        let lncrna = earlier.map_or_else(|| paper.to_string().into(), |row| row.lncrna.clone());
        let disease = case.diseases[(random.random::<f64>().powi(3) * 60.0) as usize].clone();
        let pmid = Some(Pmid(20_000_000 + paper * (10_000_000 / papers)));
        case.evidence.push(Evidence { disease, lncrna, pmid, ..Evidence::default() });
    }
    case.lncrnas = case.evidence.iter().map(|row| row.lncrna.clone()).collect();
    case
}

#[test]
fn names_without_a_pair_change_no_score() {
    for case in [ordinary(), undated(ordinary())] {
        let mut longer = case.clone();
        longer.diseases = case.diseases.with(["a".into(), "z".into()]);
        longer.lncrnas = case.lncrnas.with(["a".into(), "z".into()]);
        longer.side.diseases.insert(0, under(&case.diseases[1], "a"));
        let mut shorter = case.clone();
        shorter.diseases = case.evidence.iter().map(|row| row.disease.clone()).collect();
        shorter.lncrnas = case.evidence.iter().map(|row| row.lncrna.clone()).collect();
        assert_eq!(learn(&shorter), learn(&longer));
        let longer = scores(&longer);
        assert!(
            scores(&case).indexed_iter().all(|((d, l), &score)| score == longer[[d + 1, l + 1]])
        );
    }
}

#[test]
fn contributions_add_up_to_the_score() {
    let case = ordinary();
    let (fitted, scores) = (fit(&case, &[]), scores(&case));
    for ((disease, lncrna), score) in scores.indexed_iter().step_by(7) {
        let total: f64 =
            fitted.contributions(Pair::at(disease, lncrna)).iter().map(|part| part.value).sum();
        assert!((total - score).abs() < 1e-12, "{total} is not {score}");
    }
}

#[test]
fn a_group_that_is_switched_off_is_as_good_as_absent() {
    let with = ordinary();
    let mut other_levels = with.clone();
    other_levels.side.expression.iter_mut().step_by(2).for_each(|row| row.levels.reverse());
    let row = |case: &Case, off: &[&str]| {
        let mut row = vec![0.0; case.lncrnas.len()];
        fit(case, off).score(&[DiseaseIndex(1)], &mut row);
        row
    };
    assert_ne!(row(&with, &[]), row(&other_levels, &[]));
    let [one, other] = [&with, &other_levels].map(|case| row(case, &["expression"]));
    assert!(one.iter().zip(other).all(|(one, other)| (one - other).abs() < 1e-9));
}

#[test]
fn it_learns_whether_old_or_new_lncrnas_are_taken_up() {
    let gain_of_the_new = |copied| {
        let mut case = literature(4000, copied);
        add(&mut case, "disease-000001", "old", 21_000_001);
        add(&mut case, "disease-000001", "new", 29_900_001);
        score(&case, "disease-000000", "new") - score(&case, "disease-000000", "old")
    };
    assert!(gain_of_the_new(|draw| 1.0 - 0.2 * draw) > 1.0);
    assert!(gain_of_the_new(|draw| 0.2 * draw) < 0.0);
}

#[test]
fn chances_come_true_within_their_horizon() {
    let whole = literature(6000, |draw| draw);
    let past = Case { evidence: whole.evidence[..4000].to_vec(), ..whole.clone() };
    let (fitted, known, later) = (fit(&past, &[]), past.known(), whole.known());
    assert!(fitted.horizon().unwrap().contains("next 2000 papers"));
    let mut bins = [(0.0, 0.0); 3];
    for ((disease, lncrna), &score) in scores(&past).indexed_iter() {
        if !known.contains(Pair::at(disease, lncrna)) && !known.by_lncrna().row(lncrna).is_empty() {
            let chance = fitted.chance(Pair::at(disease, lncrna), score).unwrap();
            let bin = &mut bins[usize::from(chance > 0.01) + usize::from(chance > 0.1)];
            *bin = (bin.0 + chance, bin.1 + f64::from(later.contains(Pair::at(disease, lncrna))));
        }
    }
    for (expected, reported) in bins {
        assert!((0.75..1.33).contains(&(reported / expected)), "{bins:?}");
    }
}

#[test]
fn there_is_a_chance_only_with_enough_dates() {
    let mut partly = ordinary();
    partly.evidence.iter_mut().step_by(3).for_each(|row| row.pmid = None);
    let cases = [(partly, true), (undated(ordinary()), false), (Case::new(5, 9, 20, 1), false)];
    for (case, calibrated) in cases {
        let fitted = fit(&case, &[]);
        assert_eq!(fitted.horizon().is_some(), calibrated);
        assert_eq!(fitted.chance(Pair::at(1, 1), -3.0).is_some(), calibrated);
    }
}

/// The largest change among the scores of the names of `before`, which must sort first in `after`.
fn largest_change(before: &Case, after: &Case) -> f64 {
    let (known, after) = (before.known(), scores(after));
    let before = scores(before);
    let studied = before.indexed_iter().filter(|((disease, lncrna), _)| {
        !known.by_lncrna().row(*lncrna).is_empty() && !known.contains(Pair::at(*disease, *lncrna))
    });
    studied.map(|(at, score)| (score - after[at]).abs()).fold(0.0, f64::max)
}

#[test]
fn one_paper_with_thousands_of_rows_does_not_dominate() {
    let before = literature(1500, |draw| draw);
    let mut after = before.clone();
    let hits: Vec<Text> = (0..4000).map(|hit| format!("hit-{hit}").into()).collect();
    let row =
        |lncrna| Evidence { lncrna, pmid: Some(Pmid(28_000_001)), ..before.evidence[0].clone() };
    after.evidence.extend(hits.iter().cloned().map(row));
    after.lncrnas = before.lncrnas.with(hits);
    let change = largest_change(&before, &after);
    assert!(change < 0.7, "{change}");

    add(&mut after, &before.evidence[0].disease, "study", 28_000_002);
    assert!(
        score(&after, "disease-000059", "study") > score(&after, "disease-000059", "hit-0") + 1.0
    );
}

#[test]
fn a_mistyped_pubmed_id_does_not_age_the_others() {
    let (mut right, mut wrong) = (literature(1500, |draw| draw), literature(1500, |draw| draw));
    add(&mut right, "disease-000001", "0", 30_000_000);
    add(&mut wrong, "disease-000001", "0", 300_000_000);
    assert_eq!(largest_change(&right, &wrong), 0.0);
}

#[test]
fn a_disease_without_a_pair_borrows_from_its_sibling() {
    let mut case = ordinary();
    add(&mut case, "sibling", "of-sibling", 5_000);
    add(&mut case, "stranger", "of-stranger", 5_001);
    case.diseases = case.diseases.with(["new".into()]);
    case.side.diseases.extend([under("a", "new"), under("a", "sibling"), under("b", "stranger")]);
    for case in [undated(case.clone()), case] {
        assert!(score(&case, "new", "of-sibling") > score(&case, "new", "of-stranger"));
    }
}

#[test]
fn an_lncrna_is_not_favoured_for_having_no_pair() {
    // Every lncRNA here has a pair in the end, and the side data lists no others.
    let mut dated = literature(1500, |draw| draw).with_side_data();
    dated.lncrnas = dated.lncrnas.with(["none".into()]);
    for case in [undated(dated.clone()), dated] {
        let scores = scores(&case);
        let (none, studied) = scores.at(0).split_last().unwrap();
        assert!(studied.iter().filter(|&score| score < none).count() < studied.len() / 20);
    }
}

#[test]
fn an_lncrna_without_a_pair_is_ranked_by_its_expression_in_any_unit() {
    let mut case = ordinary();
    let profile = case.side.expression[0].clone();
    for (gene, levels) in
        [("high", vec![1.0, 5.0, 20.0, 50.0, 90.0, 200.0]), ("silent", vec![0.0; 6])]
    {
        case.side.expression.push(Expression { gene: gene.into(), levels, ..profile.clone() });
        case.lncrnas = case.lncrnas.with([gene.into()]);
    }
    case.lncrnas = case.lncrnas.with(["unknown".into()]);
    let scores_of =
        ["silent", "unknown", "high"].map(|lncrna| score(&case, "disease-000001", lncrna));
    assert!(scores_of.is_sorted_by(|a, b| a < b), "{scores_of:?}");

    let mut scaled = case.clone();
    scaled
        .side
        .expression
        .iter_mut()
        .flat_map(|row| &mut row.levels)
        .for_each(|level| *level *= 1e3);
    assert!((scores(&case) - scores(&scaled)).iter().all(|change| change.abs() < 1e-6));
}

#[test]
fn to_have_a_profile_at_all_is_worth_nothing() {
    // Only the lncRNAs that are reported again have a profile, and it is the same for all.
    let mut case = literature(1500, |draw| draw);
    let (known, without) = (case.known(), case.clone());
    let (tissues, levels) = (vec!["a".into(), "b".into()], vec![1.0, 5.0]);
    let profile = Expression { tissues, levels, ..Expression::default() };
    let again = case.lncrnas.iter().zip(known.by_lncrna().rows()).filter(|entry| entry.1.len() > 1);
    case.side.expression =
        again.map(|(gene, _)| Expression { gene: gene.clone(), ..profile.clone() }).collect();
    assert!(largest_change(&without, &case) < 1e-9);
}

#[test]
fn learned_numbers_of_another_model_are_refused() {
    let case = ordinary();
    let refused =
        model(&[]).restore(Training::new(&case.known(), &case.features()), &Learned::new());
    assert!(refused.is_err_and(|error| error.to_string().contains("baseline")));
}
