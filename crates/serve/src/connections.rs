//! Bounds what clients can make the server hold: connections, uploads, and the time for each.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::MOST_BYTES;
use crate::refusal::Refusal;

const MOST_CONNECTIONS: usize = 512;
const IDLE: Duration = Duration::from_secs(15);
const LIFETIME: Duration = Duration::from_secs(15 * 60);
/// An upload gets `IDLE`, and more for its size at this pace.
const SLOWEST_BYTES_A_SECOND: u64 = 500_000;
/// One of the largest, with room for ordinary ones beside it.
pub const UPLOAD_BYTES: usize = MOST_BYTES * 3 / 2;

pub async fn accept(listener: TcpListener, router: Router) -> Result<()> {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let place = places.clone().acquire_owned().await?;
        // The process may be out of files for a moment.
        let Ok((stream, _)) = listener.accept().await else {
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        stream.set_nodelay(true).ok();
        let mut settings = http1::Builder::new();
        settings.timer(TokioTimer::new()).header_read_timeout(IDLE);
        let connection = settings
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
        tokio::spawn(async move { drop((timeout(LIFETIME, connection).await, place)) });
    }
}

/// Reads a body whole, and keeps its bytes counted against `room` until it is answered.
pub async fn receive(State(room): State<Arc<Semaphore>>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let refuse = |status, error: String| crate::api::error(&Refusal::new(status, error));
    let too_large = || {
        refuse(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a request may have at most {} MB", MOST_BYTES >> 20),
        )
    };
    let size = body.size_hint().exact().unwrap_or(MOST_BYTES as u64);
    let patience = IDLE + Duration::from_secs(size.min(MOST_BYTES as u64) / SLOWEST_BYTES_A_SECOND);
    let Some(_room) =
        (size <= MOST_BYTES as u64).then(|| room.try_acquire_many(size as u32).ok()).flatten()
    else {
        // A client that is still sending would not see the answer.
        timeout(IDLE, discard(body)).await.ok();
        let busy = || {
            refuse(
                StatusCode::SERVICE_UNAVAILABLE,
                "other uploads fill the server; try again".into(),
            )
        };
        return if size > MOST_BYTES as u64 { too_large() } else { busy() };
    };
    match timeout(patience, to_bytes(body, MOST_BYTES)).await {
        Ok(Ok(bytes)) => next.run(Request::from_parts(head, bytes.into())).await,
        Ok(Err(_)) => too_large(),
        Err(_) => refuse(StatusCode::REQUEST_TIMEOUT, "the upload stalled".into()),
    }
}

async fn discard(mut body: Body) {
    while let Some(Ok(_)) =
        std::future::poll_fn(|context| std::pin::Pin::new(&mut body).poll_frame(context)).await
    {
    }
}
