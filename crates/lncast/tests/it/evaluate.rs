use std::collections::BTreeSet;

use crate::lab::{Lab, Outcome, PAIRS};

const ON_PAIRS: &str = "evaluate --associations pairs.tsv";

fn distinct(outcome: &Outcome, columns: &[&str]) -> Vec<String> {
    let cells = |row: &crate::lab::Row| {
        columns.iter().map(|&column| &*row[column]).collect::<Vec<_>>().join("/")
    };
    BTreeSet::from_iter(outcome.rows().iter().map(cells)).into_iter().collect()
}

#[test]
fn the_default_is_leak_free_and_warm_beside_popularity() {
    let found = Lab::new().run(&format!("{ON_PAIRS} --method iclrbbn"));
    assert_eq!(distinct(&found, &["method"]), ["iclrbbn", "popularity"]);
    assert_eq!(
        distinct(&found, &["protocol", "pool", "similarity", "caveat"]),
        ["kfold/warm/per-fold/"]
    );
    assert_eq!(distinct(&found, &["method", "metric"]).len(), found.rows().len());
    let row = &found.rows()[0];
    let hidden = ["pairs", "left_out"].map(|column| row[column].parse::<u32>().unwrap());
    assert_eq!(hidden[0] + hidden[1], 15 * 10);
}

#[test]
fn the_breakdown_tells_cancers_by_mesh() {
    let flags = "--method popularity --protocol loocv --pool all --show breakdown";
    let found = distinct(&Lab::new().run(&format!("{ON_PAIRS} {flags}")), &["subset", "pairs"]);
    let expected = [
        "all/15",
        "cancer/13",
        "lncrna-with-0-pairs/2",
        "lncrna-with-1-pair/6",
        "lncrna-with-2-to-9-pairs/7",
        "not-cancer/2",
    ];
    assert_eq!(found, expected);
}

#[test]
fn each_method_is_cached_alone() {
    let lab = Lab::new();
    lab.run(&format!("{ON_PAIRS} --method iclrbbn"));
    let second = lab.run(&format!("{ON_PAIRS} --method katzlda --method iclrbbn"));
    assert_eq!(second.ran(), ["evaluation-result", "evaluation[method=katzlda]"]);
}

#[test]
fn leaks_and_reconstructions_are_labelled_everywhere() {
    let (lab, command) = (Lab::new(), format!("{ON_PAIRS} --method nblda --similarity once"));
    for show in ["metrics", "breakdown", "curves", "ranks"] {
        let found = distinct(&lab.run(&format!("{command} --show {show}")), &["method", "caveat"]);
        assert_eq!(found, ["nblda/leaking, reconstruction", "popularity/"]);
    }
    let table = lab.run(&format!("{command} --format table")).out;
    assert!(table.contains("nblda (leaking, reconstruction)") && table.contains("vs popularity"));
}

#[test]
fn scores_that_compare_only_within_a_disease_give_no_global_figure() {
    let lab = Lab::new();
    let mut figures =
        distinct(&lab.run(&format!("{ON_PAIRS} --method rwrlncd")), &["method", "metric"]);
    figures.retain(|line| line.starts_with("rwrlncd"));
    assert_eq!(
        figures,
        ["rwrlncd/auc_local", "rwrlncd/hits_at_100", "rwrlncd/hits_at_20", "rwrlncd/mrr"]
    );
    lab.fails(
        &format!("{ON_PAIRS} --method rwrlncd --protocol new-lncrna"),
        1,
        "only within a disease",
    );
}

#[test]
fn a_cutoff_and_a_later_file_of_the_same_name_hide_the_same_pairs() {
    let lab = Lab::new();
    let old: String =
        PAIRS.lines().skip(1).zip(1..).map(|(row, pmid)| format!("{row}\t{pmid}\n")).collect();
    let old = format!("lncrna\tdisease\tpmid\n{old}");
    std::fs::create_dir(lab.path("new")).unwrap();
    lab.write("pairs.tsv", &old);
    lab.write(
        "new/pairs.tsv",
        old + "MEG3\tBreast Neoplasms\t16\nNEAT1\tglioma\t17\nCDKN2B-AS1\tglioma\t18\n",
    );
    let later = lab.run(&format!("{ON_PAIRS} --later new/pairs.tsv"));
    assert_eq!(distinct(&later, &["method"]), ["forecast", "literature", "popularity"]);
    assert_eq!(distinct(&later, &["protocol", "pairs", "left_out"]), ["forward/1/1"]);
    let cut = lab.run("evaluate --associations new/pairs.tsv --protocol forward --cutoff 15");
    assert_eq!(cut.out, later.out);
}

