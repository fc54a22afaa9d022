//! Why the coach has nothing to say.

use std::fmt;

use crate::coach::{CoachError, PuzzleError};

impl fmt::Display for CoachError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NothingFits => f.write_str("No code fits these clues. Check the replies."),
            Self::Stopped(stopped) => stopped.fmt(f),
        }
    }
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoneFound => {
                f.write_str("No puzzle of that difficulty turned up on this board. Try another.")
            }
            Self::Stopped(stopped) => stopped.fmt(f),
        }
    }
}
