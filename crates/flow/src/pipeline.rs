//! A pipeline as its file states it, with the line of every key.

use std::collections::HashMap;
use std::fmt;

use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

const TOP_KEYS: [&str; 5] = ["description", "print", "next", "sources", "stages"];

#[derive(Debug)]
pub struct PipelineError {
    pub message: String,
    /// The file with its line number, and that line. A fault of the command line has none.
    pub place: Option<(String, String)>,
}

impl std::error::Error for PipelineError {}

impl fmt::Display for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some((place, line)) => write!(f, "{place}: {}\n    {line}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct StageSpec {
    pub name: String,
    /// Whether it is a key of `[sources]`.
    pub listed_source: bool,
    pub keys: Map<String, Value>,
}

impl StageSpec {
    pub fn run(&self) -> &str {
        self.keys.get("run").and_then(Value::as_str).unwrap_or(&self.name)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    pub description: String,
    /// The stages whose first artifact a run prints.
    pub print: Vec<String>,
    /// What a run suggests doing next.
    pub next: Option<String>,
    pub(crate) stages: Vec<StageSpec>,
    file: String,
    text: String,
    /// Where each key starts, by its dotted path. A stage's keys begin with its name.
    offsets: HashMap<String, usize>,
}

impl Pipeline {
    /// `file` names the pipeline in errors.
    pub fn parse(file: &str, text: &str) -> Result<Self, PipelineError> {
        let text = text.trim_start_matches('\u{feff}');
        let mut pipeline = Self { file: file.into(), text: text.into(), ..Self::default() };
        let syntax = |error: toml::de::Error| {
            let mut fault =
                pipeline.error_at(error.span().map(|span| span.start), error.message().into());
            fault.message += match fault.place.as_ref().map(|(_, line)| line) {
                Some(line) if line.contains('\\') => "; write a Windows path between single quotes",
                Some(line) if line.contains(['“', '”', '‘', '’']) => {
                    "; use straight quotes"
                }
                _ => "",
            };
            fault
        };
        let spans = DeTable::parse(text).map_err(syntax)?;
        let top: Map<String, Value> = toml::from_str(text).map_err(syntax)?;
        for (key, value) in spans.get_ref() {
            pipeline.offsets.insert(format!(".{}", key.get_ref()), key.span().start);
            record_offsets(value.get_ref(), "", &mut pipeline.offsets);
        }
        for (key, value) in top {
            let fault = match (key.as_str(), value) {
                ("description", Value::String(text)) => {
                    pipeline.description = text;
                    continue;
                }
                ("next", Value::String(text)) => {
                    pipeline.next = Some(text);
                    continue;
                }
                ("print", value) if names(&value).is_some() => {
                    pipeline.print = names(&value).unwrap_or_default();
                    continue;
                }
                ("sources" | "stages", Value::Object(table)) => {
                    pipeline.add_table(table, key == "sources")?;
                    continue;
                }
                _ if TOP_KEYS.contains(&key.as_str()) => format!("`{key}` has the wrong type"),
                _ => format!("unknown key `{key}`; {}", did_you_mean(&key, TOP_KEYS)),
            };
            return Err(pipeline.error(&format!(".{key}"), fault));
        }
        pipeline.stages.sort_by_key(|stage| pipeline.offsets.get(&stage.name).copied());
        Ok(pipeline)
    }

    fn add_table(&mut self, table: Map<String, Value>, sources: bool) -> Result<(), PipelineError> {
        for (name, value) in table {
            // A name becomes a folder of the results, and part of a dotted key.
            if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
                return Err(self.error(&name, "a name may hold letters, digits, `-` and `_`"));
            }
            if self.has(&name) {
                return Err(self.error(&name, format!("`{name}` is both a source and a stage")));
            }
            match value {
                value if sources => self.set_source(&name, value),
                Value::Object(keys) => self.put(StageSpec { name, listed_source: false, keys }),
                _ => return Err(self.error(&name, format!("write this as [stages.{name}]"))),
            }
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.stages.iter().any(|stage| stage.name == name)
    }

    /// The index of a stage, or a message that suggests another name.
    pub(crate) fn position(&self, name: &str) -> Result<usize, String> {
        let mut names = self.stages.iter().map(|stage| stage.name.as_str());
        let all = names.clone();
        names.position(|known| known == name).ok_or_else(|| no_such_stage(name, all))
    }

    /// The name and keys of each stage that runs `run`, in the file's order.
    pub fn running(&self, run: &str) -> impl Iterator<Item = (&str, &Map<String, Value>)> {
        let stages = self.stages.iter().filter(move |stage| stage.run() == run);
        stages.map(|stage| (stage.name.as_str(), &stage.keys))
    }

    /// Adds or replaces a key of `[sources]`.
    pub fn set_source(&mut self, name: &str, source: Value) {
        let keys = Map::from_iter([("source".to_owned(), source)]);
        self.put(StageSpec { name: name.into(), listed_source: true, keys });
    }

