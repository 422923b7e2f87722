//! The pages. Each works without a script, and has an address.

mod heat;
mod list;
mod shortlist;
mod subject;

use anyhow::Result;
use axum::response::{Html, IntoResponse, Redirect, Response};
use lncast_core::Entity;
use lncast_page::embed;
use serde_json::{Value, json};

pub use self::list::{list, upload};
pub use self::shortlist::shortlist;
pub use self::subject::{disease, lncrna, pair};
use crate::app::App;
use crate::refusal::Refusal;
use crate::request::Request;

pub const TEMPLATES: &[(&str, &str)] = embed![
    "layout.html",
    "macros.html",
    "home.html",
    "search.html",
    "subject.html",
    "pair.html",
    "paths.html",
    "list.html",
    "about.html",
    "refused.html",
];

fn page(app: &App, template: &str, mut context: Value) -> Result<Response> {
    context["notices"] = json!(app.notices);
    context["methods"] = json!(app.methods());
    Ok(Html(app.templates.render(template, &context)?).into_response())
}

/// A page with a method's answer. Its links keep the method.
fn answer(app: &App, request: &Request, template: &str, mut context: Value) -> Result<Response> {
    let offer = app.offer(request)?;
    context["method"] = json!({ "name": offer.method.name, "label": offer.method.label() });
    context["horizon"] = json!(offer.horizon());
    context["asked"] = request.switches()?;
    page(app, template, context)
}

pub fn home(app: &App, _: &Request) -> Result<Response> {
    page(
        app,
        "home.html",
        json!({ "totals": app.index.totals, "most_studied": app.index.most_studied }),
    )
}

pub fn about(app: &App, _: &Request) -> Result<Response> {
    page(
        app,
        "about.html",
        json!({ "stages": app.provenance, "version": env!("CARGO_PKG_VERSION") }),
    )
}

pub fn refused(app: &App, refusal: &Refusal) -> Response {
    page(app, "refused.html", json!(refusal))
        .unwrap_or_else(|_| refusal.to_string().into_response())
}

/// Goes straight to a name that settles on one thing, and otherwise offers what it might be.
pub fn search(app: &App, Request { name: typed, .. }: &Request) -> Result<Response> {
    if typed.is_empty() {
        return Ok(Redirect::to("/").into_response());
    }
    if let Some((lncrna, disease)) = app.knowledge.find_pair(typed) {
        let query =
            serde_urlencoded::to_string([("disease", &*disease.name), ("lncrna", &*lncrna)])?;
        return Ok(Redirect::to(&format!("/pair?{query}")).into_response());
    }
    let disease = app.knowledge.find_disease(typed).map(|found| found.name);
    let (mut settled, mut alike, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
    for (kind, found) in
        [(Entity::Disease, disease), (Entity::Lncrna, app.knowledge.find_lncrna(typed))]
    {
        match found.map_err(Refusal::from) {
            Ok(name) => settled.push((kind, name)),
            Err(refusal) if refusal.kind.is_none() => reasons.push(refusal.error),
            Err(refusal) => alike.extend(refusal.suggestions.into_iter().map(|name| (kind, name))),
        }
    }
    if let [(kind, name)] = &settled[..] {
        let query = serde_urlencoded::to_string([("name", &**name), ("typed", typed)])?;
        return Ok(Redirect::to(&format!("/{kind}?{query}")).into_response());
    }
    let completed = app
        .completion
        .suggest_loosely(typed)
        .into_iter()
        .map(|suggestion| (suggestion.kind, suggestion.name.clone()));
    let found = settled.into_iter().chain(completed).chain(alike).map(|(kind, name)| {
        json!({ "kind": kind, "pairs": app.knowledge.pair_count(kind, &name), "name": name })
    });
    page(
        app,
        "search.html",
        json!({ "typed": typed, "found": Vec::from_iter(found), "reasons": reasons }),
    )
}
