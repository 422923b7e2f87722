use lncast_core::{Associations, Descriptor, Evidence, Grade, Mesh, Names, Pair, Pmid};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

fn matrix(rows: &[(u8, u8, u32, usize)]) -> Associations {
    let evidence = rows.iter().map(|&(disease, lncrna, pmid, grade)| Evidence {
        disease: format!("d{disease}").into(),
        lncrna: format!("l{lncrna}").into(),
        pmid: Some(Pmid(pmid)),
        grade: Grade::VARIANTS[grade],
        ..Evidence::default()
    });
    let names = |prefix| Names::from_iter((0..5).map(|number| format!("{prefix}{number}")));
    Associations::from_evidence(names('d'), names('l'), &Vec::from_iter(evidence))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_matrix_holds_its_pairs_whatever_their_order(
        mut rows in prop::collection::vec((0..5u8, 0..5u8, 0..3u32, 0..4usize), 0..30),
    ) {
        let known = matrix(&rows);
        for (disease, lncrna) in (0..25).map(|cell| (cell / 5, cell % 5)) {
            let listed = rows.iter().any(|row| (row.0, row.1) == (disease, lncrna));
            prop_assert_eq!(known.contains(Pair::at(disease.into(), lncrna.into())), listed);
            prop_assert_eq!(known.by_lncrna().row(lncrna.into()).contains(&disease.into()), listed);
        }
        rows.reverse();
        prop_assert_eq!(known, matrix(&rows));
    }
}

#[test]
fn a_paper_listed_twice_counts_once_with_its_best_grade() {
    let known = matrix(&[(0, 0, 7, 3), (0, 0, 7, 1), (0, 0, 8, 1)]);
    let grades = Vec::from_iter(known.reports().iter().map(|report| report.grade));
    assert_eq!(grades, [Grade::Functional, Grade::Screen]);
}

#[test]
fn ancestors_follow_the_diseases_own_tree_numbers() {
    let descriptor = |id: &str, numbers: &[&str]| Descriptor {
        id: id.into(),
        tree_numbers: numbers.iter().map(|&number| number.into()).collect(),
        ..Descriptor::default()
    };
    let mesh = Mesh::new(vec![
        descriptor("cancer", &["C04"]),
        descriptor("gut", &["C06"]),
        descriptor("gut cancer", &["C04.1", "C06.1"]),
        descriptor("leaf", &["C04.1.1"]),
    ]);
    let leaf = mesh.get("leaf").unwrap();
    let at = mesh.disease_at("leaf".into(), leaf);
    assert_eq!(at.ancestors, ["cancer", "gut cancer", "leaf"].map(Into::into));
    assert_eq!((at.ancestor_weights, at.cancer), (vec![0.25, 0.5, 1.0], true));
    let under = mesh.disease_under("narrower".into(), &[leaf]);
    assert_eq!(under.ancestor_weights, [0.125, 0.25, 0.5, 1.0]);
}
