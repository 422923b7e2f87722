use std::io::Read;
use std::process::Stdio;

use lncast_artifact::Reader;
use serde_json::Value;

use crate::lab::Lab;

#[test]
fn the_example_runs_in_an_empty_folder_and_says_what_it_is() {
    let lab = Lab::new();
    let run = lab.run("run");
    assert!(run.column("disease").contains(&"Stomach Neoplasms".into()));
    assert!(run.err.contains("not for research") && run.err.contains("lncast run lncrnadisease"));
    let predictions = Reader::open(&lab.path("results/example/predictions.parquet")).unwrap();
    assert!(predictions.notices().any(|notice| notice.contains("not for research")));

    let record: Value = serde_json::from_slice(&lab.read("results/example/run.json")).unwrap();
    assert_eq!(record["lncast"], env!("CARGO_PKG_VERSION"));
    assert_eq!(record["stages"][0]["source"]["sha256"].as_str().unwrap().len(), 64);
    assert!(lab.run("status").column("status").iter().all(|status| status == "cached"));

    let shown = lab.run("show example evidence").out;
    for part in ["evidence.parquet", "SHA-256", "Schema `evidence`, version 1", "First rows"] {
        assert!(shown.contains(part), "{shown}");
    }
    assert_eq!(lab.run("show example evidence pairs --rows 3 --format tsv").rows().len(), 3);
}

#[test]
fn every_built_in_pipeline_is_sound() {
    let lab = Lab::new();
    for name in lab.run("pipelines").column("pipeline") {
        assert!(lab.run(&format!("graph {name} --dot")).out.contains(" -> "));
    }
}

#[test]
fn init_writes_a_pipeline_that_runs_and_replaces_nothing() {
    let lab = Lab::new();
    lab.run("init");
    lab.fails("init", 1, "pipeline.toml");
    let run = lab.run("run pipeline.toml --set associations.source=pairs.tsv --until evidence");
    assert!(run.err.contains("15 pairs, 7 lncRNAs, 8 diseases"), "{}", run.err);
}

#[test]
fn bad_data_ends_with_1_and_bad_usage_with_2() {
    let lab = Lab::new();
    lab.write(
        "bad.toml",
        "[sources]\nassociations = \"pairs.tsv\"\n[stages.names]\nrun = \"resolv\"",
    );
    lab.fails("run bad.toml", 1, "bad.toml:4");
    lab.fails("run iclrbbn-paper --until predictions", 1, "Put it at");
    lab.fails("rank --associations missing.tsv", 1, "missing.tsv");
    lab.fails("run exampel", 2, "did you mean `example`?");
    lab.fails("run --until nothing", 2, "no stage is named");
    lab.fails("run --set predictions.top=0", 2, "above 0");
    lab.fails("rank --method magic", 2, "unknown method");
    lab.fails("rank --method iclrbbn --set iclrbbn.chums=0", 2, "whole number");
    lab.write("de.csv", "gene,baseMean,log2FoldChange,padj\nH19,1,2,0.1\n");
    lab.fails("rank --expression de.csv", 1, "--among");
    lab.fails("run --set predictions.diseases=glioma", 2, "did you mean `disease`?");
    lab.fails("rank --top 3 --all", 2, "cannot be used with");
}

#[test]
fn an_absent_optional_source_is_named_in_the_results() {
    let lab = Lab::new();
    let expression = "expression = { source = \"gtex-v8\", optional = true }";
    lab.write(
        "p.toml",
        format!("[sources]\nassociations = \"pairs.tsv\"\n{expression}\n[stages.resolve]"),
    );
    lab.run("run p.toml --out out");
    let evidence = Reader::open(&lab.path("out/evidence.parquet")).unwrap();
    assert_eq!(
        Vec::from_iter(evidence.notices()),
        [
            "Expression across tissues from GTEx is missing (ran without the optional source gtex-v8)."
        ]
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let lab = Lab::new();
    for format in ["tsv", "json", "table"] {
        let mut command = lab.command(&format!("rank --all --method popularity --format {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && !err.contains("error"), "{err}");
    }
}

#[test]
fn an_unwritable_cache_is_named() {
    Lab::new().fails("run --cache pairs.tsv/cache", 1, "cannot write to the cache");
}

#[test]
fn listings_and_completions_print() {
    let lab = Lab::new();
    assert!(lab.run("completions bash").out.contains("--include-known"));
    assert!(lab.run("stages").column("stage").contains(&"predict".into()));
    assert!(lab.run("sources").column("source").contains(&"lncrnadisease-2017".into()));
    assert!(lab.run("methods --format table").out.contains("nblda (reconstruction)"));
}

#[test]
fn a_built_in_pipeline_runs_with_one_published_method_and_in_part() {
    let lab = Lab::new();
    lab.run("run --set predictions.method=katzlda --out out");
    lab.run("run --until evidence --out out");
    assert!(lab.path("out/predictions.parquet").exists());
}

#[test]
fn rank_takes_the_first_variant_of_the_pipelines_predictions() {
    let lab = Lab::new();
    let predict =
        "[stages.predict]\nfrom = \"resolve\"\nmethod = \"iclrbbn\"\neach.iclrbbn.chums = [1, 2]";
    lab.write(
        "p.toml",
        format!("sources.associations = \"pairs.tsv\"\n[stages.resolve]\n{predict}"),
    );
    let explicit = lab.run("rank --associations pairs.tsv --method iclrbbn --set iclrbbn.chums=1");
    assert_eq!(lab.run("rank --pipeline p.toml").out, explicit.out);
}

#[test]
fn an_unreadable_first_copy_of_a_changing_source_is_not_kept() {
    let lab = Lab::new();
    let retractions = "retractions = { source = \"retraction-watch\", optional = true }";
    lab.write("p.toml", format!("[sources]\nassociations = \"pairs.tsv\"\n{retractions}"));
    lab.write("retraction_watch.csv", "{\"error\": \"rate limit\"}");
    assert!(lab.run("run p.toml --mirror .").err.contains("sources --update retraction-watch"));
    assert!(lab.run("run p.toml").err.contains("without the optional source retraction-watch"));
}
