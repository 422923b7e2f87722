//! What every registered model scores must not depend on what is hidden from it.

use std::sync::Mutex;

use lncast_artifact::schema::{Evaluation, Pool, Protocol, Similarity};
use lncast_core::{
    Associations, Dataset, Disease, DiseaseIndex, Expression, Lncrna, LncrnaMirna, Measurement,
    MirnaDisease, Pmid, Text,
};
use lncast_evaluate::{Design, Ranked, Shard, Subject, rank};
use lncast_features::Features;
use lncast_models::{Choice, Fitted, Training, methods};

use strum::VariantArray;

use crate::fixtures::*;

const CUTOFF: u32 = 400;

/// The same training evidence and names for any seed, with other pairs of the first disease, or
/// with other later pairs.
fn dataset(protocol: Protocol, seed: u64) -> Dataset {
    let mut dataset = random_dataset(0, 15, 70, CUTOFF);
    let mut other = random_dataset(seed, 15 + 5 * seed as u32, 90, 120).evidence;
    other.iter_mut().for_each(|row| row.pmid = row.pmid.map(|pmid| Pmid(pmid.0 + CUTOFF)));
    let names = dataset.lncrna_names();
    if protocol == Protocol::NewDisease {
        let listed = |name: &Text| Lncrna { name: name.clone(), listed: true, ..Lncrna::default() };
        dataset.lncrnas = names.iter().map(listed).collect();
        dataset.evidence.retain(|row| *row.disease != *"d000");
        other.retain(|row| *row.disease == *"d000" && names.contains(&row.lncrna));
    }
    if protocol == Protocol::Forward {
        // Side data from the later papers gives their pairs away.
        for row in &other {
            let (lncrna, disease, pmid) = (Some(row.lncrna.clone()), row.disease.clone(), row.pmid);
            let side = &mut dataset.side;
            side.mirna_disease.push(MirnaDisease {
                mirna: "mir-0".into(),
                disease: disease.clone(),
                pmid,
                ..Default::default()
            });
            let value = f64::from(row.pmid.unwrap().0);
            side.measurements.push(Measurement {
                name: "later".into(),
                lncrna,
                disease: Some(disease),
                value,
                pmid,
                ..Default::default()
            });
        }
    }
    dataset.evidence.append(&mut other);
    // The table of diseases has the later ones too, and a model must not count them.
    for (index, name) in dataset.disease_names().iter().enumerate() {
        dataset.side.diseases.push(Disease {
            name: name.clone(),
            cancer: index % 3 == 0,
            ancestors: vec![format!("branch-{}", index % 3).into(), name.clone()],
            ancestor_weights: vec![0.5, 1.0],
            ..Disease::default()
        });
    }
    for (index, name) in names.iter().enumerate().step_by(2) {
        let (gene, lncrna, mirna) = (name.clone(), name.clone(), format!("mir-{}", index % 7));
        let (tissues, levels) = (0..5)
            .map(|tissue| (format!("t{tissue}").into(), (index * tissue % 11) as f64))
            .unzip();
        let (mirna, disease) = (Text::from(mirna), format!("d{:03}", index % 15).into());
        let side = &mut dataset.side;
        side.expression.push(Expression { gene, tissues, levels, ..Default::default() });
        side.lncrna_mirna.push(LncrnaMirna { lncrna, mirna: mirna.clone(), ..Default::default() });
        side.mirna_disease.push(MirnaDisease { mirna, disease, ..Default::default() });
    }
    dataset
}

fn all_scores(fitted: &dyn Fitted, known: &Associations) -> Vec<f64> {
    let diseases = Vec::from_iter((0..known.diseases().len() as u32).map(DiseaseIndex));
    let mut scores = vec![0.0; diseases.len() * known.lncrnas().len()];
    fitted.score(&diseases, &mut scores);
    scores
}

/// The ranks of a shard, and every score of its last fit.
fn evaluate(
    method: &str,
    similarity: Similarity,
    design: &Design,
    dataset: &Dataset,
    shard: Shard,
) -> (Vec<Ranked>, Vec<f64>) {
    let (model, seen) = (Choice::new(method).build().unwrap(), Mutex::new(Vec::new()));
    let fit = |_, training: Training| {
        let fitted = model.fit(training)?;
        *seen.lock().unwrap() = all_scores(&*fitted, training.known);
        Ok(fitted)
    };
    let evaluation = Evaluation { similarity, ..Evaluation::default() };
    let subject = Subject { evaluation, global: true, exchangeable: false, fit: &fit };
    let ranked = rank(&split(design, dataset), &subject, shard, || {}).unwrap();
    (ranked, seen.into_inner().unwrap())
}

fn leaks(method: &str, similarity: Similarity, protocol: Protocol) -> bool {
    let design = Design { cutoff: Some(Pmid(CUTOFF)), ..design(protocol) };
    let first_fold = Shard { number: 1, of: 1000 };
    let run = |seed| evaluate(method, similarity, &design, &dataset(protocol, seed), first_fold);
    let ((one, one_scores), (other, other_scores)) = (run(1), run(2));
    assert!(one != other && !one_scores.is_empty());
    one_scores != other_scores
}

#[test]
fn no_model_sees_a_hidden_pair() {
    for method in methods() {
        for protocol in [Protocol::Forward, Protocol::NewDisease] {
            assert!(
                !leaks(method.name, Similarity::PerFold, protocol),
                "{} in {protocol}",
                method.name
            );
        }
    }
}

/// The folds follow the pairs here, so the comparison is with a fit on a table without them.
#[test]
fn a_fold_scores_as_if_its_hidden_pairs_had_never_been_reported() {
    for &protocol in Protocol::VARIANTS
        .iter()
        .filter(|protocol| !matches!(protocol, Protocol::Forward | Protocol::Screen))
    {
        let (design, dataset) = (design(protocol), dataset(Protocol::Kfold, 1));
        let split = split(&design, &dataset);
        let hidden = Vec::from_iter(split.folds[0].iter().map(|&pair| split.names(pair)));
        let mut rest = dataset.evidence.clone();
        rest.retain(|row| !hidden.contains(&(row.disease.clone(), row.lncrna.clone())));
        let (diseases, lncrnas) = (split.data.diseases().clone(), split.data.lncrnas().clone());
        let known = Associations::from_evidence(diseases.clone(), lncrnas.clone(), &rest);
        let features = Features::new(diseases, lncrnas, dataset.side.clone().into());
        for method in methods() {
            let fitted =
                Choice::new(method.name).build().unwrap().fit(Training::new(&known, &features));
            let first_fold = Shard { number: 1, of: 10_000 };
            let (_, scores) =
                evaluate(method.name, Similarity::PerFold, &design, &dataset, first_fold);
            assert!(
                scores == all_scores(&*fitted.unwrap(), &known),
                "{} in {protocol}",
                method.name
            );
        }
    }
}

#[test]
fn a_similarity_computed_once_does() {
    for protocol in [Protocol::Forward, Protocol::NewDisease] {
        assert!(leaks("katzlda", Similarity::Once, protocol));
    }
}

#[test]
fn orphans_first_equals_popularity_in_the_warm_pool_only() {
    let dataset = random_dataset(4, 15, 150, 200);
    for protocol in [Protocol::Kfold, Protocol::Loocv, Protocol::NewDisease] {
        let run = |method| {
            evaluate(method, Similarity::PerFold, &design(protocol), &dataset, Shard::WHOLE).0
        };
        for (orphans, popularity) in run("orphans-first").into_iter().zip(run("popularity")) {
            assert_eq!(orphans == popularity, orphans.evaluation.pool == Pool::Warm);
        }
    }
}
