//! The web application and its JSON API. This crate shows answers, and knows nothing of how they
//! are computed.

mod api;
mod app;
mod completion;
mod connections;
mod guard;
mod known;
mod lanes;
mod pages;
mod refusal;
mod request;
mod uploads;

use std::net::TcpListener;
use std::sync::Arc;

use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Multipart, Query, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use tokio::sync::Semaphore;

pub use crate::app::{App, Site};
use crate::refusal::Refusal;
use crate::request::{Fields, Request};

/// Three times a DESeq2 table of every human gene.
const MOST_BYTES: usize = 32 << 20;
/// More than can wait for a slow answer, so that some are always free for quick ones.
const THREADS: usize = 2 * lanes::MOST_WAITING;

const STYLE: &str = concat!(include_str!("assets/site.css"), include_str!("assets/pair.css"));
const SCRIPT: &str = include_str!("assets/site.js");

type Handler = fn(&App, &Request) -> Result<Response>;
type Shared = State<Arc<App>>;

/// Answers until the process ends.
pub fn serve(app: App, listener: TcpListener) -> Result<()> {
    let is_local = listener.local_addr()?.ip().to_canonical().is_loopback();
    let room = Arc::new(Semaphore::new(connections::UPLOAD_BYTES));
    let router = router(app)
        .layer(middleware::from_fn_with_state(room, connections::receive))
        .layer(middleware::from_fn_with_state(is_local, guard::guard));
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.worker_threads(2).max_blocking_threads(THREADS).enable_all().build()?;
    runtime.block_on(async {
        connections::accept(tokio::net::TcpListener::from_std(listener)?, router).await
    })
}

fn router(app: App) -> Router {
    let page = |handler: Handler| {
        move |State(app): Shared, Query(fields): Query<Fields>| {
            respond(app, handler, Request::from_form(fields), pages::refused)
        }
    };
    let api = |handler: Handler| {
        move |State(app): Shared, Query(fields): Query<Fields>, body: Bytes| {
            respond(app, handler, Request::from_api(fields, body), |_, refusal| api::error(refusal))
        }
    };
    // The form is shown whatever is wrong with its fields, so that nothing typed is lost.
    let list = |State(app): Shared, Query(fields): Query<Fields>| {
        respond(app, pages::list, Ok(Request::keeping_fault(fields)), pages::refused)
    };
    let upload =
        |State(app): Shared, form: Multipart| async move { pages::upload(&app, form).await };
    let asset = |media_type: &'static str, text: String| {
        get(move || async move { ([(CONTENT_TYPE, media_type)], text) })
    };
    let nowhere: Handler =
        |_, _| Err(Refusal::new(StatusCode::NOT_FOUND, "there is nothing at this address").into());
    Router::new()
        .route("/", get(page(pages::home)))
        .route("/search", get(page(pages::search)))
        .route("/disease", get(page(pages::disease)))
        .route("/lncrna", get(page(pages::lncrna)))
        .route("/pair", get(page(pages::pair)))
        .route("/list", get(list).post(upload))
        .route("/shortlist", get(page(pages::shortlist)))
        .route("/about", get(page(pages::about)))
        .route("/api/rank", get(api(api::rank)))
        .route("/api/among", post(api(api::among)).get(api(api::among)))
        .route("/api/explain", get(api(api::explain)))
        .route("/api/evidence", get(api(api::evidence)))
        .route("/api/complete", get(api(api::complete)))
        .route("/api/about", get(api(api::about)))
        .route("/api/{*other}", get(api(nowhere)))
        .route("/site.css", asset("text/css; charset=utf-8", [lncast_page::STYLE, STYLE].concat()))
        .route(
            "/site.js",
            asset("text/javascript; charset=utf-8", [lncast_page::SCRIPT, SCRIPT].concat()),
        )
        .fallback(page(nowhere))
        .layer(DefaultBodyLimit::disable())
        .with_state(Arc::new(app))
}

/// Computes off the threads that carry the connections.
async fn respond(
    app: Arc<App>,
    handler: Handler,
    request: Result<Request, Refusal>,
    refused: fn(&App, &Refusal) -> Response,
) -> Response {
    let answer = move || {
        let answer = request.and_then(|request| handler(&app, &request).map_err(Refusal::from));
        answer.unwrap_or_else(|refusal| (refusal.status, refused(&app, &refusal)).into_response())
    };
    let answered = tokio::task::spawn_blocking(answer).await;
    answered
        .unwrap_or_else(|_| (StatusCode::INTERNAL_SERVER_ERROR, "lncast failed").into_response())
}
