//! What the helper is asked.

use crate::notation::{ClueList, Habits};
use crate::rules::LooseClue;
use crate::rules::{Board, Feedback};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Question<'a> {
    pub(crate) board: Board,
    pub(crate) clues: &'a [LooseClue],
    /// What the second number of a reply was taken to mean.
    pub(crate) feedback: Feedback,
    pub(crate) habits: Habits,
    /// Whether the palette is a few digits only because no guess has any other.
    pub(crate) assumes_digits: bool,
    /// Whether the palette was given by its symbols, so that a count of colors cannot widen it.
    pub(crate) names_palette: bool,
    /// How many codes to show.
    pub(crate) limit: usize,
}

impl<'a> Question<'a> {
    pub(crate) const DEFAULT_LIMIT: usize = 20;

    pub(crate) fn new(board: Board, clues: &'a [LooseClue], feedback: Feedback) -> Self {
        Self {
            board,
            clues,
            feedback,
            habits: Habits::BARE,
            assumes_digits: false,
            names_palette: false,
            limit: Self::DEFAULT_LIMIT,
        }
    }
}

impl<'a> From<&'a ClueList> for Question<'a> {
    fn from(list: &'a ClueList) -> Self {
        let question = Self::new(list.settings.board, &list.all, list.settings.feedback);
        let (assumes_digits, names_palette) = (list.assumes_digits, list.setup.palette.is_some());
        Self { habits: list.habits, assumes_digits, names_palette, ..question }
    }
}
