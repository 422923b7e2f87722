//! Ranking by what was measured, from the files to the reasons.

use std::collections::{BTreeMap, BTreeSet};

use lncast_artifact::schema::{KnownPair, Overview, Prediction};
use lncast_core::{Disease, SampleDiseases};
use lncast_features::Features;

use crate::lab::{Lab, PAIRS, Row, shared};

const DATA: &str = "--associations pairs.tsv --measurements gepia.csv --measurements gwas.tsv --measurements genes.tsv";

/// The hit lies in LINC00115, at 1:826,206-827,522 and beyond; SNCA-AS1 overlaps SNCA.
fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("gepia.csv", "Gene.Symbol,Gene.ID,Entry,KIRC,LUAD,LUSC\nSNHG12,NA,NA,3.9,NA,NA\nDANCR,NA,NA,NA,NA,3\nTP53,NA,NA,5,NA,NA\n");
    lab.write("gwas.tsv", "PUBMEDID\tCHR_ID\tCHR_POS\tP-VALUE\tMAPPED_TRAIT\n1\t1\t827000\t1e-9\tpsoriasis\n2\t1\t827000\t1e-6\tasthma\n3\t6\t31463000\t1e-90\tasthma\n");
    lab.write("genes.tsv", "ENSP1\tSNCA\tDOID:14330\tParkinson's disease\tMade up\tCURATED\t5\n");
    lab
}

fn find<'a>(rows: &'a [Row], lncrna: &str) -> &'a Row {
    rows.iter().find(|row| row["lncrna"] == lncrna).unwrap_or_else(|| panic!("{lncrna}: {rows:?}"))
}

#[test]
fn each_disease_gets_what_was_measured_in_it_with_the_reason() {
    let lab = lab();
    let top =
        |disease: &str| lab.run(&format!("rank {DATA} --disease '{disease}' --specific")).rows();
    let kidney = top("kidney cancer");
    let first =
        ["method", "lncrna", "ensembl_id", "papers", "reasons"].map(|column| &*kidney[0][column]);
    assert_eq!(
        first,
        ["discover", "SNHG12", "ENSG00000197989", "0", "up 3.9 log2 in clear cell kidney cancer"]
    );
    assert!(kidney[1]["note"].contains("nothing measured ties it"));
    assert_eq!(find(&top("psoriasis"), "LINC00115")["reasons"], "holds a GWAS hit");
    assert_eq!(
        find(&top("Parkinson disease"), "SNCA-AS1")["reasons"],
        "overlaps SNCA, a disease gene"
    );
    assert_eq!(top("lung cancer")[0]["lncrna"], "DANCR");

    // One hit is not significant, and the other is in the MHC.
    let asthma = lab.run(&format!("rank {DATA} --disease asthma"));
    assert!(asthma.err.contains("nothing measured is specific to Asthma"), "{}", asthma.err);
    assert!(asthma.column("note").iter().all(|note| note.contains("a general one")));

    let rows = lab.run(&format!("explain {DATA} --disease 'kidney cancer' --lncrna SNHG12")).rows();
    let parts = rows.iter().filter(|row| row["section"] == "contribution");
    let sum: f64 = parts.map(|row| row["value"].parse::<f64>().unwrap()).sum();
    assert!((sum - kidney[0]["score"].parse::<f64>().unwrap()).abs() < 1e-9);
}

#[test]
fn a_subtype_takes_its_own_cohort_and_an_unlike_tumour_takes_none() {
    let lab = lab();
    lab.write(
        "gepia.csv",
        "Gene.Symbol,Gene.ID,Entry,KIRC,KIRP,KICH,LUAD,LUSC,LGG\nSNHG12,NA,NA,2,3,4,3,2,2\n",
    );
    for (disease, reason) in [
        ("kidney cancer", "up 3.0 log2 in papillary kidney cancer"),
        ("ccRCC", "up 2.0 log2 in clear cell kidney cancer"),
        ("chromophobe RCC", "up 4.0 log2 in chromophobe kidney cancer"),
        ("LUSC", "up 2.0 log2 in lung squamous cell cancer"),
        ("NSCLC", "up 3.0 log2 in lung adenocarcinoma"),
        ("astrocytoma", "up 2.0 log2 in lower-grade glioma"),
        ("small cell lung cancer", ""),
        ("medulloblastoma", ""),
        ("Wilms tumor", ""),
    ] {
        let rows = lab.run(&format!("rank {DATA} --disease '{disease}' --all")).rows();
        let mut reasons = find(&rows, "SNHG12")["reasons"].split("; ");
        assert_eq!(
            reasons.find(|reason| reason.contains("log2")).unwrap_or(""),
            reason,
            "{disease}"
        );
    }
}

