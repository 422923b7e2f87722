//! What is a reported pair in the user's own file, and what is not.

use crate::lab::{Lab, Outcome, fault, shared};

fn rank(lab: &Lab, file: &str) -> Outcome {
    lab.run(&format!("rank --include-known --all --associations {file}"))
}

fn known(outcome: &Outcome) -> String {
    let rows = outcome.rows().into_iter().filter(|row| row["known"] == "true");
    let mut pairs: Vec<_> =
        rows.map(|row| format!("{} in {}", row["lncrna"], row["disease"])).collect();
    pairs.sort();
    pairs.join(", ")
}

#[test]
fn each_file_gives_its_pairs_and_counts_the_rest() {
    const SIX: &str = "GAS5 in Crohn Disease, H19 in Glioma, HOTAIR in Stomach Neoplasms, \
        MALAT1 in Glioma, NEAT1 in Sjogren's Syndrome, PVT1 in Stomach Neoplasms";
    let lab = Lab::new();
    for (file, pairs, said) in [
        ("placeholder-pairs.csv", "H19 in Glioma", "dropped 2: a name is missing"),
        (
            "accessions.csv",
            "H19 in Glioma, MALAT1 in Glioma, MALAT1 in Melanoma, NORAD in Glioma, NORAD in Melanoma",
            "5 pairs",
        ),
        ("predicted-rows.tsv", "H19 in Glioma", "dropped 4: predicted"),
        (
            "merged-species.xlsx",
            "GAS5 in Crohn Disease, HOTAIR in Stomach Neoplasms, PVT1 in Stomach Neoplasms",
            "other species: 3",
        ),
        ("merged-disease.xlsx", SIX, "read 6 rows"),
        ("cp1252.csv", SIX, "read 6 rows"),
        ("decimal.parquet", "H19 in Glioma, MEG3 in Melanoma", "labelled as no association"),
        ("headerless.tsv", "H19 in Glioma, MEG3 in Melanoma", "other species: 1"),
        ("date-serial.csv", "H19 in Glioma, MEG3 in Melanoma", "line 2: `45352` is a date"),
        ("far-cell.ods", "H19 in Glioma, PVT1 in Stomach Neoplasms", "line 1000004"),
    ] {
        let outcome = rank(&lab, &fault(file));
        assert_eq!(known(&outcome), pairs, "{file}");
        assert!(outcome.err.contains(said), "{file}: {}", outcome.err);
    }
    lab.fails(&format!("rank --associations {}", fault("far-cell.xls")), 1, "save it as xlsx");
}

#[test]
fn a_year_is_no_paper_and_a_decimal_is_one() {
    let lab = Lab::new();
    let years = rank(&lab, &fault("pmid-years.csv"));
    assert!(
        years.err.contains("hold years") && years.column("chance").iter().all(String::is_empty)
    );
    let papers = |file, lncrna| {
        let explained = lab.run(&format!(
            "explain --disease glioma --lncrna {lncrna} --associations {}",
            fault(file)
        ));
        let known = explained.rows().into_iter().filter(|row| row["section"] == "known");
        Vec::from_iter(known.map(|row| row["pmids"].clone()))
    };
    assert_eq!(papers("pmid-with-year.csv", "NEAT1"), ["25000001"]);
    assert!(matches!(&papers("decimal.parquet", "H19")[..], [pmid] if pmid.len() == 8));
}

#[test]
fn measurements_and_scores_are_no_reported_pairs() {
    let lab = Lab::new();
    lab.fails(&format!("rank --associations {}", fault("p-values.tsv")), 1, "measurements");
    for header in ["log2FoldChange", "FDR", "predicted score"] {
        lab.write("table.csv", format!("gene,disease,{header}\nH19,glioma,0.01\n"));
        lab.fails("rank --associations table.csv", 1, "not reported pairs");
    }
    lab.write("table.csv", "gene,disease,pmid,p value\nH19,glioma,25000001,0.01\n");
    assert_eq!(known(&rank(&lab, "table.csv")), "H19 in Glioma");
}

#[test]
fn circrnas_are_no_lncrnas_and_merge_by_their_host() {
    let lab = Lab::new();
    lab.write(
        "circular.csv",
        "name,disease\ncircPVT1,glioma\ncirc-PVT1,sepsis\nPVT1,asthma\ncircPVT1,gout\n",
    );
    lab.fails("rank --associations circular.csv", 1, "names.category=circrna");
    assert_eq!(
        rank(&lab, "circular.csv --set names.category=circrna").column("lncrna"),
        ["circPVT1"; 4]
    );
    lab.write("mixed.csv", "name,disease\ncircPVT1,glioma\nPVT1,asthma\nH19,asthma\n");
    assert_eq!(known(&rank(&lab, "mixed.csv")), "H19 in Asthma, PVT1 in Asthma");
}

#[test]
#[ignore = "reads the shared data"]
fn lnc2cancers_circrnas_are_told_from_its_lncrnas() {
    let file = shared("data/lnc2cancer/circRNA.xlsx");
    Lab::new().fails(&format!("rank --associations {file}"), 1, "other RNA: 1,049");
}

#[test]
fn a_second_question_repeats_only_what_is_amiss_in_the_users_file() {
    let lab = Lab::new();
    let question =
        format!("rank --disease glioma --associations {}", fault("placeholder-pairs.csv"));
    assert!(lab.run(&question).err.contains("read 1 row"));
    let again = lab.run(&question).err;
    assert_eq!(again.lines().count(), 2, "{again}");
    assert!(again.contains("dropped 2"));
}
