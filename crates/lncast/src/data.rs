//! The data of `rank`, `explain`, `evaluate` and `serve`: a pipeline's, or files given directly.
//! Either way the command adds stages to a pipeline, so it shares the cache with `run`.

use std::path::PathBuf;

use anyhow::Result;
use lncast_flow::{Pipeline, first_variant, one_or_more};
use lncast_models::Choice;
use lncast_resolve::stages::NameMode;
use serde_json::{Map, Value, json};

use crate::output::{say_ending, say_news, staleness};
use crate::session::{Options, Session};
use crate::usage;

/// The stages that store a model, and its features, for a question.
const MODEL: &str = "asked-model";
const FEATURES: &str = "asked-features";

#[derive(clap::Args)]
#[command(next_help_heading = "Data")]
pub struct DataArgs {
    /// Use this pipeline's data [default: example, unless --associations is given]
    #[arg(long, value_name = "P")]
    pipeline: Option<String>,
    /// Known pairs, or papers saved from PubMed; may repeat, and adds to --pipeline
    #[arg(long, value_name = "FILE")]
    pub associations: Vec<String>,
    /// For a matrix or indices without names: the list of its lncRNAs
    #[arg(long, value_name = "FILE", requires_all = ["associations", "disease_names"])]
    lncrna_names: Option<String>,
    /// And the list of its diseases
    #[arg(long, value_name = "FILE", requires = "lncrna_names")]
    disease_names: Option<String>,
    /// A gene-by-tissue table or GCT file
    #[arg(long, value_name = "FILE")]
    expression: Vec<String>,
    /// starBase, or a table of lncRNAs and miRNAs
    #[arg(long, value_name = "FILE")]
    lncrna_mirna: Vec<String>,
    /// HMDD, or a table of miRNAs and diseases
    #[arg(long, value_name = "FILE")]
    mirna_disease: Vec<String>,
    /// A table of numbers by gene, or by gene and disease; may repeat, and adds to --pipeline
    #[arg(long, value_name = "FILE")]
    measurements: Vec<String>,
    /// The diseases for which tissues and cohorts speak, over the built-in table
    #[arg(long, value_name = "FILE")]
    sample_diseases: Vec<String>,
    /// Your own disease similarity, in place of MeSH's
    #[arg(long, value_name = "FILE")]
    disease_similarity: Vec<String>,
    /// MeSH descriptor XML or an mtrees file, in place of the built-in MeSH
    #[arg(long, value_name = "FILE")]
    mesh: Vec<String>,
    /// HGNC's complete set, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    hgnc: Vec<String>,
    /// More gene ids and names, from a GTF or a table of genes
    #[arg(long, value_name = "FILE")]
    gene_table: Vec<String>,
    /// Corrections to how names are resolved
    #[arg(long, value_name = "FILE")]
    overrides: Vec<String>,
    /// Leave out the pairs that were mined from PubMed's titles and abstracts
    #[arg(long)]
    no_text_mined: bool,
    /// Merge synonyms, or keep every spelling apart as the papers did [default: resolved]
    #[arg(long, ignore_case = true)]
    names: Option<NameMode>,
    /// Set a model's parameter, as in iclrbbn.chums=10, or a stage's, as in evidence.min-grade=functional
    #[arg(long, value_name = "NAME.KEY=VALUE")]
    set: Vec<String>,
}

pub struct Data {
    pub session: Session,
    /// The `from` of a stage that reads the data set.
    pub from: Vec<Value>,
    /// The method that the pipeline predicts with first.
    method: Option<String>,
    /// The parameters that the pipeline and `--set` give, by method.
    parameters: Map<String, Value>,
    /// Whether the user named no data.
    is_example: bool,
}

impl DataArgs {
    pub fn is_given(&self) -> bool {
        self.pipeline.is_some() || !self.associations.is_empty()
    }

