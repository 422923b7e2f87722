//! `rank` and `explain`.

use lncast_core::Value;
use lncast_export::{Sheet, workbook};

use crate::lab::{Lab, Outcome};

fn rank(lab: &Lab, arguments: &str) -> Outcome {
    lab.run(&format!("rank --associations pairs.tsv {arguments}"))
}

#[test]
fn popularity_ranks_by_the_counts_and_breaks_ties_by_name() {
    let ranked = rank(&Lab::new(), "--method popularity --disease 'breast cancer' --top 3");
    assert_eq!(ranked.column("lncrna"), ["CDKN2B-AS1", "HOTAIR", "PVT1"]);
    assert_eq!(ranked.column("score"), ["9.0"; 3]);
    assert_eq!(ranked.column("rank"), ["1", "2", "3"]);
}

#[test]
fn any_synonym_or_id_works_and_a_typo_gets_suggestions() {
    let lab = Lab::new();
    let by_heading = rank(&lab, "--disease 'Stomach Neoplasms'").out;
    for name in ["GASTRIC CANCER", "cancer of stomach", "D013274", "DOID:10534"] {
        assert_eq!(rank(&lab, &format!("--disease '{name}'")).out, by_heading);
    }
    assert_eq!(rank(&lab, "--lncrna neat2").out, rank(&lab, "--lncrna MALAT1").out);
    lab.fails("rank --associations pairs.tsv --disease 'gastrc cancer'", 1, "Stomach Neoplasms");
    lab.fails("rank --associations pairs.tsv --disease gliomma", 1, "Glioma");
    lab.fails("rank --associations pairs.tsv --lncrna HOTIAR", 1, "HOTAIR");
    lab.fails("rank --associations pairs.tsv --lncrna TP53", 1, "not an lncRNA");
}

#[test]
fn known_pairs_are_left_out_unless_asked_for() {
    let lab = Lab::new();
    assert_eq!(rank(&lab, "--all").rows().len(), 7 * 8 - 15);
    let known = rank(&lab, "--all --include-known").column("known");
    assert_eq!((known.len(), known.iter().filter(|known| *known == "true").count()), (7 * 8, 15));
    assert_eq!(rank(&lab, "--lncrna H19").rows().len(), 4);
}

#[test]
fn a_coding_gene_is_never_a_candidate() {
    let lab = Lab::new();
    lab.write("more.csv", "gene,disease\nSTAT3,glioma\nSTAT3,lung cancer\n");
    assert!(
        !rank(&lab, "--associations more.csv --all").column("lncrna").contains(&"STAT3".into())
    );
}

#[test]
fn a_candidate_known_for_a_broader_or_narrower_disease_is_marked() {
    let rows = rank(&Lab::new(), "--disease 'lung cancer'").rows();
    let marked = rows.iter().filter(|row| !row["known_for_related"].is_empty());
    let marked: Vec<_> = marked.map(|row| (&*row["lncrna"], &*row["known_for_related"])).collect();
    assert_eq!(marked, [("MALAT1", "Carcinoma, Non-Small-Cell Lung")]);
    let new = rank(&Lab::new(), "--disease 'lung cancer' --exclude-related").column("lncrna");
    assert!(new.len() == rows.len() - 1 && !new.contains(&"MALAT1".into()));
}

#[test]
fn a_name_without_pairs_is_answered_and_a_mere_prior_is_called_one() {
    let lab = Lab::new();
    let note = |question: &str| rank(&lab, question).rows()[0]["note"].clone();
    for method in ["forecast", "iclrbbn", "katzlda"] {
        assert!(
            note(&format!("--method {method} --disease glioblastoma"))
                .starts_with("no known lncRNA")
        );
        assert!(note(&format!("--method {method} --disease cataract")).starts_with("prior only"));
    }
    assert!(note("--lncrna NEAT1").starts_with("prior only"));
    lab.write("levels.csv", "gene,a,b,c,d\nNEAT1,1,2,3,9\nMEG3,1,2,4,8\nH19,9,3,2,1\n");
    assert!(note("--method katzlda --lncrna NEAT1 --expression levels.csv").contains("side data"));
    let widened = rank(&lab, "--disease glioma --include-unstudied --expression levels.csv");
    assert!(widened.column("lncrna").contains(&"NEAT1".into()));
}

