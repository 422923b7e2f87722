//! Pairs from papers, and what counts as new.

use lncast_artifact::schema::{KnownPair, RetractedPair};
use lncast_core::{Dropped, Evidence, OtherSpecies, Paper, Pmid};

use crate::lab::{Lab, shared, shared_path};

/// The first paper of the built-in list of retractions.
const RETRACTED: &str = "993";

const PAPERS: &str = "\
PMID- 40000001
TI  - LncRNA NEAT1 worsens psoriasis via miR-21 and MEG3.

PMID- 40000002
TI  - Metastasis associated lung adenocarcinoma transcript 1 protects against heart
      failure.

PMID- 40000003
TI  - Long noncoding RNA Gas5 in asthma in mice.

PMID- 40000004
TI  - LncRNA XIST in sepsis.
PT  - Review

PMID- 40000005
TI  - Erratum: lncRNA XIST in sepsis.

PMID- 40000006
TI  - LncRNA XIST is raised in sepsis.
PT  - Retracted Publication

PMID- 40000007
TI  - A new long noncoding RNA drives gout.
AB  - We found lncRNA ZZQ77 in joints. ZZQ77 is up. Silencing lncRNA ZZQ77 helped.

PMID- 40000008
TI  - The lncRNA TUG1 is not associated with stroke.

PMID- 40000009
TI  - ARID1A and the DNA damage response in HCC.

PMID- 40000010
TI  - LncRNA UCA1 in colon cancer.
";

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("papers.txt", PAPERS);
    lab.write("db.tsv", format!("lncrna\tdisease\tpmid\nUCA1\tcolorectal cancer\t40000010\nH19\tglioma\t{RETRACTED}\nGAS5\tgout\t30000000\n"));
    lab.write("p.toml", "[sources]\nassociations = ['db.tsv', 'papers.txt']\n[stages.resolve]\n[stages.merge]\nfrom = 'resolve'\n");
    lab
}

#[test]
fn papers_give_the_pairs_that_they_report_and_every_other_is_accounted_for() {
    let lab = lab();
    lab.run("run p.toml --out out");
    let mined = lab.result::<Evidence>().into_iter().filter(Evidence::is_text_mined);
    let mined = Vec::from_iter(
        mined.map(|row| format!("{}/{}/{}", row.lncrna, row.disease, row.sentence.unwrap().len())),
    );
    assert_eq!(mined, ["ZZQ77/Gout/30", "MALAT1/Heart Failure/86", "NEAT1/Psoriasis/51"]);
    assert_eq!(lab.result::<KnownPair>().iter().filter(|pair| &*pair.lncrna == "UCA1").count(), 1);
    assert_eq!(
        lab.result::<Dropped>().iter().filter(|row| &*row.source == "papers.txt").count(),
        7
    );
    let retracted = Vec::from_iter(
        lab.result::<RetractedPair>().into_iter().map(|pair| pair.lncrna.to_string()),
    );
    assert_eq!(retracted, ["H19", "XIST"]);
    assert_eq!(&*lab.result::<OtherSpecies>()[0].species, "Mus musculus");
}

#[test]
fn mined_rows_and_other_species_are_marked_and_can_be_left_out() {
    let lab = lab();
    let note = |question: &str, lncrna: &str| {
        let rows =
            lab.run(&format!("rank --pipeline p.toml --include-known --all {question}")).rows();
        rows.into_iter().find(|row| row["lncrna"] == lncrna).map(|row| row["note"].clone())
    };
    assert!(note("--disease psoriasis", "NEAT1").unwrap().contains("text mining alone"));
    assert_eq!(note("--disease psoriasis --no-text-mined", "NEAT1"), None);
    assert!(note("--disease asthma", "GAS5").unwrap().contains("reported in Mus musculus"));
    let explained =
        lab.run("explain --pipeline p.toml --disease psoriasis --lncrna NEAT1 --format table");
    assert!(explained.out.contains("text-mined"), "{}", explained.out);
    // As written, the data stays as it was published.
    assert!(note("--disease glioma --names as-written", "H19").is_some());
}

