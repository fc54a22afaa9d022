//! The largest board and game.

pub(crate) const MAX_PEGS: usize = 16;
pub(crate) const MAX_COLORS: usize = 16;
pub(crate) const MAX_ROWS: usize = 99;