    /// Adds or replaces a stage. `keys` is a JSON object; its nulls are left out.
    pub fn set_stage(&mut self, name: &str, keys: Value) {
        let mut keys = keys.as_object().cloned().unwrap_or_default();
        keys.retain(|_, value| !value.is_null());
        self.forget_lines(name);
        self.put(StageSpec { name: name.into(), listed_source: false, keys });
    }

    fn put(&mut self, stage: StageSpec) {
        match self.stages.iter_mut().find(|known| known.name == stage.name) {
            Some(known) => *known = stage,
            None => self.stages.push(stage),
        }
    }

    /// Applies `stage.key=value`. A key that the stage fans out over then has this value alone.
    pub fn set(&mut self, assignment: &str) -> Result<(), PipelineError> {
        let usage = |message| PipelineError { message, place: None };
        let parts = assignment.split_once('=');
        let parts = parts.and_then(|(path, value)| Some((path.trim().split_once('.')?, value)));
        let ((name, key), value) =
            parts.ok_or_else(|| usage(format!("`{assignment}` is not STAGE.KEY=VALUE")))?;
        let position = self.position(name).map_err(usage)?;
        let stage = &mut self.stages[position];
        let parsed = value.trim().parse::<toml::Value>().ok().filter(|value| !value.is_datetime());
        let parsed = parsed.and_then(|value| serde_json::to_value(value).ok());
        remove(&mut stage.keys, &format!("each.{key}"));
        insert(&mut stage.keys, key, parsed.unwrap_or_else(|| value.into()));
        self.forget_lines(&format!("{name}.{key}"));
        Ok(())
    }

    /// Marks a key as given on the command line, so that its errors point at no line.
    fn forget_lines(&mut self, path: &str) {
        let below = format!("{path}.");
        self.offsets.retain(|known, _| !known.starts_with(&below));
        self.offsets.insert(path.into(), usize::MAX);
    }

    /// An error at the line of `path`, or of the nearest key above it.
    pub(crate) fn error(&self, path: &str, message: impl Into<String>) -> PipelineError {
        let ends = [path.len()].into_iter().chain(path.rmatch_indices('.').map(|(end, _)| end));
        let offset = ends.into_iter().find_map(|end| self.offsets.get(&path[..end]));
        self.error_at(offset.copied(), message.into())
    }

    fn error_at(&self, offset: Option<usize>, message: String) -> PipelineError {
        let place = offset.and_then(|offset| self.text.get(..offset)).map(|before| {
            let index = before.matches('\n').count();
            let line = self.text.lines().nth(index).unwrap_or_default();
            (format!("{}:{}", self.file, index + 1), line.trim().to_owned())
        });
        PipelineError { message, place }
    }
}

fn record_offsets(value: &DeValue, prefix: &str, offsets: &mut HashMap<String, usize>) {
    for (key, value) in value.as_table().into_iter().flatten() {
        let path = format!("{prefix}{}", key.get_ref());
        record_offsets(value.get_ref(), &format!("{path}."), offsets);
        offsets.insert(path, key.span().start);
    }
}

/// One string or a list of them.
pub(crate) fn names(value: &Value) -> Option<Vec<String>> {
    one_or_more(value).iter().map(|item| item.as_str().map(String::from)).collect()
}

/// A stage's keys, with the first of the values that it fans out over.
pub fn first_variant(keys: &Map<String, Value>) -> Map<String, Value> {
    let mut first = keys.clone();
    for (key, values) in keys.get("each").map(leaves).unwrap_or_default() {
        insert(&mut first, &key, values[0].clone());
    }
    first
}

/// Wherever a pipeline takes a list, it takes one value too.
pub fn one_or_more(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub(crate) fn insert(table: &mut Map<String, Value>, path: &str, value: Value) {
    let Some((first, rest)) = path.split_once('.') else {
        table.insert(path.into(), value);
        return;
    };
    let mut inner = table.get(first).and_then(Value::as_object).cloned().unwrap_or_default();
    insert(&mut inner, rest, value);
    table.insert(first.into(), inner.into());
}

fn remove(table: &mut Map<String, Value>, path: &str) {
    match path.split_once('.') {
        None => drop(table.remove(path)),
        Some((first, rest)) => {
            if let Some(Value::Object(inner)) = table.get_mut(first) {
                remove(inner, rest);
            }
        }
    }
}

/// Every value below `value` that is not a table, by its dotted path.
pub fn leaves(value: &Value) -> Vec<(String, &Value)> {
    let Value::Object(table) = value else { return vec![(String::new(), value)] };
    let below = table.iter().flat_map(|(key, value)| {
        leaves(value).into_iter().map(move |(rest, leaf)| match rest.is_empty() {
            true => (key.clone(), leaf),
            false => (format!("{key}.{rest}"), leaf),
        })
    });
    below.collect()
}

pub(crate) fn no_such_stage<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("no stage is named `{name}`; {}", did_you_mean(name, known))
}

/// The end of a message about an unknown word: the nearest known one, or all of them.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let distance = |other: &&&str| strsim::osa_distance(&word.to_lowercase(), other);
    match known.iter().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= 2 => format!("did you mean `{nearest}`?"),
        _ => format!("choose from: {}", known.join(", ")),
    }
}
