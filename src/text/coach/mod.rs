//! The coach's sentences.
