//! From a stage's inputs to a model that can be asked.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use lncast_artifact::schema::Learned;
use lncast_artifact::{ReadArtifacts, Reader, kind, many, one};
use lncast_core::{Associations, Descriptor, Gene, OntologyTerm, OtherSpecies, Override, Value};
use lncast_features::stages::{read_dataset, stored_inputs};
use lncast_flow::{Input, Inputs};
use lncast_models::{Choice, OWN};
use lncast_resolve::{DiseaseResolver, GeneResolver};

use crate::{Knowledge, Predictor, Vocabulary};

/// The row of a stored model that tells which evidence it was fitted to.
pub(super) const EVIDENCE: &str = "size of the evidence";

pub(super) fn evidence_size(known: &Associations) -> Vec<f64> {
    [known.diseases().len(), known.lncrnas().len(), known.pair_count(), known.reports().len()]
        .map(|count| count as f64)
        .into()
}

/// The inputs that [`knowledge`] and [`stored_model`] read.
pub(super) fn question_inputs() -> Vec<Input> {
    let vocabularies = [
        many::<Gene>(),
        many::<Descriptor>(),
        many::<OntologyTerm>(),
        many::<Override>().optional(),
    ];
    stored_inputs()
        .into_iter()
        .chain(vocabularies)
        .chain([one::<Learned>().optional(), one::<OtherSpecies>().optional()])
        .collect()
}

pub fn knowledge(inputs: &Inputs) -> Result<Arc<Knowledge>> {
    let overrides: Arc<[Override]> = inputs.read()?.into();
    let (genes, mesh, ontology) = (inputs.read_later(), inputs.read_later(), inputs.read_later());
    let gene_overrides = overrides.clone();
    let vocabulary = Vocabulary::new(
        move || GeneResolver::new(genes()?, &gene_overrides),
        move || DiseaseResolver::new(mesh()?, ontology()?, &overrides),
    );
    let (dataset, stored) = read_dataset(inputs)?;
    Ok(Arc::new(Knowledge::new(dataset, stored, inputs.read()?, vocabulary)))
}

/// What a stage upstream has stored for the chosen method. Another method's model is passed over.
pub fn stored_model(
    inputs: &Inputs,
    knowledge: &Knowledge,
    choice: &Choice,
) -> Result<Option<lncast_models::Learned>> {
    let choice = knowledge.settle(choice)?;
    let Some(file) = inputs.files(kind::<Learned>()).next() else { return Ok(None) };
    let mut model = None;
    Reader::open(&file.path)?.for_each_row(|row| {
        model = row.first().cloned();
        Ok(false)
    })?;
    let Some(Value::Text(model)) = model else { bail!("`{}` stored no model", file.maker) };
    let stored: Choice = serde_json::from_str(&model)?;
    if stored.method != choice.method {
        return Ok(None);
    }
    let (theirs, ours) = (stored.parameters()?, choice.parameters()?);
    if let Some(key) =
        theirs.keys().chain(ours.keys()).find(|&key| theirs.get(key) != ours.get(key))
    {
        let [theirs, ours] =
            [&theirs, &ours].map(|values| values.get(key).map_or("unset".into(), f64::to_string));
        bail!(
            "`{method}.{key}` is {ours} here, but {theirs} in the model that `{maker}` stored; \
             give both stages the same value",
            method = choice.method,
            maker = file.maker,
        );
    }
    let rows = inputs.read::<Learned>()?.into_iter();
    let learned: lncast_models::Learned =
        rows.map(|row| (row.name.to_string(), row.values)).collect();
    ensure!(
        choice.method == OWN.name
            || learned.get(EVIDENCE) == Some(&evidence_size(&knowledge.known)),
        "the model that `{}` stored was fitted to other evidence than this stage reads",
        file.maker
    );
    Ok(Some(learned))
}

pub(super) fn predictor(
    inputs: &Inputs,
    knowledge: Arc<Knowledge>,
    choice: &Choice,
) -> Result<Predictor> {
    let learned = stored_model(inputs, &knowledge, choice)?;
    Predictor::new(knowledge, choice, learned)
}

/// Freeing the data takes a tenth of a question's time, which the answer need not wait for.
pub(super) fn free_later(data: impl Send + 'static) {
    rayon::spawn(move || drop(data));
}
