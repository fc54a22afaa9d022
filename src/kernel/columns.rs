//! A list of codes turned on its side, so that one guess meets 32 of them at once.
//!
//! ```text
//!                 lane 0  1  2  ...  31
//! position 1        R  R  O       W     exact: add up the positions that
//! position 2        R  O  O       B            equal the guess's
//! ...
//! count of red      2  1  0       0     total: add up, over the guess's colors,
//! count of orange   0  1  2       0            the smaller of the two counts
//! ...
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::block::{Block, LANES, same};
use super::slot::{MAX_SLOTS, PartSizes, slot_of, slots};
use crate::rules::{Board, Clue, Code, Guess, MAX_COLORS, Scoring};

#[derive(Clone, Debug)]
pub(crate) struct Columns {
    codes: Vec<Code>,
    /// For each 32 codes: a block for each position, then one for each color.
    blocks: Vec<Block>,
    pegs: usize,
    stride: usize,
    scoring: Scoring,
    level: Level,
}

impl Columns {
    pub(crate) fn new(board: &Board, codes: &[Code]) -> Self {
        Self::at_level(Level::new(), board, codes)
    }

    pub(crate) fn at_level(level: Level, board: &Board, codes: &[Code]) -> Self {
        let (pegs, stride) = (board.pegs(), board.pegs() + board.colors());
        let mut blocks = vec![Block::default(); codes.len().div_ceil(LANES) * stride];
        for (group, codes) in blocks.chunks_exact_mut(stride).zip(codes.chunks(LANES)) {
            for (lane, code) in codes.iter().enumerate() {
                for (position, color) in code.colors().enumerate() {
                    group[position].0[lane] = color;
                    group[pegs + usize::from(color)].0[lane] += 1;
                }
            }
        }
        Self { codes: codes.to_vec(), blocks, pegs, stride, scoring: board.scoring(), level }
    }

    pub(crate) fn len(&self) -> usize {
        self.codes.len()
    }

    pub(crate) fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// Fills `out` with the slot of the reply that each code gives to `guess`.
    pub(crate) fn score(&self, guess: Guess, out: &mut Vec<u8>) {
        out.resize(self.len().next_multiple_of(LANES), 0);
        let (chunks, _) = out.as_chunks_mut();
        self.scan(guess, |index, slots| chunks[index] = slots);
        out.truncate(self.len());
    }

    pub(crate) fn part_sizes(&self, guess: Guess) -> PartSizes {
        // Neighbors often share a reply; two tallies keep one increment from waiting on the last.
        let mut tallies = [[0u32; 256]; 2];
        self.scan(guess, |index, slots| {
            let used = (self.len() - index * LANES).min(LANES);
            for (lane, &slot) in slots[..used].iter().enumerate() {
                tallies[lane % 2][usize::from(slot)] += 1;
            }
        });
        PartSizes(std::array::from_fn::<_, MAX_SLOTS, _>(|slot| {
            tallies[0][slot] + tallies[1][slot]
        }))
    }

    /// The codes that fit `clue`, in their order here.
    pub(crate) fn fitting(&self, clue: Clue) -> Vec<Code> {
        let wanted = slot_of(clue.reply);
        let mut fitting = Vec::new();
        self.scan(clue.guess, |index, slots| {
            let codes = self.codes[index * LANES..].iter().zip(slots);
            fitting.extend(codes.filter(|&(_, slot)| slot == wanted).map(|(&code, _)| code));
        });
        fitting
    }

    /// Hands `visit` the number of each block, and the slots of its replies.
    #[inline(always)]
    fn scan(&self, guess: Guess, visit: impl FnMut(usize, [u8; LANES])) {
        dispatch!(self.level, simd => self.scan_with(simd, guess.code(), visit));
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&self, simd: S, guess: Code, mut visit: impl FnMut(usize, [u8; LANES])) {
        let zero = u8x32::splat(simd, 0);
        let mut colors = [zero; MAX_COLORS];
        for (splat, color) in colors.iter_mut().zip(guess.colors()) {
            *splat = u8x32::splat(simd, color);
        }
        let mut counts = [(0, zero); MAX_COLORS];
        let mut used = 0;
        for (color, count) in guess.counts().into_iter().enumerate().filter(|&(_, count)| count > 0)
        {
            counts[used] = (self.pegs + color, u8x32::splat(simd, count));
            used += 1;
        }
        for (index, group) in self.blocks.chunks_exact(self.stride).enumerate() {
            let mut exact = zero;
            for (block, &color) in group[..self.pegs].iter().zip(&colors) {
                exact -= same(simd, block.load(simd), color);
            }
            let mut total = zero;
            match self.scoring {
                Scoring::Exact => total = exact,
                // STOPGAP
                Scoring::Standard | Scoring::Total | Scoring::Positional => {
                    for &(column, count) in &counts[..used] {
                        total += group[column].load(simd).min(count);
                    }
                }
                Scoring::Lenient => {
                    for &(column, count) in &counts[..used] {
                        total += !same(simd, group[column].load(simd), zero) & count;
                    }
                }
            }
            visit(index, slots(simd, exact, total).to_array());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::kernel::levels;
    use crate::random::Random;
    use crate::testing::{boards, cases};

    proptest! {
        #![proptest_config(cases(300))]

        #[test]
        fn agrees_with_the_plain_scorer(board in boards(1..=16, 2..=16), seed: u64, size in 0..100usize) {
            let mut random = Random::new(seed);
            let guess = Guess::from(random.code(&board));
            let mut shuffled: Vec<u8> = guess.code().colors().collect();
            random.shuffle(&mut shuffled);
            let mut codes: Vec<_> = (0..size).map(|_| random.code(&board)).collect();
            codes.extend([guess.code(), Code::from_colors(shuffled)]);
            let replies: Vec<_> = codes.iter().map(|&code| board.score(code, guess)).collect();
            let clue = Clue { guess, reply: replies[0] };
            let fitting: Vec<_> = codes.iter().copied().filter(|&code| board.fits(code, clue)).collect();

            for level in levels() {
                let columns = Columns::at_level(level, &board, &codes);
                let mut scored = Vec::new();
                columns.score(guess, &mut scored);
                prop_assert!(scored.iter().copied().eq(replies.iter().copied().map(slot_of)));
                prop_assert_eq!(&columns.fitting(clue), &fitting);
                let sizes = columns.part_sizes(guess);
                prop_assert_eq!(sizes.iter().map(|(_, size)| size as usize).sum::<usize>(), codes.len());
                for (reply, size) in sizes.iter() {
                    prop_assert_eq!(size as usize, replies.iter().filter(|&&r| r == reply).count());
                }
            }
        }
    }
}
