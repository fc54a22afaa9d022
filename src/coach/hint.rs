//! Hints in three steps, each giving more away.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::error::CoachError;
use super::evidence::{Citations, Fact, Findings};
use super::listed::sift;
use super::play::{Coach, Suggestion};
use super::reason::{Claim, Deduction, Difficulty, Inference, Reasoner, Tactic};
use crate::budget::{Budget, Stopped, unless_out_of_steps};
use crate::rules::{Board, Clue, Guess};

/// For each part of the work on a fact: codes that fit, the argument, and its citation.
const STEPS: u64 = 150_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// A hint holds no more than its step gives away.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Hint {
    /// These rows tell something about `topic`.
    Look {
        rows: Vec<usize>,
        topic: Topic,
    },
    /// What these rows tell.
    Fact {
        rows: Vec<usize>,
        deduction: Deduction,
        /// The deduction's first claim, if it has one and the search for its citation ended.
        fact: Option<Fact>,
    },
    /// Stands in for either of those while no fact can be drawn.
    NoFact {
        step: HintStep,
        last_row: Option<usize>,
    },
    Guess(Suggestion),
}

/// What some claims are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Place(usize),
    Color(u8),
    /// Where the pegs of a guess can go.
    Places,
    /// Which colors are in the code.
    Colors,
    /// Which words of the list are left.
    Words,
}

impl Topic {
    fn of(claims: &[Claim]) -> Self {
        let Some(&first) = claims.first() else { return Self::Words };
        let color = first.color();
        match first {
            Claim::At(_, position) => Self::Place(position),
            _ if claims.iter().all(|claim| claim.color() == color) => Self::Color(color),
            Claim::NotAt(..) => Self::Places,
            _ => Self::Colors,
        }
    }
}

impl Hint {
    /// The hint of `step` once `played` follows the `given` clues of a puzzle, if any.
    pub(crate) fn new(
        coach: &mut Coach,
        given: &[Clue],
        played: &[Clue],
        step: HintStep,
        budget: &Budget<'_>,
    ) -> Result<Self, CoachError> {
        let (board, clues) = (coach.board, [given, played].concat());
        if step == HintStep::Guess {
            return coach.suggest(&clues, budget).map(Self::Guess);
        }
        let Some(needed) = most_needed(&board, &clues, !given.is_empty(), budget)? else {
            return Ok(Self::NoFact { step, last_row: clues.len().checked_sub(1) });
        };
        let Deduction { clues: quoted, claims, .. } = &needed.deduction;
        let is_read = |row: &usize| quoted.is_empty() || quoted.contains(row);
        let rows = needed.support.iter().copied().filter(is_read).collect();
        if step == HintStep::Clue {
            return Ok(Self::Look { rows, topic: Topic::of(claims) });
        }
        let (mut citations, search) = (Citations::new(&board, &clues), budget.allowance(STEPS));
        let cited = claims.first().map(|&claim| citations.cite(claim, &needed, &search));
        let fact = unless_out_of_steps(cited.transpose())?.flatten();
        Ok(Self::Fact { rows, fact, deduction: needed.deduction })
    }

    /// The rows that it points to.
    pub(crate) fn rows(&self) -> &[usize] {
        match self {
            Self::Look { rows, .. } | Self::Fact { rows, .. } => rows,
            Self::NoFact { last_row, .. } => last_row.as_slice(),
            Self::Guess(_) => &[],
        }
    }

    pub(crate) fn guess(&self) -> Option<Guess> {
        match self {
            Self::Guess(suggestion) => Some(suggestion.guess),
            _ => None,
        }
    }
}

/// The step that the player most needs: in a puzzle the first; in a game one that the
/// last guess overlooked, or else the first that the newest reply allows.
fn most_needed(
    board: &Board,
    clues: &[Clue],
    is_puzzle: bool,
    budget: &Budget<'_>,
) -> Result<Option<Inference>, CoachError> {
    let Some(last) = clues.last() else { return Ok(None) };
    let steps = if board.word_list().is_some() {
        sift(board, clues, &budget.allowance(u64::MAX))?.0
    } else {
        let findings = Findings::glance(board, clues, &budget.allowance(STEPS))?;
        let reasoning = budget.allowance(STEPS);
        let mut reasoner = Reasoner::new(board, clues, findings.examples, &reasoning);
        unless_out_of_steps(reasoner.run(Difficulty::Hard))?;
        reasoner.steps()
    };
    let urgency = |step: &Inference| {
        let newest = step.support.last().map_or(0, |row| row + 1);
        let is_broken = |claim: &Claim| !claim.is_true_of(last.guess.code());
        let overlooked = newest < clues.len() && step.deduction.claims.iter().any(is_broken);
        (!is_puzzle).then_some(Reverse((overlooked, newest)))
    };
    // What the rules alone say has no row to point to.
    let needed = steps.into_iter().filter(|step| !step.support.is_empty()).min_by_key(urgency);
    Ok(needed.map(|step| one_fact(board, clues, step, budget)).transpose()?)
}

/// A step through a word list may spell the whole word. A hint gives one fact of it, from
/// the fewest clues, and any other step as it is.
fn one_fact(
    board: &Board,
    clues: &[Clue],
    mut step: Inference,
    budget: &Budget<'_>,
) -> Result<Inference, Stopped> {
    let Tactic::Listed(shortlist) = &step.deduction.tactic else { return Ok(step) };
    let rows = match step.deduction.claims.first() {
        Some(&claim) => {
            Citations::new(board, clues).cite(claim, &step, &budget.allowance(u64::MAX))?.because
        }
        None => vec![shortlist.row],
    };
    step.deduction.claims.truncate(1);
    step.deduction.clues = rows;
    Ok(step)
}
