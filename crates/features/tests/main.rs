//! Similarities against values worked out from their definitions.

use std::sync::Arc;

use lncast_core::{
    Associations, Descriptor, DiseaseSimilarity, Expression, LncrnaMirna, Measure, Mesh,
    MirnaDisease, Pair, Report, SideData,
};
use lncast_features::{Features, InternalConfidence};
use lncast_linalg::{Matrix, dot};

/// `a` is above `b` and `c`, `d` is in another tree, and `e` is outside MeSH.
fn side() -> SideData {
    let trees = [("a", "C04"), ("b", "C04.1"), ("c", "C04.2"), ("d", "C05")];
    let descriptor = |(id, number): (&str, &str)| Descriptor {
        id: id.into(),
        tree_numbers: vec![number.into()],
        ..Descriptor::default()
    };
    let mesh = Mesh::new(trees.map(descriptor).to_vec());
    let diseases = mesh
        .descriptors()
        .iter()
        .map(|descriptor| mesh.disease_at(descriptor.id.clone(), descriptor))
        .collect();
    SideData { diseases, ..SideData::default() }
}

fn features(side: SideData) -> Features {
    let [diseases, lncrnas] = ["a b c d e", "w x y z"].map(|names| names.split(' ').collect());
    Features::new(diseases, lncrnas, Arc::new(side))
}

#[track_caller]
fn assert_close(actual: &[f64], expected: &[f64]) {
    let close = actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12);
    assert!(close && actual.len() == expected.len(), "{actual:?} is not {expected:?}");
}

#[test]
fn similarities_from_mesh() {
    let features = features(side());
    assert_eq!(features.in_mesh(), [true, true, true, true, false]);
    assert_eq!(features.cancer(), [true, true, true, false, false]);
    assert_close(&features.wang().row(1).to_vec(), &[1.5 / 2.5, 1.0, 1.0 / 3.0, 0.0, 0.0]);
    assert_close(&features.wang().row(4).to_vec(), &[0.0, 0.0, 0.0, 0.0, 1.0]);
    let (root, leaf) = ((4.0_f64 / 3.0).ln(), 4.0_f64.ln());
    let expected = [2.0 * root / (2.0 * root + leaf), 1.0, root / (root + leaf), 0.0, 0.0];
    assert_close(&features.content().row(1).to_vec(), &expected);
}

#[test]
fn a_given_table_replaces_mesh_among_the_diseases_that_it_names() {
    let row = |a: &str, b: &str, similarity, measure| DiseaseSimilarity {
        disease_a: a.into(),
        disease_b: b.into(),
        similarity,
        measure,
    };
    let similarity = vec![row("e", "b", 0.9, None), row("c", "e", 0.2, Some(Measure::Wang))];
    let (plain, given) = (features(side()), features(SideData { similarity, ..side() }));
    assert_close(&given.wang().row(1).to_vec(), &[0.6, 1.0, 0.0, 0.0, 0.9]);
    assert_eq!(given.content()[[1, 2]], plain.content()[[1, 2]]);

    let mut kernel = Matrix::ones((5, 5));
    given.blend_content(&mut kernel);
    assert_close(&kernel.row(4).to_vec(), &[1.0, 0.95, 1.0, 1.0, 1.0]);
}

#[test]
fn expression_is_ranked_with_ties_averaged() {
    let row = |gene: &str, levels: &[f64]| Expression {
        gene: gene.into(),
        tissues: (0..levels.len()).map(|tissue| tissue.to_string().into()).collect(),
        levels: levels.to_vec(),
        ..Expression::default()
    };
    let expression = vec![
        row("w", &[0.3, 0.2, 0.1, 0.0]),
        row("w", &[1.0, 2.0, 30.0, 400.0]),
        row("x", &[0.0, 0.0, 9.0, 5.0]),
        row("y", &[2.0; 4]),
        row("z", &[1.0, 2.0]),
    ];
    let features = features(SideData { expression, ..side() });
    let expression = features.expression();
    assert_eq!(expression.row_of, [Some(0), Some(1), None, None]);
    let correlation = dot(expression.of(0).unwrap(), expression.of(1).unwrap());
    assert_close(&[correlation], &[3.5 / (5.0_f64 * 4.5).sqrt()]);
}

#[test]
fn lfscm_reads_diseases_outside_the_matrix_and_skips_mirnas_without_one() {
    let binds = [("w", "m1"), ("w", "unreported"), ("x", "m1"), ("x", "m2"), ("y", "unreported")];
    let lncrna_mirna = binds.map(|(lncrna, mirna)| LncrnaMirna {
        lncrna: lncrna.into(),
        mirna: mirna.into(),
        ..Default::default()
    });
    let mirna_disease = [("m1", "b"), ("m2", "c"), ("m2", "d")].map(|(mirna, disease)| {
        MirnaDisease { mirna: mirna.into(), disease: disease.into(), ..Default::default() }
    });
    let side = SideData {
        lncrna_mirna: lncrna_mirna.into(),
        mirna_disease: mirna_disease.into(),
        ..side()
    };
    let features = Features::new(
        ["e"].into_iter().collect(),
        ["w", "x", "y"].into_iter().collect(),
        Arc::new(side),
    );
    let lfscm = features.lfscm().unwrap();
    assert_eq!(lfscm.row_of, [Some(0), Some(1), None]);
    assert_close(&[lfscm.similarity[[0, 1]]], &[(1.0 + 1.0 + 2.0 / 9.0) / 3.0]);
}

#[test]
fn internal_confidence_weighs_rare_lncrnas_more() {
    let pairs = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (1, 2)];
    let reports = pairs
        .map(|(disease, lncrna)| Report { pair: Pair::at(disease, lncrna), ..Report::default() });
    let Features { diseases, lncrnas, .. } = features(side());
    let confidence = InternalConfidence::new(&Associations::new(diseases, lncrnas, reports.into()));
    let [two, three, one] = [2.0_f64, 3.0, 1.0].map(|degree| (5.0 / degree).ln());
    let both = two + three;
    let expected = [both / (both + one) * both / 2.0 / two, three / both * three / two, 0.0, 0.0];
    assert_close(&confidence.row(0)[1..], &expected);
}
