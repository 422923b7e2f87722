//! The page that ranks the user's own genes.

use std::collections::BTreeMap;

use anyhow::Result;
use axum::extract::Multipart;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use lncast_artifact::schema::Standing;
use lncast_core::Entity;
use serde_json::{Value, json};

use super::heat::heat;
use super::{answer, refused};
use crate::app::App;
use crate::known::pairs_of;
use crate::refusal::Refusal;
use crate::request::{Fields, Request};
use crate::uploads::Upload;

/// Unless more are asked for, and of each other status. A download has every gene.
const RANKED_GENES: usize = 50;
const LISTED_GENES: usize = 200;
const LONGEST_FIELD: usize = 500;

/// Keeps what the form sent, and leads to its address.
pub async fn upload(app: &App, form: Multipart) -> Response {
    match address(app, form).await {
        Ok(address) => Redirect::to(&address).into_response(),
        Err(error) => (
            StatusCode::BAD_REQUEST,
            refused(app, &Refusal::bad(format!("the form cannot be read: {error}"))),
        )
            .into_response(),
    }
}

async fn address(app: &App, mut form: Multipart) -> Result<String> {
    let (mut fields, mut upload) = (Fields::new(), Upload::default());
    while let Some(field) = form.next_field().await? {
        let (key, file) =
            (field.name().unwrap_or_default().to_owned(), field.file_name().map(String::from));
        // A copy, or the list would hold on to the whole request.
        let bytes = axum::body::Bytes::copy_from_slice(&field.bytes().await?);
        match &*key {
            "file" => upload.file = file.filter(|name| !name.is_empty()).map(|name| (name, bytes)),
            "genes" if !bytes.trim_ascii().is_empty() => upload.typed = bytes,
            _ if bytes.trim_ascii().is_empty() || fields.len() > 20 => {}
            _ => fields
                .push((key, String::from_utf8_lossy(&bytes).chars().take(LONGEST_FIELD).collect())),
        }
    }
    let is_new = upload.file.is_some() || !upload.typed.is_empty();
    if is_new || fields.iter().all(|(key, _)| key != "list") {
        fields.retain(|(key, _)| key != "list");
        fields.push(("list".into(), app.uploads.add(upload)));
    }
    Ok(format!("/list?{}", serde_urlencoded::to_string(fields)?))
}

/// The form comes back filled in, whether or not its list could be ranked.
pub fn list(app: &App, request: &Request) -> Result<Response> {
    let outcome = match (&request.fault, &request.list) {
        (Some(fault), _) => Err(fault.clone()),
        (None, Some(_)) => ranked_list(app, request).map_err(Refusal::from),
        (None, None) => Ok(json!({})),
    };
    let is_unreadable =
        outcome.as_ref().is_err_and(|refusal| refusal.error.starts_with("cannot read"));
    let (status, mut context) = outcome.map_or_else(
        |refusal| (refusal.status, json!(refusal)),
        |context| (StatusCode::OK, context),
    );
    context["sent"] = json!(BTreeMap::from_iter(request.sent.iter().cloned()));
    if let Some(upload) = request.list.as_ref().and_then(|id| app.uploads.get(id)) {
        match upload.file.as_ref().filter(|_| !is_unreadable) {
            Some((name, _)) => context["file"] = json!(name),
            None => context["genes"] = String::from_utf8_lossy(&upload.typed).into(),
        }
    }
    Ok((status, answer(app, request, "list.html", context)?).into_response())
}

fn ranked_list(app: &App, request: &Request) -> Result<Value> {
    let disease = app.knowledge.find_disease(request.disease()?)?;
    let (mut counts, mut ranked, mut others) =
        (BTreeMap::<Standing, usize>::new(), Vec::new(), Vec::new());
    let list = app.rank_among(request, &disease)?;
    for gene in &list.genes {
        let count = counts.entry(gene.status).or_default();
        *count += 1;
        match gene.rank {
            Some(_) => ranked.push(gene),
            None if *count <= LISTED_GENES => others.push(json!({ "status": gene.status, "lncrna": gene.lncrna, "as_written": gene.as_written, "note": gene.note, "line": gene.line })),
            None => {}
        }
    }
    let ranked_count = ranked.len();
    ranked.truncate(request.question.limit().unwrap_or(RANKED_GENES));
    let scores = Vec::from_iter(
        ranked.iter().map(|gene| (gene.lncrna.clone(), gene.score.unwrap_or_default())),
    );
    Ok(json!({
        "disease": disease.name,
        "ending": app.knowledge.ending(Some(&disease.name)),
        "candidate_pairs": pairs_of(&app.knowledge, Entity::Lncrna, ranked.iter().map(|gene| &gene.lncrna)),
        "heat": heat(app, request, &disease, &scores)?,
        "remarks": list.remarks,
        "counts": counts,
        "ranked_count": ranked_count,
        "ranked": ranked,
        "others": others,
    }))
}
