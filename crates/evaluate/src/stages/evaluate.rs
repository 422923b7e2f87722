use crate::{Ranked, Shard, Split, Subject, rank};
use anyhow::Result;
use lncast_artifact::schema::{Evaluation, HiddenRank, Reliability, Similarity};
use lncast_artifact::{ReadArtifacts, WriteArtifacts, dataset_inputs, kind};
use lncast_core::Text;
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_models::{Choice, Fidelity, Method, Role, Training};

use super::design::stage_with_design;

stage_with_design! {
    pub struct Evaluate {
        dataset: Option<Text>,
        title: Option<Text>,
        similarity: Similarity,
        shard: Option<u32>,
        shards: Option<u32>,
        #[serde(flatten)]
        choice: Choice,
    }
}

/// The labels of a method's evaluation.
pub fn evaluation(choice: &Choice, similarity: Similarity) -> Result<Evaluation> {
    let (method, parameters) = (choice.chosen()?, choice.parameters()?.into_iter());
    let leaking = (similarity == Similarity::Once).then_some("leaking");
    let rebuilt = (method.fidelity == Fidelity::Reconstruction).then_some("reconstruction");
    Ok(Evaluation {
        method: method.name.into(),
        parameters: joined(parameters.map(|(name, value)| format!("{name}={value}")), " "),
        similarity,
        caveat: joined(leaking.into_iter().chain(rebuilt).map(String::from), ", "),
        control: method.role == Role::Control,
        ..Evaluation::default()
    })
}

/// Checks the choice. Unless another is named, `forecast` is evaluated.
pub fn check(choice: &mut Choice) -> Result<&'static Method, ParameterError> {
    let checked = choice.settled(false).and_then(|settled| {
        *choice = settled;
        choice.chosen()
    });
    checked.map_err(|error| ParameterError::new(error.key, error.message))
}

fn joined(words: impl Iterator<Item = String>, between: &str) -> Option<Text> {
    words.reduce(|all, word| all + between + &word).map(Text::from)
}

impl Stage for Evaluate {
    const NAME: &'static str = "evaluate";
    const ABOUT: &'static str = "Hides pairs from one method, and finds where it ranks them";

    fn check(&mut self) -> Result<(), ParameterError> {
        self.check_design()?;
        if check(&mut self.choice)?.role == Role::Control {
            // A control computes no similarity, so it has nothing to leak.
            self.similarity = Similarity::PerFold;
        }
        Shard::new(self.shard, self.shards).map(drop)
    }

    fn inputs(&self) -> Vec<Input> {
        dataset_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        outputs()
    }

    fn run(&self, job: &Job) -> Result<()> {
        let (method, model) = (self.choice.chosen()?, self.choice.build()?);
        let splits = self.design().splits(&job.inputs.dataset()?)?;
        // So that one list of controls serves every data set.
        if method.needs_pmids && !splits.iter().all(Split::trains_on_pmids) {
            job.say(format!("`{}` is not evaluated: it needs PubMed IDs", method.name));
            return write(job, Vec::new());
        }
        let fit = |_, training: Training| model.fit(training);
        let evaluation = Evaluation {
            dataset: self.dataset.clone(),
            title: self.title.clone(),
            ..evaluation(&self.choice, self.similarity)?
        };
        let subject = Subject {
            evaluation,
            global: method.global,
            exchangeable: method.exchangeable,
            fit: &fit,
        };
        run(job, &splits, &subject, Shard::new(self.shard, self.shards)?)
    }
}

/// What [`run`] writes.
pub fn outputs() -> Vec<&'static str> {
    vec![kind::<HiddenRank>(), kind::<Evaluation>(), kind::<Reliability>()]
}

pub fn run(job: &Job, splits: &[Split], subject: &Subject, shard: Shard) -> Result<()> {
    let mut pools = Vec::new();
    job.progress.set_length(splits.iter().map(|split| shard.folds(split).len() as u64).sum());
    for split in splits {
        pools.append(&mut rank(split, subject, shard, || job.progress.inc(1))?);
    }
    splits[0].remarks.iter().for_each(|remark| job.say(remark));
    write(job, pools)
}

fn write(job: &Job, pools: Vec<Ranked>) -> Result<()> {
    let (mut ranks, mut evaluations, mut reliability) = (job.writer()?, Vec::new(), Vec::new());
    for mut pool in pools {
        ranks.write(&pool.ranks)?;
        evaluations.push(pool.evaluation);
        reliability.append(&mut pool.reliability);
    }
    job.write(&evaluations)?;
    job.write(&reliability)?;
    ranks.finish()
}
