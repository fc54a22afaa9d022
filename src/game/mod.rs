//! A game, its hosts and its ID, and a player's record.

mod date;
pub(crate) mod evasive;
pub(crate) mod id;
pub(crate) mod record;
pub(crate) mod state;

pub(crate) use date::Date;
#[cfg(any(fuzzing, test))]
pub(crate) use id::sealed_id;
pub(crate) use record::{Record, RecordedClue};
pub(crate) use state::{Game, Key, Origin, Skill, Status};
