//! The rules of the game. Everything else builds on this.
//!
//! A board is its secrets, its legal guesses, how one marks the other, and the swaps that
//! leave all three unchanged. The other rooms ask it, and do not match on the rule.

mod bits;
mod board;
mod code;
mod description;
mod error;
mod house;
mod kept;
mod limits;
mod palette;
mod pattern;
mod presets;
mod reply;
mod scoring;
mod setup;
mod stored;
mod symmetry;
#[cfg(test)]
mod tests;
mod told;
mod word_file;
mod words;

pub(crate) use bits::bits;
pub use board::Board;
pub use code::{Code, CodeError, Guess};
pub use error::BoardError;
pub(crate) use house::{Blanks, HouseRules};
pub(crate) use limits::{MAX_COLORS, MAX_PEGS, MAX_ROWS};
pub use palette::Palette;
pub(crate) use palette::{BLANK, COLOR_SYNONYMS, NAMED_COLORS};
pub(crate) use presets::{DIGITS, PRESETS};
pub use reply::{Clue, Reply};
pub(crate) use reply::{Feedback, PegMark};
pub use scoring::Scoring;
pub(crate) use setup::{Settings, Setup, is_for_children};
pub(crate) use symmetry::{Swap, Symmetry};
pub(crate) use told::{AnyClue, LooseClue, Told};
