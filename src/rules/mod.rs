//! The rules of the game. Everything else builds on this.
//!
//! A board is its secrets, its legal guesses, how one marks the other, and the swaps that
//! leave all three unchanged. The other rooms ask it, and do not match on the rule.

mod board;
mod code;
mod description;
mod error;
mod house;
mod kept;
mod limits;
mod named_boards;
mod palette;
mod pattern;
mod reply;
mod scoring;
mod setup;
mod stored;
mod symmetry;
#[cfg(test)]
mod tests;
mod word_file;
mod words;

pub use board::Board;
pub use code::{Code, CodeError, Guess};
pub use error::BoardError;
pub(crate) use house::{Blanks, HouseRules};
pub(crate) use limits::{MAX_COLORS, MAX_PEGS, MAX_ROWS};
pub use palette::Palette;
pub(crate) use palette::{BLANK, COLOR_SYNONYMS, NAMED_COLORS};
pub use reply::{Clue, Reply};
pub(crate) use reply::{Feedback, PegMark};
pub use scoring::Scoring;
pub(crate) use setup::{PRESETS, Settings, Setup};
pub(crate) use symmetry::{Swap, Symmetry};