#[test]
fn shards_give_the_same_artifacts() {
    let lab = Lab::new();
    let pipeline = r#"
        sources.associations = "pairs.tsv"
        stages.names.run = "resolve"
        stages.evidence = { run = "merge", from = "names" }
        stages.metrics.from = "evaluate"
        [stages.evaluate]
        from = "evidence"
        pool = ["warm", "all"]
        each.method = ["katzlda", "popularity"]
    "#;
    lab.write("whole.toml", pipeline);
    lab.write("sharded.toml", format!("{pipeline}shards = 3\neach.shard = [3, 1, 2]"));
    lab.run("run whole.toml --out whole --threads 1");
    lab.run("run sharded.toml --out sharded");
    for kind in ["metrics", "comparisons", "curves"] {
        let [whole, sharded] =
            ["whole", "sharded"].map(|run| lab.read(&format!("{run}/{kind}.parquet")));
        assert!(whole == sharded, "{kind}");
    }
    lab.fails("run sharded.toml --set evaluate.shards=4", 1, "shard 4 of `katzlda` is missing");
}

#[test]
fn outside_scores_are_tied_to_their_folds() {
    let lab = Lab::new();
    let design = format!("{ON_PAIRS} --repeats 1 --pool all");
    lab.run(&format!("{design} --export-folds folds"));
    let hidden = lncast_artifact::read::<lncast_artifact::schema::HiddenPair>(
        &lab.path("folds/hidden.parquet"),
    );
    let names = lncast_artifact::read::<lncast_artifact::schema::ScoredName>(
        &lab.path("folds/scored-names.parquet"),
    )
    .unwrap();
    let hidden = hidden.unwrap();
    let of = |kind| names.iter().filter(move |name| name.kind == kind).map(|name| &name.name);
    let mut rows = Vec::new();
    for fold in hidden.chunk_by(|a, b| a.fold == b.fold) {
        for disease in of(lncast_core::Entity::Disease) {
            for lncrna in of(lncast_core::Entity::Lncrna) {
                let is_hidden =
                    fold.iter().any(|pair| (&pair.disease, &pair.lncrna) == (disease, lncrna));
                rows.push(format!(
                    "{};{disease};{lncrna};{}\n",
                    fold[0].fold,
                    if is_hidden { "-0,5" } else { "-1,5" }
                ));
            }
        }
    }
    let oracle = format!("Fold;Disease;lncRNA;Score\n{}", rows.concat());
    lab.write("oracle.csv", &oracle);
    let row = &lab.run(&format!("{design} --scores oracle.csv")).rows()[0];
    assert_eq!([&row["method"], &row["metric"], &row["value"]], ["oracle", "auc_global", "1.0"]);

    lab.fails(&format!("{design} --scores oracle.csv --seed 1"), 1, "is not one of these folds");
    lab.fails(&format!("{design} --export-folds folds --seed 1"), 1, "would be overwritten");
    let first = oracle.lines().nth(1).unwrap();
    for (scores, words) in [
        (oracle.replace("H19", "H91"), "`H91` is not among the exported names"),
        (oracle.replacen("-0,5", "", 1), "not a finite number"),
        (format!("{oracle}{first}1"), "has two scores"),
        (format!("fold;disease;lncrna;score\n{first}"), "no score for the fold `2-of-"),
        (oracle.replace("Score", "Value"), "must have the columns"),
    ] {
        lab.write("bad.csv", scores);
        lab.fails(&format!("{design} --scores bad.csv"), 1, words);
    }
}

#[test]
fn what_cannot_be_evaluated_says_why() {
    let lab = Lab::new();
    for (flags, code, words) in [
        ("--protocol forward", 2, "needs `cutoff` or `later`"),
        ("--protocol loocv --cutoff 5", 2, "belongs to the protocol `forward`"),
        ("--pool unstudied", 2, "needs the protocol `forward`"),
        ("--repeats 0", 2, "at least 1"),
        ("--method nothing", 2, "unknown method"),
        ("--cutoff 5", 1, "needs PubMed IDs"),
        ("--method literature", 1, "needs PubMed IDs"),
        ("--folds 16", 1, "too few"),
    ] {
        lab.fails(&format!("{ON_PAIRS} {flags}"), code, words);
    }
    lab.fails("evaluate --later pairs.tsv", 2, "needs the earlier data");
}
