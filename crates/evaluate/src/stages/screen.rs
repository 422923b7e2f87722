use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use lncast_artifact::schema::{Evaluation, Pool, Protocol, Similarity};
use lncast_artifact::{ReadArtifacts, dataset_inputs};
use lncast_core::{Associations, Dataset, Evidence, Names, Text};
use lncast_flow::{Input, Job, ParameterError, Stage};
use lncast_models::{Choice, Training};
use lncast_table::Synonyms;
use serde::{Deserialize, Serialize};

use super::evaluate;
use crate::{Shard, Split, Subject};

const GENE: Synonyms = &["ensgene", "ensembl id", "gene id", "gene"];

#[derive(Serialize, Deserialize)]
pub struct Screen {
    dataset: Option<Text>,
    title: Option<Text>,
    /// For each column of 1s and 0s, the data set's name of the disease that it tests.
    hits: BTreeMap<String, Text>,
    #[serde(flatten)]
    choice: Choice,
}

impl Stage for Screen {
    const NAME: &'static str = "screen";
    const ABOUT: &'static str =
        "Finds where a method ranks the hits of a screen, among the genes tested";
    const READS_SOURCE: bool = true;

    fn check(&mut self) -> Result<(), ParameterError> {
        evaluate::check(&mut self.choice).map(drop)
    }

    fn inputs(&self) -> Vec<Input> {
        dataset_inputs()
    }

    fn outputs(&self) -> Vec<&'static str> {
        evaluate::outputs()
    }

    fn run(&self, job: &Job) -> Result<()> {
        let (source, model) = (job.source()?, self.choice.build()?);
        let split = self
            .split(&source.path, &job.inputs.dataset()?)
            .with_context(|| format!("cannot use {}", source.info.name))?;
        let labels = evaluate::evaluation(&self.choice, Similarity::PerFold)?;
        let evaluation =
            Evaluation { dataset: self.dataset.clone(), title: self.title.clone(), ..labels };
        let subject = Subject {
            evaluation,
            global: false,
            exchangeable: false,
            fit: &|_, training: Training| model.fit(training),
        };
        evaluate::run(job, &[split], &subject, Shard::WHOLE)
    }
}

impl Screen {
    /// The hits are hidden, with any papers on the same pairs. All other papers are trained on.
    fn split(&self, path: &std::path::Path, dataset: &Dataset) -> Result<Split> {
        let sheets = lncast_table::read(path)?;
        let table = sheets
            .iter()
            .find_map(|sheet| sheet.table_with(&[GENE]))
            .context("it has no column `gene`")?;
        let (gene, diseases) = (table.require(GENE)?, dataset.disease_names());
        let mut columns = Vec::new();
        for (header, disease) in &self.hits {
            ensure!(
                diseases.index_of(disease).is_some(),
                "the evidence has no disease called `{disease}`"
            );
            columns.push((table.require(&[header])?, disease));
        }
        let names = dataset.lncrnas.iter().filter(|row| row.may_be_candidate());
        let names: HashMap<&str, &Text> = names
            .flat_map(|row| row.ensembl_id.iter().chain([&row.name]).map(|key| (&**key, &row.name)))
            .collect();

        let (mut tested, mut hits, mut unknown) = (Vec::new(), Vec::new(), 0);
        for row in table.rows()? {
            let Some(&lncrna) = names.get(row.cell(gene)) else {
                unknown += 1;
                continue;
            };
            tested.push(lncrna.clone());
            for &(column, disease) in &columns {
                if table.number(row, column)?.is_some_and(|hit| hit != 0.0) {
                    hits.push(Evidence {
                        lncrna: lncrna.clone(),
                        disease: disease.clone(),
                        ..Evidence::default()
                    });
                }
            }
        }
        ensure!(!hits.is_empty(), "none of its hits is an lncRNA of the data");
        let tested = Names::from_iter(tested);
        let lncrnas = dataset.lncrna_names().with(tested.iter().cloned());
        let hidden = Associations::from_evidence(diseases.clone(), lncrnas.clone(), &hits);
        let data = Associations::from_evidence(
            diseases,
            lncrnas.clone(),
            dataset.evidence.iter().chain(&hits),
        );
        let folds = vec![hidden.pairs().collect()];
        Ok(Split {
            reported: hidden,
            ruled_out: lncrnas.iter().map(|name| tested.index_of(name).is_none()).collect(),
            remarks: vec![format!("{unknown} rows of the screen name no lncRNA of the data")],
            ..Split::new(
                dataset,
                dataset.side.clone(),
                Protocol::Screen,
                vec![Pool::All],
                data,
                folds,
            )
        })
    }
}
