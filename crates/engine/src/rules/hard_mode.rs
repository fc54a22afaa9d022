//! Hard mode, in which every guess has to use what the earlier replies told.
//!
//! Each row makes some [`Demand`]s, and a guess is legal if it meets those of all the rows before
//! it. A code that could still be the secret always does. With a mark for each peg, many other
//! guesses do too, because a color that was marked absent may be played again, and a misplaced peg
//! may stay where it was.
//!
//! What a game demands is just the union of what its rows demand. So two games allow the same
//! guesses if they have the same demands, and one with fewer allows at least as many.

use super::{AnyClue, Blanks, Board, Clue, Code, Guess, MAX_COLORS, PartialClue, PegMark};

/// One thing that a row asks of every later guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Demand {
    /// A peg that was marked exact stays in its place, which counts from 0.
    Keep { place: u8, color: u8 },
    /// The guess has at least so many pegs of a color that was marked exact or misplaced.
    Hold { color: u8, copies: u8 },
    /// If the guess were the secret, the row would have its reply. Rows with no marks ask this.
    Fit(PartialClue),
}

impl Demand {
    #[inline]
    pub fn is_met_by(self, board: &Board, guess: Code) -> bool {
        match self {
            Self::Keep { place, color } => guess.color(place.into()) == color,
            Self::Hold { color, copies } => guess.copies(color) >= copies.into(),
            Self::Fit(clue) => clue.admits(board, as_secret(board, guess, clue.guess)),
        }
    }
}

/// `guess` as a secret to score `earlier` against. A hole that only a guess may have matches
/// nothing, not even a hole of `earlier`, so it becomes a color that `earlier` lacks.
fn as_secret(board: &Board, guess: Code, earlier: Guess) -> Code {
    let hole = board.blank().filter(|_| board.house_rules().blanks == Blanks::Guess);
    let unused = || (0..MAX_COLORS as u8).find(|&color| earlier.code().copies(color) == 0);
    match hole.and_then(|hole| Some((hole, unused()?))) {
        Some((hole, unused)) => {
            Code::from_colors(guess.colors().map(|it| if it == hole { unused } else { it }))
        }
        None => guess,
    }
}

/// Why hard mode does not allow a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Breach {
    /// The row that makes the demand, from 0.
    pub row: usize,
    pub demand: Demand,
}

// For the other crates of this workspace. These are not part of the public library.
#[doc(hidden)]
impl Board {
    /// What `clues` ask of later guesses, each thing once, in the order of the rows. That is nothing
    /// unless this is hard mode. A color that was marked twice gives a [`Demand::Hold`] for one copy
    /// and another for two.
    pub fn demands_of(&self, clues: &[impl AnyClue]) -> Vec<Demand> {
        if !self.is_hard_mode() {
            return Vec::new();
        }
        let mut demands = Vec::with_capacity(2 * self.pegs());
        let mut add = |demand| {
            if !demands.contains(&demand) {
                demands.push(demand);
            }
        };
        for clue in clues.iter().map(|&clue| clue.to_partial()) {
            let Some(Clue { guess, reply }) = clue.whole().filter(|it| it.reply.marks().len() > 0)
            else {
                add(Demand::Fit(clue));
                continue;
            };
            let pegs = guess.code().colors().zip(reply.marks());
            for ((color, mark), place) in pegs.clone().zip(0..) {
                if mark == PegMark::Exact {
                    add(Demand::Keep { place, color });
                }
            }
            let mut found = [0; 1 << u8::BITS];
            for (color, _) in pegs.filter(|&(_, mark)| mark != PegMark::Absent) {
                found[usize::from(color)] += 1;
                add(Demand::Hold { color, copies: found[usize::from(color)] });
            }
        }
        demands
    }

