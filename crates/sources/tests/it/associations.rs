use lncast_core::{Entity, Evidence, Grade, Lncrna, Pmid};
use lncast_ingest::Options;
use lncast_sources::{ASSOCIATIONS, LNCRNA_MIRNA};

use lncast_table::Content;

use crate::{artifact, assert_refused, dropped, read, shown, workbook};

#[test]
fn lncrnadisease_v3_has_cells_that_span_lines() {
    let out = read(
        ASSOCIATIONS,
        "ncRNA Symbol\tncRNA Category\tSpecies\tDisease Name\tSample\tDysfunction Pattern\t\
         Validated Method\tDescription\tClinical Application\tCausality\tCausal Description\tPubMed ID\n\
         H19\tLncRNA\tHomo sapiens\tCarcinoma, Renal Cell\ttissue\tExpression[highly expressed]\t\
         qRT-PCR//Transfection\t\"One.\nTwo.\"\t\tYes\tIt drives.\t1001\n\
         circX\tCircRNA\tMus musculus\tGlioma\t\tRegulation\tRNA-seq\tThree.\t\tUnknown\t\t1002\n\
         miR-1\tmiRNA\tHomo sapiens\tGlioma\t\t\t\t\t\tNo\t\t1003\n",
    );
    assert_eq!(
        shown(&out, "line lncrna category species disease grade direction causal sentence pmid"),
        [
            "2/H19/lncrna/Homo sapiens/Carcinoma, Renal Cell/functional/up/true/One.\nTwo./1001",
            "4/circX/circrna/Mus musculus/Glioma/screen///Three./1002",
        ]
    );
    assert_eq!(dropped(&out), [(5, "neither an lncRNA nor a circRNA")]);
}

#[test]
fn early_releases_number_their_rows() {
    let row = "7\tH19\tglioma\tLocus\t\"Odd\tchr11\t1\t9\t-\tHuman\tN/A\tN/A\t1001\n";
    let out = read(ASSOCIATIONS, row);
    assert_eq!(shown(&out, "lncrna disease species pmid"), ["H19/glioma/Homo sapiens/1001"]);
}

#[test]
fn every_row_of_a_table_is_accounted_for() {
    let out = read(
        ASSOCIATIONS,
        "Cancer Type,GENE,PubMed,label\nglioma,H19,1;2,1\n,GAS5,3,1\nsepsis,MEG3,4,0\nsepsis,XIST,soon,1",
    );
    assert_eq!(
        shown(&out, "lncrna disease pmid"),
        ["H19/glioma/1", "H19/glioma/2", "XIST/sepsis/"]
    );
    assert_eq!(dropped(&out), [(3, "a name is missing"), (4, "labelled as no association")]);
    assert!(out.what_was_amiss().last().unwrap().ends_with("(first on line 5: `soon`)"));
}

#[test]
fn only_a_clear_yes_labels_a_pair() {
    let table =
        |header: &str, label: &str| format!("lncrna;disease;{header}\nH19;glioma;{label}\n");
    for header in ["label", "associated", "association", "known"] {
        for yes in ["1", "1.00", "+1", "Yes", "TRUE"] {
            assert_eq!(shown(&read(ASSOCIATIONS, table(header, yes)), "lncrna"), ["H19"], "{yes}");
        }
        for no in ["-1", "0.00", "-0,5", "", "NA", "no"] {
            let out = read(ASSOCIATIONS, table(header, no));
            assert_eq!(dropped(&out), [(2, "labelled as no association")], "{no}");
        }
        for unclear in ["0.7", "2", "maybe"] {
            let cause = format!("line 2: `{unclear}` in column `{header}` is neither yes nor no");
            assert_refused(ASSOCIATIONS, table(header, unclear), &cause);
        }
    }
    assert!(read(ASSOCIATIONS, table("label", "negative")).records.is_empty());
}

#[test]
fn a_negative_association_is_a_direction() {
    let out = read(
        ASSOCIATIONS,
        "lncrna,disease,association\nH19,glioma,positive\nGAS5,glioma,Negative\nMEG3,sepsis,\n\
         PVT1,sepsis,none\nXIST,sepsis,no\nTUG1,sepsis,down-regulated\n",
    );
    assert_eq!(shown(&out, "lncrna direction"), ["H19/up", "GAS5/down", "MEG3/", "TUG1/down"]);
    assert_eq!(dropped(&out), [5, 6].map(|line| (line, "labelled as no association")));
}

