//! Tests of the `pegwise` command, in one binary so that they link once.

mod arena;
mod coach;
mod common;
mod docs;
mod help;
mod layers;
mod limits;
mod long_search;
mod play;
mod posted;
#[cfg(all(unix, feature = "tui"))]
mod pty;
mod released;
mod saving;
mod score;
mod solve;
mod strategy;
#[cfg(all(unix, feature = "tui"))]
mod terminal;
mod totals;
mod usage;
mod verify;
#[cfg(feature = "web")]
mod web;
