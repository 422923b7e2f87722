//! Figures on real data, against the reference's and the papers'.

use std::collections::{BTreeMap, BTreeSet};

use lncast_artifact::read;
use lncast_artifact::schema::{CaseStudy, Reproduced};

use crate::lab::{Lab, Outcome, Row, shared, shared_path};

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
#[ignore = "reads the shared data"]
fn every_auc_of_the_reference_is_matched() {
    let out = std::fs::read_to_string(shared_path("expected/auc.tsv")).unwrap();
    let expected = Outcome { code: None, out, err: String::new() }.rows();
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for row in &expected {
        runs.entry((&row["dataset"], &row["protocol"], &row["similarity"])).or_default().push(row);
    }
    let lab = Lab::new();
    for ((dataset, protocol, similarity), rows) in runs {
        let methods: BTreeSet<_> =
            rows.iter().map(|row| format!(" --method {}", row["method"])).collect();
        let found = lab.run(&format!(
            "evaluate --associations {} --names as-written --protocol {protocol} \
             --similarity {similarity} --pool all --pool warm{}",
            shared(&format!("data/benchmarks/{dataset}.tsv")),
            String::from_iter(methods),
        ));
        let found = found.rows();
        for row in rows {
            let same = |found: &&Row| {
                ["method", "pool", "metric"].iter().all(|&key| found[key] == row[key])
            };
            let value = number(found.iter().find(same).unwrap(), "value");
            let tolerance = match (&**protocol, &**dataset, &*row["metric"]) {
                ("kfold", "ds1" | "ds2", "auc_global") => 0.012,
                ("kfold", ..) => 0.025,
                _ => 0.001,
            };
            assert!((value - number(row, "value")).abs() <= tolerance, "{value} for {row:?}");
        }
    }
}

#[test]
#[ignore = "reads the shared data"]
fn the_benchmarks_agree_with_an_independent_prototype_and_need_no_tissue_table() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("mirror")).unwrap();
    let files = |folder: std::path::PathBuf| {
        folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path())
    };
    for file in files(shared_path("data")).flat_map(files).filter(|file| file.is_file()) {
        let name = file.file_name().unwrap().to_str().unwrap();
        if !name.starts_with("uhlen") {
            std::fs::copy(&file, lab.path("mirror").join(name)).unwrap();
        }
    }
    let run = lab
        .run("run benchmark --mirror mirror --set f1.method=literature --set f2.method=literature");
    assert!(run.err.contains("without the optional source uhlen-32"));
    let rows = run.rows();
    // The prototype had its own name matching, and kept retracted papers, which are mostly Lnc2Cancer's.
    for (dataset, pairs, auc, precision, slack) in
        [("F1", 1635.0, 0.825, 0.218, 0.01), ("F2", 1165.0, 0.891, 0.175, 0.025)]
    {
        let row =
            rows.iter().find(|row| row["dataset"] == dataset && row["pool"] == "warm").unwrap();
        assert!((number(row, "pairs") / pairs - 1.0).abs() < 5.0 * slack, "{row:?}");
        assert!((number(row, "auc_local") - auc).abs() < slack, "{row:?}");
        assert!((number(row, "average_precision") - precision).abs() < slack, "{row:?}");
    }
}

#[test]
#[ignore = "reads the shared data"]
fn the_katzlda_paper_stands_beside_its_published_figures() {
    let lab = Lab::new();
    let fewer = "--set kfold.repeats=1 --set early-kfold.repeats=1 --set loocv.method=popularity";
    lab.run(&format!("run katzlda-paper --out out --mirror {} {fewer}", shared("data")));
    let figures: Vec<Reproduced> = read(&lab.path("out/reproduced.parquet")).unwrap();
    let row = figures.iter().find(|row| row.dataset.as_deref() == Some("early")).unwrap();
    let columns = [row.published, row.leaking, row.leak_free, row.warm];
    let rounded = columns.map(|figure| format!("{:.4}", figure.unwrap()));
    assert_eq!(rounded, ["0.7886", "0.8058", "0.7614", "0.7632"]);

    let mut cases: Vec<CaseStudy> = read(&lab.path("out/case-studies.parquet")).unwrap();
    assert!(cases.iter().all(|case| case.rank.is_some()), "{cases:?}");
    cases.retain(|case| (&*case.method, &*case.disease) == ("katzlda", "gastric cancer"));
    let head: Vec<_> = cases[..6].iter().map(|case| (case.published, case.rank.unwrap())).collect();
    assert_eq!(head, [1, 2, 3, 4, 5, 7].map(|rank| (rank, rank)));
}
