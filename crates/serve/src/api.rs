//! The JSON API. Its rows are those of `rank` and `explain`, written by the same code.

use anyhow::{Result, ensure};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use lncast_export::{Format, Sheet, workbook};
use lncast_query::{keep_best, with_own_columns};
use serde_json::{Value, json};

use crate::app::App;
use crate::question::{FileFormat, Question};
use crate::refusal::Refusal;

const JSON: &str = "application/json";
const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub fn rank(app: &App, question: &Question) -> Result<Response> {
    if let Some(name) = &question.lncrna {
        ensure!(question.diseases.is_empty(), "name a `disease` or an `lncrna`, not both");
        let rows = app.rank_diseases(question, &app.knowledge.find_lncrna(name)?)?;
        return file(app, question, "candidates", &Sheet::of(&rows));
    }
    let diseases = app.knowledge.find_diseases(question.diseases.iter().map(String::as_str))?;
    file(app, question, "candidates", &Sheet::of(&app.rank_lncrnas(question, &diseases)?))
}

pub fn among(app: &App, question: &Question) -> Result<Response> {
    let (mut genes, _) =
        app.rank_among(question, &app.knowledge.find_disease(question.disease()?)?)?;
    keep_best(&mut genes, question.top);
    file(app, question, "ranked-genes", &with_own_columns(&genes))
}

pub fn explain(app: &App, question: &Question) -> Result<Response> {
    let disease = app.knowledge.find_disease(question.disease()?)?;
    let lncrna = app.knowledge.find_lncrna(question.lncrna()?)?;
    file(app, question, "explanation", &Sheet::of(&app.explain(question, &disease, &lncrna)?))
}

pub fn evidence(app: &App, question: &Question) -> Result<Response> {
    let knowledge = &*app.knowledge;
    let lncrna = question.lncrna.as_ref().map(|it| knowledge.find_lncrna(it)).transpose()?;
    let disease = || anyhow::Ok(knowledge.find_disease(question.disease()?)?.name);
    let pairs = match lncrna {
        Some(lncrna) if question.diseases.is_empty() => app.index.of_lncrna(knowledge, &lncrna),
        Some(lncrna) => vec![knowledge.evidence_of_pair(&disease()?, &lncrna)],
        None => vec![knowledge.evidence_of_disease(&disease()?)],
    };
    file(app, question, "evidence", &Sheet::of(pairs.into_iter().flatten()))
}

pub fn complete(app: &App, question: &Question) -> Result<Response> {
    Ok(as_json(json!(app.completion.suggest(&question.name, question.kind))))
}

pub fn about(app: &App, _: &Question) -> Result<Response> {
    Ok(as_json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "notices": app.notices,
        "totals": app.index.totals,
        "methods": app.methods(),
        "sources": Vec::from_iter(app.provenance.iter().filter_map(|it| it.source.as_ref())),
    })))
}

pub fn refused(_: &App, refusal: &Refusal) -> Response {
    as_json(json!(refusal))
}

fn as_json(value: Value) -> Response {
    ([(CONTENT_TYPE, JSON)], value.to_string()).into_response()
}

/// Any format but JSON is a download, named after what was asked.
fn file(app: &App, question: &Question, what: &str, sheet: &Sheet) -> Result<Response> {
    let text = |format| {
        let mut bytes = Vec::new();
        sheet.write(&mut bytes, format).map(|()| bytes)
    };
    let format = question.format.unwrap_or_default();
    let (media_type, bytes) = match format {
        FileFormat::Json => {
            return Ok(([(CONTENT_TYPE, JSON)], text(Format::Json)?).into_response());
        }
        FileFormat::Csv => ("text/csv; charset=utf-8", text(Format::Csv)?),
        FileFormat::Tsv => {
            ("text/tab-separated-values; charset=utf-8", text(Format::SpreadsheetTsv)?)
        }
        FileFormat::Xlsx => {
            let notices =
                app.notices.iter().map(|it| vec![lncast_core::Value::Text(it.as_str().into())]);
            let notices = Sheet::new(&["notice"], notices);
            let sheets = [(what, sheet), ("notices", &notices)];
            (XLSX, workbook(&sheets[..if app.notices.is_empty() { 1 } else { 2 }])?)
        }
    };
    let names = question.lncrna.iter().chain(question.diseases.first()).map(String::as_str);
    let stem = lncast_page::file_stem(&Vec::from_iter(names.chain([what])).join(" "));
    let attachment = format!("attachment; filename=\"{stem}.{format}\"");
    Ok(([(CONTENT_TYPE, media_type), (CONTENT_DISPOSITION, &attachment)], bytes).into_response())
}
