use std::collections::BTreeMap;

use anyhow::Result;
use lncast_artifact::schema::{CaseStudy, Prediction};
use lncast_artifact::{ReadArtifacts, WriteArtifacts, kind, many};
use lncast_core::Text;
use lncast_flow::{Input, Job, Stage};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseStudies {
    dataset: Option<Text>,
    /// Ranks by method, disease and lncRNA.
    published: BTreeMap<Text, BTreeMap<Text, BTreeMap<Text, u32>>>,
}

impl Stage for CaseStudies {
    const NAME: &'static str = "case-studies";
    const ABOUT: &'static str = "Sets a paper's ranks beside predicted ones";

    fn inputs(&self) -> Vec<Input> {
        vec![many::<Prediction>()]
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<CaseStudy>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let predictions = job.inputs.read::<Prediction>()?;
        let predicted =
            predictions.iter().map(|row| ((&row.method, &row.disease, &row.lncrna), row.rank));
        let predicted: BTreeMap<_, _> = predicted.collect();
        let mut rows = Vec::new();
        for (method, diseases) in &self.published {
            for (disease, lncrnas) in diseases {
                let start = rows.len();
                rows.extend(lncrnas.iter().map(|(lncrna, &published)| CaseStudy {
                    dataset: self.dataset.clone(),
                    method: method.clone(),
                    disease: disease.clone(),
                    lncrna: lncrna.clone(),
                    published,
                    rank: predicted.get(&(method, disease, lncrna)).copied(),
                }));
                rows[start..].sort_by_key(|row| row.published);
            }
        }
        job.write(&rows)
    }
}
