//! Hints in three steps, each giving more away.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::estimate::survey;
use super::evidence::{Citations, Findings};
use super::reason::{Claim, Deduction, Reasoner, Step};
use super::words::Words;
use super::{Coach, CoachError, Difficulty, Fact, Row};
use crate::budget::{Budget, unless_out_of_steps};
use crate::kernel::Columns;
use crate::random::Random;
use crate::rules::{Clue, Guess};
use crate::solve::advise;

/// For each part of the work on a fact: codes that fit, the argument, and its citation.
const STEPS: u64 = 150_000_000;
const PROOF_STEPS: u64 = 160_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HintStep {
    /// Which clue to look at again.
    Clue,
    /// One fact with its reason.
    Fact,
    /// A guess, and why it is good.
    Guess,
}

impl HintStep {
    /// The step to give when the player asks again.
    pub(crate) fn next(self) -> Self {
        match self {
            Self::Clue => Self::Fact,
            Self::Fact | Self::Guess => Self::Guess,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Hint {
    pub(crate) step: HintStep,
    /// The whole hint in words.
    pub(crate) text: String,
    /// The rows to highlight, from 1.
    pub(crate) clues: Vec<usize>,
    pub(crate) fact: Option<Fact>,
    /// The guess to play, in the palette's symbols.
    pub(crate) guess: Option<String>,
}

impl Coach {
    pub(crate) fn hint(
        &mut self,
        clues: &[Clue],
        step: HintStep,
        budget: &Budget<'_>,
    ) -> Result<Hint, CoachError> {
        let mut hint =
            Hint { step, text: String::new(), clues: Vec::new(), fact: None, guess: None };
        if step == HintStep::Guess {
            let suggestion = self.suggest(clues, budget)?;
            hint.text = Words::new(&self.board, clues, self.row).suggestion(&suggestion);
            hint.guess = Some(self.board.spell(suggestion.guess.code()));
            return Ok(hint);
        }
        let words = Words::new(&self.board, clues, self.row);
        let Some(lesson) = self.lesson(clues, budget)? else {
            hint.text = words.no_lesson(step);
            hint.clues.extend((!clues.is_empty()).then_some(clues.len()));
            return Ok(hint);
        };
        let Deduction { clues: quoted, claims, .. } = &lesson.deduction;
        let rows: Vec<_> = lesson
            .support
            .iter()
            .copied()
            .filter(|row| quoted.is_empty() || quoted.contains(row))
            .collect();
        hint.clues = rows.iter().map(|row| row + 1).collect();
        if step == HintStep::Clue {
            hint.text = words.look_again(&rows, claims);
        } else {
            let (mut citations, search) =
                (Citations::new(&self.board, clues), budget.allowance(STEPS));
            hint.fact = unless_out_of_steps(Fact::new(
                claims[0],
                &lesson,
                &words,
                &mut citations,
                &search,
            ))?;
            hint.text = words.sentence(claims, &lesson.deduction);
        }
        Ok(hint)
    }

    /// The step that the player most needs: in a puzzle the first; in a game one that the
    /// last guess overlooked, or else the first that the newest reply allows.
    fn lesson(&self, clues: &[Clue], budget: &Budget<'_>) -> Result<Option<Step>, CoachError> {
        let Some(last) = clues.last() else { return Ok(None) };
        let findings = Findings::glance(&self.board, clues, &budget.allowance(STEPS))?;
        let reasoning = budget.allowance(STEPS);
        let mut reasoner = Reasoner::new(&self.board, clues, findings.examples, &reasoning);
        unless_out_of_steps(reasoner.run(Difficulty::Hard))?;
        let urgency = |step: &Step| {
            let newest = step.support.last().map_or(0, |row| row + 1);
            let is_broken = |claim: &Claim| !claim.is_true_of(last.guess.code());
            let overlooked = newest < clues.len() && step.deduction.claims.iter().any(is_broken);
            (self.row == Row::Guess).then_some(Reverse((overlooked, newest)))
        };
        Ok(reasoner.steps().into_iter().min_by_key(urgency))
    }

    /// The guess of the last hint, without the work of saying why it is good.
    pub(crate) fn next_guess(
        &mut self,
        clues: &[Clue],
        budget: &Budget<'_>,
    ) -> Result<Guess, CoachError> {
        let board = self.board;
        let Some(survey) = survey(&board, clues, budget)? else {
            return self.blind_probe(clues, budget);
        };
        let proof = self.prove(clues, &survey, None, &self.proof_allowance(PROOF_STEPS, budget))?;
        let guess = match proof {
            Some(proof) => proof.guess,
            None => {
                advise(&board, clues, &survey, budget).ok_or(CoachError::NothingFits)?.best.guess
            }
        };
        budget.allowance(u64::MAX).spend(0)?;
        Ok(guess)
    }

    /// No code that fits has turned up, so probe as if fewer clues were known.
    fn blind_probe(&mut self, clues: &[Clue], budget: &Budget<'_>) -> Result<Guess, CoachError> {
        let earlier = self.next_guess(&clues[..clues.len() / 2], budget)?;
        let is_new = clues.iter().all(|clue| clue.guess != earlier);
        Ok(if is_new { earlier } else { Random::new(clues.len() as u64).code(&self.board).into() })
    }

    fn suggest(&mut self, clues: &[Clue], budget: &Budget<'_>) -> Result<Suggestion, CoachError> {
        let board = self.board;
        let Some(survey) = survey(&board, clues, budget)? else {
            let guess = self.blind_probe(clues, budget)?;
            return Ok(Suggestion { guess, can_win: None, split: None, perfect_mean: None });
        };
        let proof = self.prove(clues, &survey, None, &self.proof_allowance(PROOF_STEPS, budget))?;
        let fits = |guess: Guess| clues.iter().all(|&clue| board.fits(guess.code(), clue));
        let (guess, can_win) = match proof {
            Some(proof) if fits(proof.guess) => (proof.guess, proof.guess),
            _ => {
                let advice =
                    advise(&board, clues, &survey, budget).ok_or(CoachError::NothingFits)?;
                let guess = proof.map_or(advice.best.guess, |proof| proof.guess);
                (guess, advice.best_that_fits.unwrap_or(advice.best).guess)
            }
        };
        budget.allowance(u64::MAX).spend(0)?;
        let split = survey.complete.then(|| {
            let sizes = Columns::new(&board, &survey.codes).part_sizes(guess);
            let largest = sizes.iter().map(|(_, size)| size).max().unwrap_or(0);
            Split { codes: survey.count, largest: largest.into() }
        });
        let perfect_mean = proof.map(|proof| proof.total as f64 / survey.count as f64);
        Ok(Suggestion { guess, can_win: Some(can_win), split, perfect_mean })
    }
}

/// A guess to play, and what speaks for it.
pub(super) struct Suggestion {
    pub(super) guess: Guess,
    /// The guess itself, unless it is a probe. `None` if no code that fits was found.
    pub(super) can_win: Option<Guess>,
    /// `None` if the codes that fit are too many to count.
    pub(super) split: Option<Split>,
    /// The guesses that perfect play still needs, if this guess is proven to start it.
    pub(super) perfect_mean: Option<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Split {
    pub(super) codes: u64,
    /// The most codes that one reply leaves.
    pub(super) largest: u64,
}
