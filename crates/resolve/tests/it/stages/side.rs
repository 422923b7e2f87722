use lncast_core::{Disease, DiseaseSimilarity, Dropped, Expression, LncrnaMirna, MirnaDisease};
use lncast_resolve::stages::{NameMode, Resolve};

use super::{Run, mentions};

fn run(names: NameMode) -> Run {
    let profile = |gene: &str, id: Option<&str>, level| Expression {
        gene: gene.into(),
        ensembl_id: id.map(Into::into),
        levels: vec![level],
        ..Expression::default()
    };
    let partner = |lncrna: &str, mirna: &str| LncrnaMirna {
        lncrna: lncrna.into(),
        mirna: mirna.into(),
        ..LncrnaMirna::default()
    };
    let (mirna, disease) = ("hsa-mir-9-1".into(), "Stomach Neoplasms".into());
    let (disease_a, disease_b) = ("stomach cancer".into(), "Glioma".into());
    let pairs = [("NEAT2", "gastric cancer"), ("Malat1", "glioma"), ("ENSG00000999001", "glioma")];
    Run::new()
        .with(&mentions(&pairs))
        .with(&[
            profile("NEAT2", None, 9.0),
            profile("MALAT1", Some("ENSG00000251562"), 2.0),
            Expression {
                source: "smaller".into(),
                ..profile("MALAT1", Some("ENSG00000251562"), 7.0)
            },
            profile("STAT3", Some("ENSG00000168610"), 3.0),
            profile("RP99-1A1.1", Some("ENSG00000999001"), 4.0),
        ])
        .with(&[partner("MALAT1", "hsa-miR-9-5p"), partner("MALAT1", "hsa-miR-9-3p")])
        .with(&[MirnaDisease { mirna, disease, ..MirnaDisease::default() }])
        .with(&[DiseaseSimilarity { disease_a, disease_b, similarity: 0.25, measure: None }])
        .run(Resolve { names, ..Resolve::default() })
        .unwrap()
}

#[test]
fn side_data_takes_the_resolved_names() {
    let run = run(NameMode::Resolved);
    assert_eq!(
        run.columns::<Expression>("gene levels"),
        ["ENSG00000999001/4", "MALAT1/2", "MALAT1/7"]
    );
    assert_eq!(run.columns::<LncrnaMirna>("lncrna mirna"), ["MALAT1/hsa-mir-9"]);
    assert_eq!(run.columns::<MirnaDisease>("mirna disease"), ["hsa-mir-9/Stomach Neoplasms"]);
    assert_eq!(
        run.columns::<DiseaseSimilarity>("disease_a disease_b"),
        ["Glioma/Stomach Neoplasms"]
    );
    assert_eq!(
        run.columns::<Dropped>("detail reason"),
        ["STAT3/not an lncRNA", "NEAT2/repeats another row", "MALAT1/repeats another row"]
    );
}

#[test]
fn side_data_joins_every_spelling_as_written() {
    let run = run(NameMode::AsWritten);
    assert_eq!(
        run.columns::<Expression>("gene levels"),
        ["ENSG00000999001/4", "Malat1/2", "NEAT2/9", "Malat1/7"]
    );
    assert_eq!(run.columns::<LncrnaMirna>("lncrna"), ["Malat1", "NEAT2"]);
    assert_eq!(run.columns::<MirnaDisease>("disease"), ["gastric cancer"]);
    assert_eq!(run.columns::<DiseaseSimilarity>("disease_a disease_b"), ["gastric cancer/glioma"]);
    assert!(run.columns::<Disease>("name mesh_id").contains(&"gastric cancer/D013274".into()));
}
