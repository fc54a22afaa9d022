//! A request that was turned down, as a front end shows it.

use std::fmt::Display;

use serde::Serialize;

use crate::budget::Stopped;
use crate::coach::CoachError;
use crate::game::Objection;
use crate::game::export::ImportError;
use crate::notation::ParseError;
use crate::rules::{BoardError, Setup};
use crate::text;

/// Why a request was turned down. It changed nothing, and cost no turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Refusal {
    pub(crate) kind: RefusalKind,
    /// It names no option and no control: each front end has its own.
    #[serde(rename = "error")]
    pub(crate) message: String,
    offer: Option<Box<Remedy>>,
    #[serde(skip)]
    cancelled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum RefusalKind {
    /// A bad guess, board, ID or file.
    Input,
    /// There is no such game.
    Missing,
    /// The game is not as the sender took it to be. Opening it again catches up.
    State,
    /// Games cannot be read or saved.
    Storage,
    /// The job was cancelled, or ran out of steps.
    Stopped,
}

/// Board options under which the request would have been taken, and a button's label for them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Remedy {
    label: String,
    setup: Setup,
}

impl Remedy {
    pub(super) fn new(setup: Setup) -> Self {
        Self { label: text::setup::button(&setup), setup }
    }
}

impl Refusal {
    pub(crate) fn new(kind: RefusalKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), offer: None, cancelled: false }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(RefusalKind::Input, message)
    }

    fn offering(self, remedy: Option<Setup>) -> Self {
        Self { offer: remedy.map(|setup| Box::new(Remedy::new(setup))), ..self }
    }

    /// The board options to change, if that would help.
    pub(crate) fn remedy(&self) -> Option<Setup> {
        self.offer.as_ref().map(|offer| offer.setup.clone())
    }

    /// Whether the player stopped the work, rather than a limit.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled
    }
}

impl From<Objection> for Refusal {
    fn from(objection: Objection) -> Self {
        let kind = match objection {
            Objection::RetryBeyond(_)
            | Objection::WordsHaveNoId
            | Objection::OffTheBoard
            | Objection::LongName
            | Objection::NoName
            | Objection::SameNames
            | Objection::Rounds
            | Objection::ComputerApart
            | Objection::WordsHaveNoLink
            | Objection::DamagedLink
            | Objection::NewerLink
            | Objection::MistypedId
            | Objection::NewerId => RefusalKind::Input,
            _ => RefusalKind::State,
        };
        Self::new(kind, text::refusal::objection(objection))
    }
}

impl From<ImportError> for Refusal {
    fn from(error: ImportError) -> Self {
        Self::input(text::refusal::import(&error))
    }
}

impl From<BoardError> for Refusal {
    fn from(error: BoardError) -> Self {
        Self::input(&error).offering(Setup::to_mend(&error))
    }
}

impl From<ParseError> for Refusal {
    fn from(error: ParseError) -> Self {
        Self::input(&error).offering(error.remedy())
    }
}

impl From<Stopped> for Refusal {
    fn from(stopped: Stopped) -> Self {
        let message = text::refusal::no_answer(stopped);
        Self {
            cancelled: stopped == Stopped::Cancelled,
            ..Self::new(RefusalKind::Stopped, message)
        }
    }
}

impl From<CoachError> for Refusal {
    fn from(error: CoachError) -> Self {
        match error {
            CoachError::Stopped(stopped) => stopped.into(),
            other => Self::new(RefusalKind::State, other),
        }
    }
}
