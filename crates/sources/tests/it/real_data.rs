//! The published sizes of the real files.

use std::collections::BTreeSet;
use std::path::Path;

use lncast_core::{Grade, Mention, Record};
use lncast_ingest::{Output, Source};
use lncast_sources::*;

use crate::{assert_refused, read};

const V2: &str = "lncrnadisease/experimental lncRNA-disease information.xlsx";

fn file(name: &str) -> Vec<u8> {
    let shared = std::env::var("LNCAST_SHARED").expect("LNCAST_SHARED names the shared data");
    std::fs::read(Path::new(&shared).join("data").join(name)).unwrap()
}

fn count<R: Record>(sources: &[Source<R>], name: &str) -> usize {
    read(sources, file(name)).records.len()
}

fn human(out: &Output<Mention>) -> impl Iterator<Item = &Mention> {
    out.records
        .iter()
        .filter(|row| row.species.as_deref().is_none_or(|species| species == "Homo sapiens"))
}

fn pair(row: &Mention) -> (String, String) {
    (row.lncrna.to_lowercase(), row.disease.to_lowercase())
}

#[test]
#[ignore = "reads the shared data"]
fn association_files_give_their_pairs_lncrnas_and_diseases() {
    for (name, rows, expected) in [
        ("lncrnadisease/data_v2017.txt", 2947, [1695, 828, 314]),
        ("lncrnadisease/pairs_2015.txt", 621, [621, 285, 226]),
        (V2, 10_564, [7696, 5714, 423]),
        ("lnc2cancer/lncRNA.xlsx", 9254, [5918, 2659, 216]),
        ("benchmarks/early.tsv", 285, [285, 117, 159]),
        ("benchmarks/large.tsv", 37_488, [37_488, 26_245, 795]),
        ("benchmarks/large_merged.xlsx", 37_492, [37_488, 26_245, 795]),
        ("benchmarks/ldaformer_dataset1.csv", 2697, [2697, 240, 412]),
        ("benchmarks/ldaformer_dataset2.csv", 3833, [3833, 665, 316]),
    ] {
        let out = read(ASSOCIATIONS, file(name));
        let pairs: BTreeSet<_> = human(&out).map(pair).collect();
        let (mut lncrnas, mut diseases): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().cloned().unzip();
        lncrnas
            .extend(out.listed.iter().filter_map(|row| Some(row.lncrna.as_ref()?.to_lowercase())));
        diseases
            .extend(out.listed.iter().filter_map(|row| Some(row.disease.as_ref()?.to_lowercase())));
        assert_eq!((out.records.len(), out.dropped.len()), (rows, 0), "{name}");
        assert_eq!([pairs.len(), lncrnas.len(), diseases.len()], expected, "{name}");
    }
}

#[test]
#[ignore = "reads the shared data"]
fn half_of_v2_rests_on_a_screen() {
    let out = read(ASSOCIATIONS, file(V2));
    let pairs = |keep: fn(Grade) -> bool| {
        human(&out).filter(|row| keep(row.grade)).map(pair).collect::<BTreeSet<_>>()
    };
    let only = pairs(|grade| grade == Grade::Screen)
        .difference(&pairs(|grade| grade > Grade::Screen))
        .count();
    assert!((0.45..0.6).contains(&(only as f64 / 7696.0)), "{only}");
    let causality = read(ASSOCIATIONS, file("lncrnadisease/ncRNA-disease causality.xlsx"));
    assert_eq!(causality.records.iter().filter(|row| row.causal == Some(true)).count(), 2495);
}

#[test]
#[ignore = "reads the shared data"]
fn mesh_xml_agrees_with_the_table_of_tree_numbers() {
    let numbers = |out: Output<lncast_core::Descriptor>| -> BTreeSet<_> {
        let each = out
            .records
            .iter()
            .flat_map(|descriptor| descriptor.tree_numbers.iter().map(|n| (&descriptor.id, n)));
        each.map(|(id, number)| (id.clone(), number.clone())).collect()
    };
    let xml = read(MESH, file("mesh/desc2024-rebuilt.xml.gz"));
    assert_eq!(xml.records.len() + xml.dropped.len(), 30_764);
    assert!(numbers(xml) == numbers(read(MESH, file("mesh/disease_trees_2024.tsv"))));
    let sample = read(MESH, file("mesh/samples/nlm-meshrdf-desc-samples.xml"));
    assert_eq!(sample.records.len() + sample.dropped.len(), 43);
    assert_refused(MESH, file("mesh/samples/desc2015-subset.xml"), "cut off");
}

#[test]
#[ignore = "reads the shared data"]
fn side_data_gives_all_its_rows() {
    let starbase = "mirna/starBase_Human_Pan-Cancer_miRNA-LncRNA_Interactions.xls";
    assert_eq!(count(LNCRNA_MIRNA, starbase), 10_212);
    assert_eq!(count(MIRNA_DISEASE, "mirna/hmdd_v2.0.xlsx"), 10_381);
    assert_eq!(count(MIRNA_DISEASE, "mirna/hmdd_v3.2.xlsx"), 35_547);
    assert_eq!(count(GENES, "hgnc/hgnc_complete_set.txt.gz"), 43_882);
    assert_eq!(count(GENES, "hgnc/grch38_ens109_genes.tsv.gz"), 75_118);
    let similarity = "../expected/simclda_ds2_disease_similarity.tsv.gz";
    assert_eq!(count(DISEASE_SIMILARITY, similarity), 226 * 227 / 2);
    for (name, expected) in [
        ("expression/uhlen32_tpm_lncRNA.tsv.gz", (13_269, 32)),
        ("expression/GTEx_gene_median_tpm_HEAD.gct", (20, 68)),
        ("expression/cabili2011.txt", (8194, 22)),
    ] {
        let genes = read(EXPRESSION, file(name)).records;
        assert_eq!((genes.len(), genes[0].levels.len()), expected, "{name}");
    }
}