    /// The first of `clues` whose demands `guess` does not meet. Of that row's demands it names a
    /// peg to keep if there is one, and else a color with all the copies that it needs.
    pub fn breach(&self, clues: &[impl AnyClue], guess: Guess) -> Option<Breach> {
        clues.iter().enumerate().find_map(|(row, &clue)| {
            let unmet =
                self.demands_of(&[clue]).into_iter().filter(|it| !it.is_met_by(self, guess.code()));
            let demand = unmet.reduce(|first, next| match (first, next) {
                (Demand::Hold { color: a, .. }, Demand::Hold { color: b, .. }) if a == b => next,
                _ => first,
            });
            Some(Breach { row, demand: demand? })
        })
    }

    /// The first row of `clues`, from the row `from` on, whose guess the rows before it forbid.
    pub fn first_illegal_row(&self, clues: &[Clue], from: usize) -> Option<usize> {
        (from..clues.len()).find(|&row| self.breach(&clues[..row], clues[row].guess).is_some())
    }

    /// Whether hard mode leaves only the guesses that could be the secret.
    pub fn allows_only_fitting(&self) -> bool {
        self.is_hard_mode()
            && !self.scoring().has_marks()
            && self.for_guesses().size() == self.size()
    }

    /// Whether hard mode allows some guesses that cannot be the secret. Which ones then depends on
    /// the rows, and not only on the codes that fit them.
    pub fn allows_some_probes(&self) -> bool {
        self.is_hard_mode() && !self.allows_only_fitting()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;
    use crate::random::Random;
    use crate::testing::{board_of, cases, every_board};

    /// What is wrong with `guess` in hard mode, once `played` has been scored against `secret`.
    fn unmet(setup: Value, secret: &str, played: &str, guess: &str) -> Option<Demand> {
        let board = board_of(setup).with_hard_mode(true);
        let code = |text| board.for_guesses().code(&board.palette().colors_of(text).unwrap());
        let [secret, played, guess] = [secret, played, guess].map(|text| code(text).unwrap());
        board.breach(&[board.clue(secret, played)], guess.into()).map(|breach| breach.demand)
    }

    #[test]
    fn marks_ask_for_exact_pegs_in_place_and_for_every_copy_that_was_found() {
        // The reply is EMM-.
        let marks = |guess| unmet(json!({ "scoring": "positional" }), "RYOO", "ROYG", guess);
        assert_eq!(marks("ROYG"), None, "absent and misplaced pegs may stay");
        assert_eq!(marks("ORYG"), Some(Demand::Keep { place: 0, color: 0 }));
        assert_eq!(marks("ROGG"), Some(Demand::Hold { color: 2, copies: 1 }));
        let twice = |guess| unmet(json!({ "scoring": "positional" }), "RYOO", "OOGG", guess);
        assert_eq!(twice("GOGO"), None);
        for guess in ["RRRO", "RRRR"] {
            assert_eq!(twice(guess), Some(Demand::Hold { color: 1, copies: 2 }));
        }
    }

    #[test]
    fn counts_ask_for_a_guess_that_fits_even_if_it_cannot_be_the_secret() {
        let distinct = |guess| unmet(json!({ "distinct_secret": true }), "ROYG", "RBWB", guess);
        assert_eq!(distinct("ROOO"), None);
        assert!(matches!(distinct("OROO"), Some(Demand::Fit(_))));
        assert_eq!(unmet(json!({ "blanks": "guess" }), "GGGG", "RR--", "OO--"), None);
    }

    proptest! {
        #![proptest_config(cases(200))]

        #[test]
        fn a_code_that_fits_is_always_allowed(board in every_board(1..=4, 2..=4), seed: u64) {
            let (board, mut random) = (board.with_hard_mode(true), Random::new(seed));
            let secret = random.code(&board);
            let clues: [Clue; 2] = [(); 2].map(|()| board.clue(secret, random.code(&board.for_guesses())));
            for guess in board.for_guesses().codes() {
                let could_win = board.is_secret(guess) && clues.iter().all(|&clue| board.fits(guess, clue));
                let is_allowed = board.breach(&clues, guess.into()).is_none();
                prop_assert!(is_allowed || !could_win);
                prop_assert!(is_allowed == could_win || !board.allows_only_fitting());
                prop_assert_eq!(board.clone().with_hard_mode(false).breach(&clues, guess.into()), None);
            }
        }
    }
}
