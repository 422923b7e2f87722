//! A table of the user's own numbers, from the file to the explanation.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::lab::Lab;

const DISEASES: usize = 30;
const LNCRNAS: usize = 200;
const DATA: &str = "--associations pairs.tsv --names as-written";

/// Each disease takes its pairs from a tenth of the lncRNAs, which `planted.tsv` marks.
fn lab() -> Lab {
    let mut random = Pcg64::seed_from_u64(3);
    let cells =
        (0..DISEASES * LNCRNAS).map(|cell| format!("G{}\td{}", cell % LNCRNAS, cell / LNCRNAS));
    let cells = Vec::from_iter(cells.map(|names| (names, random.random_bool(0.1))));
    let mut table = |name: &str, signal: f64| {
        let row = |(names, is_true): &(String, bool)| {
            format!("{names}\t{}\n", signal * f64::from(*is_true) + random.random::<f64>())
        };
        format!("gene\tdisease\t{name}\n{}", String::from_iter(cells.iter().map(row)))
    };
    let lab = Lab::new();
    lab.write("planted.tsv", table("my screen", 1.0));
    lab.write("noise.tsv", table("dice", 0.0));
    let reported = cells.iter().filter(|(_, is_true)| *is_true);
    let row = |(names, _): &(String, bool)| {
        format!("{names}\t{}\n", random.random_range(20_000_000..30_000_000))
    };
    lab.write(
        "pairs.tsv",
        format!("lncrna\tdisease\tpmid\n{}", String::from_iter(reported.map(row))),
    );
    lab
}

fn error(lab: &Lab, more: &str) -> f64 {
    let rows =
        lab.run(&format!("evaluate {DATA} --method forecast --cutoff 27000000 {more}")).rows();
    let row = rows.iter().find(|row| row["method"] == "forecast" && row["metric"] == "auc_local");
    1.0 - row.unwrap()["value"].parse::<f64>().unwrap()
}

#[test]
fn a_measurement_that_tells_of_the_pairs_halves_the_error_and_noise_changes_little() {
    let lab = lab();
    let without = error(&lab, "");
    let planted = error(&lab, "--measurements planted.tsv");
    assert!(planted < without / 2.0, "{without} became {planted}");
    let noise = error(&lab, "--measurements noise.tsv");
    assert!((noise - without).abs() < 0.02, "{without} became {noise}");
}

#[test]
fn an_explanation_names_it() {
    let lab = lab();
    let pairs = String::from_utf8(lab.read("pairs.tsv")).unwrap();
    let first = Vec::from_iter(pairs.lines().nth(1).unwrap().split('\t'));
    let question = format!("--lncrna {} --disease {}", first[0], first[1]);
    let rows = lab.run(&format!("explain {DATA} --measurements planted.tsv {question}")).rows();
    let part =
        rows.iter().find(|row| row["item"].starts_with("my screen") && !row["value"].is_empty());
    assert!(part.unwrap()["value"].parse::<f64>().unwrap() > 1.0, "{rows:?}");
}
