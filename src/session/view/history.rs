//! The list of saved games.

use serde::Serialize;

use crate::game::{Key, Kind, Skill, Status};
use crate::session::saves::Saved;
use crate::text::board::board_name;
use crate::text::game as words;
use crate::text::stats::Clock;

/// One line of the history.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Entry {
    pub(crate) number: u32,
    pub(crate) key: Key,
    pub(crate) kind: Kind,
    pub(crate) title: String,
    pub(crate) board: String,
    pub(crate) status: Status,
    /// "won in 5"
    pub(crate) result: String,
    pub(crate) guesses: usize,
    pub(crate) assisted: bool,
    pub(crate) reviewable: bool,
    /// When it was last played, in milliseconds since 1970 UTC.
    pub(crate) time: i64,
    pub(crate) skill: Option<Skill>,
}

impl Entry {
    pub(crate) const HEADINGS: &str =
        " Game  Played            Mode                Result               Board";

    pub(crate) fn new(Saved { number, game }: &Saved) -> Self {
        Self {
            number: *number,
            key: game.key,
            kind: game.kind(),
            title: words::title(game),
            board: board_name(&game.nominal_settings()),
            status: game.status(),
            result: words::result(game),
            guesses: game.moves.len(),
            assisted: game.assisted,
            reviewable: game.is_reviewable(),
            time: game.updated,
            skill: game.skill,
        }
    }

    /// A line under [`Entry::HEADINGS`], for line mode and the terminal game alike.
    pub(crate) fn line(&self, clock: Clock) -> String {
        let Self { number, title, board, .. } = self;
        let result = format!("{}{}", self.result, if self.assisted { ", assisted" } else { "" });
        format!("{number:>5}  {}  {title:<19} {result:<20} {board}", clock(self.time))
    }
}