    /// `command` keeps the history of this command apart from that of the pipeline's own runs.
    pub fn open(&self, command: &str, options: &Options) -> Result<Data> {
        let mut session = match &self.pipeline {
            None if !self.associations.is_empty() => Session::new(bare(), "files", options)?,
            name => Session::open(name.as_deref().unwrap_or("example"), options)?,
        };
        session.id = format!("{command} {}", session.id);
        session.pipeline.print.clear();
        for (stage, files) in [
            ("associations", &self.associations),
            ("expression", &self.expression),
            ("lncrna-mirna", &self.lncrna_mirna),
            ("mirna-disease", &self.mirna_disease),
            ("measurements", &self.measurements),
            ("disease-similarity", &self.disease_similarity),
            ("sample-diseases", &self.sample_diseases),
            ("mesh", &self.mesh),
            ("hgnc", &self.hgnc),
            ("gene-table", &self.gene_table),
            ("overrides", &self.overrides),
        ] {
            if !files.is_empty() {
                let mut keys = Map::new();
                for (key, list) in
                    [("lncrnas", &self.lncrna_names), ("diseases", &self.disease_names)]
                {
                    if let Some(list) = list.as_ref().filter(|_| stage == "associations") {
                        keys.insert(key.into(), session.files.typed(list)?.into());
                    }
                }
                add_files(&mut session, stage, files, &keys)?;
            }
        }
        let resolvers = session.pipeline.running("resolve").map(|(stage, _)| stage);
        let names =
            resolvers.filter_map(|stage| Some(format!("{stage}.names={}", self.names.as_ref()?)));
        let of_method =
            |setting: &String| setting.split_once('.').is_some_and(|target| is_method(target.0));
        let (of_methods, of_stages): (Vec<_>, Vec<_>) =
            self.set.iter().cloned().partition(of_method);
        let merges = session.pipeline.running("merge").filter(|_| self.no_text_mined);
        let unmined = merges.map(|(stage, _)| format!("{stage}.no-text-mined=true"));
        session.set(&names.chain(unmined).chain(of_stages).collect::<Vec<_>>())?;

        let predicting =
            session.pipeline.running("predict").min_by_key(|stage| stage.0 != "predictions");
        let mut keys = predicting.map(|(_, keys)| first_variant(keys)).unwrap_or_default();
        let mut from = list(keys.get("from"));
        if from.is_empty() {
            let pipeline = &session.pipeline;
            let first = pipeline.running("merge").chain(pipeline.running("resolve")).next();
            from.push(first.ok_or_else(|| usage("the pipeline has no `resolve` stage"))?.0.into());
        }
        let is_example = !self.is_given();
        // The example's method suits its own data, which has no measurements.
        let method = keys.get("method").filter(|_| !is_example || self.measurements.is_empty());
        let method = method.and_then(Value::as_str).map(String::from);
        keys.retain(|key, _| is_method(key));
        let mut data = Data { session, from, method, parameters: keys, is_example };
        for stored in ["own-model", "learn", "features"] {
            data.read_from_above(stored);
        }
        of_methods.iter().try_for_each(|assignment| data.set_parameter(assignment))?;
        Ok(data)
    }
}

impl Data {
    /// Passes over the stages that run `run`, and reads what they read.
    fn read_from_above(&mut self, run: &str) {
        let above =
            |name: &Value| match self.session.pipeline.running(run).find(|stage| name == stage.0) {
                Some((_, keys)) => list(keys.get("from")),
                None => vec![name.clone()],
            };
        self.from = self.from.iter().flat_map(above).collect();
    }

    /// `asked`, or else the pipeline's method, or else the default one.
    pub fn method(&self, asked: Option<&str>) -> String {
        asked.or(self.method.as_deref()).unwrap_or(lncast_models::DEFAULT_METHOD).to_lowercase()
    }

    /// A method with the parameters that a stage would get.
    pub fn choice(&self, method: &str) -> Result<Choice> {
        let mut keys = self.parameters.clone();
        keys.insert("method".into(), method.into());
        let mut choice: Choice = serde_json::from_value(keys.into())?;
        choice.check()?;
        Ok(choice)
    }

