use lncast_artifact::schema::NameDecision;
use lncast_core::{Category, Disease, Dropped, Evidence, Listed, Lncrna};
use lncast_resolve::stages::{NameMode, Resolve};

use super::{Run, mentions};

const PAIRS: [(&str, &str); 6] = [
    ("ANRIL", "gastric cancer"),
    ("CDKN2B-AS1", "Stomach Neoplasms"),
    ("STAT3", "Earlobe Keloid"),
    ("mvih", "earlobe keloids"),
    ("MVIH", "earlobe keloids"),
    ("Mvih", "osteosarcma"),
];

#[test]
fn names_merge_whatever_the_order_of_rows() {
    let mut rows = mentions(&PAIRS);
    for _ in 0..2 {
        rows.reverse();
        let run = Run::new().with(&rows).run(Resolve::default()).unwrap();
        assert_eq!(
            run.columns::<Lncrna>("name coding"),
            ["CDKN2B-AS1/false", "MVIH/false", "STAT3/true"]
        );
        assert_eq!(
            run.columns::<Disease>("name mesh_id under"),
            ["Stomach Neoplasms/D013274/", "earlobe keloids//D007627", "osteosarcma//"]
        );
        let decisions = run.columns::<NameDecision>("name resolved rule suggestions line");
        assert!(decisions.contains(&"ANRIL/CDKN2B-AS1/alias//2".into()), "{decisions:?}");
        assert!(decisions.contains(&"osteosarcma/osteosarcma/unmatched/Osteosarcoma/7".into()));
        assert_eq!(
            run.said,
            "6 rows read, none dropped\n\
             6 lncRNA spellings as 3 genes: 2 recognised (1 flagged as protein-coding), \
             1 kept under their own names, 0 ambiguous\n\
             5 disease spellings as 3 diseases: 1 in MeSH, 1 placed under a heading, 1 unmatched (1 row)\n\
             pairs.csv, line 7: `osteosarcma` is not recognised; did you mean Osteosarcoma?"
        );
    }
}

#[test]
fn as_written_keeps_spellings_apart_and_obeys_the_mesh_column() {
    let mut rows = mentions(&PAIRS);
    (rows[1].has_mesh_column, rows[5].has_mesh_column) = (true, true);
    rows[5].mesh_id = Some("D001943".into());
    let stage = Resolve { names: NameMode::AsWritten, ..Resolve::default() };
    let run = Run::new().with(&rows).run(stage).unwrap();
    assert_eq!(run.columns::<Evidence>("lncrna disease"), PAIRS.map(|(a, b)| format!("{a}/{b}")));
    assert_eq!(run.columns::<Lncrna>("coding"), ["false"; 6]);
    let places = run.columns::<Disease>("name mesh_id");
    assert_eq!(run.columns::<Disease>("under"), [""; 5]);
    for place in ["gastric cancer/D013274", "Stomach Neoplasms/", "osteosarcma/D001943"] {
        assert!(places.contains(&place.into()), "{places:?}");
    }
}

#[test]
fn every_row_left_out_is_counted_with_its_line() {
    let mut rows = mentions(&[
        ("H19", "glioma"),
        ("Meg3", "glioma"),
        ("HIPK3", "glioma"),
        ("1-Mar", "glioma"),
    ]);
    rows[1].species = Some("Mus musculus".into());
    rows[2].category = Category::Circrna;
    let run = |stage| Run::new().with(&rows).run(stage).unwrap();
    let human = run(Resolve::default());
    assert_eq!(human.columns::<Dropped>("line detail"), ["3/Mus musculus", "4/circrna", "5/1-Mar"]);
    assert!(human.said.contains("pairs.csv, line 5: `1-Mar` is a date"), "{}", human.said);
    let mouse = run(Resolve { species: "Mouse".into(), ..Resolve::default() });
    assert_eq!(mouse.columns::<Evidence>("lncrna"), ["H19", "MEG3"]);
    let circular = run(Resolve { category: Category::Circrna, ..Resolve::default() });
    assert_eq!(circular.columns::<Lncrna>("name coding"), ["HIPK3/false"]);

    let error = Run::new().with(&rows[1..2]).run(Resolve::default()).err().unwrap().to_string();
    assert!(error.ends_with("1 row read, 1 dropped (other species: 1)"), "{error}");
}

#[test]
fn names_that_a_matrix_lists_stay() {
    let listed = Listed {
        lncrna: Some("NEAT2".into()),
        disease: Some("DOID:1612".into()),
        ..Listed::default()
    };
    let run = Run::new().with(&mentions(&[("H19", "glioma")])).with(&[listed]);
    let run = run.run(Resolve::default()).unwrap();
    assert_eq!(run.columns::<Lncrna>("name listed"), ["H19/false", "MALAT1/true"]);
    assert_eq!(run.columns::<Disease>("name listed"), ["Breast Neoplasms/true", "Glioma/false"]);
}

#[test]
fn doubtful_names_are_told_once_and_only_for_small_tables() {
    let pairs = [("HOTIAR", "glioma"), ("HOTIAR", "PC")];
    let said =
        |pairs: &[_]| Run::new().with(&mentions(pairs)).run(Resolve::default()).unwrap().said;
    assert_eq!(
        said(&pairs).lines().skip(3).collect::<Vec<_>>(),
        [
            "pairs.csv, line 2: `HOTIAR` is not recognised; did you mean HOTAIR?",
            "pairs.csv, line 3: `PC` is ambiguous; did you mean Pancreatic Neoplasms or Prostatic Neoplasms?"
        ]
    );
    assert_eq!(said(&pairs.repeat(501)).lines().count(), 3);
}

#[test]
fn a_mouse_accession_is_no_human_gene() {
    let rows = mentions(&[("H19", "glioma"), ("Gm15290", "glioma")]);
    let dropped =
        |stage| Run::new().with(&rows).run(stage).unwrap().columns::<Dropped>("line reason");
    assert_eq!(dropped(Resolve::default()), ["3/another species' gene"]);
    assert!(dropped(Resolve { species: "mouse".into(), ..Resolve::default() }).is_empty());
    assert!(dropped(Resolve { names: NameMode::AsWritten, ..Resolve::default() }).is_empty());
}
