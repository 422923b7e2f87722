//! The diseases that a sentence names.

use lncast_core::{Disease, Text};

use super::text::{Token, is_among, tokens};
use crate::{DiseaseResolver, Place, Rule, Words};

const MOST_WORDS: usize = 8;
/// No name starts or ends with one of these.
const FILLERS: &str =
    "a an the of and or in on to by for with as at via is its s not system malignancy";
/// With an organ before them, these mean its cancer.
const CANCER_PROCESSES: &str = "carcinogenesis tumorigenesis tumourigenesis oncogenesis";
/// MeSH's branches of processes, signs and animals' diseases, such as Inflammation and Metastasis.
const NO_DISEASES: [&str; 4] = ["C23", "C04.697", "C04.619", "C22"];
/// Headings too broad to make a pair, or that titles use in another sense.
const TOO_BROAD: [&str; 14] = [
    "Carcinoma",
    "Adenocarcinoma",
    "Carcinoma, Squamous Cell",
    "Adenoma",
    "Neoplasms, Second Primary",
    "Neoplasms, Glandular and Epithelial",
    "Genetic Predisposition to Disease",
    "Rupture",
    "Emergencies",
    "Communicable Diseases",
    "Substance-Related Disorders",
    "Virus Diseases",
    "Drug-Related Side Effects and Adverse Reactions",
    "Heavy Chain Disease",
];

pub struct Found {
    pub written: Text,
    pub disease: Disease,
}

impl Found {
    pub fn is_within(&self, other: &Self) -> bool {
        let key = other.disease.mesh_id.as_ref().unwrap_or(&other.disease.name);
        self.disease.ancestors.contains(key)
    }
}

/// The disease that has this very name.
pub fn named(name: &str, resolver: &DiseaseResolver) -> Option<Found> {
    let resolved = resolver.has_words(&Words::of(name)).then(|| resolver.resolve(name))?;
    if resolved.is_guess() || resolved.rule == Rule::Ambiguous {
        return None;
    }
    let is_disease = |id: &Text| {
        resolver.mesh().get(id).is_some_and(|descriptor| {
            let is_elsewhere = |number: &Text| {
                number.contains('.') && !NO_DISEASES.iter().any(|branch| number.starts_with(branch))
            };
            descriptor.tree_numbers.iter().any(is_elsewhere)
                && !TOO_BROAD.contains(&&*descriptor.heading)
        })
    };
    let counts = match &resolved.facts {
        Place::At(id) => is_disease(id),
        Place::Under(ids) => ids.iter().any(is_disease),
        Place::Outside => false,
    };
    // The ontologies have odd names of one word, and tables take an organ alone for its cancer.
    let is_abbreviation = name.chars().filter(char::is_ascii_uppercase).count() > 1;
    let is_named_by_mesh = matches!(resolved.rule, Rule::Heading | Rule::EntryTerm | Rule::Wording);
    let is_plain = name.contains([' ', '-'])
        || is_named_by_mesh
        || name.ends_with("oma")
        || name.len() > 12
        || resolved.rule == Rule::ShippedTable
            && if name.len() <= 5 {
                is_abbreviation
            } else {
                !name.eq_ignore_ascii_case("prostate")
            };
    (counts && is_plain).then(|| Found {
        written: name.into(),
        disease: resolver.in_mesh(resolved.name, &resolved.facts),
    })
}

/// Each by its longest name, without those that are only broader than another.
pub fn find(text: &str, resolver: &DiseaseResolver) -> Vec<Found> {
    let (tokens, mut found, mut start) = (tokens(text, &[]), Vec::new(), 0);
    while start < tokens.len() {
        let joined = tokens[start + 1..]
            .iter()
            .take(MOST_WORDS - 1)
            .take_while(|token| " -'".contains(token.after))
            .count();
        let run = |last: usize| Some((last, named_by(text, &tokens[start..=last], resolver)?));
        let longest = (!tokens[start].is_among(FILLERS))
            .then(|| (start..=start + joined).rev().find_map(run))
            .flatten();
        let Some((last, disease)) = longest else {
            start += 1;
            continue;
        };
        // "Breast and ovarian cancer" names two.
        if start > 1 && last > start && tokens[start - 1].is_among("and") {
            found.extend(named(
                &format!("{} {}", tokens[start - 2].text, tokens[last].text),
                resolver,
            ));
        }
        let is_virus = tokens.get(last + 1).is_some_and(|token| token.is_among("virus"));
        if !is_virus && !is_part_of_gene_name(&tokens[last + 1..]) {
            found.push(disease);
        }
        start = last + 1;
    }
    // Beside a cancer, another disease is its cause or what it is told from.
    if found.iter().any(|found| found.disease.cancer) {
        found.retain(|found| found.disease.cancer);
    }
    narrowest(found)
}

fn named_by(text: &str, run: &[Token], resolver: &DiseaseResolver) -> Option<Found> {
    let (first, last) = (run[0], run[run.len() - 1]);
    let is_possessive = last.text == "s" && last.after == '\'';
    // "Blood-tumor barrier" and "cancer-testis antigen" name no cancer.
    let is_compound = run.len() == 2
        && last.after == '-'
        && run.iter().any(|token| token.is_among("cancer tumor tumour"));
    if is_compound
        || last.is_among(FILLERS) && !is_possessive && !last.is_among("malignancy")
        || run.iter().any(|token| token.is_among("in with"))
    {
        return None;
    }
    match last.is_among(CANCER_PROCESSES) && run.len() > 1 {
        true => named(&format!("{}cancer", &text[first.start..last.start]), resolver),
        false if is_among(last.text, "hepatocarcinogenesis") => {
            named("hepatocellular carcinoma", resolver)
        }
        false => {
            let name = &text[first.start..last.end()];
            named(
                name.strip_suffix("genesis").filter(|stem| stem.ends_with("oma")).unwrap_or(name),
                resolver,
            )
        }
    }
}

/// As in "colon cancer associated transcript 1", or "in lung adenocarcinoma transcript 1".
fn is_part_of_gene_name(after: &[Token]) -> bool {
    let word =
        |position: usize, words| after.get(position).is_some_and(|token| token.is_among(words));
    let number_at =
        |position: usize| after.get(position).is_some_and(|token| token.text.parse::<u8>().is_ok());
    word(0, "transcript")
        || word(0, "associated") && word(1, "oncogene")
        || word(0, "associated related") && (word(1, "transcript") || number_at(1))
        || word(0, "gene") && word(1, "expression") && word(2, "marker")
        || word(0, "differentially") && word(1, "expressed")
        || word(0, "antigen") && number_at(1)
        || word(0, "variant") && word(1, "translocation")
}

fn narrowest(found: Vec<Found>) -> Vec<Found> {
    let mut kept: Vec<Found> = Vec::new();
    for next in found {
        if !kept.iter().any(|other| other.is_within(&next)) {
            kept.retain(|other| !next.is_within(other));
            kept.push(next);
        }
    }
    kept
}
