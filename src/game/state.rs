//! One game: its board, its origin and its moves.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Date;
use super::record::Record;
use crate::rules::{Board, Clue, Code, PRESETS, Settings};

/// Names a saved game wherever it is copied to. It says nothing about the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Key(pub(crate) u64);

#[derive(Clone, Debug, thiserror::Error)]
#[error("A game's key is 16 hexadecimal digits.")]
pub(crate) struct KeyError;

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Key {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16).map(Self).ok_or(KeyError)
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = KeyError;

    fn try_from(text: String) -> Result<Self, KeyError> {
        text.parse()
    }
}

/// How a game came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Origin {
    /// Nobody could know it beforehand.
    Random,
    Daily {
        date: Date,
    },
    Seed,
    Id,
    /// The player gave the secret.
    Chosen,
    /// Another game, taken up again just before its guess number `turn`.
    Retry {
        of: Key,
        turn: usize,
    },
}

/// Who gives the replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Host {
    Fair(Code),
    /// It holds no secret, only a code that fits its replies so far: the proof that it
    /// has not lied.
    Evasive(Code),
    /// The player, while the computer guesses.
    Player,
}

/// How a game stands for the player. As the host, the player wins if the code holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Playing,
    Won,
    Lost,
}

/// The sums of a finished game's review. It is only a cache: a review rebuilds it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Skill {
    pub(crate) loss: f64,
    pub(crate) luck: f64,
    /// False if any turn's rating is an estimate.
    pub(crate) exact: bool,
}

/// A game whose replies are true. In JSON it is a [`Record`], replayed when it is read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Record", try_from = "Record")]
pub(crate) struct Game {
    pub(crate) key: Key,
    pub(crate) settings: Settings,
    pub(crate) origin: Origin,
    pub(crate) host: Host,
    /// The clues that a puzzle starts with.
    pub(crate) given: Vec<Clue>,
    pub(crate) moves: Vec<Clue>,
    pub(crate) assisted: bool,
    pub(crate) resigned: bool,
    /// Milliseconds since 1970 UTC.
    pub(crate) started: i64,
    pub(crate) updated: i64,
    pub(crate) skill: Option<Skill>,
}

impl Game {
    pub(crate) fn new(key: Key, time: i64, settings: Settings, origin: Origin, host: Host) -> Self {
        Self {
            key,
            settings,
            origin,
            host,
            given: Vec::new(),
            moves: Vec::new(),
            assisted: false,
            resigned: false,
            started: time,
            updated: time,
            skill: None,
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.settings.board
    }

    /// The settings that name the board. A puzzle's few tries are no part of those.
    pub(crate) fn nominal_settings(&self) -> Settings {
        if self.given.is_empty() {
            return self.settings;
        }
        let preset =
            PRESETS.iter().map(|preset| preset.settings()).find(|it| it.board == *self.board());
        Settings { rows: preset.unwrap_or_else(|| PRESETS[0].settings()).rows, ..self.settings }
    }

    /// The code that the host shows at the end.
    pub(crate) fn secret(&self) -> Option<Code> {
        match self.host {
            Host::Fair(code) | Host::Evasive(code) => Some(code),
            Host::Player => self.moves.last().filter(|_| self.found()).map(|m| m.guess.code()),
        }
    }

    /// All that the guesser knows: a puzzle's clues, then the moves.
    pub(crate) fn clues(&self) -> Vec<Clue> {
        [&self.given[..], &self.moves].concat()
    }

    pub(crate) fn found(&self) -> bool {
        self.moves.last().is_some_and(|last| last.reply == self.board().winning_reply())
    }

    pub(crate) fn status(&self) -> Status {
        let hosting = self.host == Host::Player;
        if self.resigned {
            Status::Lost
        } else if !self.found() && self.moves.len() < self.settings.rows {
            Status::Playing
        } else if self.found() == hosting {
            Status::Lost
        } else {
            Status::Won
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.status() != Status::Playing
    }

    /// Whether a new game would do just as well: nothing was chosen, played or learned.
    pub(crate) fn is_blank(&self) -> bool {
        self.origin == Origin::Random
            && self.given.is_empty()
            && self.moves.is_empty()
            && !self.assisted
            && !self.resigned
    }

    /// Whether the review says something about the player.
    pub(crate) fn is_ratable(&self) -> bool {
        self.is_over() && self.host != Host::Player && !self.moves.is_empty()
    }
}
