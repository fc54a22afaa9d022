//! What the coach says about a game, as a front end draws it.

use super::Refusal;
use crate::budget::Budget;
use crate::coach::{Coach, CoachError, Difficulty, HintStep, Puzzle, Rating, Row};
pub(crate) use crate::coach::{
    Explanation as ExplanationView, Hint as HintView, Misfit as MisfitView,
    Notebook as NotebookView, Review as ReviewView,
};
use crate::game::{Game, Skill};
use crate::rules::{Board, Clue, Guess};

pub(super) fn coach(game: &Game) -> Coach {
    Coach::new(game.board(), if game.given.is_empty() { Row::Guess } else { Row::Clue })
}

pub(super) fn hint(game: &Game, step: HintStep, budget: &Budget<'_>) -> Result<HintView, Refusal> {
    Ok(coach(game).hint(&game.clues(), step, budget)?)
}

pub(super) fn notebook(game: &Game, budget: &Budget<'_>) -> Result<NotebookView, Refusal> {
    Ok(coach(game).notebook(&game.clues(), budget)?)
}

pub(super) fn review(game: &Game, budget: &Budget<'_>) -> Result<ReviewView, Refusal> {
    Ok(coach(game).review(&game.given, &game.moves, budget)?)
}

/// The coach's own choice of a guess.
pub(super) fn next_guess(game: &Game, budget: &Budget<'_>) -> Result<Option<Guess>, Refusal> {
    Ok(Some(coach(game).next_guess(&game.clues(), budget)?))
}

/// Whether that hint would tell nothing, since there is no clue to look at yet.
pub(super) fn is_free(game: &Game, step: HintStep) -> bool {
    step != HintStep::Guess && game.given.is_empty() && game.moves.is_empty()
}

/// The grade of a puzzle's clues. `None` for any other game, and for clues too hard to grade.
pub(super) fn difficulty(game: &Game, budget: &Budget<'_>) -> Result<Option<Difficulty>, Refusal> {
    let Some(solution) = game.secret().filter(|_| !game.given.is_empty()) else { return Ok(None) };
    Ok(Puzzle::grade(game.board(), &game.given, solution, budget)?)
}

/// Why `guess` cannot be the secret, if it cannot.
pub(super) fn misfit(game: &Game, guess: Guess) -> Option<MisfitView> {
    coach(game).misfit(&game.clues(), guess, game.settings.feedback)
}

/// What some clues prove, step by step.
pub(crate) fn explain(
    board: &Board,
    clues: &[Clue],
    budget: &Budget<'_>,
) -> Result<ExplanationView, CoachError> {
    Coach::new(board, Row::Clue).explain(clues, budget)
}

/// The sums of a game's review, from a coach of its board.
pub(super) fn rate(
    coach: &mut Coach,
    game: &Game,
    budget: &Budget<'_>,
) -> Result<Skill, CoachError> {
    coach.review(&game.given, &game.moves, budget).map(|review| Skill::from(&review))
}

impl From<&ReviewView> for Skill {
    fn from(review: &ReviewView) -> Self {
        Self { loss: review.loss, luck: review.luck, exact: review.rating == Rating::Exact }
    }
}
