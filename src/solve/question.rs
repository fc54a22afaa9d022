//! What the helper is asked.

use crate::notation::ClueList;
use crate::rules::{Board, Clue, Feedback};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Question<'a> {
    pub(crate) board: Board,
    pub(crate) clues: &'a [Clue],
    /// What the second number of a reply was taken to mean.
    pub(crate) feedback: Feedback,
    /// Whether the user may have meant the second number of every reply the other way.
    pub(crate) bare_replies: bool,
    /// How many codes to show.
    pub(crate) limit: usize,
}

impl<'a> Question<'a> {
    pub(crate) const DEFAULT_LIMIT: usize = 20;

    pub(crate) fn new(board: Board, clues: &'a [Clue], feedback: Feedback) -> Self {
        Self { board, clues, feedback, bare_replies: true, limit: Self::DEFAULT_LIMIT }
    }
}

impl<'a> From<&'a ClueList> for Question<'a> {
    fn from(ClueList { settings, clues, bare_replies }: &'a ClueList) -> Self {
        Self { bare_replies: *bare_replies, ..Self::new(settings.board, clues, settings.feedback) }
    }
}
