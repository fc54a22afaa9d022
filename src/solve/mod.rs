//! The codes that fit a set of clues, what to guess next, and what went wrong if none does.
//!
//! A board that can be listed goes through the kernel. Any other goes through
//! [`search`], which also answers every question of whether some code exists.

mod advice;
mod conflict;
mod impossible;
mod limits;
mod listing;
mod repairs;
mod report;
mod search;
mod survey;
#[cfg(test)]
mod testing;
mod wording;

pub(crate) use advice::advise;
use impossible::why_impossible;
pub(crate) use limits::Limits;
pub use listing::codes_that_fit;
pub(crate) use listing::{find, is_listable, list};
pub(crate) use report::{Question, Report};
pub(crate) use survey::Survey;
