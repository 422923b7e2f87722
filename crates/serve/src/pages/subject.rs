//! The pages of a disease, an lncRNA and a pair.

use std::cmp::Reverse;

use anyhow::Result;
use axum::response::Response;
use lncast_artifact::schema::Prediction;
use lncast_core::{Disease, Entity, Evidence, Text};
use lncast_query::Subject;
use serde_json::{Value, json};

use super::answer;
use crate::app::App;
use crate::known::{Pair, pairs_of, papers};
use crate::request::Request;

const KNOWN_PAIRS: usize = 15;
const REPORTS_OF_A_PAIR: usize = 3;

pub fn disease(app: &App, request: &Request) -> Result<Response> {
    let disease = app.knowledge.find_disease(&request.name)?;
    let candidates = app.rank(request, &Subject::Diseases(vec![disease.clone()]));
    let pairs =
        app.knowledge.evidence_of_disease(&disease.name).chunk_by(|a, b| a.lncrna == b.lncrna);
    subject(app, request, disease_facts(app, &disease)?, candidates, pairs.collect())
}

pub fn lncrna(app: &App, request: &Request) -> Result<Response> {
    let lncrna = app.knowledge.find_lncrna(&request.name)?;
    let pairs = app.index.of_lncrna(&app.knowledge, &lncrna);
    subject(
        app,
        request,
        lncrna_facts(app, &lncrna)?,
        app.rank(request, &Subject::Lncrna(lncrna.clone())),
        pairs,
    )
}

/// A method that cannot answer leaves the rest of the page, with its switch of method.
fn subject(
    app: &App,
    request: &Request,
    facts: Value,
    candidates: Result<Vec<Prediction>>,
    mut pairs: Vec<&[Evidence]>,
) -> Result<Response> {
    pairs.sort_by_cached_key(|&rows| Reverse(papers(rows)));
    let shown = pairs.iter().take(if request.all_known { usize::MAX } else { KNOWN_PAIRS });
    let side = &app.knowledge.side;
    let ranked = candidates.iter().flatten();
    let candidate_pairs = match facts["kind"] == json!(Entity::Disease) {
        true => pairs_of(&app.knowledge, Entity::Lncrna, ranked.map(|row| &row.lncrna)),
        false => pairs_of(&app.knowledge, Entity::Disease, ranked.map(|row| &row.disease)),
    };
    let context = json!({
        "candidate_pairs": candidate_pairs,
        "subject": facts,
        "typed": request.name,
        "candidates": candidates.as_ref().ok(),
        "failure": candidates.as_ref().err().map(|error| format!("{error:#}")),
        "is_cut": candidates.as_ref().ok().map(Vec::len) == request.ranking().limit(),
        "has_unstudied": !side.lncrnas().is_empty(),
        "pair_count": pairs.len(),
        "papers": papers(pairs.iter().copied().flatten()),
        "pairs": Vec::from_iter(shown.map(|rows| Pair::new(rows, REPORTS_OF_A_PAIR))),
    });
    answer(app, request, "subject.html", context)
}

fn disease_facts(app: &App, disease: &Disease) -> Result<Value> {
    let mesh = app.knowledge.vocabulary.diseases()?.mesh();
    let under =
        disease.under.iter().filter_map(|id| mesh.get(id)).map(|descriptor| &descriptor.heading);
    Ok(json!({
        "kind": Entity::Disease,
        "name": disease.name,
        "mesh_id": disease.mesh_id,
        "under": Vec::from_iter(under),
    }))
}

fn lncrna_facts(app: &App, name: &Text) -> Result<Value> {
    let gene = app.knowledge.vocabulary.genes()?.resolve(name).facts;
    let (hgnc_id, ensembl_id) = match app.knowledge.lncrna(name) {
        Some(row) => (&row.hgnc_id, &row.ensembl_id),
        None => (&gene.hgnc_id, &gene.ensembl_id),
    };
    Ok(
        json!({ "kind": Entity::Lncrna, "name": name, "hgnc_id": hgnc_id, "ensembl_id": ensembl_id }),
    )
}

pub fn pair(app: &App, request: &Request) -> Result<Response> {
    let knowledge = &*app.knowledge;
    let (disease, typed) = (knowledge.find_disease(request.disease()?)?, request.lncrna()?);
    // A protein-coding gene is no candidate, but a source may still pair it with a disease.
    let lncrna = knowledge
        .lncrna(typed)
        .map_or_else(|| knowledge.find_lncrna(typed), |found| Ok(found.name.clone()))?;
    let rows = knowledge.evidence_of_pair(&disease.name, &lncrna);
    let context = json!({
        "disease": disease_facts(app, &disease)?,
        "lncrna": lncrna_facts(app, &lncrna)?,
        "reasons": app.explain(request, &disease, &lncrna)?,
        "known": (!rows.is_empty()).then(|| Pair::new(rows, usize::MAX)),
    });
    answer(app, request, "pair.html", context)
}