#[test]
fn popularity_alone_has_no_specificity() {
    let lab = Lab::new();
    assert!(
        rank(&lab, "--method popularity --specific")
            .column("specificity")
            .iter()
            .all(|cell| cell == "0.0")
    );
    let gains = rank(&lab, "--method katzlda --specific --disease glioma").column("specificity");
    let gains: Vec<f64> = gains.iter().map(|gain| gain.parse().unwrap()).collect();
    assert!(gains.is_sorted_by(|a, b| a >= b) && gains[0] > 0.0);
}

#[test]
fn every_gene_of_a_deseq2_table_is_accounted_for() {
    let lab = Lab::new();
    lab.write(
        "result.csv",
        "\"\",\"baseMean\",\"log2FoldChange\",\"padj\"\n\
         \"ENSG00000251562.8\",10,2.5,0.001\n\"H19\",10,1,0.01\n\"TP53\",10,1,0.01\n\
         \"NEAT1\",10,-1,1e-10\n\"WHAT\",10,1,0.01\n\"MEG3\",10,1,0.5\n\"HOTAIR\",0,NA,NA\n",
    );
    let genes = rank(
        &lab,
        "--method popularity --disease 'lung cancer' --among result.csv --max-padj 0.05",
    );
    assert_eq!(
        genes.column("lncrna"),
        ["MALAT1", "NEAT1", "H19", "TP53", "WHAT", "MEG3", "HOTAIR"]
    );
    let statuses =
        ["known-for-related", "new", "known", "not-lncrna", "unrecognised", "filtered", "filtered"];
    assert_eq!(genes.column("status"), statuses);
    assert_eq!(genes.column("rank")[..3], ["1", "2", ""]);
    assert_eq!(genes.column("log2FoldChange")[..2], ["2.5", "-1"]);
}

#[test]
fn a_gene_list_may_be_written_in_many_ways() {
    let lab = Lab::new();
    for list in [
        "MEG3\nanril\n",
        "MEG3, ANRIL",
        "MEG3 ANRIL\n",
        "My genes\n\nSymbol\r\nMEG3\r\nANRIL\r\n",
        "MEG3\t1.5\nANRIL\t2\n",
        "MEG3\tup\nANRIL\tdown\n",
        "MEG3;1,5\nANRIL;2\n",
        "\"logFC\" \"FDR\"\n\"MEG3\" 1 0.1\n\"ANRIL\" 2 0.1\n",
        "logFC,FDR,\n1,0.1,MEG3\n2,0.1,ANRIL\n",
        "feature;change\nMEG3;1,5\nANRIL;2\n",
    ] {
        lab.write("list.txt", list);
        let genes = rank(&lab, "--method popularity --disease 'lung cancer' --among list.txt");
        assert_eq!(genes.column("lncrna"), ["CDKN2B-AS1", "MEG3"], "{list}");
    }
    lab.fails("rank --disease glioma --among list.txt --max-padj 0.05", 1, "padj");
}

