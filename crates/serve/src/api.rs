//! The JSON API. Its rows are those of `rank` and `explain`, written by the same code.

use anyhow::Result;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use lncast_export::{Format, Sheet, workbook};
use lncast_query::{keep_best, with_own_columns, with_own_numbers};
use serde_json::{Value, json};

use crate::app::App;
use crate::refusal::Refusal;
use crate::request::{FileFormat, Request};

const JSON: &str = "application/json";
const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub fn rank(app: &App, request: &Request) -> Result<Response> {
    let question = &request.question;
    if question.lncrna.is_some() && !question.disease.is_empty() {
        return Err(Refusal::bad("name a `disease` or an `lncrna`, not both").into());
    }
    file(
        app,
        request,
        "candidates",
        &Sheet::of(&app.rank(request, &app.knowledge.subject(question)?)?),
    )
}

pub fn among(app: &App, request: &Request) -> Result<Response> {
    let list = app.rank_among(request, &app.knowledge.find_disease(request.disease()?)?)?;
    let mut genes = list.genes.clone();
    keep_best(&mut genes, request.question.limit());
    let is_workbook = matches!(request.format, Some(FileFormat::Xlsx));
    file(
        app,
        request,
        "ranked-genes",
        &if is_workbook { with_own_numbers(&genes) } else { with_own_columns(&genes) },
    )
}

pub fn explain(app: &App, request: &Request) -> Result<Response> {
    let disease = app.knowledge.find_disease(request.disease()?)?;
    let lncrna = app.knowledge.find_lncrna(request.lncrna()?)?;
    file(app, request, "explanation", &Sheet::of(&app.explain(request, &disease, &lncrna)?))
}

pub fn evidence(app: &App, request: &Request) -> Result<Response> {
    let knowledge = &*app.knowledge;
    let lncrna =
        request.question.lncrna.as_ref().map(|typed| knowledge.find_lncrna(typed)).transpose()?;
    let disease = || anyhow::Ok(knowledge.find_disease(request.disease()?)?.name);
    let pairs = match lncrna {
        Some(lncrna) if request.question.disease.is_empty() => {
            knowledge.evidence_of_lncrna(&lncrna).collect::<Vec<_>>()
        }
        Some(lncrna) => vec![knowledge.evidence_of_pair(&disease()?, &lncrna)],
        None => vec![knowledge.evidence_of_disease(&disease()?)],
    };
    file(app, request, "evidence", &Sheet::of(pairs.into_iter().flatten()))
}

pub fn complete(app: &App, request: &Request) -> Result<Response> {
    Ok(as_json(json!(app.completion.suggest(&request.name, request.kind))))
}

pub fn about(app: &App, _: &Request) -> Result<Response> {
    Ok(as_json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "notices": app.notices,
        "totals": app.index.totals,
        "methods": app.methods(),
        "sources": Vec::from_iter(app.provenance.iter().filter_map(|step| step.source.as_ref())),
    })))
}

pub fn error(refusal: &Refusal) -> Response {
    (refusal.status, as_json(json!(refusal))).into_response()
}

fn as_json(value: Value) -> Response {
    ([(CONTENT_TYPE, JSON)], value.to_string()).into_response()
}

/// Any format but JSON is a download, named after what was asked.
fn file(app: &App, request: &Request, what: &str, sheet: &Sheet) -> Result<Response> {
    let text = |format| {
        let mut bytes = Vec::new();
        sheet.write(&mut bytes, format).map(|()| bytes)
    };
    let format = request.format.unwrap_or_default();
    let (media_type, bytes) = match format {
        FileFormat::Json => {
            return Ok(([(CONTENT_TYPE, JSON)], text(Format::Json)?).into_response());
        }
        FileFormat::Csv => ("text/csv; charset=utf-8", text(Format::Csv)?),
        FileFormat::Tsv => {
            ("text/tab-separated-values; charset=utf-8", text(Format::SpreadsheetTsv)?)
        }
        FileFormat::Xlsx => {
            let notices = app
                .notices
                .iter()
                .map(|notice| vec![lncast_core::Value::Text(notice.as_str().into())]);
            let notices = Sheet::new(&["notice"], notices);
            let sheets = [(what, sheet), ("notices", &notices)];
            (XLSX, workbook(&sheets[..if app.notices.is_empty() { 1 } else { 2 }])?)
        }
    };
    let names =
        request.question.lncrna.iter().chain(request.question.disease.first()).map(String::as_str);
    let stem = lncast_page::file_stem(&Vec::from_iter(names.chain([what])).join(" "));
    let attachment = format!("attachment; filename=\"{stem}.{format}\"");
    Ok(([(CONTENT_TYPE, media_type), (CONTENT_DISPOSITION, &attachment)], bytes).into_response())
}
