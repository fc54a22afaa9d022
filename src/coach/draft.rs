//! The first draft of a puzzle: enough clues for one answer, perhaps with some to spare.

use super::reason::{Claim, KnownClaims, read_off};
use crate::budget::{Budget, Stopped};
use crate::random::Random;
use crate::rules::{Board, Clue, Code};
use crate::solve::list;

const MOST_RANDOM_CODES: u128 = 10_000;
/// After this many drafts of the wrong difficulty, a small board tries guided ones too.
const RANDOM_ATTEMPTS: usize = 30;
const WIDEST: usize = 8;
/// Each guided clue is the most telling of this many.
const TRIES: usize = 4;

/// How the guesses of a draft are chosen.
#[derive(Clone, Copy, Debug)]
pub(super) enum DraftStyle {
    /// Any guesses, until one code fits. These look most like a real game's.
    Random,
    /// Guesses that a reader can take one at a time, until they spell the code out.
    Guided {
        /// How many pegs of a guess ask something new.
        width: usize,
    },
}

impl DraftStyle {
    /// Random guesses make a large board's puzzle too hard for a person, or even to check.
    pub(super) fn pick(board: &Board, attempt: usize, random: &mut Random) -> Self {
        if board.size() <= MOST_RANDOM_CODES && (attempt < RANDOM_ATTEMPTS || attempt % 2 == 1) {
            return Self::Random;
        }
        let widest = board.pegs().min(WIDEST);
        Self::Guided { width: widest - random.index(widest.div_ceil(3) * 2).min(widest - 1) }
    }

    pub(super) fn is_guided(self) -> bool {
        matches!(self, Self::Guided { .. })
    }
}

pub(super) fn draft(
    board: &Board,
    solution: Code,
    style: DraftStyle,
    random: &mut Random,
    budget: &Budget<'_>,
) -> Result<Vec<Clue>, Stopped> {
    let clue = |code: Code| {
        (code != solution)
            .then(|| Clue { guess: code.into(), reply: board.score(solution, code.into()) })
    };
    let mut clues = Vec::new();
    let DraftStyle::Guided { width } = style else {
        while !list(board, &clues, 1, budget)?.complete {
            clues.extend(clue(random.code(board)));
        }
        return Ok(clues);
    };
    let mut known = KnownClaims::new(board);
    while !known.is_solved() {
        budget.spend(1000)?;
        let mut best = (known, None);
        for _ in 0..TRIES {
            let Some(candidate) = clue(narrow_guess(board, &known, width, random)) else {
                continue;
            };
            let learned = read_off(board, &[candidate], known, budget)?;
            if learned.doubt() < best.0.doubt() {
                best = (learned, Some(candidate));
            }
        }
        if let (learned, Some(candidate)) = best {
            clues.push(candidate);
            known = read_off(board, &clues, learned, budget)?;
        }
    }
    Ok(clues)
}

/// A guess in which `width` pegs are still in doubt, and the rest as dull as can be.
fn narrow_guess(board: &Board, known: &KnownClaims, width: usize, random: &mut Random) -> Code {
    let mut positions: Vec<_> = known.positions().collect();
    random.shuffle(&mut positions);
    positions.sort_by_key(|&position| known.is_filled(position));
    let mut palette: Vec<_> = known.colors().collect();
    let mut filler = palette.clone();
    random.shuffle(&mut filler);
    let mut colors = vec![None; board.pegs()];
    for (rank, position) in positions.into_iter().enumerate() {
        let is_free = |color: &u8| board.repeats() || !colors.contains(&Some(*color));
        let is_open = |color| known.is_open(Claim::At(color, position));
        let pick = if rank < width {
            random.shuffle(&mut palette);
            palette.iter().copied().filter(is_free).min_by_key(|&color| !is_open(color))
        } else {
            let is_counted = |color| known.least(color) == known.most(color);
            filler
                .iter()
                .copied()
                .filter(is_free)
                .min_by_key(|&color| (is_open(color), !is_counted(color)))
        };
        colors[position] = pick;
    }
    Code::from_colors(colors.into_iter().flatten())
}
