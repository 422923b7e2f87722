//! The lines that name a user's likely typing errors.

use std::collections::BTreeMap;

use crate::Rule;
use foldhash::{HashMap, HashSet};
use lncast_artifact::schema::NameDecision;
use lncast_core::{Entity, Mention};

const SHOWN: usize = 5;
/// A source with more rows is a database, which the user is not about to correct.
const MOST_ROWS: usize = 1000;

/// Such as "pairs.csv, line 7: `HOTIAR` is not recognised; did you mean HOTAIR?".
pub fn doubts(mentions: &[Mention], decisions: &[NameDecision]) -> Vec<String> {
    let by_name: HashMap<_, _> = decisions
        .iter()
        .filter_map(|decision| Some(((decision.kind, &decision.name), doubt(decision)?)))
        .collect();
    let mut by_source: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in mentions {
        by_source.entry(&row.source).or_default().push(row);
    }
    let (mut lines, mut seen) = (Vec::new(), HashSet::default());
    for row in by_source.into_values().filter(|rows| rows.len() <= MOST_ROWS).flatten() {
        for name in [(Entity::Lncrna, &row.lncrna), (Entity::Disease, &row.disease)] {
            if let Some(doubt) = by_name.get(&name).filter(|_| seen.insert(name)) {
                lines.push(format!("{}, line {}: {doubt}", row.source, row.line));
            }
        }
    }
    if lines.len() > SHOWN {
        let more = lines.drain(SHOWN..).count();
        lines.push(format!("{more} more like these: see name-decisions"));
    }
    lines
}

fn doubt(decision: &NameDecision) -> Option<String> {
    let (fault, meanings) = match *decision.rule == Rule::Ambiguous.to_string() {
        true => ("ambiguous", &decision.candidates),
        false => ("not recognised", &decision.suggestions),
    };
    let question =
        || format!("`{}` is {fault}; did you mean {}?", decision.name, meanings.join(" or "));
    (!meanings.is_empty()).then(question)
}
