//! Fans one stage of a pipeline out over its sources and its `each` values.

use serde_json::{Map, Value};

use crate::pipeline::{
    Pipeline, PipelineError, StageSpec, did_you_mean, insert, leaves, one_or_more,
};
use crate::stage::{Configured, Registered};

pub(crate) const MOST_NODES: usize = 10_000;

/// What tells the variants of a stage apart, such as `method` = `katzlda`.
pub(crate) type Labels = Vec<(String, String)>;

#[derive(Clone, Debug)]
pub struct SourceRequest {
    /// A name of the manifest, or a path.
    pub given: String,
    /// What results call it.
    pub name: String,
    pub optional: bool,
}

impl SourceRequest {
    pub(crate) fn attached(given: &str) -> Self {
        let name =
            std::path::Path::new(given).file_name().unwrap_or_default().display().to_string();
        Self { given: given.into(), name, optional: false }
    }
}

pub(crate) struct Variant {
    pub labels: Labels,
    pub source: Option<SourceRequest>,
    pub configured: Configured,
}

/// `sources` holds the requests of earlier stages, so that no two files get one name.
pub(crate) fn variants(
    pipeline: &Pipeline,
    spec: &StageSpec,
    stage: &Registered,
    sources: &mut Vec<SourceRequest>,
) -> Result<Vec<Variant>, PipelineError> {
    let error = |key: &str, message| pipeline.error(&format!("{}.{key}", spec.name), message);
    let mut keys = spec.keys.clone();
    keys.retain(|key, _| key != "run" && key != "from");
    let each = keys.remove("each").unwrap_or_else(|| Map::new().into());
    let each = leaves(&each);

    let mut grid = vec![(Labels::new(), None, keys.clone())];
    if stage.reads_source {
        let given = keys.remove("source").unwrap_or_default();
        let items = one_or_more(&given);
        grid.clear();
        for item in items {
            let mut keys = keys.clone();
            match item {
                Value::Object(table) => keys.extend(table.clone()),
                other => drop(keys.insert("source".into(), other.clone())),
            }
            let source = request(&mut keys, sources).map_err(|fault| error("source", fault))?;
            let label = (items.len() > 1).then(|| (spec.name.clone(), source.name.clone()));
            let labels = Labels::from_iter(label);
            if grid.iter().all(|(known, ..)| *known != labels) {
                grid.push((labels, Some(source), keys));
            }
        }
        if grid.is_empty() {
            return Err(error("source", "the list of sources is empty".into()));
        }
    }
    for (key, values) in &each {
        let fault = |message: &str| error(&format!("each.{key}"), message.to_owned());
        let values = values.as_array().filter(|values| !values.is_empty() && !key.is_empty());
        let values = values.ok_or_else(|| fault("write a fan-out as each.KEY = [VALUE, ...]"))?;
        if grid.len() * values.len() > MOST_NODES {
            return Err(fault(&format!("a pipeline may have at most {MOST_NODES} stages")));
        }
        if (1..values.len()).any(|index| values[..index].contains(&values[index])) {
            return Err(fault("a value is listed twice"));
        }
        let points = grid.iter().flat_map(|point| values.iter().map(move |value| (point, value)));
        let extended = points.map(|(point, value)| {
            let (mut labels, source, mut keys) = point.clone();
            labels.push((key.clone(), plain(value)));
            insert(&mut keys, key, value.clone());
            (labels, source, keys)
        });
        grid = extended.collect();
    }

    let configure = |(labels, source, keys): (_, _, Map<_, _>)| {
        let configured = (stage.configure)(keys.clone().into()).map_err(|fault| {
            let key = fault.key.split('[').next().unwrap_or_default();
            let fanned = each.iter().any(|(fanned, _)| fanned == key);
            let subject = format!("{}.{key}", spec.name);
            let hint = nearest_key(stage, keys, key).unwrap_or_default();
            let message = format!("{}: {fault}{hint}", subject.trim_end_matches('.'));
            error(&format!("{}{key}", if fanned { "each." } else { "" }), message)
        })?;
        Ok(Variant { labels, source, configured })
    };
    grid.into_iter().map(configure).collect()
}

/// For a key that the stage does not have, which one was meant.
fn nearest_key(stage: &Registered, mut keys: Map<String, Value>, key: &str) -> Option<String> {
    keys.remove(key)?;
    let resolved = (stage.configure)(keys.into()).ok()?.parameters;
    let known =
        resolved.as_object().filter(|known| !known.is_empty() && !known.contains_key(key))?;
    Some(format!("; {}", did_you_mean(key, known.keys().map(String::as_str))))
}

/// Takes `source`, `name` and `optional` out of a stage's keys.
fn request(
    keys: &mut Map<String, Value>,
    earlier: &mut Vec<SourceRequest>,
) -> Result<SourceRequest, String> {
    let Some(Value::String(given)) = keys.remove("source") else {
        return Err("`source` must be the name of a source, or a path".into());
    };
    let Value::Bool(optional) = keys.remove("optional").unwrap_or(false.into()) else {
        return Err("`optional` must be true or false".into());
    };
    let file_name = std::path::Path::new(&given).file_name().unwrap_or_default();
    let wanted = keys.remove("name").map_or(file_name.display().to_string(), |name| plain(&name));
    let mut name = wanted.clone();
    for copy in 2.. {
        if !earlier.iter().any(|other| other.name == name && other.given != given) {
            break;
        }
        name = format!("{wanted} ({copy})");
    }
    let request = SourceRequest { given, name, optional };
    earlier.push(request.clone());
    Ok(request)
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// Both sets of labels together, unless they disagree on a key.
pub(crate) fn join(own: &Labels, other: &Labels) -> Option<Labels> {
    let mut joined = own.clone();
    for (key, value) in other {
        match own.iter().find(|(known, _)| known == key) {
            Some((_, known)) if known != value => return None,
            Some(_) => {}
            None => joined.push((key.clone(), value.clone())),
        }
    }
    Some(joined)
}