#[test]
fn of_several_comparisons_those_of_the_disease_count_and_each_reason_names_its_own() {
    let lab = lab();
    let reasons = |table: &str, disease: &str| {
        lab.write("mine.csv", table);
        let rows = lab.run(&format!("rank {DATA} --among mine.csv --disease '{disease}'")).rows();
        ["NEAT1", "XIST"].map(|gene| find(&rows, gene)["reasons"].clone())
    };
    let cohorts =
        "cancer_type,gene,logFC,FDR\nESCA,NEAT1,4,0.001\nBRCA,NEAT1,-1,0.01\nESCA,XIST,2,0.01\n";
    assert_eq!(reasons(cohorts, "breast cancer"), ["down 1.0 log2 in your data (BRCA)", ""]);
    let by_part = "cancer_type,group,gene,logFC,FDR\nESCA,Tumor,NEAT1,4,0.001\nBRCA,Tumor,NEAT1,-1,0.01\nESCA,Stroma,XIST,2,0.01\n";
    assert_eq!(reasons(by_part, "breast cancer"), ["down 1.0 log2 in your data (BRCA, Tumor)", ""]);
    let limited = format!("rank {DATA} --among mine.csv --disease 'breast cancer' --direction up");
    assert_eq!(lab.run(&limited).column("status"), ["filtered"; 3]);
    let annotated = "disease,gene,logFC,FDR\nbreast cancer,NEAT1,4,0.001\ngout,XIST,2,0.01\n";
    assert_eq!(
        reasons(annotated, "breast cancer"),
        ["up 4.0 log2 in your data", "up 2.0 log2 in your data"]
    );
    let clusters =
        "cluster,gene,avg_log2FC,p_val_adj\n0,NEAT1,4,0.001\n1,NEAT1,-1,0.01\n1,XIST,2,0.01\n";
    assert_eq!(
        reasons(clusters, "breast cancer"),
        ["up 4.0 log2 in your data (cluster 0)", "up 2.0 log2 in your data (cluster 1)"]
    );
}

#[test]
fn measurements_alone_are_ranked_by_discover_and_a_list_outside_cancer_is_called_untested() {
    let lab = lab();
    let outcome = lab.run("rank --measurements gwas.tsv --disease psoriasis");
    assert_eq!(outcome.column("method")[0], "discover");
    assert!(outcome.err.contains("untested"), "{}", outcome.err);
    assert!(!lab.run("rank --measurements gwas.tsv --disease glioma").err.contains("untested"));
}

#[test]
fn a_user_can_tie_a_cohort_to_another_disease_and_ask_for_the_little_studied() {
    let lab = lab();
    lab.write("samples.tsv", "cohort\tdiseases\nKIRC\tWilms tumor|Asthma\n");
    let rank = format!("rank {DATA} --sample-diseases samples.tsv --specific --disease");
    assert_eq!(lab.run(&format!("{rank} asthma")).rows()[0]["reasons"], "up 3.9 log2 in KIRC");
    assert_eq!(lab.run(&format!("{rank} 'kidney cancer'")).rows()[0]["reasons"], "");
    lab.write("samples.tsv", "cohort\tdiseases\nKIRC\tno such thing\n");
    lab.fails(&format!("{rank} asthma"), 1, "line 2: `no such thing` is no disease of MeSH");

    let rows = lab.run(&format!("rank {DATA} --disease asthma --all --max-papers 1")).rows();
    assert!(rows.len() > 30_000 && rows.iter().all(|row| row["lncrna"] != "H19"));
    assert_eq!(find(&rows, "MEG3")["papers"], "1");
}

