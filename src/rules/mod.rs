//! The rules of the game. Everything else builds on this.

mod board;
mod code;
mod palette;
mod reply;
mod scoring;
mod setup;

pub use board::{Board, BoardError};
pub use code::{Code, CodeError, Guess};
pub(crate) use palette::NAMED_COLORS;
pub use palette::Palette;
pub(crate) use reply::Feedback;
pub use reply::{Clue, Reply};
pub use scoring::Scoring;
pub(crate) use setup::{PRESETS, Settings, Setup};

pub(crate) const MAX_PEGS: usize = 16;
pub(crate) const MAX_COLORS: usize = 16;
pub(crate) const MAX_ROWS: usize = 99;
