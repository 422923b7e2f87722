use lncast_artifact::schema::{Pool, Protocol};
use lncast_core::{Dataset, LncrnaMirna, Measurement, MirnaDisease, Pair, Pmid};
use lncast_evaluate::{Design, Shard, Split};

use crate::fixtures::*;

/// Diseases are letters and lncRNAs digits. The cut is at 100.
fn dataset() -> Dataset {
    let evidence = vec![
        report("a", "1", Some(10), "old"),
        report("b", "2", Some(100), "old"),
        report("c", "3", None, "old"),
        report("c", "4", Some(30), "old"),
        // Confirms a known pair.
        report("a", "1", Some(150), "new"),
        report("a", "2", Some(101), "new"),
        // Only the later source knows that this pair is old.
        report("b", "1", Some(50), "new"),
        report("b", "1", Some(160), "new"),
        // May be old.
        report("a", "4", None, "new"),
        report("a", "4", Some(170), "new"),
        // New names.
        report("z", "1", Some(180), "new"),
        report("a", "9", Some(190), "new"),
    ];
    Dataset { evidence, ..Dataset::default() }
}

fn forward(cutoff: Option<u32>, train: &[&str], later: &[&str]) -> Design {
    let owned = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
    Design {
        cutoff: cutoff.map(Pmid),
        train: owned(train),
        later: owned(later),
        ..design(Protocol::Forward)
    }
}

/// The training pairs and the hidden ones.
fn pairs(split: &Split) -> [String; 2] {
    let spell = |pair: Pair| format!("{}{}", split.names(pair).0, split.names(pair).1);
    let training: Vec<Pair> = split.training(0).pairs().collect();
    [&training, &split.folds[0]]
        .map(|pairs| pairs.iter().copied().map(spell).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_cutoff_leaves_undated_rows_out_and_counts_them() {
    let split = split(&forward(Some(100), &[], &[]), &dataset());
    assert_eq!(pairs(&split), ["a1 b1 b2 c4", "a2"]);
    assert!(split.remarks[0].starts_with("2 rows have no PubMed ID"));
    assert!(split.training(0).reports().iter().all(|report| report.pmid <= Some(Pmid(100))));
}

#[test]
fn a_pair_reported_after_the_last_tested_paper_is_a_candidate() {
    let mut dataset = dataset();
    dataset.evidence.push(report("c", "1", Some(120), "new"));
    let [before, at] = [(119, "a2"), (120, "a2 c1")].map(|(until, hidden)| {
        let design = Design { until: Some(Pmid(until)), ..forward(Some(100), &[], &[]) };
        let split = split(&design, &dataset);
        assert_eq!(pairs(&split)[1], hidden);
        rank_shard(&split, Shard::WHOLE, |_, _| 0.25)[0].ranks[0].global_candidates.unwrap()
    });
    assert_eq!(before, at + 1);
}

#[test]
fn a_later_source_hides_all_that_is_new_in_it() {
    let split = split(&forward(None, &[], &["new"]), &dataset());
    assert_eq!(pairs(&split), ["a1 b2 c3 c4", "a2 a4 b1"]);
    assert_eq!(split.training(0).reports().len(), 4);
}

#[test]
fn a_pair_that_any_source_has_before_the_cut_is_neither_hidden_nor_a_candidate() {
    let one_source = split(&forward(Some(100), &["new"], &["new"]), &dataset());
    assert_eq!(pairs(&one_source), ["b1", ""]);
    let split = split(&forward(Some(100), &[], &["new"]), &dataset());
    assert_eq!(pairs(&split), ["a1 b2 c3 c4", "a2"]);
    assert_eq!((split.data.diseases().len(), split.data.lncrnas().len()), (3, 4));
    let ranked = rank_shard(&split, Shard::WHOLE, |_, _| 0.25).remove(0);
    // a3, and then b3, b4, c1 and c2.
    assert_eq!((ranked.ranks[0].candidates, ranked.ranks[0].global_candidates), (1, Some(5)));
    assert_eq!(ranked.evaluation.left_out, 2);
    let bin = &ranked.reliability[0];
    assert_eq!((bin.predicted, bin.observed, bin.pairs), (0.25, 1.0 / 6.0, 6));
}

#[test]
fn the_unstudied_pool_has_a_fit_of_its_own() {
    let mut dataset = dataset();
    let pools = vec![Pool::Unstudied, Pool::Warm];
    let design = Design { pools, ..forward(Some(100), &["old"], &["new"]) };
    assert!(design.splits(&dataset).err().unwrap().to_string().contains("needs side data"));
    let partner = |name: &str| LncrnaMirna { lncrna: name.into(), ..LncrnaMirna::default() };
    dataset.side.lncrna_mirna = ["3", "7", "8", "9"].map(partner).into();
    let splits = design.splits(&dataset).unwrap();
    assert_eq!(splits[0].data.lncrnas().len(), 4);
    let ranks = rank_shard(&splits[1], Shard::WHOLE, |_, _| 0.0).remove(0).ranks;
    let found = ranks.iter().map(|row| (&*row.lncrna, row.candidates, row.global_candidates));
    assert_eq!(found.collect::<Vec<_>>(), [("9", 2, Some(8))]);
}

#[test]
fn a_cut_that_cannot_work_names_its_cause() {
    let refusal = |design: Design| design.splits(&dataset()).err().unwrap().to_string();
    assert!(refusal(forward(Some(5), &[], &[])).contains("nothing to train on"));
    assert!(refusal(forward(Some(500), &[], &[])).ends_with("nothing to hide"));
    assert!(refusal(forward(None, &[], &["newer"])).ends_with("the sources are: new, old"));
}

#[test]
fn side_data_of_later_papers_is_cut_however_the_split_is_given() {
    let mut dataset = dataset();
    let dates = [Some(Pmid(20)), None, Some(Pmid(195))];
    dataset.side.mirna_disease =
        dates.map(|pmid| MirnaDisease { pmid, ..Default::default() }).into();
    dataset.side.measurements = dates.map(|pmid| Measurement { pmid, ..Default::default() }).into();
    for design in [forward(Some(100), &[], &[]), forward(None, &[], &["new"])] {
        let side = split(&design, &dataset).side;
        assert_eq!(Vec::from_iter(side.mirna_disease.iter().map(|row| row.pmid)), dates[..2]);
        assert_eq!(Vec::from_iter(side.measurements.iter().map(|row| row.pmid)), dates[..2]);
    }
}
