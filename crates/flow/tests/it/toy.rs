//! Stages that do arithmetic on text files, and a place to run them.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{MultiProgress, ProgressDrawTarget};
use lncast_flow::*;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

fn numbers(job: &Job) -> Result<Vec<i64>> {
    job.inputs.paths("number").map(|path| Ok(fs::read_to_string(path)?.parse()?)).collect()
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Number {}

impl Stage for Number {
    const NAME: &'static str = "number";
    const ABOUT: &'static str = "";
    const READS_SOURCE: bool = true;

    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec!["number"]
    }

    fn run(&self, job: &Job) -> Result<()> {
        Ok(fs::write(job.output_path("number"), fs::read_to_string(&job.source()?.path)?.trim())?)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Divide {
    by: Option<i64>,
}

impl Stage for Divide {
    const NAME: &'static str = "divide";
    const ABOUT: &'static str = "";

    fn check(&mut self) -> Result<(), ParameterError> {
        match self.by.get_or_insert(1) {
            0 => Err(ParameterError::new("by", "must not be 0")),
            _ => Ok(()),
        }
    }

    fn inputs(&self) -> Vec<Input> {
        vec![Input::one("number")]
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec!["number"]
    }

    fn run(&self, job: &Job) -> Result<()> {
        ensure!(self.by != Some(13), "unlucky");
        Ok(fs::write(job.output_path("number"), (numbers(job)?[0] / self.by.unwrap()).to_string())?)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sum {}

impl Stage for Sum {
    const NAME: &'static str = "sum";
    const ABOUT: &'static str = "";

    fn inputs(&self) -> Vec<Input> {
        vec![Input::many("number")]
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec!["total"]
    }

    fn run(&self, job: &Job) -> Result<()> {
        Ok(fs::write(job.output_path("total"), numbers(job)?.iter().sum::<i64>().to_string())?)
    }
}

pub fn plan_with(text: &str, divide_code: &'static str) -> Result<Plan, PipelineError> {
    let mut registry = Registry::default();
    registry.add::<Number>("1");
    registry.add::<Divide>(divide_code);
    registry.add::<Sum>("1");
    Plan::new(&Pipeline::parse("toy.toml", text)?, &registry, &[])
}

pub fn plan(text: &str) -> Plan {
    plan_with(text, "1").unwrap()
}

pub struct Lab {
    pub folder: TempDir,
    pub cache: Cache,
}

impl Sources for Lab {
    fn identify(&self, request: &SourceRequest) -> Result<Option<SourceInfo>> {
        match fs::read_to_string(self.folder.path().join(&request.given)) {
            Err(_) if request.optional => Ok(None),
            text => Ok(Some(SourceInfo {
                name: request.name.clone(),
                sha256: text?,
                ..Default::default()
            })),
        }
    }

    fn open(&self, request: &SourceRequest, _: &str) -> Result<PathBuf> {
        Ok(self.folder.path().join(&request.given))
    }
}

impl Lab {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let lab = Self { cache: Cache::new(&folder.path().join("cache")), folder };
        lab.write("a", "12");
        lab
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    pub fn runner(&self) -> Runner<'_> {
        let progress = MultiProgress::with_draw_target(ProgressDrawTarget::hidden());
        Runner { cache: &self.cache, sources: self, pipeline: "toy", progress }
    }

    pub fn run<'a>(&self, plan: &'a Plan) -> Result<Run<'a>> {
        self.runner().run(plan, &Vec::from_iter(0..plan.nodes.len()), &[])
    }

    /// The names of the nodes that a run computes, and the total that it ends with.
    pub fn computes(&self, plan: &Plan) -> (Vec<String>, String) {
        let run = self.run(plan).unwrap();
        let ran = run
            .finished()
            .filter(|outcome| !outcome.1.cached)
            .map(|outcome| plan.nodes[outcome.0].name.clone());
        let total = run.get(plan.nodes.len() - 1).unwrap().artifact("total");
        (ran.collect(), fs::read_to_string(total).unwrap())
    }

    pub fn status(&self, plan: &Plan) -> Vec<Status> {
        self.runner().status(plan).0
    }
}
