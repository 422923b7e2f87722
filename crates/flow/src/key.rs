//! What a stage's result depends on. No path, time or thread count is among it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::SourceInfo;
use crate::pipeline::leaves;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ingredients {
    pub run: String,
    pub code: String,
    pub parameters: Value,
    pub source: Option<SourceInfo>,
    #[serde(default)]
    pub attached: Vec<SourceInfo>,
    /// The content hashes of the inputs of each kind.
    pub inputs: BTreeMap<String, Vec<String>>,
    pub notices: Vec<String>,
    /// A hash of how the inputs were made, for a stage that shows it.
    pub provenance: Option<String>,
}

impl Ingredients {
    pub fn key(&self) -> String {
        hash_of(self)
    }

    /// The changes that can be seen before the stages upstream have run.
    pub fn own_changes(&self, before: &Self) -> Vec<String> {
        let mut changes = Vec::new();
        if (&self.run, &self.code) != (&before.run, &before.code) {
            changes.push("its code changed".into());
        }
        let [old, new] = [before, self].map(|key| BTreeMap::from_iter(leaves(&key.parameters)));
        for key in BTreeSet::from_iter(old.keys().chain(new.keys())) {
            let [old, new] = [&old, &new].map(|values| match values.get(key) {
                None | Some(Value::Null) => "unset".to_owned(),
                Some(value) => value.to_string(),
            });
            if old != new {
                changes.push(format!("parameter `{key}` changed from {old} to {new}"));
            }
        }
        if let Some(source) = self.source.as_ref().filter(|_| self.source != before.source) {
            changes.push(format!("source `{}` changed", source.name));
        }
        let changed = self.attached.iter().filter(|file| !before.attached.contains(file));
        changes.extend(changed.map(|file| format!("file `{}` changed", file.name)));
        changes
    }

    pub fn changes(&self, before: &Self) -> Vec<String> {
        let mut changes = self.own_changes(before);
        let kinds = BTreeSet::from_iter(self.inputs.keys().chain(before.inputs.keys()));
        let changed =
            kinds.into_iter().filter(|&kind| self.inputs.get(kind) != before.inputs.get(kind));
        changes.extend(changed.map(|kind| format!("input `{kind}` changed")));
        if changes.is_empty() && self != before {
            changes.push("the sources or parameters upstream changed".into());
        }
        changes
    }
}

pub(crate) fn hash_of(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("keys hold strings and JSON values only");
    blake3::hash(&json).to_hex().to_string()
}
