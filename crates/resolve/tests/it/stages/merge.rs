use anyhow::Result;
use lncast_artifact::schema::{KnownPair, RetractedPair};
use lncast_core::{Dropped, Evidence, Grade, Pmid, Retraction};
use lncast_resolve::stages::Merge;

use super::Run;

fn merge(stage: Merge, retracted: &[u32]) -> Result<Run> {
    let rows = [
        ("XIST", "b", Some(30), Grade::Screen, None),
        ("H19", "a", Some(10), Grade::Expression, None),
        ("H19", "b", Some(10), Grade::Functional, Some(true)),
        ("H19", "a", Some(20), Grade::Screen, None),
        ("H19", "a", None, Grade::Ungraded, None),
        ("MEG3", "a", Some(20), Grade::Functional, None),
    ];
    let row =
        |((lncrna, source, pmid, grade, causal), line): ((&str, &str, Option<u32>, _, _), _)| {
            Evidence {
                lncrna: lncrna.into(),
                disease: "Glioma".into(),
                source: source.into(),
                pmid: pmid.map(Pmid),
                grade,
                causal,
                line,
                ..Evidence::default()
            }
        };
    let rows: Vec<_> = rows.into_iter().zip(1..).map(row).collect();
    let retracted: Vec<_> =
        retracted.iter().map(|&pmid| Retraction { pmid: Pmid(pmid), reason: None }).collect();
    Run::new().with(&rows).with(&retracted).run(stage)
}

#[test]
fn a_paper_listed_twice_counts_once_and_shares_its_verdict() {
    let run = merge(Merge::default(), &[]).unwrap();
    assert_eq!(
        run.columns::<KnownPair>("lncrna papers sources grade causal"),
        ["H19/2/a|b/functional/true", "MEG3/1/a/functional/false", "XIST/1/b/screen/false"]
    );
    assert_eq!(
        run.columns::<Evidence>("line causal"),
        ["5/", "2/true", "3/true", "4/", "6/", "1/"]
    );
    assert_eq!(run.said, "6 rows read, none dropped\n3 pairs, 3 lncRNAs, 1 disease");
}

#[test]
fn a_retracted_paper_is_no_evidence() {
    let run = merge(Merge::default(), &[20]).unwrap();
    assert_eq!(run.columns::<KnownPair>("lncrna papers"), ["H19/1", "XIST/1"]);
    assert_eq!(run.columns::<RetractedPair>("lncrna pmids"), ["MEG3/20"]);
    assert_eq!(run.columns::<Dropped>("line reason"), ["4/retracted paper", "6/retracted paper"]);
}

#[test]
fn rows_are_filtered_by_grade_and_source() {
    let stage = |min_grade, source: &str| Merge {
        min_grade,
        sources: vec![source.into()],
        ..Merge::default()
    };
    let run = merge(stage(Grade::Expression, "a"), &[]).unwrap();
    assert_eq!(run.columns::<Evidence>("line"), ["2", "6"]);
    assert!(
        run.said.starts_with("6 rows read, 4 dropped (grade too low: 2; source not chosen: 2)")
    );
    let error = merge(stage(Grade::Screen, "c"), &[]).err().unwrap().to_string();
    assert_eq!(error, "`sources` names `c`, but the evidence is from: a, b");
    let error = merge(stage(Grade::Functional, "b"), &[10]).err().unwrap().to_string();
    assert!(error.starts_with("no evidence is left"), "{error}");
}
