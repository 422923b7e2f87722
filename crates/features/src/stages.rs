//! The stages that store what every model of a data set shares.

use crate::{Features, Side, Stored};
use anyhow::Result;
use lncast_artifact::{ReadArtifacts, WriteArtifacts, dataset_inputs, kind, one};
use lncast_core::{Dataset, DiseaseSimilarity, Feature, Measure, Measurement};
use lncast_flow::{Input, InputFile, Inputs, Job, Registry, Stage};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Similarity {}

impl Stage for Similarity {
    const NAME: &'static str = "similarity";
    const ABOUT: &'static str = "Wang and content similarity of the data set's diseases";

    fn inputs(&self) -> Vec<Input> {
        dataset_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<DiseaseSimilarity>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let dataset = job.inputs.dataset()?;
        let (diseases, lncrnas) = (dataset.disease_names(), dataset.lncrna_names());
        let given = dataset.side.similarity.iter().flat_map(|row| [&row.disease_a, &row.disease_b]);
        let given: lncast_core::Names = given.cloned().collect();
        let features = Features::new(diseases.clone(), lncrnas, dataset.side.into());
        features.ensure_similarities_fit()?;
        // Readers take every disease in the written table to have a known similarity. So one that
        // neither MeSH nor the user's table has must not be written.
        let is_placed = |&disease: &usize| {
            features.in_mesh()[disease] || given.index_of(&diseases[disease]).is_some()
        };
        let placed: Vec<_> = (0..diseases.len()).filter(is_placed).collect();
        let mut writer = job.writer()?;
        for (measure, matrix) in
            [(Measure::Wang, features.wang()), (Measure::Content, features.content())]
        {
            for (position, &a) in placed.iter().enumerate() {
                let row = |&b: &usize| DiseaseSimilarity {
                    disease_a: diseases[a].clone(),
                    disease_b: diseases[b].clone(),
                    similarity: matrix[(a, b)],
                    measure: Some(measure),
                };
                let rows = placed[position..].iter().map(row).filter(|row| row.similarity > 0.0);
                writer.write(&Vec::from_iter(rows))?;
            }
        }
        writer.finish()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeasuredFeatures {}

impl Stage for MeasuredFeatures {
    const NAME: &'static str = "features";
    const ABOUT: &'static str =
        "Derives measurements from side data, and scales all into the models' terms";

    fn inputs(&self) -> Vec<Input> {
        dataset_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<Feature>(), kind::<Measurement>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let side = Side::new(job.inputs.dataset()?.side, Stored::default());
        job.write(side.measurements())?;
        job.write(side.features())
    }
}

pub fn register(registry: &mut Registry) {
    registry.add::<Similarity>(env!("LNCAST_FINGERPRINT"));
    registry.add::<MeasuredFeatures>(env!("LNCAST_FINGERPRINT"));
}

/// The inputs that [`read_dataset`] reads.
pub fn stored_inputs() -> Vec<Input> {
    let stored = [
        one::<Feature>().optional(),
        one::<DiseaseSimilarity>().optional().only_from(Similarity::NAME),
    ];
    [dataset_inputs(), stored.into()].concat()
}

/// A data set with what these stages stored of it. Only an evaluation must do without, and compute
/// its features from what its split leaves.
pub fn read_dataset(inputs: &Inputs) -> Result<(Dataset, Stored)> {
    let of_similarity = inputs.only_from(Similarity::NAME);
    let has_features = inputs.paths(kind::<Feature>()).next().is_some();
    let has_similarity = !of_similarity.0.is_empty();
    // Stored features stand in for the sources' measurements, which may be many.
    let is_given = |file: &&InputFile| {
        file.only_from.is_none() && !(has_features && file.kind == kind::<Measurement>())
    };
    let given = Inputs(inputs.0.iter().filter(is_given).cloned().collect());
    let (features, dataset) =
        rayon::join(|| has_features.then(|| inputs.read()), || given.dataset());
    let dataset = dataset?;
    let stored = Stored {
        features: features.transpose()?,
        similarity: has_similarity.then(|| (dataset.disease_names(), of_similarity.read_later())),
    };
    Ok((dataset, stored))
}
