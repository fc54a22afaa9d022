//! The helper's sentences.
