//! The stage that writes the report.

use std::collections::BTreeSet;
use std::path::Path;

use crate::{Contents, GeneList, MethodInfo, Ranking, TOP};
use anyhow::{Context, Result, anyhow};
use lncast_artifact::Reader;
use lncast_artifact::schema::{
    CaseStudy, Comparison, CurvePoint, EvidenceEnd, KnownPair, Metric, NameDecision, Overview,
    PairedTest, Prediction, RankedGene, Reason, Reliability, Reproduced,
};
use lncast_artifact::{ReadArtifacts, kind, many};
use lncast_core::{Descriptor, Lncrna, Names, OntologyTerm, Record, Value};
use lncast_flow::{Input, Job, Registry, Stage};
use lncast_models::Method;
use lncast_query::with_own_numbers;
use lncast_resolve::DiseaseResolver;
use serde::{Deserialize, Serialize};

pub fn register(registry: &mut Registry) {
    registry.add::<Report>(env!("LNCAST_FINGERPRINT"));
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Report {
    title: String,
}

impl Default for Report {
    fn default() -> Self {
        Self { title: "lncRNAs and diseases".into() }
    }
}

impl Stage for Report {
    const NAME: &'static str = "report";
    const ABOUT: &'static str = "Writes one HTML file to send, with its figures and tables";
    const READS_PROVENANCE: bool = true;

    fn inputs(&self) -> Vec<Input> {
        let inputs = [
            many::<Prediction>(),
            many::<RankedGene>(),
            many::<Reason>(),
            many::<EvidenceEnd>(),
            many::<Descriptor>(),
            many::<OntologyTerm>(),
            many::<KnownPair>(),
            many::<NameDecision>(),
            many::<Lncrna>(),
            many::<Overview>(),
            many::<Metric>(),
            many::<Comparison>(),
            many::<PairedTest>(),
            many::<CurvePoint>(),
            many::<Reliability>(),
            many::<Reproduced>(),
            many::<CaseStudy>(),
        ];
        inputs.map(Input::optional).into()
    }

    fn outputs(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn run(&self, job: &Job) -> Result<()> {
        let pairs = job.inputs.paths(kind::<KnownPair>()).next().map(lncast_artifact::read);
        let mut contents = Contents {
            title: self.title.clone(),
            notices: job.notices.clone(),
            rankings: rankings(job)?,
            pairs: pairs.transpose()?.unwrap_or_default(),
            gene_lists: gene_lists(job)?,
            synonyms: Vec::new(),
            dossiers: Vec::new(),
            evidence_end: job.inputs.read::<EvidenceEnd>()?.into_iter().next().map(|end| end.month),
            names: job.inputs.read()?,
            overview: job.inputs.read()?,
            metrics: job.inputs.read()?,
            comparisons: job.inputs.read()?,
            tests: job.inputs.read()?,
            curves: job.inputs.read()?,
            reliability: job.inputs.read()?,
            reproduced: job.inputs.read()?,
            case_studies: job.inputs.read()?,
            own_list: None,
            methods: Vec::new(),
            stages: job.provenance.clone(),
        };
        let genes = job.inputs.read::<Lncrna>()?.into_iter();
        let no_lncrnas =
            Names::from_iter(genes.filter(|gene| !gene.may_be_candidate()).map(|gene| gene.name));
        contents.pairs.retain(|pair| no_lncrnas.index_of(&pair.lncrna).is_none());
        if !contents.rankings.is_empty() {
            let resolver = DiseaseResolver::new(job.inputs.read()?, job.inputs.read()?, &[])?;
            contents.synonyms =
                resolver.synonyms().map(|(synonym, name)| (synonym.clone(), name)).collect();
        }
        let listed = Vec::from_iter(contents.gene_lists.iter().map(|list| list.genes.clone()));
        for path in job.inputs.paths(kind::<Reason>()) {
            let reasons: Vec<Reason> = lncast_artifact::read(path)?;
            let list = listed.iter().find(|list| {
                reasons.first().is_some_and(|first| {
                    (&first.disease, &first.method) == (&list[0].disease, &list[0].method)
                })
            });
            contents.add_dossier(reasons, list.map_or(&[], Vec::as_slice));
        }
        contents.methods = methods(&contents);
        for (name, bytes) in crate::render(&contents)? {
            std::fs::write(job.extra_path(&name)?, bytes)?;
        }
        job.say("open report.html in a browser");
        Ok(())
    }
}

fn rankings(job: &Job) -> Result<Vec<Ranking>> {
    let mut rankings = Vec::new();
    for input in job.inputs.files(kind::<Prediction>()) {
        let rows = heads(&input.path)?;
        let Some(Prediction { method, .. }) = rows.first() else { continue };
        let maker = job.provenance.iter().find(|step| step.name == input.maker);
        let maker = maker.context("the predictions have no provenance")?;
        let given = maker.parameters[&**method].as_object().into_iter().flatten();
        rankings.push(Ranking {
            label: label(method),
            stage: maker.name.clone(),
            parameters: given
                .filter_map(|(name, value)| Some((name.clone(), value.as_f64()?)))
                .collect(),
            remarks: maker.summary.clone(),
            rows,
        });
    }
    let labels: Vec<_> = rankings.iter().map(|ranking| ranking.label.clone()).collect();
    for ranking in &mut rankings {
        if labels.iter().filter(|&label| *label == ranking.label).count() > 1 {
            ranking.label = format!("{}, in {}", ranking.label, ranking.stage);
        }
    }
    Ok(rankings)
}

fn gene_lists(job: &Job) -> Result<Vec<GeneList>> {
    let mut lists = Vec::new();
    for path in job.inputs.paths(kind::<RankedGene>()) {
        let genes: Vec<RankedGene> = lncast_artifact::read(path)?;
        if let Some(first) = genes.first() {
            lists.push(GeneList {
                label: label(&first.method),
                sheet: with_own_numbers(&genes),
                genes,
            });
        }
    }
    Ok(lists)
}

fn label(method: &str) -> String {
    lncast_models::find(method).map_or_else(|| method.to_owned(), Method::label)
}

/// Never holds the whole file, which may have every pair.
fn heads(path: &Path) -> Result<Vec<Prediction>> {
    let (reader, mut rows) = (Reader::open(path)?, Vec::new());
    let rank =
        reader.columns().iter().position(|name| name == "rank").context("no column `rank`")?;
    reader.for_each_row(|row| {
        if matches!(row[rank], Value::Integer(rank) if rank <= TOP as i64) {
            let mut cells = row.iter().cloned();
            let row = Prediction::from_values(|| cells.next().unwrap_or(Value::Missing));
            rows.push(row.map_err(|(column, value)| anyhow!("`{value}` is no {column}"))?);
        }
        Ok(true)
    })?;
    Ok(rows)
}

/// What the registry says of the methods that the artifacts name.
fn methods(contents: &Contents) -> Vec<MethodInfo> {
    let ranking = contents.rankings.iter().map(|ranking| &*ranking.rows[0].method);
    let ranking = ranking.chain(contents.gene_lists.iter().map(|list| &*list.genes[0].method));
    let evaluated = contents.overview.iter().map(|row| &*row.method);
    let studied = contents.case_studies.iter().map(|row| &*row.method);
    let explained =
        contents.dossiers.iter().filter_map(|(reasons, _)| Some(&*reasons.first()?.method));
    let named: BTreeSet<_> = ranking.chain(explained).chain(evaluated).chain(studied).collect();

    lncast_models::methods()
        .iter()
        .filter(|method| named.contains(method.name))
        .map(MethodInfo::from)
        .collect()
}
