//! The pages of a disease, an lncRNA and a pair.

use std::cmp::Reverse;

use anyhow::Result;
use axum::response::Response;
use lncast_artifact::schema::{Prediction, RankedGene};
use lncast_core::{Disease, Entity, Evidence, Text};
use lncast_query::{Question, Subject, Top, place_in_list};
use serde_json::{Value, json};

use super::answer;
use super::heat::heat;
use crate::app::{App, FORECAST};
use crate::known::{Pair, pairs_of, papers};
use crate::request::Request;
use lncast_page::dossier;

const KNOWN_PAIRS: usize = 15;
const REPORTS_OF_A_PAIR: usize = 3;

pub fn disease(app: &App, request: &Request) -> Result<Response> {
    let disease = app.knowledge.find_disease(&request.name)?;
    let candidates = app.rank(request, &Subject::Diseases(vec![disease.clone()]));
    let pairs =
        app.knowledge.evidence_of_disease(&disease.name).chunk_by(|a, b| a.lncrna == b.lncrna);
    let (pairs, coding): (Vec<_>, Vec<_>) =
        pairs.partition(|rows| app.knowledge.may_be_candidate(&rows[0].lncrna));
    let scores =
        Vec::from_iter(candidates.iter().flatten().map(|row| (row.lncrna.clone(), row.score)));
    let mut facts = disease_facts(app, &disease)?;
    facts["heat"] =
        if candidates.is_ok() { heat(app, request, &disease, &scores)? } else { Value::Null };
    facts["ending"] = json!(app.knowledge.ending(Some(&disease.name)));
    facts["coding"] = coding.len().into();
    if !facts["heat"].is_null() {
        let mut asked = Request { method: Some(FORECAST.into()), ..Request::default() };
        asked.question.top = "10".parse().ok();
        facts["expected"] = json!(app.rank(&asked, &Subject::Diseases(vec![disease]))?);
        facts["horizon"] = json!(app.offer(&asked)?.horizon());
    }
    subject(app, request, facts, candidates, pairs)
}

pub fn lncrna(app: &App, request: &Request) -> Result<Response> {
    let lncrna = app.knowledge.find_lncrna(&request.name)?;
    let pairs = app.knowledge.evidence_of_lncrna(&lncrna).collect();
    let mut facts = lncrna_facts(app, &lncrna)?;
    facts["dossier"] = dossier(&app.knowledge.facts(&lncrna)?);
    facts["dossier"]["lncrna"] = json!(lncrna);
    subject(app, request, facts, app.rank(request, &Subject::Lncrna(lncrna.clone())), pairs)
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
        "typed": request.typed.as_ref().unwrap_or(&request.name),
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

/// A gene of her list or of a source is taken by its name there, even if it is no candidate.
pub fn find_gene(app: &App, name: &str, list: &[RankedGene]) -> Result<Text> {
    let listed = || {
        list.iter()
            .find(|gene| gene.score.is_some() && &*gene.lncrna == name)
            .map(|gene| gene.lncrna.clone())
    };
    let known = app.knowledge.lncrna(name).map(|gene| gene.name.clone()).or_else(listed);
    known.map_or_else(|| app.knowledge.find_lncrna(name), Ok)
}

/// Its rank is that of the list from which it was opened.
pub fn pair(app: &App, request: &Request) -> Result<Response> {
    let disease = app.knowledge.find_disease(request.disease()?)?;
    let list = request.list.as_ref().map(|_| app.rank_among(request, &disease)).transpose()?;
    let genes = list.as_ref().map_or(&[][..], |list| &list.genes);
    let lncrna = find_gene(app, request.lncrna()?, genes)?;
    let mut reasons = app.explain(request, &disease, &lncrna)?;
    place_in_list(&mut reasons, genes);
    let mut dossier = dossier(&reasons);
    if request.kind == Some(Entity::Lncrna) {
        let question = Question { top: Some(Top::All), ..request.question.clone() };
        let all = app.rank(
            &Request { method: request.method.clone(), question, ..Request::default() },
            &Subject::Lncrna(lncrna.clone()),
        )?;
        let own = all.iter().find(|row| row.disease == disease.name);
        let first_of_tie = own.and_then(|own| {
            all.iter().find(|row| (row.score, row.specificity) == (own.score, own.specificity))
        });
        dossier["rank"] = json!(first_of_tie.map(|row| json!({ "value": row.rank, "detail": format!("of {} diseases for {lncrna}", all.len()) })));
    }
    reasons.retain(|reason| reason.section < lncast_artifact::schema::Section::Locus);
    let rows = app.knowledge.evidence_of_pair(&disease.name, &lncrna);
    let context = json!({
     "disease": disease_facts(app, &disease)?,
     "lncrna": lncrna_facts(app, &lncrna)?,
     "it": dossier,
     "own": genes.iter().find(|gene| gene.score.is_some() && gene.lncrna == lncrna),
     "reasons": reasons,
     "known": (!rows.is_empty()).then(|| Pair::new(rows, usize::MAX)),
    });
    answer(app, request, "pair.html", context)
}
