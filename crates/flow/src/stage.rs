//! What a stage is, and the list of those that a pipeline may name.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Job;

/// A step of a pipeline. The implementing type is its parameters, as a pipeline file gives them.
///
/// ```
/// use lncast_flow::{Input, Job, Registry, Stage};
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Greeting {
///     name: String,
/// }
///
/// impl Stage for Greeting {
///     const NAME: &'static str = "greeting";
///     const ABOUT: &'static str = "Writes a note";
///
///     fn inputs(&self) -> Vec<Input> {
///         Vec::new()
///     }
///
///     fn outputs(&self) -> Vec<&'static str> {
///         Vec::new()
///     }
///
///     fn run(&self, job: &Job) -> anyhow::Result<()> {
///         Ok(std::fs::write(job.extra_path("note.txt")?, format!("Hello, {}", self.name))?)
///     }
/// }
///
/// let mut registry = Registry::default();
/// registry.add::<Greeting>(env!("LNCAST_FINGERPRINT"));
/// assert!(registry.get("greeting").is_some());
/// ```
pub trait Stage: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What follows `run =` in a pipeline.
    const NAME: &'static str;
    const ABOUT: &'static str;
    /// Whether it reads the file that its `source` key names. Such a stage is also a key of `[sources]`.
    const READS_SOURCE: bool = false;
    /// Whether it shows how its inputs were made, which then becomes part of its cache key.
    const READS_PROVENANCE: bool = false;

    /// Refuses bad parameters and fills in defaults. The result goes into the cache key.
    fn check(&mut self) -> Result<(), ParameterError> {
        Ok(())
    }

    /// For a stage that has several readers: the fingerprint of the one that would read this file.
    /// It stands in the cache key for the stage's own, so that editing another reader reruns nothing.
    fn code_for(&self, _source: &Path) -> Option<&'static str> {
        None
    }

    /// The paths of further files that it reads beside its source. Their content is in its cache key.
    fn attached(&self) -> Vec<String> {
        Vec::new()
    }

    fn inputs(&self) -> Vec<Input>;

    /// The kinds of artifact that it writes, one file of each.
    fn outputs(&self) -> Vec<&'static str>;

    /// Must write the same bytes for the same parameters and inputs, on any number of threads.
    fn run(&self, job: &Job) -> anyhow::Result<()>;
}

/// A kind of artifact that a stage reads. It comes from the nearest stage upstream that writes it.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub kind: &'static str,
    pub required: bool,
    /// Whether it takes several at once. If not, a fanned-out stage upstream fans this one out too.
    pub many: bool,

    /// A kind of stage whose artifact of this kind is passed over for the one above it.
    pub not_from: Option<&'static str>,
    /// The one kind of stage that it may come from.
    pub only_from: Option<&'static str>,
}

impl Input {
    pub fn one(kind: &'static str) -> Self {
        Self { kind, required: true, many: false, not_from: None, only_from: None }
    }

    pub fn many(kind: &'static str) -> Self {
        Self { many: true, ..Self::one(kind) }
    }

    pub fn not_from(self, stage: &'static str) -> Self {
        Self { not_from: Some(stage), ..self }
    }

    pub fn only_from(self, stage: &'static str) -> Self {
        Self { only_from: Some(stage), ..self }
    }

    pub fn optional(self) -> Self {
        Self { required: false, ..self }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct ParameterError {
    /// A dotted path such as `iclrbbn.chums`, by which the line is found.
    pub key: String,
    pub message: String,
}

impl ParameterError {
    pub fn new(key: impl Into<String>, message: impl ToString) -> Self {
        Self { key: key.into(), message: message.to_string() }
    }
}

type CodeFor = dyn Fn(&Path) -> Option<&'static str> + Send + Sync;
type Run = dyn Fn(&Job) -> anyhow::Result<()> + Send + Sync;

/// A stage with checked parameters.
#[derive(Clone)]
pub(crate) struct Configured {
    pub parameters: serde_json::Value,
    pub attached: Vec<String>,
    pub inputs: Vec<Input>,
    pub outputs: Vec<&'static str>,
    pub code_for: Arc<CodeFor>,
    pub run: Arc<Run>,
}

#[derive(Clone, Copy)]
pub struct Registered {
    pub name: &'static str,
    pub about: &'static str,
    pub reads_source: bool,
    pub(crate) reads_provenance: bool,
    pub(crate) code: &'static str,
    pub(crate) configure: fn(serde_json::Value) -> Result<Configured, ParameterError>,
}

#[derive(Default)]
pub struct Registry {
    stages: Vec<Registered>,
}

impl Registry {
    /// `code` is a fingerprint of the stage's code and of all that it calls.
    pub fn add<S: Stage>(&mut self, code: &'static str) {
        self.stages.push(Registered {
            name: S::NAME,
            about: S::ABOUT,
            reads_source: S::READS_SOURCE,
            reads_provenance: S::READS_PROVENANCE,
            code,
            configure: configure::<S>,
        });
    }

    pub fn stages(&self) -> &[Registered] {
        &self.stages
    }

    pub fn get(&self, name: &str) -> Option<&Registered> {
        self.stages.iter().find(|stage| stage.name == name)
    }
}

fn configure<S: Stage>(given: serde_json::Value) -> Result<Configured, ParameterError> {
    let mut stage: S = serde_path_to_error::deserialize(given)
        .map_err(|error| ParameterError::new(error.path().to_string(), error.inner()))?;
    stage.check()?;
    let stage = Arc::new(stage);
    let reader = stage.clone();
    Ok(Configured {
        parameters: serde_json::to_value(&*stage)
            .map_err(|error| ParameterError::new("", error))?,
        attached: stage.attached(),
        inputs: stage.inputs(),
        outputs: stage.outputs(),
        code_for: Arc::new(move |source| reader.code_for(source)),
        run: Arc::new(move |job| stage.run(job)),
    })
}

/// For `#[serde(deserialize_with)]`: wherever a stage takes a list, it takes one value too.
pub fn one_or_many<'de, D, T>(from: D) -> Result<Vec<T>, D::Error>
where
    D: serde::Deserializer<'de>,
    T: DeserializeOwned,
{
    let given = <serde_json::Value as serde::Deserialize>::deserialize(from)?;
    serde_json::from_value(crate::one_or_more(&given).into()).map_err(serde::de::Error::custom)
}
