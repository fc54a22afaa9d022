//! How the server writes an answer.

use axum::http::{HeaderName, header};
use serde::Serialize;

pub(super) const JSON: [(HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];

pub(super) fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers are plain data") + "\n"
}
