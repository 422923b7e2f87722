//! The ticked candidates as one file, which opens without lncast or a network.

use anyhow::Result;
use axum::http::header::CONTENT_DISPOSITION;
use axum::response::{Html, IntoResponse, Response};
use lncast_core::Pmid;
use lncast_report::Contents;

use crate::app::App;
use crate::refusal::Refusal;
use crate::request::Request;

const MOST_PICKS: usize = 100;

pub fn shortlist(app: &App, request: &Request) -> Result<Response> {
    if !(1..=MOST_PICKS).contains(&request.pick.len()) {
        return Err(Refusal::bad(format!(
            "tick from 1 to {MOST_PICKS} candidates for a shortlist"
        ))
        .into());
    }
    let disease = app.knowledge.find_disease(request.disease()?)?;
    let list = request.list.as_ref().map(|_| app.rank_among(request, &disease)).transpose()?;
    let end = Pmid::end_of(app.knowledge.evidence().iter().filter_map(|row| row.pmid));
    let mut contents = Contents {
        title: format!("lncRNAs to test in {}", disease.name),
        notices: app.notices.clone(),
        evidence_end: end.map(|pmid| pmid.month().to_string().into()),
        own_list: list
            .as_ref()
            .map(|list| lncast_query::list_in_words(&list.genes, &request.question)),
        methods: vec![app.offer(request)?.method.into()],
        stages: app.provenance.clone(),
        ..Contents::default()
    };
    let genes = list.as_ref().map_or(&[][..], |list| &list.genes);
    for name in &request.pick {
        contents.add_dossier(
            app.explain(request, &disease, &super::subject::find_gene(app, name, genes)?)?,
            genes,
        );
    }
    let name = lncast_page::file_stem(&format!("shortlist {}", disease.name));
    let attachment = [(CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.html\""))];
    Ok((attachment, Html(lncast_report::page(&contents)?.0)).into_response())
}