#[test]
fn an_explanation_adds_up_to_the_ranked_score_and_cites_its_evidence() {
    let lab = Lab::new();
    lab.write("dated.csv", "lncrna,disease,pmid\nHOTAIR,colorectal cancer,123\n");
    lab.write("binds.csv", "lncrna,mirna\nHOTAIR,hsa-miR-21-5p\nHOTAIR,hsa-miR-22-3p\n");
    lab.write("mirnas.csv", "mirna,disease,pmid\nhsa-mir-21,Lung Neoplasms,456\n");
    lab.write("levels.csv", "gene,a,b,c,d\nHOTAIR,1,2,3,9\nPVT1,1,2,4,8\nH19,9,3,2,1\n");
    let data = "--associations pairs.tsv --associations dated.csv --disease 'lung cancer' \
                --lncrna-mirna binds.csv --mirna-disease mirnas.csv --expression levels.csv";
    let ranked = lab.run(&format!("rank {data}")).rows();
    let score: f64 =
        ranked.iter().find(|row| row["lncrna"] == "HOTAIR").unwrap()["score"].parse().unwrap();
    let reasons = lab.run(&format!("explain {data} --lncrna HOTAIR")).rows();
    let section = |name: &'static str| reasons.iter().filter(move |row| row["section"] == name);
    let sum: f64 = section("contribution").map(|row| row["value"].parse::<f64>().unwrap()).sum();
    assert!((sum - score).abs() < 1e-9, "{sum} {score}");
    let cited = |name| Vec::from_iter(section(name).map(|row| (&*row["item"], &*row["pmids"])));
    assert!(cited("similar-disease").contains(&("Colorectal Neoplasms", "123")));
    assert_eq!(
        cited("shared-mirna").iter().map(|citation| citation.1).collect::<Vec<_>>(),
        ["456"]
    );
    assert_eq!(cited("coexpressed"), [("PVT1", "")]);
}

#[test]
fn a_users_own_similarity_steers_the_model() {
    let lab = Lab::new();
    lab.write(
        "alike.csv",
        "disease_a,disease_b,similarity\nAlzheimer's disease,colorectal cancer,1\n",
    );
    let ranked =
        rank(&lab, "--method iclrbbn --disease D000544 --top 2 --disease-similarity alike.csv");
    let plain = rank(&lab, "--method iclrbbn --disease D000544 --top 2");
    assert_ne!(ranked.column("score"), plain.column("score"));
}

#[test]
fn a_made_up_disease_is_told_where_it_was_placed() {
    let note = rank(&Lab::new(), "--disease 'unicorn carcinoma'").rows()[0]["note"].clone();
    assert!(note.starts_with("not in MeSH: taken as a kind of Carcinoma"), "{note}");
}

#[test]
fn other_genes_of_a_list_change_no_studied_genes_score() {
    let lab = Lab::new();
    let mut list = "MEG3 PVT1\nMALAT1 ANRIL\n".to_owned();
    let ranked = |list: &str| {
        lab.write("list.txt", list);
        rank(&lab, "--method katzlda --disease 'gastric cancer' --among list.txt --top 4").out
    };
    let alone = ranked(&list);
    list.extend((100..200).map(|number| format!("LINC00{number}\n")));
    assert_eq!((alone.lines().count(), ranked(&list)), (5, alone.clone()));
}

#[test]
fn a_gene_list_past_the_limits_is_refused() {
    let lab = Lab::new();
    lab.write("wide.csv", format!("gene{}\n{}", ",x".repeat(20_000), "H19\n".repeat(20_000)));
    lab.fails("rank --disease glioma --among wide.csv", 1, "limit");
    lab.write("long.txt", "A1 ".repeat(300_000));
    lab.fails("rank --disease glioma --among long.txt", 1, "limit of 250000 genes");
}

#[test]
fn every_sheet_of_a_gene_list_is_read_and_two_adjusted_p_columns_are_refused() {
    let lab = Lab::new();
    let sheet = |gene: &str| Sheet::new(&["gene"], [vec![Value::Text(gene.into())]]);
    lab.write("two.xlsx", workbook(&[("up", &sheet("PVT1")), ("down", &sheet("HOTAIR"))]).unwrap());
    assert_eq!(rank(&lab, "--disease glioma --among two.xlsx").rows().len(), 2);
    lab.write("both.csv", "gene,padj,padj\nH19,0.01,0.9\n");
    lab.fails("rank --disease glioma --among both.csv --max-padj 0.05", 1, "two columns");
}
