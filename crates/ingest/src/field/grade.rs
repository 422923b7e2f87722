//! Grades of experimental methods. The word lists are model-labelled.

use lncast_core::Grade;

/// Each word of a method is graded by the first rule that fits it. In a pattern, `*` stands for
/// any letters before or after.
#[rustfmt::skip]
const RULES: &[(Grade, &[&str])] = &[
    // The lncRNA is perturbed, or its effect or its partners are tested.
    (Grade::Functional, &[
        "functional", "function", "knock*", "rnai", "sirna*", "shrna*", "silencing", "aso",
        "gapmer*", "crispr*", "overexpression", "transfect*", "lentivir*", "luciferase", "reporter",
        "rip", "chirp", "clip", "chip", "immunoprecipitation", "pull", "pulldown", "emsa",
        "proliferation", "viability", "growth", "mtt", "mts", "cck*", "edu", "colony", "transwell",
        "migration", "invasion", "metastasis", "wound", "scratch", "apoptosis", "tunel", "cycle",
        "cytometr*", "fcm", "xenograft*",
    ]),
    // One gene or its product is measured.
    (Grade::Expression, &[
        "expression", "*pcr*", "qrt", "northern", "western", "southern", "blot*", "immunoblot*",
        "ish", "fish", "cish", "situ", "rnascope", "race", "ihc", "immunohisto*", "immunofluor*",
        "elisa", "taqman", "msp", "qmsp", "rflp", "genotyping", "sanger", "pyrosequencing",
        "massarray",
    ]),
    // Many genes are measured at once, or such data is mined.
    (Grade::Screen, &[
        "screen*", "*array*", "microarry", "genechip", "seq", "*rnaseq", "sequencing", "throughput",
        "nanostring", "profiling", "gwas", "wgs", "bioinformatic*", "tcga", "geo",
    ]),
];

/// Phrases whose words would be misjudged one by one.
const SCREENS: &[&str] = &[
    "chip seq",
    "microarray chip",
    "gene chip",
    "pcr array",
    "expression array",
    "expression microarray",
    "expression profiling",
];

/// The strongest grade among the methods; ungraded if none is an experiment known here.
pub fn grade(methods: &str) -> Grade {
    let mut methods = methods.to_ascii_lowercase().replace('-', " ");
    for screen in SCREENS {
        if methods.contains(screen) {
            methods = methods.replace(screen, "screen");
        }
    }
    let words =
        methods.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| word.len() > 2);
    let grade = |word| RULES.iter().find(|rule| rule.1.iter().any(|pattern| fits(word, pattern)));
    words.filter_map(grade).map(|rule| rule.0).max().unwrap_or_default()
}

fn fits(word: &str, pattern: &str) -> bool {
    match pattern.as_bytes() {
        [b'*', .., b'*'] => word.contains(&pattern[1..pattern.len() - 1]),
        [b'*', end @ ..] => word.as_bytes().ends_with(end),
        [start @ .., b'*'] => word.as_bytes().starts_with(start),
        _ => word == pattern,
    }
}

/// Whether a method or a kind of evidence is a computer's prediction, by its word or its name.
pub fn is_prediction(text: &str) -> bool {
    const PATTERNS: &[&str] = &[
        "predict*",
        "computational*",
        "silico",
        "inferred",
        "*lda*",
        "*rwr*",
        "*katz*",
        "*mda",
        "tam",
    ];
    let text = text.to_ascii_lowercase();
    let mut words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.any(|word| PATTERNS.iter().any(|pattern| fits(word, pattern)))
}
