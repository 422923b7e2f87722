//! The known pairs, summed up for the pages.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use strum::VariantArray;

use lncast_core::{Direction, Entity, Evidence, Grade, Text};
use lncast_query::Knowledge;
use serde::Serialize;
use serde_json::{Value, json};

const MOST_STUDIED: usize = 12;

pub struct Index {
    pub totals: Value,
    pub most_studied: Value,
}

impl Index {
    pub fn new(knowledge: &Knowledge) -> Self {
        let known = &knowledge.known;
        Self {
            totals: json!({
                "pairs": known.diseases().iter().map(|name| knowledge.pair_count(Entity::Disease, name)).sum::<usize>(),
                "diseases": known.diseases().iter().filter(|name| knowledge.pair_count(Entity::Disease, name) > 0).count(),
                "lncrnas": known.lncrnas().iter().filter(|name| knowledge.may_be_candidate(name)).count(),
                "papers": papers(knowledge.evidence()),
            }),
            most_studied: json!({
                "disease": most_studied(knowledge, Entity::Disease),
                "lncrna": most_studied(knowledge, Entity::Lncrna),
            }),
        }
    }
}

/// Names with their papers and pairs. Papers decide, since one screen can bring thousands of pairs.
fn most_studied(knowledge: &Knowledge, kind: Entity) -> Vec<(&Text, usize, usize)> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for row in knowledge.evidence().iter().filter(|row| knowledge.may_be_candidate(&row.lncrna)) {
        rows.entry(if kind == Entity::Disease { &row.disease } else { &row.lncrna })
            .or_default()
            .push(row);
    }
    let counts =
        rows.into_iter().map(|(name, rows)| (name, papers(rows), knowledge.pair_count(kind, name)));
    let mut counts: Vec<_> = counts.collect();
    counts.sort_by_key(|&(_, papers, pairs)| Reverse((papers, pairs)));
    counts.truncate(MOST_STUDIED);
    counts
}

pub fn pairs_of<'a>(
    knowledge: &Knowledge,
    kind: Entity,
    names: impl Iterator<Item = &'a Text>,
) -> BTreeMap<&'a Text, usize> {
    names.map(|name| (name, knowledge.pair_count(kind, name))).collect()
}

pub fn papers<'a>(rows: impl IntoIterator<Item = &'a Evidence>) -> usize {
    BTreeSet::from_iter(rows.into_iter().filter_map(|row| row.pmid)).len()
}

#[derive(Serialize)]
pub struct Pair<'a> {
    disease: &'a Text,
    lncrna: &'a Text,
    papers: usize,
    grade: Option<Grade>,
    text_mined: bool,
    /// How many papers find each.
    directions: BTreeMap<Direction, usize>,
    /// The newest first.
    reports: Vec<Report<'a>>,
    more: usize,
}

/// What the sources say of one paper.
#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    fullest: &'a Evidence,
    sources: BTreeSet<&'a Text>,
}

impl<'a> Pair<'a> {
    /// `rows` are one pair's, and at least one.
    pub fn new(rows: &'a [Evidence], most_reports: usize) -> Self {
        let mut reports = rows
            .chunk_by(|a, b| a.pmid == b.pmid && (a.pmid.is_some() || a.sentence == b.sentence));
        let shown = reports.by_ref().take(most_reports).map(|rows| Report {
            fullest: rows
                .iter()
                .max_by_key(|row| (row.sentence.is_some(), row.grade))
                .unwrap_or(&rows[0]),
            sources: rows.iter().map(|row| &row.source).collect(),
        });
        let finding = |&direction| {
            let rows: Vec<_> = rows.iter().filter(|row| row.direction == Some(direction)).collect();
            (!rows.is_empty()).then(|| (direction, papers(rows)))
        };
        Self {
            disease: &rows[0].disease,
            lncrna: &rows[0].lncrna,
            papers: papers(rows),
            text_mined: rows.iter().all(Evidence::is_text_mined),
            grade: rows.iter().map(|row| row.grade).max(),
            directions: Direction::VARIANTS.iter().filter_map(finding).collect(),
            reports: shown.collect(),
            more: reports.count(),
        }
    }
}