    /// Adds a stage that reads the data set. It gets the methods' parameters beside `keys`.
    pub fn add_stage(&mut self, name: &str, mut keys: Value) {
        for (method, parameters) in &self.parameters {
            keys[method] = parameters.clone();
        }
        if keys["from"].is_null() {
            keys["from"] = self.from.clone().into();
        }
        self.session.pipeline.set_stage(name, keys);
    }

    /// Adds a stage that asks a question of a model, after those that store it and its features.
    pub fn add_question(&mut self, name: &str, method: Option<&str>, mut keys: Value) {
        let method = self.method(method);
        if method == lncast_models::OWN.name {
            // Its scores are those that the pipeline's own program stored.
            let stage = self.session.pipeline.running("own-model").map(|(stage, _)| stage).next();
            keys["from"] = json!(stage);
            keys["method"] = method.into();
            return self.add_stage(name, keys);
        }
        self.session.pipeline.set_stage(FEATURES, json!({ "run": "features", "from": self.from }));
        keys["from"] = FEATURES.into();
        // More lncRNAs change every score of a model without weights, so its stored fit would go unused.
        let is_refitted = keys["include-unstudied"] == true
            && self
                .choice(&method)
                .and_then(|choice| choice.build())
                .is_ok_and(|model| !model.has_weights());
        if !is_refitted {
            self.add_stage(MODEL, json!({ "run": "learn", "method": method, "from": FEATURES }));
            keys["from"] = MODEL.into();
        }
        keys["method"] = method.into();
        self.add_stage(name, keys);
    }

    /// Runs one stage, and shows the artifacts of one kind that it writes.
    pub fn answer(
        &self,
        stage: &str,
        kind: &str,
        show: impl FnOnce(&[PathBuf]) -> Result<()>,
    ) -> Result<()> {
        let plan = self.session.plan()?;
        let (run, nodes) = self.session.run_stage(&plan, stage)?;
        say_news(&run, &nodes);
        show(&Vec::from_iter(
            nodes.iter().filter_map(|&node| Some(run.get(node)?.artifact(kind))),
        ))?;
        let advice = "For real data, add --pipeline lncrnadisease or --associations FILE.";
        say_ending(&run, if self.is_example { Some(advice.into()) } else { staleness(&run) });
        Ok(())
    }

    fn set_parameter(&mut self, assignment: &str) -> Result<()> {
        let parsed = assignment.split_once('=').and_then(|(path, value)| {
            Some((path.trim().split_once('.')?, serde_json::from_str::<Value>(value).ok()?))
        });
        let ((method, key), value) =
            parsed.ok_or_else(|| usage(format!("`{assignment}` is not METHOD.KEY=NUMBER")))?;
        let parameters = self.parameters.entry(method).or_insert(Value::Null);
        if !parameters.is_object() {
            *parameters = json!({});
        }
        parameters[key] = value;
        Ok(())
    }
}

fn is_method(name: &str) -> bool {
    lncast_models::find(name).is_some()
}

fn bare() -> Pipeline {
    let mut pipeline = Pipeline::default();
    pipeline.set_stage("names", json!({ "run": "resolve" }));
    pipeline.set_stage("evidence", json!({ "run": "merge", "from": "names" }));
    pipeline
}

fn list(value: Option<&Value>) -> Vec<Value> {
    value.map(one_or_more).unwrap_or_default().to_vec()
}

/// Associations and measurements add to the pipeline's; any other file takes the place of its own.
fn add_files(
    session: &mut Session,
    stage: &str,
    files: &[String],
    keys: &Map<String, Value>,
) -> Result<()> {
    let adds = ["associations", "measurements"].contains(&stage);
    let own = session.pipeline.running(stage).find(|&(name, _)| adds && name == stage);
    let mut sources = list(own.and_then(|(_, keys)| keys.get("source")));
    for file in files {
        let mut source = keys.clone();
        source.insert("source".into(), session.files.typed(file)?.into());
        sources.push(source.into());
    }
    session.pipeline.set_source(stage, sources.into());
    Ok(())
}
