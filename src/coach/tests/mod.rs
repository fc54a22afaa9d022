//! The coach against brute force.

mod facts;
mod hints;
mod puzzles;
mod ratings;
mod wording;

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;

use super::{Coach, Row};
use crate::budget::Budget;
use crate::notation::ClueText;
use crate::random::Random;
use crate::rules::{Board, Clue, Code, Guess, Setup};
use crate::testing::boards;

fn unlimited() -> Budget<'static> {
    Budget::unlimited()
}

fn cancelled() -> Budget<'static> {
    Budget::unlimited().stop_when(&|| true)
}

/// Boards that brute force gets through, wide and narrow ones among them.
fn small_boards() -> impl Strategy<Value = Board> {
    prop_oneof![4 => boards(3..=4, 3..=6), 1 => boards(1..=3, 2..=10), 1 => boards(5..=6, 2..=3), 1 => boards(5..=5, 5..=5)]
}

fn fitting(board: &Board, clues: &[Clue]) -> Vec<Code> {
    board.codes().filter(|&code| clues.iter().all(|&clue| board.fits(code, clue))).collect()
}

fn clue(board: &Board, secret: Code, guess: Code) -> Clue {
    Clue { guess: guess.into(), reply: board.score(secret, guess.into()) }
}

/// A secret, and up to `turns` random guesses that miss it.
fn random_game(board: &Board, seed: u64, turns: usize) -> (Code, Vec<Clue>) {
    let mut random = Random::new(seed);
    let secret = random.code(board);
    let guesses = (0..turns).map(|_| random.code(board)).filter(|&guess| guess != secret);
    (secret, guesses.map(|guess| clue(board, secret, guess)).collect())
}

/// A coach for clues as `solve` would read them.
fn read(setup: &Setup, clues: &str, row: Row) -> (Coach, Vec<Clue>) {
    let list = setup.read_clues(&ClueText::numbered(clues.split_whitespace())).unwrap();
    (Coach::new(&list.settings.board, row), list.clues)
}

/// Least totals with no pruning at all.
struct Exhaustive {
    board: Board,
    totals: HashMap<Vec<Code>, u64>,
}

impl Exhaustive {
    fn new(board: &Board) -> Self {
        Self { board: *board, totals: HashMap::new() }
    }

    fn parts(&self, codes: &[Code], guess: Guess) -> Vec<Vec<Code>> {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &code in codes.iter().filter(|&&code| code != guess.code()) {
            parts.entry(self.board.score(code, guess)).or_default().push(code);
        }
        parts.into_values().collect()
    }

    fn least(&mut self, codes: &[Code]) -> u64 {
        if let Some(&total) = self.totals.get(codes) {
            return total;
        }
        let mut least = u64::MAX;
        for guess in self.board.codes().map(Guess::from) {
            if self.parts(codes, guess).iter().all(|part| part.len() < codes.len()) {
                least = least.min(self.least_with(codes, guess));
            }
        }
        self.totals.insert(codes.to_vec(), least);
        least
    }

    fn least_with(&mut self, codes: &[Code], guess: Guess) -> u64 {
        codes.len() as u64
            + self.parts(codes, guess).iter().map(|part| self.least(part)).sum::<u64>()
    }
}
