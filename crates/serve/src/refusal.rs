use std::fmt;

use axum::http::StatusCode;
use lncast_core::{Entity, Text};
use lncast_query::{NotFound, Unanswerable};
use serde::Serialize;

/// Why a request gets no answer.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    pub error: String,
    /// What the suggestions are names of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Entity>,
    pub suggestions: Vec<Text>,
}

impl Refusal {
    pub fn new(status: StatusCode, error: impl Into<String>) -> Self {
        Self { status, error: error.into(), kind: None, suggestions: Vec::new() }
    }

    pub fn bad(error: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| match error.downcast_ref::<NotFound>() {
            Some(NotFound { entity, suggestions, .. }) => Self {
                kind: Some(*entity),
                suggestions: suggestions.clone(),
                ..Self::new(StatusCode::NOT_FOUND, error.to_string())
            },
            None if error.is::<Unanswerable>() => Self::bad(format!("{error:#}")),
            None => Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")),
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.error)
    }
}

impl std::error::Error for Refusal {}
