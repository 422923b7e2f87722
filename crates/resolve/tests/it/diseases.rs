use lncast_core::{Descriptor, Entity};
use lncast_resolve::{DiseaseResolver, Place, Rule};

use crate::{DISEASES, embedded, overrides};

fn headings_above(resolver: &DiseaseResolver, name: &str) -> String {
    let Place::Under(ids) = resolver.resolve(name).facts else { return String::new() };
    let mut headings: Vec<_> =
        ids.iter().map(|id| &*resolver.mesh().get(id).unwrap().heading).collect();
    headings.sort_unstable();
    headings.join("|")
}

#[test]
fn synonyms_become_the_heading() {
    for (heading, names) in [
        (
            "Stomach Neoplasms",
            "gastric cancer|Cancer of the Stomach|gastric tumours|stomach neoplasms",
        ),
        ("Stomach Neoplasms", "D013274|MeSH:D013274|DOID:10534|MONDO:0001056|MONDO_0001056"),
        ("Breast Neoplasms", "Breast\u{a0}Cancers|breast carcinoma|mammary cancer|DOID:1612"),
        ("Alzheimer Disease", "Alzheimer\u{2019}s disease|Alzheimers Disease|disease, Alzheimer"),
        ("Esophageal Squamous Cell Carcinoma", "oesophageal squamous cell cancer|ESCC"),
        ("Leukemia, Myeloid, Acute", "acute myelogenous leukaemia"),
        (
            "Carcinoma, Non-Small-Cell Lung",
            "non small cell lung cancer|lung non-small cell carcinoma",
        ),
        ("Carcinoma, Hepatocellular", "hepatocellular carcinoma (HCC)|hepatoma"),
        ("Diabetes Mellitus, Type 2", "type II diabetes"),
        ("Sjogren's Syndrome", "Sjögren syndrome|Sj枚gren syndrome"),
        ("Anus Neoplasms", "anal cancer"),
        ("Prostatic Neoplasms", "PCa|pca|prostate|prostate cancer (PCa)|PCa; prostate cancer"),
        ("Cholangiocarcinoma", "CCA|CHOL"),
        ("Myelodysplastic Syndromes", "MDS|mds"),
        ("Head and Neck Neoplasms", "head and neck cancer"),
    ] {
        for name in names.split('|') {
            let disease = DISEASES.resolve(name);
            assert_eq!(&*disease.name, heading, "{name}");
            assert!(matches!(disease.facts, Place::At(_)), "{name}");
        }
    }
}

#[test]
fn every_heading_resolves_to_itself() {
    for Descriptor { id, heading, .. } in DISEASES.mesh().descriptors() {
        assert_eq!(DISEASES.resolve(heading).facts, Place::At(id.clone()), "{heading}");
    }
}

#[test]
fn a_narrower_disease_stays_itself_under_its_nearest_headings() {
    for (name, headings) in [
        ("lung squamous cell carcinoma", "Carcinoma, Non-Small-Cell Lung|Carcinoma, Squamous Cell"),
        ("bladder urothelial carcinoma", "Carcinoma, Transitional Cell|Urinary Bladder Neoplasms"),
        ("clear cell renal cell carcinoma", "Carcinoma, Renal Cell"),
        ("pituitary adenoma", "Adenoma|Pituitary Neoplasms"),
        ("retroperitoneal liposarcoma", "Liposarcoma|Retroperitoneal Neoplasms"),
        ("muscle-invasive bladder cancer", "Urinary Bladder Neoplasms"),
        ("non-melanoma skin cancer", "Carcinoma|Skin Neoplasms"),
        ("hepatitis B-related HCC", "Carcinoma, Hepatocellular"),
        ("RUNX1-rearranged acute leukemia", "Leukemia"),
        ("severe asthma with obesity", "Asthma"),
        ("COAD", "Adenocarcinoma|Colonic Neoplasms"),
        ("Asthma, With Obesity", "Asthma"),
        ("lung cancer, stage 4", "Lung Neoplasms"),
        ("advanced head and neck cancer", "Head and Neck Neoplasms"),
        ("cardiac fibrosis", "Fibrosis|Heart Diseases"),
    ] {
        assert_eq!(headings_above(&DISEASES, name), headings, "{name}");
    }
    let lusc = DISEASES.resolve("Squamous cell carcinoma of the lung");
    assert_eq!(&*lusc.name, "lung squamous cell carcinoma");
    let lusc = DISEASES.disease(lusc.name, &lusc.facts);
    assert!(lusc.cancer && lusc.mesh_id.is_none() && lusc.ancestors.contains(&"D008175".into()));
}

#[test]
fn different_diseases_stay_apart() {
    for (a, b) in [
        ("small cell lung cancer", "non-small cell lung cancer"),
        ("type 1 diabetes", "type 2 diabetes"),
        ("hepatitis B", "hepatitis C"),
        ("colon cancer", "colorectal cancer"),
        ("liver cancer", "hepatocellular carcinoma"),
        ("uterine leiomyoma", "Myofibroma"),
        ("HER2+ breast cancer", "HER2- breast cancer"),
        ("hemoglobin disease", "hemoglobin S disease"),
        ("???", "--"),
    ] {
        assert_ne!(DISEASES.resolve(a).identity, DISEASES.resolve(b).identity, "{a}");
    }
}

