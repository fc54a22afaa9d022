//! What is still possible, by position and by color.

use std::ops::RangeInclusive;

use super::error::CoachError;
use super::evidence::Findings;
use crate::budget::Budget;
use crate::rules::{Board, Clue};

const STEPS: u64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notebook {
    /// For each position, the colors still possible there.
    pub(crate) positions: Vec<Vec<u8>>,
    /// For each color, how often it may appear.
    pub(crate) counts: Vec<RangeInclusive<usize>>,
    /// False if the search ended early. Whatever is ruled out is still truly out, but
    /// the clues may rule out more.
    pub(crate) exact: bool,
}

impl Notebook {
    pub(crate) fn new(
        board: &Board,
        clues: &[Clue],
        budget: &Budget<'_>,
    ) -> Result<Self, CoachError> {
        let budget = budget.allowance(STEPS);
        let Findings { known, complete, .. } =
            Findings::glance(board, clues, &budget)?.settle(board, clues, &budget)?;
        Ok(Self {
            positions: known.positions().map(|at| known.candidates(at).collect()).collect(),
            counts: known.colors().map(|color| known.least(color)..=known.most(color)).collect(),
            exact: complete,
        })
    }
}
