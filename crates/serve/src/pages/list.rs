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
use crate::question::Question;
use crate::refusal::Refusal;

/// Of each status. A download has every gene.
const LISTED_GENES: usize = 200;

pub fn list_form(app: &App, question: &Question) -> Result<Response> {
    answer(app, question, "list.html", json!({ "typed": question.diseases.first() }))
}

/// The form comes back filled in, whether or not its list could be ranked.
pub fn list(app: &App, question: &Question) -> Result<Response> {
    if question.format.is_some() {
        return api::among(app, question);
    }
    let (status, mut context) = match ranked_list(app, question).map_err(Refusal::from) {
        Ok(context) => (StatusCode::OK, context),
        Err(refusal) => (refusal.status, json!(refusal)),
    };
    context["typed"] = json!(question.diseases.first());
    context["genes"] = String::from_utf8_lossy(&question.genes).into();
    context["max_padj"] = json!(question.max_padj.map(|it| it.to_string()));
    Ok((status, answer(app, question, "list.html", context)?).into_response())
}

fn ranked_list(app: &App, question: &Question) -> Result<Value> {
    let disease = app.knowledge.find_disease(question.disease()?)?;
    let (mut counts, mut ranked, mut others) =
        (BTreeMap::<Standing, usize>::new(), Vec::new(), Vec::new());
    let (genes, remarks) = app.rank_among(question, &disease)?;
    for gene in genes {
        let count = counts.entry(gene.status).or_default();
        *count += 1;
        match gene.rank {
            Some(_) if ranked.len() < LISTED_GENES => ranked.push(gene),
            None if *count <= LISTED_GENES => others.push(gene),
            _ => {}
        }
    }
    let pairs = pairs_of(&app.knowledge, Entity::Lncrna, ranked.iter().map(|it| &it.lncrna));
    Ok(
        json!({ "disease": disease.name, "candidate_pairs": pairs, "remarks": remarks, "counts": counts, "ranked": ranked, "others": others }),
    )
}