#[test]
fn her_own_changes_lead_her_list_and_can_be_filtered() {
    let lab = lab();
    lab.write("mine.csv", "gene,log2FoldChange,padj\nNEAT1,0.2,0.9\nLINC00115,-4,0.001\nDANCR,1.5,0.01\nMALAT1,3,0.01\n");
    let ranked = |more: &str| {
        let rows = lab
            .run(&format!("rank {DATA} --disease 'lung cancer' --among mine.csv --top 9 {more}"))
            .rows();
        BTreeSet::from_iter(rows.iter().map(|row| row["lncrna"].clone()))
            .into_iter()
            .collect::<Vec<_>>()
    };
    let rows = lab.run(&format!("rank {DATA} --disease asthma --among mine.csv")).rows();
    assert_eq!((&*rows[3]["lncrna"], &*rows[3]["reasons"]), ("NEAT1", ""));
    assert_eq!(find(&rows, "LINC00115")["reasons"], "down 4.0 log2 in your data");
    assert_eq!(ranked("--direction down"), ["LINC00115"]);
    assert_eq!(ranked("--min-effect 2"), ["LINC00115", "MALAT1"]);
    assert_eq!(ranked("--exclude-related"), ["DANCR", "LINC00115", "NEAT1"]);

    let published =
        lab.run("rank --associations pairs.tsv --disease glioma --among mine.csv --method iclrbbn");
    assert!(published.err.contains("Your fold changes do not count"), "{}", published.err);
}

#[test]
fn a_method_that_knows_only_fame_says_that_it_cannot_be_specific() {
    let notes =
        Lab::new().run("rank --disease glioma --method popularity --specific").column("note");
    assert!(
        !notes.is_empty() && notes.iter().all(|note| note.contains("cannot rank specifically"))
    );
}

/// With the evidence's only focused paper unchanged, the learned weights are too.
#[test]
fn neither_papers_nor_a_symbol_change_a_score() {
    let lab = lab();
    let scores = |more: &str| {
        let rows = lab
            .run(&format!("rank {DATA} --disease 'kidney cancer' --all --include-known {more}"))
            .rows();
        BTreeMap::from_iter(
            rows.into_iter().map(|row| (row["ensembl_id"].clone(), row["score"].clone())),
        )
    };
    let before = scores("");
    let diseases =
        PAIRS.lines().skip(1).filter_map(|line| line.split('\t').nth(1)).chain(["kidney cancer"]);
    let diseases = BTreeSet::from_iter(diseases);
    let screen = diseases
        .iter()
        .flat_map(|disease| ["SNHG12", "DANCR"].map(|gene| format!("{gene}\t{disease}\t7\n")));
    lab.write("screen.tsv", format!("lncrna\tdisease\tpmid\n{}", String::from_iter(screen)));
    assert!(before == scores("--associations screen.tsv"));

    // Without HGNC's row, the gene goes by the annotation's name for it.
    lab.write("hgnc.tsv", "hgnc_id\tsymbol\tlocus_type\tensembl_gene_id\talias_symbol\tprev_symbol\nHGNC:1\tZZZ9\tRNA, long non-coding\tENSG00000197989\t\tSNHG12\n");
    let renamed = lab
        .run(&format!("rank {DATA} --disease 'kidney cancer' --specific --top 1 --hgnc hgnc.tsv"))
        .rows();
    assert_eq!(
        (&*renamed[0]["lncrna"], &*renamed[0]["reasons"]),
        ("ZZZ9", "up 3.9 log2 in clear cell kidney cancer")
    );
}

#[test]
fn every_shipped_heading_is_in_mesh() {
    let lab = Lab::new();
    let table = include_str!("../../../resolve/src/stages/samples.tsv");
    let rows = Vec::from_iter(
        table
            .lines()
            .filter(|line| !line.starts_with('#'))
            .skip(1)
            .map(|line| Vec::from_iter(line.split('\t'))),
    );
    let samples = rows.iter().map(|row| format!("H19\t{}\t1\n", row[0].split('|').next().unwrap()));
    lab.write("all.tsv", format!("gene\ttissue\tscore\n{}", String::from_iter(samples)));
    lab.write(
        "p.toml",
        "[sources]\nassociations = 'pairs.tsv'\nmeasurements = 'all.tsv'\n[stages.resolve]\n",
    );
    lab.run("run p.toml --out out");
    let resolved = lab.result::<SampleDiseases>();
    for row in rows {
        let found =
            resolved.iter().find(|found| row[0].split('|').next() == Some(&found.sample)).unwrap();
        assert_eq!(found.diseases.len(), row[2].split_terminator('|').count(), "{row:?}");
    }
}

