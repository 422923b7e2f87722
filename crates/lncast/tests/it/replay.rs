//! Folders of results, run again and compared.

use crate::lab::{Lab, PAIRS};

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("mine.toml", "[sources]\nassociations = 'pairs.tsv'\n[stages.resolve]\n[stages.predict]\nfrom = 'resolve'\nmethod = 'katzlda'\n");
    lab
}

#[test]
fn a_folder_alone_gives_the_same_bytes_on_an_empty_cache() {
    let lab = lab();
    lab.run("run mine.toml --out out --set predict.top=3");
    let elsewhere = Lab::new();
    elsewhere.write("pairs.tsv", "lncrna\tdisease\nXIST\tglioma\n");
    std::fs::rename(lab.path("out"), elsewhere.path("out")).unwrap();
    assert!(elsewhere.run("run out --out again").ran().contains(&"predict"));
    for file in ["predictions.parquet", "evidence.parquet", "run.json"] {
        assert!(
            elsewhere.read(&format!("out/{file}")) == elsewhere.read(&format!("again/{file}")),
            "{file}"
        );
    }
}

#[test]
fn a_replay_refuses_a_source_that_has_changed() {
    let (lab, elsewhere) = (lab(), Lab::new());
    lab.write(
        "p.toml",
        "[sources]\nassociations = 'pairs.tsv'\nretractions = 'retraction-watch'\n[stages.resolve]",
    );
    lab.write("retraction_watch.csv", "[21000001]");
    lab.run("run p.toml --out out --mirror .");
    std::fs::rename(lab.path("out"), elsewhere.path("out")).unwrap();
    elsewhere.write("retraction_watch.csv", "[21000001, 21000002]");
    elsewhere.fails("run out --out again --mirror .", 1, "as it was then");
    elsewhere.write("retraction_watch.csv", "[21000001]");
    elsewhere.run("run out --out again --mirror .");
}

#[test]
fn diff_tells_what_changed_and_which_predictions_came_true() {
    let lab = lab();
    lab.run("run mine.toml --out out");
    lab.run("run mine.toml --out old");
    assert_eq!(lab.run("diff old out").rows(), []);
    lab.write("pairs.tsv", PAIRS.replace("MEG3\tglioma", "HOTAIR\tbreast cancer"));
    lab.run("run mine.toml --out out --set predict.top=50");
    let diff = lab.run("diff old out");
    assert_eq!(diff.out, lab.run("diff out").out);
    for line in [
        "source\tchanged\tpairs.tsv",
        "parameter\tchanged\tpredict.top\t\t\t100\t50",
        "pair\tadded\t\tBreast Neoplasms\tHOTAIR",
        "pair\tremoved\t\tGlioma\tMEG3",
        "reported since\tpredict\tBreast Neoplasms\tHOTAIR",
        "candidate\tleft\tpredict\tStomach Neoplasms\tMEG3",
    ] {
        assert!(diff.out.contains(line), "{line}\n{}", diff.out);
    }
}
