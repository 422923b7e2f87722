use lncast_core::{Direction, Grade};
use lncast_ingest::field::{direction, grade, pmids, species};

#[test]
fn pubmed_ids() {
    let one = ["24624135", "PMID24624135", "pmid: 24624135", "24624135.0", "2.4624135E7"];
    let more = ["24,624,135", "24624135;24624135", "https://pubmed.ncbi.nlm.nih.gov/24624135/"];
    for cell in one.into_iter().chain(more) {
        assert_eq!(pmids(cell), Some(vec![24_624_135]), "{cell}");
    }
    assert_eq!(pmids("1002, 1001//1003"), Some(vec![1001, 1002, 1003]));
    assert_eq!(pmids("0"), Some(vec![]));
    for cell in ["10.1000/123", "PMC4012345", "2.46E+07", "-5", "Li 2019"] {
        assert_eq!(pmids(cell), None, "{cell}");
    }
}

#[test]
fn the_strongest_method_gives_the_grade() {
    for (methods, expected) in [
        ("Microarray//RNA-seq", Grade::Screen),
        ("ChIP-seq", Grade::Screen),
        ("Microarray//qRT-PCR", Grade::Expression),
        ("qPCR, in vitro knockdown etc.", Grade::Functional),
        ("RNA pull-down assay", Grade::Functional),
        ("Meta-analysis", Grade::Ungraded),
    ] {
        assert_eq!(grade(methods), expected, "{methods}");
    }
}

#[test]
fn a_direction_is_the_lncrnas_own() {
    assert_eq!(direction("Regulation [up-regulated]"), Some(Direction::Up));
    assert_eq!(direction("Expression [low expression]"), Some(Direction::Down));
    for text in ["differential expression", "Interaction [up-regulates miR-21]", "up/down"] {
        assert_eq!(direction(text), None, "{text}");
    }
}

#[test]
fn species_get_latin_names() {
    let names = ["HUMAN", "Mouse (C57BL/6)", "Bos taurus"].map(|cell| species(cell).to_string());
    assert_eq!(names, ["Homo sapiens", "Mus musculus", "Bos taurus"]);
}

#[test]
fn a_study_that_includes_humans_is_human() {
    let lists = ["Homo sapiens; Mus musculus", "human/mouse", "Mouse and human", "rat, H. sapiens"];
    let phrases = ["Homo sapiens cell line", "primary human cells", "HeLa (human)"];
    for text in lists.into_iter().chain(phrases) {
        assert_eq!(&*species(text), "Homo sapiens", "{text}");
    }
    for text in ["non-human primate", "guinea pig", "Human papillomavirus 16"] {
        assert_eq!(&*species(text), text);
    }
    assert_eq!(&*species("humanized mouse"), "Mus musculus");
}