#[test]
fn a_pair_is_not_new_under_another_heading_or_a_broader_term_of_the_ontology() {
    let lab = Lab::new();
    lab.write(
        "more.tsv",
        "lncrna\tdisease\nNEAT1\tnasopharyngeal cancer\nXIST\tnasopharyngeal carcinoma\n",
    );
    let ranked = |question: &str| {
        lab.run(&format!("rank --associations pairs.tsv --associations more.tsv --all {question}"))
            .column("lncrna")
    };
    assert!(!ranked("--disease 'nasopharyngeal carcinoma'").contains(&"NEAT1".into()));
    assert!(!ranked("--disease 'nasopharyngeal cancer'").contains(&"XIST".into()));
    // MALAT1 is known in non-small-cell lung cancer, which MeSH does not put above this.
    assert!(ranked("--disease 'lung adenocarcinoma'").contains(&"MALAT1".into()));
    assert!(
        !ranked("--disease 'lung adenocarcinoma' --exclude-related").contains(&"MALAT1".into())
    );
}

#[test]
fn one_recent_row_does_not_make_old_evidence_current() {
    let lab = Lab::new();
    let rows = (0..9).map(|paper| format!("H19\tglioma\t{}\n", 32_300_000 + paper));
    lab.write(
        "old.tsv",
        format!("lncrna\tdisease\tpmid\nMEG3\tsepsis\t42000000\n{}", String::from_iter(rows)),
    );
    let said = lab.run("rank --associations old.tsv --disease glioma").err;
    assert!(said.contains("ends in April 2020, and that on Glioma in about April 2020"), "{said}");
    assert!(said.contains("years old") && said.contains("`pubmed`"), "{said}");
}

#[test]
fn an_optional_source_that_cannot_be_read_is_skipped_with_its_cause() {
    let lab = Lab::new();
    lab.write("broken.xml", "<PubmedArticleSet><PubmedArticle>");
    lab.write("p.toml", "[sources]\nassociations = ['pairs.tsv', { source = 'broken.xml', optional = true }]\n[stages.resolve]\n");
    let said = lab.run("run p.toml").err;
    assert!(
        said.contains("without the optional source broken.xml") && said.contains("cut off"),
        "{said}"
    );
}

#[test]
#[ignore = "reads the shared data"]
fn the_clock_is_within_two_months_of_the_real_one() {
    let table = std::fs::read_to_string(shared_path("data/pubmed/month_starts.tsv")).unwrap();
    for (line, month) in table.lines().skip(1).zip(0..) {
        let pmid = Pmid(line.split('\t').nth(1).unwrap().parse().unwrap());
        assert!((12.0 * (pmid.year() - 2010.0) - f64::from(month)).abs() < 2.0, "{line}");
    }
}

#[test]
#[ignore = "reads the shared data"]
fn pubmeds_own_files_are_read() {
    let lab = Lab::new();
    for (file, count) in [
        ("pubmed_medline_ATXN8OS.txt", 90),
        ("pubmed4.xml", 1),
        ("pubmed6.xml", 1),
        ("pubmed_efetch_22663011.xml", 1),
    ] {
        lab.write(
            "p.toml",
            format!("[sources]\nassociations = {}\n", shared(&format!("data/pubmed/{file}"))),
        );
        lab.run("run p.toml --out out");
        let papers: Vec<Paper> =
            lncast_artifact::read(&lab.path("out/stages/associations/papers.parquet")).unwrap();
        assert_eq!(papers.len(), count, "{file}");
        assert!(
            papers.iter().all(|paper| paper.pmid > Pmid(0)
                && paper.title.len() > 10
                && !paper.types.is_empty()),
            "{file}"
        );
    }
}

#[test]
#[ignore = "reads the shared data"]
fn no_chance_is_given_for_diseases_that_the_newest_source_does_not_cover() {
    let (lab, mirror) = (Lab::new(), shared("data"));
    let first = |disease| {
        lab.run(&format!(
            "rank --pipeline lncrnadisease --mirror {mirror} --method forecast --disease {disease}"
        ))
        .rows()
        .remove(0)
    };
    assert!(first("psoriasis")["chance"].is_empty() && !first("glioma")["chance"].is_empty());
}
