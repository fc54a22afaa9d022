//! What a guess is told.

use serde::{Deserialize, Serialize};

use super::Guess;

/// The answer to a guess. Replies sort by exact pegs, then by misplaced ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reply {
    exact: u8,
    misplaced: u8,
}

impl Reply {
    /// A reply that the caller knows to be within the board's pegs.
    pub(crate) const fn new(exact: usize, misplaced: usize) -> Self {
        Self { exact: exact as u8, misplaced: misplaced as u8 }
    }

    /// Pegs of the right color in the right place.
    pub fn exact(self) -> usize {
        self.exact.into()
    }

    /// Pegs of the right color in the wrong place.
    pub fn misplaced(self) -> usize {
        self.misplaced.into()
    }

    /// Exact and misplaced pegs together.
    pub fn total(self) -> usize {
        self.exact() + self.misplaced()
    }
}

/// A guess with its reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    /// What was played.
    pub guess: Guess,
    /// What it was told.
    pub reply: Reply,
}

/// What the second number of a reply means, when it is read and shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Feedback {
    #[default]
    Misplaced,
    Total,
}

impl Feedback {
    /// The misplaced pegs that two numbers stand for, unless a total is below `exact`.
    pub(crate) fn misplaced(self, exact: usize, second: usize) -> Option<usize> {
        match self {
            Self::Misplaced => Some(second),
            Self::Total => second.checked_sub(exact),
        }
    }

    pub(crate) fn second_number(self, reply: Reply) -> usize {
        match self {
            Self::Misplaced => reply.misplaced(),
            Self::Total => reply.total(),
        }
    }
}
