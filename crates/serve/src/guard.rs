//! Keeps other sites' pages from using a server on the visitor's own computer.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub async fn guard(State(is_local): State<bool>, request: Request, next: Next) -> Response {
    let mut response = match objection(is_local, request.method(), request.headers()) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn objection(is_local: bool, method: &Method, headers: &HeaderMap) -> Option<&'static str> {
    let value = |name| headers.get(name).and_then(|value| value.to_str().ok());
    if is_local && !value("host").is_some_and(names_this_computer) {
        return Some("The Host header must be localhost or a loopback address.\n");
    }
    let is_foreign = matches!(value("sec-fetch-site"), Some("cross-site" | "same-site"));
    // A link from elsewhere may open a page, but no other site's script or form may ask.
    let is_link = method == Method::GET && value("sec-fetch-dest") == Some("document");
    (is_foreign && !is_link).then_some("Another site's page may not use this server.\n")
}

/// Any port will do, since a tunnel may forward another.
fn names_this_computer(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let host = authority.host();
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
        host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
    })
}
