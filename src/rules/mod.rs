//! The rules of the game. Everything else builds on this.

mod board;
mod code;
mod error;
mod limits;
mod named_boards;
mod palette;
mod reply;
mod scoring;
mod setup;
mod symmetry;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use code::{Code, CodeError, Guess};
pub use error::BoardError;
pub(crate) use limits::{MAX_COLORS, MAX_PEGS, MAX_ROWS};
pub(crate) use palette::NAMED_COLORS;
pub use palette::Palette;
pub(crate) use reply::Feedback;
pub use reply::{Clue, Reply};
pub use scoring::Scoring;
pub(crate) use setup::{PRESETS, Settings, Setup};
pub(crate) use symmetry::{Swap, Symmetry};
