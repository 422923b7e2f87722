//! The page that ranks the user's own genes.

use std::collections::BTreeMap;

use anyhow::Result;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use lncast_artifact::schema::Standing;
use lncast_core::Entity;
use serde_json::{Value, json};

use super::answer;
use crate::api;
use crate::app::App;
use crate::known::pairs_of;
use crate::refusal::Refusal;
use crate::request::Request;

/// Of each status. A download has every gene.
const LISTED_GENES: usize = 200;

pub fn list_form(app: &App, request: &Request) -> Result<Response> {
    answer(app, request, "list.html", json!({ "typed": request.question.disease.first() }))
}

/// The form comes back filled in, whether or not its list could be ranked.
pub fn list(app: &App, request: &Request) -> Result<Response> {
    if request.format.is_some() {
        return api::among(app, request);
    }
    let (status, mut context) = match ranked_list(app, request).map_err(Refusal::from) {
        Ok(context) => (StatusCode::OK, context),
        Err(refusal) => (refusal.status, json!(refusal)),
    };
    context["typed"] = json!(request.question.disease.first());
    context["genes"] = String::from_utf8_lossy(&request.genes).into();
    context["max_padj"] = json!(request.question.max_padj.map(|limit| limit.to_string()));
    Ok((status, answer(app, request, "list.html", context)?).into_response())
}

fn ranked_list(app: &App, request: &Request) -> Result<Value> {
    let disease = app.knowledge.find_disease(request.disease()?)?;
    let (mut counts, mut ranked, mut others) =
        (BTreeMap::<Standing, usize>::new(), Vec::new(), Vec::new());
    let (genes, remarks) = app.rank_among(request, &disease)?;
    for gene in genes {
        let count = counts.entry(gene.status).or_default();
        *count += 1;
        match gene.rank {
            Some(_) if ranked.len() < LISTED_GENES => ranked.push(gene),
            None if *count <= LISTED_GENES => others.push(gene),
            _ => {}
        }
    }
    let pairs = pairs_of(&app.knowledge, Entity::Lncrna, ranked.iter().map(|gene| &gene.lncrna));
    Ok(
        json!({ "disease": disease.name, "candidate_pairs": pairs, "remarks": remarks, "counts": counts, "ranked": ranked, "others": others }),
    )
}
