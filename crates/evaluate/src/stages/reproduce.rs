use std::collections::BTreeMap;

use anyhow::Result;
use lncast_artifact::schema::{Metric, Pool, Protocol, Reproduced, Similarity, Statistic, Subset};
use lncast_artifact::{ReadArtifacts, WriteArtifacts, kind, many};
use lncast_core::Text;
use lncast_flow::{Input, Job, Stage};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reproduce {
    figures: Vec<Figure>,
}

/// One metric of every method that was evaluated under this label and protocol.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Figure {
    origin: Text,
    dataset: Option<Text>,
    protocol: Protocol,
    metric: Statistic,
    /// By the method's name or, in a grid, by its parameters.
    #[serde(default)]
    published: BTreeMap<Text, f64>,
}

impl Stage for Reproduce {
    const NAME: &'static str = "reproduce";
    const ABOUT: &'static str = "Sets published figures beside regenerated and leak-free ones";

    fn inputs(&self) -> Vec<Input> {
        vec![many::<Metric>()]
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<Reproduced>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let metrics = job.inputs.read::<Metric>()?;
        job.write(&self.figures.iter().flat_map(|figure| figure.rows(&metrics)).collect::<Vec<_>>())
    }
}

impl Figure {
    fn rows(&self, metrics: &[Metric]) -> Vec<Reproduced> {
        let wanted = (&self.dataset, self.protocol, self.metric, Subset::All);
        let mut rows: Vec<Reproduced> = Vec::new();
        for measured in metrics.iter().filter(|metric| {
            (&metric.dataset, metric.protocol, metric.metric, metric.subset) == wanted
        }) {
            let same = |row: &Reproduced| {
                (&row.method, &row.parameters) == (&measured.method, &measured.parameters)
            };
            let index = rows.iter().position(same).unwrap_or_else(|| {
                rows.push(self.row(measured));
                rows.len() - 1
            });
            let row = &mut rows[index];
            match (measured.similarity, measured.pool) {
                (Similarity::Once, Pool::All) => row.leaking = Some(measured.value),
                (Similarity::PerFold, Pool::All) => row.leak_free = Some(measured.value),
                (Similarity::PerFold, Pool::Warm) => row.warm = Some(measured.value),
                _ => {}
            }
        }
        rows
    }

    fn row(&self, of: &Metric) -> Reproduced {
        let mut keys = of.parameters.iter().chain([&of.method]);
        // Here the leak has a column of its own.
        let caveat = of
            .caveat
            .iter()
            .flat_map(|caveats| caveats.split(", "))
            .find(|&caveat| caveat != "leaking");
        Reproduced {
            origin: self.origin.clone(),
            dataset: of.dataset.clone(),
            method: of.method.clone(),
            parameters: of.parameters.clone(),
            caveat: caveat.map(Text::from),
            protocol: of.protocol,
            metric: of.metric,
            published: keys.find_map(|key| self.published.get(key).copied()),
            ..Reproduced::default()
        }
    }
}
