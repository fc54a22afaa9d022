//! Why a guess cannot be the secret.

use crate::rules::{Board, Clue, Guess, Reply};

/// A clue that a guess does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Misfit {
    pub(crate) row: usize,
    /// The reply that the clue would have if the guess were the secret.
    pub(crate) would: Reply,
    pub(crate) got: Reply,
}

impl Misfit {
    /// The first of `clues` that `guess` does not fit. This takes no search.
    pub(crate) fn first(board: &Board, clues: &[Clue], guess: Guess) -> Option<Self> {
        let row = clues.iter().position(|&clue| !board.fits(guess.code(), clue))?;
        Some(Self {
            row,
            would: board.score(guess.code(), clues[row].guess),
            got: clues[row].reply,
        })
    }
}
