//! Other people's programs and scores on lncast's folds.

use std::collections::BTreeSet;

use lncast_artifact::schema::{HiddenPair, ScoredName};
use lncast_core::Entity;

use crate::lab::Lab;

const OWN: &str = "[sources]\nassociations = 'example'\n[stages.resolve]\n[stages.own-evaluate]\n\
    from = 'resolve'\ncommand = 'sh'\nsource = 'model.sh'\nrepeats = 1\n";

#[test]
fn a_program_that_fails_shows_its_own_error() {
    let lab = Lab::new();
    lab.write("own.toml", OWN);
    lab.write("model.sh", "echo 'no GPU was found' >&2; exit 3");
    lab.fails("run own.toml", 1, "no GPU was found");
    lab.write("model.sh", "true");
    lab.fails("run own.toml", 1, "did not write scores.parquet");
}

#[test]
fn a_program_gets_its_training_pairs_and_no_path_to_the_hidden_ones() {
    let lab = Lab::new();
    lab.write("own.toml", OWN);
    lab.write("model.sh", "echo $(find . -type f) $(env) $(pwd) $@ >&2; exit 1");
    let said = lab.attempt("run own.toml").err;
    let seen = said.lines().find(|line| line.contains("training.parquet")).unwrap();
    assert!(seen.contains("similarities.parquet") && seen.contains("side/"), "{seen}");
    assert!(
        !seen.contains("hidden.parquet") && !seen.contains(lab.path("").to_str().unwrap()),
        "{seen}"
    );
}

/// Scores that mean nothing, for the hidden pairs and one in `every` of the others.
fn meaningless_scores(lab: &Lab, every: usize) {
    let names: Vec<ScoredName> =
        lncast_artifact::read(&lab.path("folds/scored-names.parquet")).unwrap();
    let hidden: Vec<HiddenPair> = lncast_artifact::read(&lab.path("folds/hidden.parquet")).unwrap();
    let of = |kind| names.iter().filter(move |name| name.kind == kind).map(|name| &name.name);
    let mut cells =
        BTreeSet::from_iter(hidden.iter().map(|row| (&row.fold, &row.disease, &row.lncrna)));
    for fold in BTreeSet::from_iter(hidden.iter().map(|row| &row.fold)) {
        let all = of(Entity::Disease)
            .flat_map(|disease| of(Entity::Lncrna).map(move |lncrna| (fold, disease, lncrna)));
        cells.extend(all.step_by(every));
    }
    let rows = cells.iter().enumerate().map(|(row, (fold, disease, lncrna))| {
        format!("{fold}\t{disease}\t{lncrna}\t{}\n", row * 7919 % 1009)
    });
    lab.write("mine.tsv", format!("fold\tdisease\tlncrna\tscore\n{}", String::from_iter(rows)));
}

#[test]
fn scores_that_cover_the_hidden_pairs_and_few_others_are_refused() {
    let lab = Lab::new();
    lab.run("evaluate --repeats 1 --export-folds folds");
    for every in [70, 11, 3] {
        meaningless_scores(&lab, every);
        lab.fails("evaluate --repeats 1 --scores mine.tsv", 1, "gives the hidden ones away");
    }
    meaningless_scores(&lab, 1);
    for pool in ["warm", "sampled"] {
        let rows = lab.run(&format!("evaluate --repeats 1 --scores mine.tsv --pool {pool}")).rows();
        let row = rows
            .iter()
            .find(|row| row["method"] == "mine" && row["metric"] == "auc_global")
            .unwrap();
        assert!((row["value"].parse::<f64>().unwrap() - 0.5).abs() < 0.08, "{row:?}");
    }
}

#[test]
fn every_two_methods_are_tested_with_holms_correction() {
    let lab = Lab::new();
    let ask = "evaluate --repeats 1 --method iclrbbn --method katzlda --show tests";
    let mut tests = lab.run(ask).rows();
    tests.retain(|row| row["metric"] == "auc_local");
    let number = |row: &crate::lab::Row, column: &str| row[column].parse::<f64>().unwrap();
    tests.sort_by(|a, b| number(a, "p").total_cmp(&number(b, "p")));
    assert_eq!(tests.len(), 3);
    assert_eq!(number(&tests[0], "adjusted_p"), (3.0 * number(&tests[0], "p")).min(1.0));
    assert!(
        tests
            .iter()
            .all(|row| (number(row, "low")..number(row, "high"))
                .contains(&number(row, "difference")))
    );
    assert!(lab.run(&format!("{ask} --format latex")).out.contains("auc\\_local & katzlda"));
}
