//! What a front end may ask, and what it is told. In JSON, `type` names the variant.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::coaching::{ExplanationView, HintView, MisfitView, NotebookView, ReviewView};
use super::explorer::{Order, StrategyView};
use super::helper::{Clues, ReportView};
use super::{
    BoardView, Date, Entry, Format, GameView, Imported, Key, Menu, Proposal, RowView, Stats,
};
use crate::budget::Stopped;
use crate::coach::{CoachError, Difficulty, HintStep};
use crate::notation::ParseError;
use crate::rules::{BoardError, Setup};

/// Each variant names its answer. Those marked slow may come back as a job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request {
    /// `menu`: all that a new-game screen shows.
    Menu,
    /// `board`: checks a setup, and starts nothing.
    Board { setup: Setup },
    /// `game`. Slow for a puzzle. With `remember`, the menu offers this setup next time.
    Start {
        #[serde(default)]
        setup: Setup,
        #[serde(default)]
        mode: Mode,
        #[serde(default)]
        remember: bool,
    },
    /// `game`.
    Open { game: Key },
    /// `game`.
    Find { which: Which },
    /// `game`, saved before it is returned. Slow against the evasive host. With `warn`, a
    /// guess that cannot be the secret is not played: `warning`, and the game is assisted.
    Guess {
        game: Key,
        guess: String,
        #[serde(default)]
        warn: bool,
    },
    /// `game`, lost.
    Resign { game: Key },
    /// `done`: forgets a game if it is still blank, and leaves any other alone.
    Discard { game: Key },
    /// `game`: a new one, with the moves of a finished one before `turn`, from 1.
    Retry { game: Key, turn: usize },
    /// `hint`. Slow; marks the game as assisted.
    Hint { game: Key, step: HintStep },
    /// `notebook`. Slow; marks an unfinished game as assisted.
    Notebook { game: Key },
    /// `review`. Slow; marks an unfinished game as assisted.
    Review { game: Key },
    /// `proposal`: the computer's next guess at the player's code. Slow.
    Propose { game: Key },
    /// `game`: the player's reply to the computer's guess number `turn`, from 1, typed
    /// as in a clue (`1,2`). For an earlier turn, it takes the place of the old reply.
    Reply { game: Key, turn: usize, guess: String, reply: String },
    /// `checked`: which of the player's replies are wrong, if this is the code.
    Check { game: Key, secret: String },
    /// `id` of a game, finished or not. Send it only when the player asks to share.
    Share { game: Key },
    /// `id` of a game with this secret, for someone else to play.
    SetCode {
        #[serde(default)]
        setup: Setup,
        secret: String,
    },
    /// `history`, the last game first.
    History { limit: Option<usize> },
    /// `stats`. Slow if `rate` is above 0: so many unrated games are rated first.
    Stats {
        #[serde(default)]
        rate: usize,
    },
    /// `export`. JSON holds the secrets of unfinished games too, unless `finished_only`.
    Export {
        format: Format,
        #[serde(default)]
        finished_only: bool,
    },
    /// `imported`: all the games of an export's JSON, or none.
    Import { text: String },
    /// `clues`: how the helper reads them.
    ReadClues(Clues),
    /// `solved`: the helper's report. Slow.
    Solve(Clues),
    /// `explained`: what the clues prove, step by step. Slow.
    Explain(Clues),
    /// `strategy`. Slow.
    Strategy(Order),
}

/// The kind of game to start. In JSON, `kind` names the variant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Mode {
    #[default]
    Random,
    Seed {
        seed: u64,
    },
    Secret {
        secret: String,
    },
    /// Today's, unless a date is given. A daily game that was begun before opens again.
    Daily {
        date: Option<Date>,
    },
    /// The ID holds the board, so the setup is not read.
    Id {
        id: String,
    },
    Evasive,
    Puzzle {
        seed: Option<u64>,
        difficulty: Option<Difficulty>,
    },
    /// The computer breaks the player's code.
    Breaker,
}

/// A saved game whose key is not at hand: `"unfinished"`, `"finished"`, `{"number":3}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Which {
    /// The unfinished game that was played last. A blank one is the last resort.
    Unfinished,
    /// The game that ended last.
    Finished,
    /// The game with this number in the history.
    Number(u32),
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Response {
    Menu(Box<Menu>),
    Board(Box<BoardView>),
    Game(Box<GameView>),
    Warning(MisfitView),
    /// `next` is the step to ask for if the player wants more.
    Hint {
        hint: HintView,
        next: HintStep,
    },
    Notebook {
        left: Left,
        notebook: NotebookView,
    },
    Review(ReviewView),
    Proposal(Proposal),
    Checked(Proposal),
    Id {
        id: String,
    },
    History {
        games: Vec<Entry>,
    },
    Stats(Stats),
    Export {
        text: String,
        games: usize,
    },
    Imported(Imported),
    Clues {
        board: Box<BoardView>,
        rows: Vec<RowView>,
    },
    Solved(Box<ReportView>),
    Explained(ExplanationView),
    Strategy(Box<StrategyView>),
    Done,
}

/// How many codes fit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Left {
    pub(crate) codes: f64,
    pub(crate) exact: bool,
    /// "256 codes left"
    pub(crate) text: String,
}

/// Why a request was turned down. It changed nothing, and cost no turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Refusal {
    pub(crate) kind: RefusalKind,
    #[serde(rename = "error")]
    pub(crate) message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RefusalKind {
    /// A bad guess, board, ID or file.
    Input,
    /// There is no such game.
    Missing,
    /// The game is not in a state for that: it is over, or not yet.
    State,
    /// Games cannot be read or saved.
    Storage,
    /// The job was cancelled, or ran out of steps.
    Stopped,
}

impl Refusal {
    pub(crate) fn new(kind: RefusalKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(RefusalKind::Input, message)
    }

    pub(super) fn state(message: impl Display) -> Self {
        Self::new(RefusalKind::State, message)
    }
}

impl From<BoardError> for Refusal {
    fn from(error: BoardError) -> Self {
        Self::input(error)
    }
}

impl From<ParseError> for Refusal {
    fn from(error: ParseError) -> Self {
        Self::input(error)
    }
}

impl From<Stopped> for Refusal {
    fn from(stopped: Stopped) -> Self {
        Self::new(RefusalKind::Stopped, format_args!("There is no answer: {stopped}."))
    }
}

impl From<CoachError> for Refusal {
    fn from(error: CoachError) -> Self {
        match error {
            CoachError::Stopped(stopped) => stopped.into(),
            other => Self::state(other),
        }
    }
}