#[test]
fn a_header_that_says_lncrna_wins_over_a_gene() {
    let table =
        |header: &str, cell: &str| format!("gene name,{header},disease\nIGF2,{cell},glioma");
    let lncrna = |header, cell| shown(&read(ASSOCIATIONS, table(header, cell)), "lncrna");
    for header in ["lncRNA ID", "lncRNA_gene", "Candidate lncRNA", "lincRNA (HGNC)", "ncRNA ID"] {
        assert_eq!(lncrna(header, "H19"), ["H19"], "{header}");
    }
    for (header, cell) in [("lncRNA type", "lincRNA"), ("is lncRNA", "TRUE"), ("lncRNA ID", "7")] {
        assert_eq!(lncrna(header, cell), ["IGF2"], "{header}");
    }
    assert_refused(ASSOCIATIONS, table("lncRNA 1,lncRNA 2", "H19,GAS5"), "may name the lncRNA");
    let triple = read(LNCRNA_MIRNA, "lncRNA ID,miRNA,gene\nH19,hsa-let-7a,HMGA2");
    assert_eq!(shown(&triple, "lncrna"), ["H19"]);
}

#[test]
fn a_summary_groups_thousands() {
    let rows = "H19,glioma\n".repeat(1200) + &"H19,\n".repeat(1000);
    let out = read(ASSOCIATIONS, format!("lncrna,disease\n{rows}"));
    assert_eq!(
        [out.what_was_read(), out.what_was_amiss()].concat(),
        [
            "read 1,200 rows as a table of pairs",
            "dropped 1,000: a name is missing (first on line 1202)"
        ]
    );
}

#[test]
fn a_matrix_is_read_either_way_round() {
    for matrix in [
        ",glioma,cancer,sepsis\nH19,1,1,0\nMEG3,0,0,0\n",
        "lncRNA,glioma,cancer,sepsis\nH19,TRUE,1.0,\nMEG3,FALSE,0.0,\n",
        ",glioma,cancer,sepsis,Total\nH19,1,1,0,2\nMEG3,0,0,0,0\nTotal,1,1,0,2\n",
        "H19\tMEG3\nglioma\t1\t0\ncancer\t1\t0\nsepsis\t0\t0\n",
    ] {
        let out = read(ASSOCIATIONS, matrix);
        assert_eq!(shown(&out, "lncrna disease"), ["H19/glioma", "H19/cancer"], "{matrix}");
        let lncrnas: Vec<_> = out.listed.iter().filter_map(|row| row.lncrna.as_deref()).collect();
        let diseases: Vec<_> = out.listed.iter().filter_map(|row| row.disease.as_deref()).collect();
        assert_eq!((lncrnas, diseases), (vec!["MEG3"], vec!["sepsis"]));
    }
}

#[test]
fn a_second_column_of_names_tells_a_table_from_a_matrix() {
    let flags = "a,b,c,d\nH19,glioma,1,0,0,1";
    let table = read(ASSOCIATIONS, format!("gene,disease,{flags}"));
    assert_eq!(shown(&table, "disease"), ["glioma"]);
    let matrix = read(ASSOCIATIONS, format!("gene,remarks,{flags}"));
    assert_eq!(shown(&matrix, "disease"), ["a", "d"]);
}

#[test]
fn a_matrix_of_opaque_names_needs_a_hint() {
    let matrix = ",a1,a2\nb1,1,0\nb2,0,1\n";
    assert_refused(ASSOCIATIONS, matrix, "cannot tell whether the rows");
    assert_eq!(shown(&read(ASSOCIATIONS, format!("disease{matrix}")), "disease"), ["b1", "b2"]);
    let options = Options { rows: Some(Entity::Lncrna), ..Options::default() };
    let out = lncast_ingest::read(Content::new(matrix.as_bytes()).unwrap(), ASSOCIATIONS, &options);
    assert_eq!(shown(&out.unwrap(), "lncrna"), ["b1", "b2"]);
}

#[test]
fn what_is_ambiguous_is_refused() {
    let table = "lncrna\tdisease\nH19\tglioma";
    assert_refused(ASSOCIATIONS, workbook(&[table, table]), "`Sheet1`, `Sheet2` each hold");
    assert_refused(ASSOCIATIONS, ",glioma,sepsis\nH19,1,0\nMEG3,0,2", "line 3: `2` under `sepsis`");
    assert_refused(ASSOCIATIONS, "lncrna,ailment\nH19,glioma", "`lncrna`, `ailment` fit none");
    assert_refused(ASSOCIATIONS, "sepsis\nglioma\nCarcinoma, Hepatocellular", "fit none");
    assert_refused(ASSOCIATIONS, "gene,disease,gene\nH19,glioma,TP53", "two columns are called");
}

#[test]
fn evidence_is_a_table_and_other_artifacts_are_not() {
    let (lncrna, disease) = ("H19".into(), "Glioma".into());
    let row = Evidence {
        lncrna,
        disease,
        pmid: Some(Pmid(7)),
        grade: Grade::Screen,
        ..Evidence::default()
    };
    let out = read(ASSOCIATIONS, artifact(&[row]));
    assert_eq!(shown(&out, "lncrna disease pmid grade"), ["H19/Glioma/7/screen"]);
    assert_refused(ASSOCIATIONS, artifact(&[Lncrna::default()]), "an artifact of `lncrnas`");
}
