//! Whatever happens to a run or to the cache, the next run gives the right result.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use crate::lab::{Lab, PAIRS};

const PIPELINE: &str = r#"
[sources]
associations = "pairs.tsv"

[stages.names]
run = "resolve"

[stages.evidence]
run = "merge"
from = "names"

[stages.predictions]
run = "predict"
from = "evidence"
each.method = ["iclrbbn", "katzlda"]

[stages.cross-validation]
run = "evaluate"
from = "evidence"
each.method = ["iclrbbn", "katzlda"]
repeats = 1

[stages.metrics]
from = "cross-validation"
"#;
const RUN: &str = "run pipeline.toml --out out";

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("pipeline.toml", PIPELINE);
    lab
}

fn predictions(lab: &Lab) -> [Vec<u8>; 2] {
    ["out/predictions.parquet", "out/stages/predictions/method=katzlda/predictions.parquet"]
        .map(|name| lab.read(name))
}

fn right_predictions() -> [Vec<u8>; 2] {
    let lab = lab();
    lab.run(RUN);
    predictions(&lab)
}

#[test]
fn a_second_run_a_touch_and_a_move_compute_nothing() {
    let lab = lab();
    let stages = lab.run(RUN).ran().len();
    let nothing = format!("0 stages ran, {stages} cached\n");
    assert!(lab.run(RUN).err.ends_with(&nothing));
    let file = File::options().append(true).open(lab.path("pairs.tsv")).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert!(lab.run(RUN).err.ends_with(&nothing));
    fs::create_dir(lab.path("moved")).unwrap();
    for name in ["pairs.tsv", "pipeline.toml"] {
        fs::rename(lab.path(name), lab.path("moved").join(name)).unwrap();
    }
    assert!(lab.run("run moved/pipeline.toml --threads 1").err.ends_with(&nothing));
}

#[test]
fn a_models_parameter_reruns_that_model_and_what_follows_it() {
    let lab = lab();
    lab.run(RUN);
    let set = "--set predictions.iclrbbn.chums=2 --set cross-validation.iclrbbn.chums=1";
    let status = lab.run(&format!("status pipeline.toml {set}"));
    assert!(
        status.out.contains("parameter `iclrbbn.chums` changed from 15 to 2"),
        "{}",
        status.out
    );
    let expected = ["cross-validation[method=iclrbbn]", "metrics", "predictions[method=iclrbbn]"];
    assert_eq!(lab.run(&format!("{RUN} {set}")).ran(), expected);
}

#[test]
fn shuffled_rows_and_another_thread_count_give_the_same_bytes() {
    let (lab, right) = (lab(), right_predictions());
    let (header, rows) = PAIRS.split_once('\n').unwrap();
    let mut rows: Vec<_> = rows.lines().collect();
    rows.sort_by_key(|row| row.chars().rev().collect::<String>());
    lab.write("pairs.tsv", format!("{header}\n{}", rows.join("\n")));
    for threads in [1, 5] {
        lab.run(&format!("{RUN} --threads {threads} --force predictions"));
        assert_eq!(predictions(&lab), right);
    }
}

#[test]
fn a_run_killed_at_any_point_is_finished_by_the_next() {
    let right = right_predictions();
    for lines_before_the_kill in 0..13 {
        let lab = lab();
        let mut child = lab.command(RUN).stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
        log.by_ref().take(lines_before_the_kill).for_each(drop);
        child.kill().unwrap();
        child.wait().unwrap();
        lab.run(RUN);
        assert_eq!(predictions(&lab), right);
    }
}

#[test]
fn runs_at_once_share_the_work() {
    let lab = lab();
    let ran: usize = std::thread::scope(|scope| {
        let runs = [(); 3].map(|()| scope.spawn(|| lab.run(RUN).ran().len()));
        runs.map(|run| run.join().unwrap()).iter().sum()
    });
    assert_eq!(predictions(&lab), right_predictions());
    assert!(lab.run(RUN).err.ends_with(&format!("0 stages ran, {ran} cached\n")));
}

#[test]
fn truncated_cache_files_are_made_again() {
    let lab = lab();
    let stages = lab.run(RUN).ran().len();
    let right = predictions(&lab);
    let children = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let artifacts = children(lab.path("cache/stages")).flat_map(children);
    let artifacts =
        artifacts.filter(|path| path.extension().is_some_and(|ending| ending == "parquet"));
    for path in artifacts.chain(children(lab.path("cache/sources/sha256"))) {
        let file = File::options().write(true).open(path).unwrap();
        file.set_len(file.metadata().unwrap().len() / 2).unwrap();
    }
    assert_eq!(lab.run(RUN).ran().len(), stages);
    assert_eq!(predictions(&lab), right);
}

#[test]
fn results_never_replace_a_file_of_the_users() {
    let lab = lab();
    fs::create_dir(lab.path("out")).unwrap();
    lab.write("out/evidence.parquet", "mine");
    lab.fails(RUN, 1, "would be overwritten");
    assert_eq!(lab.read("out/evidence.parquet"), b"mine");
}

#[test]
fn results_of_stages_that_are_gone_go_too() {
    let lab = lab();
    lab.run(RUN);
    lab.write("out/notes.txt", "mine");
    lab.run(&format!("{RUN} --set predictions.method=popularity"));
    assert!(!lab.path("out/stages/predictions/method=katzlda/predictions.parquet").exists());
    assert_eq!(lab.read("out/notes.txt"), b"mine");
}
