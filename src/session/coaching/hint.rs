//! A hint, and the warning before a guess, as a front end draws them.

use serde::Serialize;

use super::explanation::FactView;
use crate::coach::{Hint, HintStep, Misfit};
use crate::rules::{Board, Feedback, Guess};
use crate::text::coach::{self as text, Phrasebook};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HintView {
    pub(crate) step: HintStep,
    /// The whole hint in words.
    pub(crate) text: String,
    /// The rows to highlight, from 1.
    pub(crate) clues: Vec<usize>,
    pub(crate) fact: Option<FactView>,
    /// The guess to play, in the palette's symbols.
    pub(crate) guess: Option<String>,
    /// The same as a value.
    #[serde(skip)]
    pub(crate) advised: Option<Guess>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MisfitView {
    /// The first clue that the guess does not fit, from 1. None if it is never a secret.
    pub(crate) clue: Option<usize>,
    /// Says why. A front end adds its own "Play it anyway?".
    pub(crate) text: String,
}

impl HintView {
    pub(super) fn new(board: &Board, words: &Phrasebook<'_>, step: HintStep, hint: &Hint) -> Self {
        let fact = match hint {
            Hint::Fact { fact: Some(fact), deduction, .. } => {
                Some(FactView::new(board, words, fact, deduction))
            }
            _ => None,
        };
        Self {
            step,
            text: text::hint(words, hint),
            clues: hint.rows().iter().map(|row| row + 1).collect(),
            fact,
            guess: hint.guess().map(|guess| board.spell(guess.code())),
            advised: hint.guess(),
        }
    }
}

impl MisfitView {
    pub(super) fn new(words: &Phrasebook<'_>, misfit: Misfit, shown: Feedback) -> Self {
        Self { clue: misfit.row().map(|row| row + 1), text: text::misfit(words, misfit, shown) }
    }
}
