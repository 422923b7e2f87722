use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use lncast_artifact::schema::Prediction;
use lncast_artifact::{kind, read};
use lncast_core::words::grouped;
use lncast_core::{Evidence, Text, Value};
use lncast_export::{Format, Sheet};

use crate::output::{Output, say, text};
use crate::results::{PREVIOUS, Record};

/// Of each kind of change, on a terminal.
const MOST_SHOWN: usize = 15;
const HEADER: [&str; 7] = ["what", "change", "name", "disease", "lncrna", "old", "new"];

#[derive(clap::Args)]
pub struct Args {
    /// A folder of results. Alone, it is compared with the run before it
    old: PathBuf,
    new: Option<PathBuf>,
    /// How many of each disease's candidates to compare
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: u32,
    #[command(flatten)]
    output: Output,
}

/// A stage's name, a disease and an lncRNA; or only what applies of these.
type Key = [Text; 3];

/// What is compared of one run.
struct Results {
    sources: BTreeMap<Key, String>,
    parameters: BTreeMap<Key, String>,
    pairs: BTreeMap<Key, u32>,
    ranks: BTreeMap<Key, u32>,
}

impl Results {
    fn open(folder: &Path, top: u32) -> Result<Self> {
        let record = Record::open(folder)?;
        let named = |name: String| [name.into(), "".into(), "".into()];
        let mut parameters = BTreeMap::new();
        for stage in record.stages.iter().map(|stage| &stage.provenance) {
            let given = lncast_flow::leaves(&stage.parameters)
                .into_iter()
                .filter(|(_, value)| !value.is_null());
            parameters.extend(
                given.map(|(key, value)| {
                    (named(format!("{}.{key}", stage.name)), value.to_string())
                }),
            );
        }
        let (mut pairs, mut ranks) = (BTreeMap::new(), BTreeMap::new());
        if let Some((_, file)) = record.artifacts(kind::<Evidence>()).first() {
            let rows = read::<Evidence>(&folder.join(file))?.into_iter();
            for (disease, lncrna, pmid) in
                BTreeSet::from_iter(rows.map(|row| (row.disease, row.lncrna, row.pmid)))
            {
                *pairs.entry(["".into(), disease, lncrna]).or_default() +=
                    u32::from(pmid.is_some());
            }
        }
        for (stage, file) in record.artifacts(kind::<Prediction>()) {
            let (stage, rows) = (Text::from(stage), read::<Prediction>(&folder.join(file))?);
            let rows = rows.into_iter().filter(|row| row.rank <= top && !row.known);
            ranks.extend(rows.map(|row| ([stage.clone(), row.disease, row.lncrna], row.rank)));
        }
        let sources = record
            .checksums()
            .into_iter()
            .map(|(name, sha256)| (named(name), sha256.chars().take(12).collect()));
        Ok(Self { sources: sources.collect(), parameters, pairs, ranks })
    }
}

/// A row for each key whose value differs. `words` are for one that came, went and changed.
fn changes<V: PartialEq + ToString>(
    what: &str,
    words: [&str; 3],
    old: &BTreeMap<Key, V>,
    new: &BTreeMap<Key, V>,
) -> Vec<Vec<Value>> {
    let keys = BTreeSet::from_iter(old.keys().chain(new.keys()));
    let change = |key: &Key| match (old.get(key), new.get(key)) {
        (old, new) if old == new => None,
        (None, new) => Some(row(what, words[0], key, None, new)),
        (old, None) => Some(row(what, words[1], key, old, None)),
        (old, new) => Some(row(what, words[2], key, old, new)),
    };
    keys.into_iter().filter_map(change).collect()
}

fn row<V: ToString>(
    what: &str,
    change: &str,
    key: &Key,
    old: Option<&V>,
    new: Option<&V>,
) -> Vec<Value> {
    let names = key
        .iter()
        .map(|name| if name.is_empty() { Value::Missing } else { Value::Text(name.clone()) });
    let values =
        [old, new].map(|value| value.map_or(Value::Missing, |value| text(value.to_string())));
    [text(what), text(change)].into_iter().chain(names).chain(values).collect()
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let (old, new) = match self.new {
            Some(new) => (self.old, new),
            None => (self.old.join(PREVIOUS), self.old),
        };
        let (mut old, new) = (Results::open(&old, self.top)?, Results::open(&new, self.top)?);
        let is_reported = |[_, disease, lncrna]: &Key, _: &mut u32| {
            new.pairs.contains_key(&["".into(), disease.clone(), lncrna.clone()])
        };
        let reported = Vec::from_iter(
            old.ranks
                .extract_if(.., is_reported)
                .map(|(key, rank)| row("candidate", "reported since", &key, Some(&rank), None)),
        );
        let plain = ["added", "removed", "changed"];
        let mut rows = [
            changes("source", plain, &old.sources, &new.sources),
            changes("parameter", plain, &old.parameters, &new.parameters),
            changes("pair", ["added", "removed", "papers changed"], &old.pairs, &new.pairs),
            reported,
            changes("candidate", ["entered", "left", "moved"], &old.ranks, &new.ranks),
        ];
        rows.iter_mut().for_each(|rows| rows.sort_by_cached_key(|row| row[1].to_string()));
        let rows = rows.concat();
        let kinds = Vec::from_iter(rows.chunk_by(|a, b| a[..2] == b[..2]));
        let most = if self.output.format() == Format::Table { MOST_SHOWN } else { usize::MAX };
        self.output.print(&Sheet::new(
            &HEADER,
            kinds.iter().flat_map(|rows| rows.iter().take(most).cloned()),
        ))?;
        for rows in &kinds {
            let more = if rows.len() > most { "; --format tsv gives all" } else { "" };
            say(format!("{}s {}: {}{more}", rows[0][0], rows[0][1], grouped(rows.len())));
        }
        if kinds.is_empty() {
            say("Nothing changed.");
        }
        Ok(())
    }
}
