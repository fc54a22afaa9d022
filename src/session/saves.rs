//! Where games rest between requests.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::game::{Date, Game, Key, Origin};
use crate::rules::{Board, Setup};

/// A saved game whose key is not at hand: `"unfinished"`, `"finished"`, `{"number":3}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Which {
    /// The unfinished game that was played last. A blank one is the last resort.
    Unfinished,
    /// The game that ended last.
    Finished,
    /// The game with this number in the history.
    Number(u32),
}

/// A game with its number in the history: games are numbered from 1 as they are added.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Saved {
    pub(crate) number: u32,
    pub(crate) game: Game,
}

/// A place that keeps games. Only [`Saves::all`] and [`Saves::shared`] may take longer as
/// it fills up.
pub(crate) trait Saves {
    /// Shuts out other writers until [`Saves::commit`] or [`Saves::roll_back`].
    fn lock(&mut self) -> Result<(), Refusal> {
        Ok(())
    }

    /// Makes all that was written since the lock last, or none of it.
    fn commit(&mut self) -> Result<(), Refusal> {
        Ok(())
    }

    fn roll_back(&mut self) {}

    fn get(&mut self, key: Key) -> Result<Option<Game>, Refusal>;

    fn find(&mut self, which: Which) -> Result<Option<Game>, Refusal>;

    /// The daily games of one date, on any board, in the order that they were added.
    fn dailies(&mut self, date: Date) -> Result<Vec<Game>, Refusal>;

    /// The games on this board that were dealt from an ID, in the order that they were added.
    fn shared(&mut self, board: &Board) -> Result<Vec<Game>, Refusal>;

    /// Every game, the one played last at the end; or only the last `limit` of them.
    fn all(&mut self, limit: Option<usize>) -> Result<Vec<Saved>, Refusal>;

    /// Adds a game, or replaces the one with its key.
    fn put(&mut self, game: &Game) -> Result<(), Refusal>;

    fn remove(&mut self, key: Key) -> Result<(), Refusal>;

    /// The setup that was last chosen on a new-game screen.
    fn choice(&mut self) -> Result<Option<Setup>, Refusal>;

    fn set_choice(&mut self, setup: &Setup) -> Result<(), Refusal>;
}

/// Games in memory: for unsaved play, and for a caller that stores them itself.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    games: BTreeMap<Key, Saved>,
    last_number: u32,
    changed: BTreeSet<Key>,
    choice: Option<Setup>,
}

impl Memory {
    /// Takes in a game that the caller has stored. It does not count as changed.
    pub(crate) fn load(&mut self, game: Game) {
        let known = self.games.get(&game.key).map(|saved| saved.number);
        self.last_number += u32::from(known.is_none());
        self.games.insert(game.key, Saved { number: known.unwrap_or(self.last_number), game });
    }

    /// The games that were written since the last call; `None` for one that was removed.
    #[cfg(any(test, feature = "wasm"))]
    pub(crate) fn take_changed(&mut self) -> Vec<(Key, Option<Game>)> {
        let changed = std::mem::take(&mut self.changed).into_iter();
        changed.map(|key| (key, self.games.get(&key).map(|saved| saved.game.clone()))).collect()
    }

    fn matching(&self, test: impl Fn(&Game) -> bool) -> Vec<Game> {
        let games = self.sorted_by(|saved| saved.number).into_iter().map(|saved| &saved.game);
        games.filter(|game| test(game)).cloned().collect()
    }

    fn sorted_by<K: Ord>(&self, order: impl Fn(&Saved) -> K) -> Vec<&Saved> {
        let mut games: Vec<_> = self.games.values().collect();
        games.sort_by_key(|saved| order(saved));
        games
    }
}

impl Saves for Memory {
    fn get(&mut self, key: Key) -> Result<Option<Game>, Refusal> {
        Ok(self.games.get(&key).map(|saved| saved.game.clone()))
    }

    fn find(&mut self, which: Which) -> Result<Option<Game>, Refusal> {
        let matching = self.games.values().filter(|saved| match which {
            Which::Unfinished => !saved.game.is_over(),
            Which::Finished => saved.game.is_over(),
            Which::Number(number) => saved.number == number,
        });
        let last = matching.max_by_key(|s| (!s.game.is_blank(), s.game.updated, s.number));
        Ok(last.map(|saved| saved.game.clone()))
    }

    fn dailies(&mut self, date: Date) -> Result<Vec<Game>, Refusal> {
        Ok(self.matching(|game| game.origin == Origin::Daily { date }))
    }

    fn shared(&mut self, board: &Board) -> Result<Vec<Game>, Refusal> {
        Ok(self.matching(|game| game.origin == Origin::Id && game.board() == board))
    }

    fn all(&mut self, limit: Option<usize>) -> Result<Vec<Saved>, Refusal> {
        let games = self.sorted_by(|saved| (saved.game.updated, saved.number));
        let skipped = limit.map_or(0, |limit| games.len().saturating_sub(limit));
        Ok(games.into_iter().skip(skipped).cloned().collect())
    }

    fn put(&mut self, game: &Game) -> Result<(), Refusal> {
        self.changed.insert(game.key);
        self.load(game.clone());
        Ok(())
    }

    fn remove(&mut self, key: Key) -> Result<(), Refusal> {
        self.changed.insert(key);
        self.games.remove(&key);
        self.last_number = self.games.values().map(|saved| saved.number).max().unwrap_or(0);
        Ok(())
    }

    fn choice(&mut self) -> Result<Option<Setup>, Refusal> {
        Ok(self.choice.clone())
    }

    fn set_choice(&mut self, setup: &Setup) -> Result<(), Refusal> {
        self.choice = Some(setup.clone());
        Ok(())
    }
}
