//! The slow part of a request. A job owns all that it needs, and can cross to another
//! thread, or as JSON to another worker. Jobs and changes hold secrets: a server keeps
//! them to itself.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::coaching::{self, ReviewView};
use super::explorer::Order;
use super::helper::Clues;
use super::state::Host;
use super::{Game, Key, Left, Refusal, RefusalKind, Response, Skill, breaker, evasive, record};
use crate::budget::{Budget, Stopped};
use crate::coach::{CoachError, Difficulty, HintStep, Puzzle, PuzzleError};
use crate::solve::Survey;
use crate::text::{counted, roughly};

/// The work after which a count of the codes that fit gives up: about a second.
pub(crate) const SURVEY_STEPS: u64 = 1_000_000_000;

/// Where a request stands after the session's turn.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    Done(Response),
    Work(Box<Job>),
}

/// Where a request stands after a job.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Done(Response),
    Change(Box<Change>),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Job {
    Hint {
        game: Game,
        step: HintStep,
    },
    Notebook {
        game: Game,
    },
    Review {
        game: Game,
    },
    Propose {
        game: Game,
    },
    Evade {
        game: Game,
        guess: String,
    },
    /// `game` still lacks its host and clues. The seed is bytes because JavaScript
    /// would round a 64-bit number.
    Puzzle {
        game: Game,
        seed: [u8; 8],
        difficulty: Option<Difficulty>,
    },
    Rate {
        games: Vec<Game>,
    },
    Solve(Clues),
    Explain(Clues),
    Strategy(Order),
}

/// What a job wants saved.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    Add {
        game: Game,
    },
    /// The game, with the guess and its reply as the last move.
    Evaded {
        game: Game,
    },
    Reviewed {
        game: Key,
        review: ReviewView,
    },
    Rated {
        skills: Vec<(Key, Skill)>,
    },
}

impl Job {
    /// What a front end can show while it waits.
    pub(crate) fn activity(&self) -> &'static str {
        match self {
            Self::Hint { .. } => "Looking for a hint",
            Self::Notebook { .. } => "Filling in the notebook",
            Self::Review { .. } => "Rating the guesses",
            Self::Propose { .. } => "Choosing a guess",
            Self::Evade { .. } => "The host is thinking",
            Self::Puzzle { .. } => "Making a puzzle",
            Self::Rate { .. } => "Rating games",
            Self::Solve(_) | Self::Explain(_) | Self::Strategy(_) => "Searching",
        }
    }

    /// Does the work. The budget only has to say when to stop.
    pub(crate) fn run(self, budget: &Budget<'_>) -> Result<Outcome, Refusal> {
        let changed = |change| Outcome::Change(Box::new(change));
        Ok(match self {
            Self::Hint { game, step } => {
                let hint = coaching::hint(&game, step, budget)?;
                Outcome::Done(Response::Hint { next: hint.step.next(), hint })
            }
            Self::Notebook { game } => {
                let notebook = coaching::notebook(&game, budget)?;
                Outcome::Done(Response::Notebook { left: left(&game, budget)?, notebook })
            }
            Self::Review { game } => {
                let review = coaching::review(&game, budget)?;
                if game.is_ratable() && game.skill != Some(Skill::from(&review)) {
                    changed(Change::Reviewed { game: game.key, review })
                } else {
                    Outcome::Done(Response::Review(review))
                }
            }
            Self::Propose { game } => {
                Outcome::Done(Response::Proposal(breaker::propose(&game, budget)?))
            }
            Self::Evade { game, guess } => {
                let guess = game.board().parse_code(&guess)?.into();
                changed(Change::Evaded { game: evasive::answer(game, guess, budget)? })
            }
            Self::Puzzle { game, seed, difficulty } => {
                let game = set_puzzle(game, u64::from_le_bytes(seed), difficulty, budget)?;
                changed(Change::Add { game })
            }
            Self::Rate { games } => changed(Change::Rated { skills: rate(&games, budget) }),
            Self::Solve(clues) => Outcome::Done(clues.solve(budget)?),
            Self::Explain(clues) => Outcome::Done(clues.explain(budget)?),
            Self::Strategy(order) => Outcome::Done(order.build(budget)?),
        })
    }
}

pub(crate) fn left(game: &Game, budget: &Budget<'_>) -> Result<Left, Refusal> {
    let survey = Survey::new(game.board(), &game.clues(), &budget.allowance(SURVEY_STEPS));
    // A game's own secret always fits, even if a search is too short to find it.
    let (count, exact, estimate) =
        survey.map_or((1, false, None), |s| (s.count, s.count_exact, s.estimate));
    let text = match estimate {
        _ if exact => format!("{} left", counted(count, "code")),
        Some(estimate) => format!("{} codes left", roughly(estimate)),
        None => format!("at least {} left", counted(count, "code")),
    };
    budget.spend(0)?;
    Ok(Left { codes: estimate.unwrap_or(count as f64), exact, text })
}

fn set_puzzle(
    game: Game,
    seed: u64,
    difficulty: Option<Difficulty>,
    budget: &Budget<'_>,
) -> Result<Game, Refusal> {
    let puzzle = Puzzle::generate(game.board(), seed, difficulty, budget).map_err(|e| match e {
        PuzzleError::Stopped(stopped) => stopped.into(),
        PuzzleError::NoneFound => Refusal::new(RefusalKind::Stopped, e),
    })?;
    let game = Game { host: Host::Fair(puzzle.solution), given: puzzle.clues, ..game };
    record::replay(&game).map(|()| game).map_err(Refusal::input)
}

/// Rates games until it is stopped, and keeps what it has by then.
fn rate(games: &[Game], budget: &Budget<'_>) -> Vec<(Key, Skill)> {
    let mut coaches = HashMap::new();
    let mut skills = Vec::new();
    for (done, game) in games.iter().enumerate() {
        budget.report(done as f64 / games.len() as f64);
        let coach = coaches.entry(*game.board()).or_insert_with(|| coaching::coach(game));
        match coaching::rate(coach, game, &budget.allowance(u64::MAX)) {
            Ok(skill) => skills.push((game.key, skill)),
            Err(CoachError::Stopped(Stopped::Cancelled)) => break,
            Err(_) => {}
        }
    }
    skills
}

impl From<Response> for Step {
    fn from(response: Response) -> Self {
        Self::Done(response)
    }
}

impl From<Job> for Step {
    fn from(job: Job) -> Self {
        Self::Work(Box::new(job))
    }
}
