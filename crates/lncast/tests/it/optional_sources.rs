//! The sources of the `lncrnadisease` pipeline that it can run without, as made-up files.

use lncast_artifact::schema::RetractedPair;
use lncast_core::{Evidence, Expression};

use crate::lab::{Lab, shared};

const V3: &str = "\
ncRNA Symbol\tncRNA Category\tSpecies\tDisease Name\tSample\tDysfunction Pattern\tValidated Method\t\
Description\tClinical Application\tCausality\tCausal Description\tPubMed ID
HOTAIR\tLncRNA\tHomo sapiens\tScurvy\tskin\tRegulation\tRNAi\tMade up.\t\tYes\tMade up.\t99000001
MALAT1\tLncRNA\tHomo sapiens\tScurvy\tskin\tRegulation\tqPCR\tMade up.\t\tNo\t\t99000002
";

const GTEX: &str = "\
#1.2
1\t3
Name\tDescription\tAdipose - Subcutaneous\tLiver\tTestis
ENSG00000228630.5\tHOTAIR\t1.5\t0\t7.25
";

const RETRACTIONS: &str = "\
Record ID,Title,RetractionDate,RetractionPubMedID,OriginalPaperPubMedID,RetractionNature,Reason,
1,\"Made up, and withdrawn\",3/25/2021 0:00,99000003,99000002,Retraction,+Paper Mill;,
2,Made up,4/1/2021 0:00,99000004,99000001,Correction,+Error in Text;,
";

#[test]
#[ignore = "reads the shared data"]
fn each_takes_effect_when_placed_by_hand() {
    let lab = Lab::new();
    let gct = "GTEx_Analysis_2017-06-05_v8_RNASeQCv1.1.9_gene_median_tpm.gct.gz";
    for (source, file, content) in [
        ("lncrnadisease-v3", "website_alldata.tsv", V3),
        ("gtex-v8", gct, GTEX),
        ("retraction-watch", "retraction_watch.csv", RETRACTIONS),
    ] {
        std::fs::create_dir_all(lab.path(&format!("cache/sources/{source}"))).unwrap();
        lab.write(&format!("cache/sources/{source}/{file}"), content);
    }
    lab.run(&format!("run lncrnadisease --until evidence --out out --mirror {}", shared("data")));

    let evidence: Vec<Evidence> = lab.result();
    let of_v3 = evidence.iter().filter(|row| &*row.source == "lncrnadisease-v3");
    let of_v3: Vec<_> = of_v3.map(|row| (&*row.lncrna, &*row.disease, row.pmid)).collect();
    assert_eq!(of_v3, [("HOTAIR", "Scurvy", Some(lncast_core::Pmid(99_000_001)))]);

    let profiles: Vec<Expression> = lab.result();
    let profile = profiles.iter().find(|row| &*row.gene == "HOTAIR").unwrap();
    assert_eq!((&*profile.source, &*profile.levels), ("gtex-v8", &[1.5, 0.0, 7.25][..]));

    let lost: Vec<RetractedPair> = lab.result();
    let lost: Vec<_> = lost
        .iter()
        .map(|pair| (&*pair.lncrna, &*pair.disease))
        .filter(|pair| pair.1 == "Scurvy")
        .collect();
    assert_eq!(lost, [("MALAT1", "Scurvy")]);
}
