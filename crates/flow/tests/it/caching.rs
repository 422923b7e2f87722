use std::fs;

use lncast_flow::Status::{Cached, MayRun, WouldRun};

use crate::toy::{Lab, plan, plan_with};

fn chain(divide: &str) -> String {
    format!("[sources]\nnumber = \"a\"\n[stages.divide]\n{divide}\n[stages.sum]\nfrom = \"divide\"")
}

fn names(names: &[&str], total: &str) -> (Vec<String>, String) {
    (names.iter().map(|&name| name.into()).collect(), total.into())
}

#[test]
fn only_what_a_change_reaches_is_computed() {
    let lab = Lab::new();
    assert_eq!(lab.computes(&plan(&chain("by = 2"))), names(&["number", "divide", "sum"], "6"));
    assert_eq!(lab.computes(&plan(&chain("# a comment\nby = 2"))), names(&[], "6"));
    assert_eq!(lab.computes(&plan(&chain("by = 3"))), names(&["divide", "sum"], "4"));
    assert_eq!(lab.computes(&plan(&chain(""))), names(&["divide", "sum"], "12"));
    assert_eq!(lab.computes(&plan(&chain("by = 1"))), names(&[], "12"));
}

#[test]
fn an_unchanged_output_stops_the_reruns() {
    let (lab, plan) = (Lab::new(), plan(&chain("by = 2")));
    lab.computes(&plan);
    lab.write("a", "13");
    assert_eq!(lab.computes(&plan), names(&["number", "divide"], "6"));
    assert_eq!(lab.computes(&plan_with(&chain("by = 2"), "2").unwrap()), names(&["divide"], "6"));
}

#[test]
fn status_names_what_changed() {
    let (lab, same) = (Lab::new(), plan(&chain("by = 2")));
    assert_eq!(lab.status(&same)[0], WouldRun("it has not run before".into()));
    lab.computes(&same);
    assert_eq!(lab.status(&same), [Cached, Cached, Cached]);
    let changed = WouldRun("parameter `by` changed from 2 to 1".into());
    assert_eq!(
        lab.status(&plan(&chain(""))),
        [Cached, changed, MayRun("it follows `divide`".into())]
    );
    let recoded = plan_with(&chain("by = 2"), "2").unwrap();
    assert_eq!(lab.status(&recoded)[1], WouldRun("its code changed".into()));
    lab.write("a", "40");
    assert_eq!(lab.status(&same)[0], WouldRun("source `a` changed".into()));
    lab.runner().run(&same, &[0], &[]).unwrap();
    assert_eq!(lab.status(&same)[1], WouldRun("input `number` changed".into()));
}

#[test]
fn a_damaged_entry_is_made_again() {
    let (lab, plan) = (Lab::new(), plan(&chain("by = 2")));
    let folder = lab.run(&plan).unwrap().get(1).unwrap().folder.clone();
    for (file, content) in [
        ("number.parquet", "7"),
        ("number.parquet", ""),
        ("entry.json", "{"),
        ("entry.json", r#"{"files": {}, "summary": []}"#),
    ] {
        fs::write(folder.join(file), content).unwrap();
        assert_eq!(
            lab.status(&plan)[1],
            WouldRun("its cached result is missing or damaged".into())
        );
        assert_eq!(lab.computes(&plan), names(&["divide"], "6"));
    }
}

#[test]
fn forcing_computes_one_stage() {
    let (lab, plan) = (Lab::new(), plan(&chain("by = 2")));
    lab.computes(&plan);
    let run = lab.runner().run(&plan, &[2], &[1]).unwrap();
    assert_eq!(Vec::from_iter(run.finished().map(|outcome| outcome.1.cached)), [true, false, true]);
}

#[test]
fn runs_at_once_agree_even_without_locks() {
    let (lab, plan) = (Lab::new(), plan(&chain("each.by = [1, 2, 3, 4, 6, 12]")));
    fs::create_dir(lab.folder.path().join("cache")).unwrap();
    lab.write("cache/locks", "a file where the folder of locks would be");
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(lab.computes(&plan).1, "28"));
        }
    });
}

#[test]
fn a_failure_names_its_stage_and_keeps_earlier_work() {
    let (lab, plan) = (Lab::new(), plan(&chain("by = 13")));
    assert_eq!(format!("{:#}", lab.run(&plan).err().unwrap()), "stage `divide`: unlucky");
    assert_eq!(lab.status(&plan)[0], Cached);
}

#[test]
fn an_absent_optional_source_is_noticed_downstream_until_it_comes() {
    let lab = Lab::new();
    let plan = plan("sources.number = [\"a\", { source = \"b\", optional = true }]\n[stages.sum]");
    assert_eq!(lab.run(&plan).unwrap().notices([2]), ["Ran without the optional source b."]);
    lab.write("b", "5");
    assert_eq!(lab.computes(&plan), names(&["number[b]", "sum"], "17"));
    assert!(lab.run(&plan).unwrap().notices([2]).is_empty());
}

#[test]
fn a_stage_that_cannot_do_without_an_absent_source_is_skipped() {
    let lab = Lab::new();
    let plan = plan("sources.number = { source = \"b\", optional = true }\n[stages.sum]");
    let run = lab.run(&plan).unwrap();
    assert_eq!(run.finished().count(), 0);
    assert_eq!(run.notices([1]), ["Ran without the optional source b."]);
}

#[test]
fn gc_takes_only_the_unused_entries_of_the_cache() {
    let (lab, latest) = (Lab::new(), plan(&chain("by = 3")));
    lab.computes(&plan(&chain("each.by = [2, 6]")));
    let running = lab.run(&latest).unwrap();
    assert!(lab.cache.collect_garbage(false, false).is_err());
    drop(running);
    lab.write("cache/stages/notes.txt", "mine");
    let listed = lab.cache.collect_garbage(false, true).unwrap();
    assert!(listed.len() == 3 && listed.iter().all(|entry| entry.path.exists()));
    lab.cache.collect_garbage(false, false).unwrap();
    assert!(listed.iter().all(|entry| !entry.path.exists()));
    assert_eq!(lab.computes(&latest), names(&[], "4"));
    assert_eq!(lab.cache.collect_garbage(true, false).unwrap().len(), 3);
    assert!(lab.folder.path().join("cache/stages/notes.txt").exists());
}
