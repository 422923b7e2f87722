//! The lines of an explanation, arranged for the template `dossier.html`.

use std::collections::BTreeMap;

use lncast_artifact::schema::{Reason, Section};
use lncast_core::Direction;
use serde_json::{Value, json};

const MOST_BARS: usize = 14;
const MOST_YEARS: u32 = 25;
/// A gene's name needs about this share of a locus's width for each letter.
const LETTER: f64 = 0.0095;

/// `reasons` may be an lncRNA's facts alone, without a score.
pub fn dossier(reasons: &[Reason]) -> Value {
    let of = |section| Vec::from_iter(reasons.iter().filter(|reason| reason.section == section));
    let figure = |item: &str| of(Section::Score).into_iter().find(|reason| &*reason.item == item);
    let size = |reason: &Reason| reason.value.unwrap_or_default();
    let largest = |mut rows: Vec<&Reason>| {
        rows.sort_by(|a, b| size(b).abs().total_cmp(&size(a).abs()));
        let count = rows.len();
        rows.retain(|row| size(row) != 0.0);
        rows.truncate(MOST_BARS);
        rows.sort_by(|a, b| size(b).total_cmp(&size(a)));
        json!({ "rows": rows, "count": count })
    };
    let levels = of(Section::Level);
    let tables = levels.chunk_by(|a, b| a.detail == b.detail).map(|table| largest(table.to_vec()));
    json!({
        "lncrna": reasons.first().map(|reason| &reason.lncrna),
        "disease": figure("score").map(|reason| &reason.disease),
        "score": figure("score"),
        "rank": figure("rank"),
        "chance": figure("chance"),
        "contributions": of(Section::Contribution),
        "cautions": of(Section::Caution),
        "other_species": of(Section::OtherSpecies),
        "locus": of(Section::Locus).first().and_then(|own| locus(own, &of(Section::Neighbour), &of(Section::GwasHit))),
        "levels": Vec::from_iter(tables.filter(|table| !table["rows"][0].is_null())),
        "changes": largest(of(Section::FoldChange)),
        "papers": of(Section::Paper),
        "years": years(&of(Section::Paper)),
    })
}

/// Positions are shares of the width. Each gene takes the first lane in which it and its name fit.
fn locus(own: &Reason, neighbours: &[&Reason], hits: &[&Reason]) -> Option<Value> {
    let flank = 100_000;
    let first =
        hits.iter().filter_map(|hit| hit.start).fold(own.start?.saturating_sub(flank), u32::min);
    let last = hits.iter().filter_map(|hit| hit.end).fold(own.end? + flank, u32::max);
    let share = |position: Option<u32>| {
        f64::from(position.unwrap_or(first).clamp(first, last) - first) / f64::from(last - first)
    };
    let mut lane_ends = vec![f64::MAX];
    let mut gene = |row: &Reason| {
        let (from, to, name) =
            (share(row.start), share(row.end), LETTER * (row.item.len() + 3) as f64);
        let label = from.min(1.0 - name);
        let free = lane_ends.iter().position(|&end| end < label).unwrap_or(lane_ends.len());
        let lane = if row.section == Section::Locus { 0 } else { free };
        lane_ends.resize(lane_ends.len().max(lane + 1), 0.0);
        lane_ends[lane] = if lane == 0 { f64::MAX } else { to.max(label + name) };
        json!({ "name": row.item, "from": from, "to": to, "label": label, "lane": lane, "forward": row.value > Some(0.0), "kind": row.detail })
    };
    let genes = Vec::from_iter([own].iter().chain(neighbours).map(|row| gene(row)));
    let hits = hits
        .iter()
        .map(|hit| json!({ "disease": hit.item, "words": hit.detail, "at": share(hit.start) }));
    Some(
        json!({ "own": own, "first": first, "last": last, "genes": genes, "lanes": lane_ends.len(), "hits": Vec::from_iter(hits) }),
    )
}

/// For each year, its papers that find the lncRNA up, down, and neither or both.
fn years(papers: &[&Reason]) -> Vec<(u32, [usize; 3])> {
    let all = || papers.iter().filter_map(|paper| paper.year);
    let Some((first, last)) = all().min().zip(all().max()) else { return Vec::new() };
    let first = first.max(last.saturating_sub(MOST_YEARS));
    let mut years = BTreeMap::from_iter((first..=last).map(|year| (year, [0; 3])));
    for paper in papers {
        let kind = paper.direction.map_or(2, |direction| usize::from(direction == Direction::Down));
        paper
            .year
            .and_then(|year| years.get_mut(&year))
            .into_iter()
            .for_each(|counts| counts[kind] += 1);
    }
    Vec::from_iter(years)
}
