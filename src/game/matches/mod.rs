//! A match: two sides take turns to make a code and to break one.

mod opponent;
mod play;
pub(crate) mod record;

pub(crate) use opponent::Strength;
pub(crate) use play::{MOST_ROUNDS, Match, MatchAwaiting, Move, Seat, Side};
