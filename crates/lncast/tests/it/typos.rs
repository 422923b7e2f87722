//! A mistyped disease is never ranked as a new one.

use std::collections::BTreeSet;

use lncast_core::{Dataset, Evidence, Record, SideData};
use lncast_query::{Knowledge, NotFound, Vocabulary};
use lncast_resolve::{DiseaseResolver, GeneResolver};
use rayon::prelude::*;

use crate::lab::{Lab, shared};

const COMMON: [&str; 30] = [
    "lung cancer",
    "breast cancer",
    "gastric cancer",
    "colorectal cancer",
    "prostate cancer",
    "ovarian cancer",
    "cervical cancer",
    "bladder cancer",
    "pancreatic cancer",
    "liver cancer",
    "thyroid cancer",
    "hepatocellular carcinoma",
    "renal cell carcinoma",
    "lung adenocarcinoma",
    "acute myeloid leukemia",
    "multiple myeloma",
    "glioma",
    "glioblastoma",
    "melanoma",
    "osteosarcoma",
    "heart failure",
    "myocardial infarction",
    "atherosclerosis",
    "stroke",
    "Alzheimer's disease",
    "Parkinson's disease",
    "rheumatoid arthritis",
    "psoriasis",
    "asthma",
    "type 2 diabetes",
];

fn embedded<R: Record>() -> anyhow::Result<Vec<R>> {
    let bytes = lncast_builtin::data(&format!("{}.parquet", R::SCHEMA.kind)).unwrap();
    lncast_artifact::Reader::from_bytes(bytes.to_vec())?.records()
}

fn knowledge(lab: &Lab, run: &str) -> Knowledge {
    lab.run(&format!("run {run} --out out --until evidence"));
    let side = SideData { diseases: lab.result(), ..SideData::default() };
    let vocabulary = Vocabulary::new(
        || GeneResolver::new(embedded()?, &[]),
        || DiseaseResolver::new(embedded()?, embedded()?, &[]),
    );
    Knowledge::new(
        Dataset { evidence: lab.result(), lncrnas: lab.result(), side },
        Default::default(),
        Vec::new(),
        vocabulary,
    )
}

/// Every deletion, swap, substitution and insertion of one letter.
fn slips(name: &str) -> BTreeSet<String> {
    let mut slips = BTreeSet::new();
    for at in 0..=name.len() {
        let (before, rest) = name.split_at(at);
        let after = rest.get(1..).unwrap_or("");
        slips.insert([before, after].concat());
        slips.extend(
            rest.get(..2).map(|two| format!("{before}{}{}{}", &two[1..], &two[..1], &rest[2..])),
        );
        for letter in 'a'..='z' {
            slips.extend([format!("{before}{letter}{rest}"), format!("{before}{letter}{after}")]);
        }
    }
    slips.retain(|slip| !slip.eq_ignore_ascii_case(name));
    slips
}

/// Tries every `step`-th slip, and gives the share that finds the right disease or offers it first.
fn share_of_slips_put_right(knowledge: &Knowledge, step: usize) -> f64 {
    let resolver = knowledge.vocabulary.diseases().unwrap();
    let tally = |name: &&str| {
        let (mut tried, mut right) = (0, 0);
        let meant = knowledge.find_disease(name).unwrap().name;
        for slip in slips(name).into_iter().step_by(step) {
            let offered = match knowledge.find_disease(&slip) {
                Ok(disease) => {
                    let is_real = !resolver.resolve(&slip).is_guess() || disease.name == meant;
                    assert!(is_real, "`{slip}` is ranked as {}", disease.name);
                    Some(disease.name)
                }
                Err(error) => error
                    .downcast::<NotFound>()
                    .ok()
                    .and_then(|error| error.suggestions.first().cloned()),
            };
            tried += 1;
            right += u32::from(offered == Some(meant.clone()));
        }
        (tried, right)
    };
    let (tried, right) =
        COMMON.par_iter().map(tally).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    println!("{right} of {tried} slips");
    f64::from(right) / f64::from(tried)
}

#[test]
fn slips_offer_the_disease_that_was_meant() {
    assert!(share_of_slips_put_right(&knowledge(&Lab::new(), "example"), 37) >= 0.95);
}

#[test]
#[ignore = "reads the shared data"]
fn no_slip_invents_a_disease_and_no_name_of_the_sources_is_lost() {
    let lab = Lab::new();
    let knowledge = knowledge(&lab, &format!("lncrnadisease --mirror {}", shared("data")));
    assert!(share_of_slips_put_right(&knowledge, 5) >= 0.95);
    for row in lab.result::<Evidence>() {
        assert_eq!(knowledge.find_disease(&row.disease_as_written).unwrap().name, row.disease);
    }
}

#[test]
fn names_of_today_find_their_disease_and_typos_a_suggestion() {
    let knowledge = knowledge(&Lab::new(), "example");
    for (names, disease) in [
        ("human gastric cancer|gastric cancer tissues", "Stomach Neoplasms"),
        ("TCGA-LIHC|TCGA LIHC", "Carcinoma, Hepatocellular"),
        ("COADREAD", "Colorectal Neoplasms"),
        ("MASLD|NASH", "Non-alcoholic Fatty Liver Disease"),
        ("HFpEF", "Heart Failure, Diastolic"),
        ("IVDD", "Intervertebral Disc Degeneration"),
        ("myocardial I/R injury", "Myocardial Reperfusion Injury"),
        ("Sjögren's disease", "Sjogren's Syndrome"),
        ("lower-grade glioma|LGG", "low grade glioma"),
        ("diabetic foot ulcer", "Diabetic Foot"),
    ] {
        names
            .split('|')
            .for_each(|name| assert_eq!(&*knowledge.find_disease(name).unwrap().name, disease));
    }
    assert_eq!(knowledge.find_disease("cancer cachexia").unwrap().under, ["D002100".into()]);
    for (typed, disease) in [
        ("lugn cancer", "Lung Neoplasms"),
        ("cervicle cancer", "Uterine Cervical Neoplasms"),
        ("renal cel carcinoma", "Carcinoma, Renal Cell"),
        ("hepatocelular", "Carcinoma, Hepatocellular"),
        ("pancratic", "Pancreatic Neoplasms"),
        ("ovarain", "Ovarian Neoplasms"),
        ("metastatc lugn cancer", "metastatic lung cancer"),
    ] {
        let error = knowledge.find_disease(typed).unwrap_err().downcast::<NotFound>().unwrap();
        assert_eq!(error.suggestions.first().map(|name| &**name), Some(disease), "{typed}");
    }
}

#[test]
fn an_lncrna_beside_a_disease_is_the_pair() {
    let rows = Lab::new().run("rank --associations pairs.tsv --disease 'HOTAIR glioma'").rows();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| (&*row["lncrna"], &*row["disease"]))),
        [("HOTAIR", "Glioma")]
    );
}

#[test]
fn a_sources_errors_are_not_offered_as_diseases() {
    let lab = Lab::new();
    lab.write("more.csv", "lncrna,disease\nH19,steosarcoma\nH19,fosters cancer\nH19,psoraisis\n");
    let data = "rank --associations pairs.tsv --associations more.csv";
    let diseases = lab.run(data).column("disease");
    assert!(
        diseases.contains(&"Osteosarcoma".into()) && !diseases.contains(&"fosters cancer".into())
    );
    let refusal = lab.attempt(&format!("{data} --disease psoraisus")).err;
    assert!(!refusal.split("error:").nth(1).unwrap().contains("psoraisis"), "{refusal}");
}
