//! The helper: clues from a game elsewhere. It touches no saved game.

mod clues;
mod inquiry;
mod reading;
mod reasons;
mod report;
mod requests;

pub(crate) use clues::Clues;
pub(crate) use inquiry::Inquiry;
pub(crate) use reading::ReadingView;
pub(crate) use reasons::ReasonsView;
pub(crate) use report::ReportView;
