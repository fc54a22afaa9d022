//! A game, its hosts and its ID, and a player's record. All of it is values: `text` words
//! them, and `session` decides when each is asked for.

pub(crate) mod breaker;
mod codes_left;
pub(crate) mod daily;
mod date;
pub(crate) mod evasive;
pub(crate) mod export;
mod id;
mod key;
pub(crate) mod matches;
mod objection;
mod pencil;
mod play;
mod player;
mod record;
pub(crate) mod stats;

pub(crate) use codes_left::CodesLeft;
pub(crate) use date::Date;
pub(crate) use id::Deal;
pub(crate) use id::link::{read_link, write_link};
#[cfg(any(fuzzing, test))]
pub(crate) use id::sealed_id_and_link;
pub(crate) use key::Key;
pub(crate) use objection::Objection;
pub(crate) use pencil::{Belief, PencilMark};
pub(crate) use play::{Awaiting, Host, Kind, Origin, Skill};
pub use play::{Game, GameError, Status};
pub(crate) use player::{LONGEST_NAME, Player};
pub(crate) use record::{Record, RecordedClue, check_moves, fingerprint};
