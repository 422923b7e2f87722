//! The head of each ranking, packed for the report's script.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use lncast_artifact::schema::{KnownPair, Prediction};
use lncast_core::Text;
use lncast_page::{brief, percent, standing};
use serde_json::{Value, json};

use crate::{Contents, Ranking};

/// How much of each list is shown.
pub const TOP: usize = 20;
/// Lists are shortened until they fit, so that the report can be mailed.
const MOST_BYTES: usize = 6_000_000;
/// How many diseases, and candidates of each, are shown without a search.
const GLANCE: (usize, usize) = (8, 5);

/// A ranking's rows by what they were ranked for: a disease, or else one lncRNA.
struct Lists<'a> {
    ranking: &'a Ranking,
    of_lncrna: bool,
    rows: BTreeMap<&'a Text, Vec<&'a Prediction>>,
}

impl<'a> Lists<'a> {
    fn new(ranking: &'a Ranking) -> Self {
        let rows = &ranking.rows;
        let of_lncrna = rows.windows(2).any(|neighbours| {
            neighbours[0].disease != neighbours[1].disease && neighbours[1].rank > 1
        });
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for row in rows {
            lists.entry(if of_lncrna { &row.lncrna } else { &row.disease }).or_default().push(row);
        }
        Self { ranking, of_lncrna, rows: lists }
    }

    fn candidate(&self, row: &'a Prediction) -> &'a Text {
        if self.of_lncrna { &row.disease } else { &row.lncrna }
    }
}

/// For each disease and lncRNA, its number of pairs and the papers that first reported them.
struct Studies<'a>(HashMap<&'a Text, (usize, BTreeSet<lncast_core::Pmid>)>);

impl<'a> Studies<'a> {
    fn new(pairs: &'a [KnownPair]) -> Self {
        let mut studies = HashMap::<_, (usize, BTreeSet<_>)>::new();
        for (name, pair) in
            pairs.iter().flat_map(|pair| [(&pair.disease, pair), (&pair.lncrna, pair)])
        {
            let (pairs, papers) = studies.entry(name).or_default();
            *pairs += 1;
            papers.extend(pair.first_pmid);
        }
        Self(studies)
    }

    fn pairs(&self, name: &Text) -> usize {
        self.attention(name).1
    }

    /// Papers come first, since one screen can bring thousands of pairs.
    fn attention(&self, name: &Text) -> (usize, usize) {
        self.0.get(name).map_or((0, 0), |(pairs, papers)| (papers.len(), *pairs))
    }
}

/// The sources' spellings of each name, and the vocabularies' without their inversions.
fn synonyms(contents: &Contents) -> BTreeMap<&Text, BTreeSet<&Text>> {
    let written = contents.names.iter().map(|decision| (&decision.resolved, &decision.name));
    let terms = contents.synonyms.iter().map(|(synonym, name)| (name, synonym));
    let mut synonyms = BTreeMap::<_, BTreeSet<_>>::new();
    for (name, synonym) in written.chain(terms.filter(|synonym| !synonym.1.contains(','))) {
        synonyms.entry(name).or_default().insert(synonym);
    }
    synonyms
}

pub fn section(contents: &Contents) -> Option<Value> {
    let rankings: Vec<_> = contents.rankings.iter().map(Lists::new).collect();
    let first = rankings.first()?;
    let studies = Studies::new(&contents.pairs);
    let names = BTreeSet::from_iter(rankings.iter().flat_map(|list| list.rows.keys().copied()));
    let mut names = Vec::from_iter(names);
    names.sort_by_key(|name| (!first.rows.contains_key(name), Reverse(studies.attention(name))));
    let glance = names.iter().take(GLANCE.0).filter_map(|name| {
        let best = first.rows.get(name)?.iter().take(GLANCE.1).map(|row| first.candidate(row));
        Some(json!({ "name": name, "best": Vec::from_iter(best) }))
    });
    let mut synonyms = synonyms(contents);
    let subjects = names.iter().map(|name| {
        let synonyms = synonyms.remove(name).unwrap_or_default();
        json!({ "name": name, "known": studies.pairs(name), "synonyms": synonyms })
    });
    let subjects: Vec<_> = subjects.collect();

    let mut top = TOP;
    let data = loop {
        let mut data = packed(&rankings, &names, &studies, top);
        data["subjects"] = json!(subjects);
        // Inside a script element, only `<` can end the JSON early.
        let data = data.to_string().replace('<', "\\u003c");
        if data.len() <= MOST_BYTES || top == 1 {
            break data;
        }
        top /= 2;
    };
    Some(json!({
        "labels": Vec::from_iter(rankings.iter().map(|list| &list.ranking.label)),
        "glance": Vec::from_iter(glance),
        "top": top,
        "data": data,
    }))
}

/// For each ranking, one list for each of `names`. Texts that repeat are indices into `texts`.
fn packed(rankings: &[Lists], names: &[&Text], studies: &Studies, top: usize) -> Value {
    let (mut texts, mut indices) = (Vec::new(), HashMap::new());
    let mut index = |text: &str| {
        *indices.entry(text.to_owned()).or_insert_with(|| {
            texts.push(text.to_owned());
            texts.len() - 1
        })
    };
    let mut packed = Vec::new();
    for ranking in rankings {
        let mut pack = |row: &Prediction, place: String| {
            let name = ranking.candidate(row);
            let related = row.known_for_related.as_deref();
            let standing = match row.known {
                true => "Already known".to_owned(),
                false => standing(related, studies.pairs(name), ranking.of_lncrna),
            };
            let remarks = row
                .reasons
                .as_deref()
                .into_iter()
                .chain([&*standing])
                .chain(row.note.as_deref())
                .filter(|remark| !remark.is_empty());
            json!([
                index(name),
                brief(row.specificity.unwrap_or(row.score)),
                row.chance.filter(|_| row.specificity.is_none()).map(percent),
                index(&Vec::from_iter(remarks).join(" · ")),
                place,
            ])
        };
        let lists = names.iter().map(|name| {
            let rows = ranking.rows.get(name).map_or(&[][..], |rows| &rows[..top.min(rows.len())]);
            let ties = rows.chunk_by(|a, b| {
                a.specificity.unwrap_or(a.score) == b.specificity.unwrap_or(b.score)
            });
            let placed = ties.flat_map(|tie| {
                tie.iter().map(|row| {
                    (row, format!("{}{}", tie[0].rank, if tie.len() > 1 { "=" } else { "" }))
                })
            });
            Vec::from_iter(placed.map(|(row, place)| pack(row, place)))
        });
        let specific = ranking.rows.values().flatten().any(|row| row.specificity.is_some());
        packed.push(json!({
            "candidate": if ranking.of_lncrna { "Disease" } else { "lncRNA" },
            "measure": if specific { "Gain" } else { "Score" },
            "remarks": ranking.ranking.remarks.join(" "),
            "lists": Vec::from_iter(lists),
        }));
    }
    json!({ "texts": texts, "rankings": packed })
}
