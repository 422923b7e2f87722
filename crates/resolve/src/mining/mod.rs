//! Pairs from the titles of papers. The abstract and the MeSH headings supply the lncRNA or the
//! disease where the title names only the other.

mod diseases;
mod full_names;
mod genes;
mod text;

use foldhash::HashMap;
use lncast_core::species::{HUMAN, species};
use lncast_core::{Mention, Paper, Text};

use crate::spelling::tidy;
use crate::{DiseaseResolver, GeneResolver};
use full_names::FullNames;
use text::{denies, sentences, speaks_of_lncrnas, tokens};

/// Publication types that report no finding of their own.
const NO_STUDIES: [&str; 10] = [
    "Review",
    "Systematic Review",
    "Published Erratum",
    "Retraction of Publication",
    "Retraction Notice",
    "Expression of Concern",
    "Comment",
    "Editorial",
    "News",
    "Preprint",
];
/// How the titles of such papers start, and what they hold. PubMed's CSV has no types.
const NOTICES: [&str; 10] = [
    "erratum",
    "correction",
    "corrigendum",
    "author correction",
    "publisher correction",
    "retraction",
    "retracted:",
    "expression of concern",
    "comment",
    "reply",
];
const REVIEWS: [&str; 5] =
    ["(review)", "a review", "literature review", "narrative review", "an overview"];
/// A longer text is no title or abstract, and is read only so far.
const LONGEST_TITLE: usize = 1_000;
const LONGEST_ABSTRACT: usize = 10_000;
/// An abstract is about the lncRNA or the disease that it names in this many sentences, and most.
const FEWEST_SENTENCES: usize = 2;
/// A title with more is a list, which does not say what goes with what.
const MOST_PAIRS: usize = 6;

pub struct Miner<'a> {
    genes: &'a GeneResolver,
    diseases: &'a DiseaseResolver,
    full_names: FullNames,
}

/// Journals mark the title of a retracted paper, too.
pub fn is_retracted(paper: &Paper) -> bool {
    paper.title.starts_with("RETRACTED")
        || paper.types.iter().any(|kind| &**kind == "Retracted Publication")
}

fn start_of(text: &str, most: usize) -> std::borrow::Cow<'_, str> {
    tidy(&text[..text.floor_char_boundary(most)])
}

impl<'a> Miner<'a> {
    pub fn new(genes: &'a GeneResolver, diseases: &'a DiseaseResolver) -> Self {
        Self { genes, diseases, full_names: FullNames::new(genes) }
    }

    /// The paper's pairs, or the reason why it has none.
    pub fn mine(&self, paper: &Paper) -> Result<Vec<Mention>, &'static str> {
        let (title, summary) = (
            start_of(&paper.title, LONGEST_TITLE),
            start_of(paper.summary.as_deref().unwrap_or_default(), LONGEST_ABSTRACT),
        );
        let lower = title.to_lowercase();
        let is_notice =
            NOTICES.iter().any(|notice| lower.trim_start_matches('[').starts_with(notice));
        if is_notice
            || REVIEWS.iter().any(|words| lower.contains(words))
            || paper.types.iter().any(|kind| NO_STUDIES.contains(&&**kind))
        {
            return Err("a review or a notice");
        }
        if denies(&lower) {
            return Err("it reports no association");
        }
        let on_lncrnas = speaks_of_lncrnas(&lower)
            || paper.headings.iter().any(|heading| &**heading == "RNA, Long Noncoding")
            || speaks_of_lncrnas(&summary.to_lowercase());
        let find_genes = |text: &str| {
            genes::find(&self.full_names.shortened(text), on_lncrnas, self.genes, |word| {
                word.len() <= 6 && diseases::named(word, self.diseases).is_some()
            })
        };
        let find_diseases =
            |text: &str| diseases::find(&self.full_names.shortened(text), self.diseases);
        let (mut genes, mut diseases, mut sentence) =
            (find_genes(&title), find_diseases(&title), &*title);
        if genes.is_empty() && !diseases.is_empty() && speaks_of_lncrnas(&lower) {
            let (found, first) = subject(&summary, find_genes, |found| found.gene.name.clone())
                .ok_or("no lncRNA is named")?;
            (genes, sentence) = (vec![found], first);
        } else if diseases.is_empty() && !genes.is_empty() {
            let (found, first) =
                subject(&summary, find_diseases, |found| found.disease.name.clone())
                    .ok_or("no disease is named")?;
            // Where there are headings, they must agree.
            let mut headings =
                paper.headings.iter().filter_map(|heading| diseases::named(heading, self.diseases));
            if !paper.headings.is_empty()
                && !headings.any(|heading| heading.is_within(&found) || found.is_within(&heading))
            {
                return Err("no disease is named");
            }
            (diseases, sentence) = (vec![found], first);
        }
        match genes.len() * diseases.len() {
            0 if genes.is_empty() => return Err("no lncRNA is named"),
            0 => return Err("no disease is named"),
            1..=MOST_PAIRS => {}
            _ => return Err("its title lists too many names"),
        }
        let mention = Mention {
            species: Some(species_of(paper, &title)),
            pmid: Some(paper.pmid),
            sentence: Some(sentence.into()),
            source: paper.source.clone(),
            line: paper.line,
            text_mined: Some(true),
            title: Some((*title).into()),
            ..Mention::default()
        };
        let pairs =
            genes.iter().flat_map(|gene| diseases.iter().map(move |disease| (gene, disease)));
        Ok(pairs
            .map(|(gene, disease)| Mention {
                lncrna: (*gene.written).into(),
                disease: disease.written.clone(),
                ..mention.clone()
            })
            .collect())
    }
}

/// What an abstract names more often than anything else of its kind, with the last sentence that does.
fn subject<T>(
    summary: &str,
    find: impl Fn(&str) -> Vec<T>,
    key: impl Fn(&T) -> Text,
) -> Option<(T, &str)> {
    let mut counts = HashMap::<Text, (usize, Option<(T, &str)>)>::default();
    for sentence in sentences(summary) {
        for found in find(sentence) {
            let entry = counts.entry(key(&found)).or_default();
            *entry = (entry.0 + 1, Some((found, sentence)));
        }
    }
    let mut counts = Vec::from_iter(counts.into_values());
    counts.sort_by_key(|&(count, _)| count);
    let (count, found) = counts.pop()?;
    found.filter(|_| {
        count >= FEWEST_SENTENCES && counts.last().is_none_or(|&(next, _)| next < count)
    })
}

/// The headings decide where there are any. Studies of human tumours also graft them into mice.
fn species_of(paper: &Paper, title: &str) -> Text {
    let has = |heading: &str| paper.headings.iter().any(|other| &**other == heading);
    let words = tokens(title, &[]);
    let in_title = words.iter().find(|word| word.is_among("mouse mice murine rat rats zebrafish chicken pig pigs porcine bovine canine rabbit sheep goat drosophila"));
    let says_human = words
        .iter()
        .any(|word| word.is_among("human humans patient patients xenograft xenografts nude"));
    match in_title {
        _ if has("Humans") => HUMAN.into(),
        _ if has("Mice") => species("mouse"),
        _ if has("Rats") => species("rat"),
        Some(animal) if !says_human => {
            species(&animal.text.to_lowercase().replace("murine", "mouse"))
        }
        _ if has("Animals") => "an animal".into(),
        _ => HUMAN.into(),
    }
}
