//! The diseases for which each tissue and cohort of the data speaks.

use anyhow::{Result, bail};
use lncast_core::synonyms::header_key;
use lncast_core::{EXCEPT, SampleDiseases, Text};

use crate::{DiseaseResolver, Place};

const SHIPPED: &str = include_str!("samples.tsv");

/// A row for each of `samples` that a table knows. The user's rows come before the shipped ones.
pub fn resolve<'a>(
    samples: impl Iterator<Item = &'a Text>,
    own: &[SampleDiseases],
    resolver: &DiseaseResolver,
) -> Result<Vec<SampleDiseases>> {
    // A disease without a heading stands among its own ancestors by its name.
    let id = |name: &Text| {
        let (except, name) = name.strip_prefix(EXCEPT).map_or(("", &**name), |name| (EXCEPT, name));
        let found = Some(resolver.resolve(name)).filter(|found| !found.is_guess())?;
        let id = if let Place::At(id) = found.facts { id } else { found.name };
        Some(Text::from(format!("{except}{id}")))
    };
    for row in own {
        if let Some(name) = row.diseases.iter().find(|name| id(name).is_none()) {
            bail!(
                "{}, line {}: `{name}` is no disease of MeSH or the ontology",
                row.source,
                row.line
            );
        }
    }
    let shipped = shipped();
    let row = |sample: &Text| {
        let mut rows = matching(sample, own);
        if rows.is_empty() {
            rows = matching(sample, &shipped);
        }
        // A user's own MeSH may lack a shipped heading.
        let diseases = rows.iter().flat_map(|row| &row.diseases).filter_map(id).collect();
        Some(SampleDiseases { sample: sample.clone(), diseases, ..(*rows.first()?).clone() })
    };
    Ok(samples.filter_map(row).collect())
}

/// The rows for the sample's name or, without any, for as many of its first words as have one.
fn matching<'a>(sample: &str, rows: &'a [SampleDiseases]) -> Vec<&'a SampleDiseases> {
    let sample = sample.strip_prefix("TCGA-").unwrap_or(sample);
    let word_ends =
        sample.rmatch_indices(|letter: char| !letter.is_alphanumeric()).map(|(end, _)| end);
    let beginnings =
        [sample.len()].into_iter().chain(word_ends).map(|end| header_key(&sample[..end]));
    let named =
        |key: String| Vec::from_iter(rows.iter().filter(|row| header_key(&row.sample) == key));
    beginnings.map(named).find(|rows| !rows.is_empty()).unwrap_or_default()
}

fn shipped() -> Vec<SampleDiseases> {
    let lines = (1..).zip(SHIPPED.lines()).filter(|(_, text)| !text.starts_with('#')).skip(1);
    let rows = |(line, text): (u32, &'static str)| {
        let mut cells = text.split('\t');
        let [samples, words, diseases] = std::array::from_fn(|_| cells.next().unwrap_or_default());
        samples.split('|').map(move |sample| SampleDiseases {
            sample: sample.into(),
            words: Some(words.into()),
            diseases: diseases.split_terminator('|').map(Text::from).collect(),
            source: "the shipped table".into(),
            line,
        })
    };
    lines.flat_map(rows).collect()
}
