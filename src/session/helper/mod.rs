//! The helper: clues from a game elsewhere. It touches no saved game.

mod inquiry;
mod report;
mod requests;

pub(crate) use inquiry::{ClueFile, Clues, Inquiry, explain, read};
pub(crate) use report::ReportView;