#[test]
fn abbreviations_and_lists_stay_apart_with_their_candidates() {
    for (names, candidates) in [
        (&["ARC", "arc"][..], "AIDS-Related Complex"),
        (&["BC"], "Breast Neoplasms|Urinary Bladder Neoplasms"),
        (
            &["HCC; glioma", "Carcinoma, Hepatocellular|glioma", "HCC AND glioma"],
            "Carcinoma, Hepatocellular|Glioma",
        ),
        (&["breast cancer, lung cancer", "breast/lung cancer"], "Breast Neoplasms|Lung Neoplasms"),
        (&["asthma, glioma and gout"], "Asthma|Glioma|Gout"),
    ] {
        for name in names {
            let disease = DISEASES.resolve(name);
            assert_eq!((disease.rule, disease.facts), (Rule::Ambiguous, Place::Outside), "{name}");
            assert_eq!(disease.candidates.join("|"), candidates, "{name}");
        }
    }
    assert!(headings_above(&DISEASES, "renal ischemia/reperfusion injury").contains("Reperfusion"));
}

#[test]
fn a_word_within_a_name_does_not_mislead() {
    let names = "not cancer|non-cancer|non-tumor|no lung cancer|cancer-free|prostate inflammation";
    for name in names.split('|') {
        let disease = DISEASES.resolve(name);
        assert!(!DISEASES.disease(disease.name, &disease.facts).cancer, "{name}");
    }
    assert!(!headings_above(&DISEASES, "metastatic COAD").contains("Pulmonary"));
    assert!(!headings_above(&DISEASES, "all cancers").contains("Leukemia"));
}

#[test]
fn a_near_miss_is_suggested_and_not_merged() {
    assert_eq!(DISEASES.resolve("osteosarcma").rule, Rule::Unmatched);
    assert_eq!(DISEASES.suggest("osteosarcma"), ["Osteosarcoma".into()]);
    assert_eq!(DISEASES.suggest("ovary"), ["Ovarian Neoplasms".into()]);
}

#[test]
fn a_given_id_decides_unless_the_name_is_narrower() {
    let name = |name| DISEASES.resolve_with_id(name, "D008175").name.to_string();
    assert_eq!(name("cohort 7"), "Lung Neoplasms");
    assert_eq!(name("lung squamous cell carcinoma"), "lung squamous cell carcinoma");
}

#[test]
fn a_concept_that_mesh_files_under_a_heading_is_placed_there() {
    let mut mesh: Vec<Descriptor> = embedded();
    let asthma = mesh.iter_mut().find(|descriptor| &*descriptor.heading == "Asthma").unwrap();
    asthma.other_terms.push("Miller's wheeze".into());
    let resolver = DiseaseResolver::new(mesh, Vec::new(), &[]).unwrap();
    assert_eq!(headings_above(&resolver, "miller wheeze"), "Asthma");
}

#[test]
fn overrides_merge_split_and_place() {
    let new = |rows: &[_]| {
        DiseaseResolver::new(embedded(), embedded(), &overrides(Entity::Disease, rows))
    };
    let rows =
        [("prostate", "prostate cancer", ""), ("hepatoma", "hepatoma", "Liver Neoplasms|D002277")];
    let resolver = new(&rows).unwrap();
    assert_eq!(&*resolver.resolve("Prostate").name, "Prostatic Neoplasms");
    assert_eq!(headings_above(&resolver, "hepatoma"), "Carcinoma|Liver Neoplasms");
    let resolver =
        new(&[("hepatoma", "hepatoma", ""), ("gastric tumor", "Stomach Neoplasms", "")]).unwrap();
    assert_eq!(headings_above(&resolver, "hepatoma"), "Carcinoma, Hepatocellular");
    assert_eq!(resolver.resolve("gastric tumor").facts, Place::At("D013274".into()));
    let error = new(&[("x", "", "Lung Neoplsms")]).err().unwrap().to_string();
    assert!(
        error.starts_with("fixes.tsv, line 2: `Lung Neoplsms` is not a MeSH heading"),
        "{error}"
    );
}

#[test]
fn the_shipped_table_fits_the_embedded_vocabularies() {
    for line in include_str!("../../src/corrections.tsv").lines() {
        match line.split('\t').collect::<Vec<_>>()[..] {
            ["lncrna", name, ..] => {
                assert!(crate::GENES.resolve(name).facts.is_recognised(), "{line}")
            }
            ["disease", _, meanings] if meanings.contains('|') => meanings
                .split('|')
                .for_each(|meaning| assert_eq!(&*DISEASES.resolve(meaning).name, meaning)),
            ["disease", name, resolved] => {
                let disease = DISEASES.resolve(name);
                assert_ne!(disease.facts, Place::Outside, "{line}");
                assert_eq!(disease.identity, DISEASES.resolve(resolved).identity, "{line}");
            }
            ["disease", name, _, under] => assert_eq!(headings_above(&DISEASES, name), under),
            _ => {}
        }
    }
}