/// It ends where the first benchmark begins, so that no guard is tuned to a benchmark.
const EARLY_PAPERS: &str = r#"
[sources]
associations = ["lncrnadisease-2017", "lncrnadisease-v2", "lnc2cancer-v3"]
expression = ["uhlen-32", "gtex-v8-top10"]
measurements = ["gepia2", "gwas-catalog-2020", "diseases-2015"]
[stages.resolve]
[stages.evaluate]
from = "resolve"
protocol = "forward"
cutoff = 26400000
until = 27797375
pool = "unstudied"
candidates = "uhlen-32"
largest-paper = 10
each.method = ["discover", "fold-change"]
[stages.metrics]
from = "evaluate"
"#;

#[test]
#[ignore = "reads the shared data"]
fn it_leads_the_control_on_the_early_papers_and_every_tissue_has_its_diseases() {
    let lab = Lab::new();
    lab.write("early.toml", EARLY_PAPERS);
    lab.run(&format!("run early.toml --out out --mirror {}", shared("data")));
    let [ours, control] = &lab.result::<Overview>()[..] else { panic!() };
    assert!(ours.auc_local.unwrap() > control.auc_local.unwrap() + 0.05, "{ours:?} {control:?}");
    assert!(ours.shared_of_20.unwrap() <= 3.0, "{ours:?} {control:?}");
    let tissues = lab.result::<lncast_core::Expression>().into_iter().flat_map(|row| row.tissues);
    let placed =
        BTreeSet::from_iter(lab.result::<SampleDiseases>().into_iter().map(|row| row.sample));
    assert!(BTreeSet::from_iter(tissues).is_subset(&placed));
}

#[test]
#[ignore = "reads the shared data"]
fn unrelated_diseases_get_different_lists() {
    let lab = Lab::new();
    let run = lab.run(&format!("run lncrnadisease --out out --mirror {}", shared("data")));
    assert!(run.err.contains("DISEASES of 2015 stands in"), "{}", run.err);
    let mut tops = BTreeMap::<_, BTreeSet<_>>::new();
    for row in lab
        .result::<Prediction>()
        .into_iter()
        .filter(|row| &*row.method == "discover" && row.rank <= 20)
    {
        tops.entry(row.disease).or_default().insert(row.lncrna);
    }
    let common = |one: &str, other: &str| tops[one].intersection(&tops[other]).count();
    assert!(common("Heart Failure", "Parkinson Disease") <= 3);

    let pairs = lab.result::<KnownPair>();
    let studied = pairs.chunk_by(|a, b| a.disease == b.disease).filter(|pairs| pairs.len() >= 3);
    let side = lncast_core::SideData { diseases: lab.result::<Disease>(), ..Default::default() };
    let features = Features::new(
        studied.map(|pairs| pairs[0].disease.clone()).collect(),
        Default::default(),
        side.into(),
    );
    let unrelated = features
        .wang()
        .indexed_iter()
        .filter(|&((one, other), &wang)| one != other && wang < Features::UNRELATED);
    let shared = Vec::from_iter(
        unrelated
            .map(|((one, other), _)| common(&features.diseases[one], &features.diseases[other])),
    );
    assert!(shared.iter().sum::<usize>() <= 3 * shared.len());
}

#[test]
#[ignore = "reads the shared data"]
fn a_shortlist_follows_her_experiment() {
    let lab = Lab::new();
    for (disease, file) in [
        ("lung adenocarcinoma", "gene-lists/deseq2_luad.csv.gz"),
        ("Huntington disease", "measurements/huntington_GSE64810_DESeq2.txt.gz"),
    ] {
        let (file, mirror) = (shared(&format!("data/{file}")), shared("data"));
        let rows = lab.run(&format!("rank --pipeline lncrnadisease --mirror {mirror} --disease '{disease}' --among {file} --top 20")).rows();
        let is_hers = |row: &&Row| {
            row["reasons"].contains("in your data")
                && row["adjusted_p"].parse::<f64>().unwrap() <= 0.05
        };
        assert!(rows.iter().filter(is_hers).count() >= 18, "{rows:?}");
    }
}
