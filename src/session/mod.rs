//! The one [`Session`] that every front end drives.
//!
//! A front end sends a [`Request`] and draws the [`Response`]; both are JSON for the
//! page. Nothing here reads a clock, a file or a terminal: the time and entropy arrive
//! in [`Now`], and games rest behind [`Saves`].
//!
//! A request that needs a search comes back as a [`Job`], which touches no saved game
//! and can run on any thread or worker while the session answers other requests:
//!
//! ```text
//! Session::begin(request) -> Step::Done(response)
//!                          | Step::Work(job)
//! Job::run(budget)        -> Outcome::Done(response)
//!                          | Outcome::Change(change)
//! Session::apply(change)  -> Step, as above
//! ```

mod answer;
mod breaker;
pub(crate) mod coaching;
mod colors;
mod explorer;
mod export;
pub(crate) mod helper;
pub(crate) mod job;
mod paced;
mod protocol;
mod saves;
mod start;
pub(crate) mod stats;
#[cfg(test)]
mod tests;
mod view;

use crate::game::{Date, Game, Key, Origin, Record, Skill, Status, evasive, id, record, state};
use crate::text::game as words;
pub(crate) use answer::{Now, Session};
pub(crate) use breaker::{Proposal, Repair};
pub(crate) use colors::{Color, Rgb};
pub(crate) use export::{Format, Imported};
pub(crate) use job::{Change, Job, Outcome, Step};
pub(crate) use paced::Pace;
pub(crate) use protocol::{Left, Mode, Refusal, RefusalKind, Request, Response, Which};
pub(crate) use saves::{Memory, Saved, Saves};
pub(crate) use stats::Stats;
pub(crate) use view::{BoardView, CodeView, Entry, GameView, Kind, Menu, RowView};
