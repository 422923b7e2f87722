use std::collections::HashMap;

use crate::lab::{Lab, shared, shared_path};

#[test]
#[ignore = "reads the shared data"]
fn rank_gives_the_scores_of_the_reference() {
    let lab = Lab::new();
    for (method, set) in
        [("iclrbbn", "ds1"), ("iclrbbn", "ds2"), ("katzlda", "ds1"), ("katzlda", "ds2")]
    {
        let pairs = shared(&format!("data/benchmarks/{set}.tsv"));
        let arguments = "rank --all --include-known --names as-written";
        let rows = lab.run(&format!("{arguments} --method {method} --associations {pairs}")).rows();
        let expected = shared_path(&format!("expected/{method}_{set}_scores.tsv.gz"));
        let sheets = lncast_table::read(&expected).unwrap();
        let scores = sheets[0].rows().skip(1);
        let scores =
            scores.map(|row| ((row.cell(0), row.cell(1)), row.cell(2).parse::<f64>().unwrap()));
        let expected: HashMap<_, _> = scores.collect();
        let largest = expected.values().fold(0.0, |most, score| score.abs().max(most));
        assert_eq!(rows.len(), expected.len());
        for row in &rows {
            let wanted = expected[&(&*row["disease"], &*row["lncrna"])];
            let gap = (row["score"].parse::<f64>().unwrap() - wanted).abs();
            assert!(gap <= 1e-8 * largest, "{method} on {set}: {row:?}, not {wanted}");
        }
    }
}

#[test]
#[ignore = "reads the shared data"]
fn the_raw_2017_file_gives_the_papers_counts_and_osteosarcoma_list() {
    let mirror = shared("data");
    let ranked = Lab::new().run(&format!(
        "rank --pipeline iclrbbn-paper --mirror {mirror} --disease osteosarcoma --top 15"
    ));
    assert!(ranked.err.contains("1,695 pairs, 828 lncRNAs, 314 diseases"), "{}", ranked.err);
    let paper = std::fs::read_to_string(shared_path("papers/iclrbbn.txt")).unwrap();
    let table =
        paper.split("\nTable 4.").nth(1).unwrap().lines().filter(|line| line.contains('\t'));
    let published: Vec<_> =
        table.skip(1).take(15).map(|line| line.split('\t').nth(1).unwrap()).collect();
    assert_eq!(ranked.column("lncrna"), published);
}
