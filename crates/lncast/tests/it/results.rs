//! The folder of results loses nothing of the user's.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Stdio;

use crate::lab::Lab;

const PIPELINE: &str = "[sources]\nassociations = 'pairs.tsv'\n[stages.resolve]\n\
    [stages.predict]\nfrom = 'resolve'\neach.method = ['popularity', 'katzlda']\n";

/// All but what a folder keeps of the run before.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name == ".lncast-files" {
            let listed = std::fs::read_to_string(entry.path()).unwrap();
            found.insert(
                name,
                String::from_iter(listed.lines().filter(|line| !line.starts_with("previous/")))
                    .into(),
            );
        } else if name == "previous" {
            continue;
        } else if entry.path().is_dir() {
            found.extend(
                files(&entry.path())
                    .into_iter()
                    .map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
            );
        } else {
            found.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    found
}

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("mine.toml", PIPELINE);
    lab
}

#[test]
fn an_edited_result_is_neither_overwritten_nor_removed() {
    let lab = lab();
    lab.run("run mine.toml --out out");
    lab.write("out/predictions.parquet", "edited");
    let before = files(&lab.path("out"));
    lab.fails("run mine.toml --out out --set predict.top=1", 1, "predictions.parquet was edited");
    assert_eq!(files(&lab.path("out")), before);

    std::fs::remove_file(lab.path("out/predictions.parquet")).unwrap();
    let stale = "out/stages/predict/method=katzlda/predictions.parquet";
    lab.write(stale, "edited");
    lab.run("run mine.toml --out out --set predict.method=popularity");
    assert_eq!(lab.read(stale), b"edited");
}

#[test]
fn results_without_checksums_are_set_aside() {
    let lab = lab();
    std::fs::create_dir(lab.path("out")).unwrap();
    lab.write("out/.lncast-files", "predictions.parquet\nreport.html");
    lab.write("out/predictions.parquet", "perhaps edited");
    lab.write("out/report.html", "this too");
    lab.run("run mine.toml --out out");
    assert_eq!(lab.read("out/earlier/predictions.parquet"), b"perhaps edited");
    assert_eq!(lab.read("out/earlier/report.html"), b"this too");
}

#[test]
fn two_runs_at_once_leave_one_runs_results() {
    let lab = lab();
    let runs = ["--set predict.top=1", "--set predict.top=2 --set predict.method=popularity"];
    let alone = [0, 1].map(|run| {
        lab.run(&format!("run mine.toml --out alone-{run} {}", runs[run]));
        files(&lab.path(&format!("alone-{run}")))
    });
    for _ in 0..20 {
        let start = |run| {
            lab.command(&format!("run mine.toml --out out {run}")).stderr(Stdio::null()).spawn()
        };
        for child in runs.map(start) {
            assert!(child.unwrap().wait().unwrap().success());
        }
        assert!(alone.contains(&files(&lab.path("out"))));
    }
}

#[test]
fn the_run_after_a_killed_one_leaves_a_clean_folder() {
    let lab = lab();
    lab.run("run mine.toml --out other --set predict.top=1");
    lab.run("run mine.toml --out out");
    let clean = files(&lab.path("out"));
    for delay in 0..20 {
        let mut child = lab
            .command("run mine.toml --out out --set predict.top=1")
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(std::time::Duration::from_millis(2 * delay));
        child.kill().unwrap();
        child.wait().unwrap();
        lab.run("run mine.toml --out out");
        assert_eq!(files(&lab.path("out")), clean);
    }
}
