//! Every sentence that the engine's results become. Nothing here computes a result.

pub(crate) mod activity;
pub(crate) mod board;
pub(crate) mod breaker;
pub(crate) mod coach;
pub(crate) mod diagnosis;
pub(crate) mod figures;
pub(crate) mod game;
pub(crate) mod learning;
pub(crate) mod legend;
pub(crate) mod matches;
mod numbers;
pub(crate) mod reading;
pub(crate) mod refusal;
pub(crate) mod setup;
pub(crate) mod solve;
pub(crate) mod stats;
pub(crate) mod strategy;
pub(crate) mod worksheet;

pub(crate) use numbers::{counted, grouped, joined, plural};
