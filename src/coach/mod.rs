//! The coach: facts with their reasons, a notebook, hints, ratings and puzzles, as values.
//! Their sentences are in `text::coach`. Rows and positions count from 0.
//!
//! It sees only clues, never a secret. Each job sets its own allowance of steps, so a
//! caller's [`Budget`](crate::Budget) only has to say when to stop, and the same clues
//! always get the same answer.

mod cause;
mod chance;
mod citations;
mod draft;
mod drill;
mod error;
mod estimate;
mod evidence;
mod explain;
mod hint;
pub(crate) mod learning;
mod listed;
mod misfit;
mod news;
mod notebook;
mod orders;
mod play;
mod proof;
mod puzzle;
mod reason;
mod review;
mod split;
mod sprint;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub(crate) use cause::{Cause, Slip};
pub(crate) use chance::Chance;
pub(crate) use citations::Fact;
pub(crate) use drill::Drill;
pub(crate) use error::{CoachError, PuzzleError};
pub(crate) use evidence::Fitting;
pub(crate) use explain::{Explanation, Solution};
pub(crate) use hint::{Hint, HintStep, Situation, Topic};
pub(crate) use misfit::Misfit;
pub(crate) use notebook::Notebook;
pub(crate) use play::{Coach, Narrowing, Suggestion};
pub(crate) use puzzle::Puzzle;
pub(crate) use reason::{
    Claim, Deduction, Difficulty, Joint, Refutation, Shortlist, Tactic, distinct_colors, places_in,
};
pub(crate) use review::{Certainty, Review, Turn, TurnLabel};
pub(crate) use split::Split;
