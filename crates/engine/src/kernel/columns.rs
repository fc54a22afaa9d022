//! Scores one guess against a list of codes, 32 codes at a time.
//!
//! The list is stored transposed, so that a block holds the same fact about 32 codes:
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
//!
//! Word lists, positional marks and total-only scoring have no rows of counts. For those,
//! [`KeyScorer`] works from the positions alone.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::block::{Block, LANES, equal_mask};
use super::reply_keys::{KeyNumbering, KeyScorer, Keys, first_slot, slot_of, slots};
use crate::rules::{Board, Clue, Code, Guess, MAX_COLORS, MAX_PEGS, Reply, Scoring};

/// Up to this many pegs there are so few replies that a vector pass for each is faster than
/// tallying the codes one by one.
const FEW_PEGS: usize = 7;

/// How many codes give each reply to one guess.
#[derive(Clone, Debug)]
pub struct PartSizes {
    /// The key of each reply that occurs, and its count. Many callers need only the counts, and
    /// reading a key of marks takes longer than finding it.
    parts: Vec<(u32, u32)>,
    key_scorer: KeyScorer,
}

impl PartSizes {
    /// The parts that are not empty. Replies that are counts are ordered by total and then by exact
    /// pegs.
    pub fn iter(&self) -> impl Iterator<Item = (Reply, u32)> + '_ {
        self.parts.iter().map(|&(key, size)| (self.key_scorer.reply(key), size))
    }

    /// Only their sizes.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = u32> + '_ {
        self.parts.iter().map(|&(_, size)| size)
    }

    /// The sizes of those whose reply is no win.
    pub(crate) fn losing_sizes(&self) -> impl Iterator<Item = u32> + '_ {
        let win = self.key_scorer.winning_key;
        self.parts.iter().filter(move |&&(key, _)| key != win).map(|&(_, size)| size)
    }
}

/// A list of codes, laid out for scoring in bulk.
#[derive(Clone, Debug)]
pub struct CodeColumns {
    codes: Vec<Code>,
    /// For every 32 codes: a block for each position, and then, if `is_counted`, a block for the
    /// count of each color.
    blocks: Vec<Block>,
    pegs: usize,
    /// The number of blocks for every 32 codes.
    stride: usize,
    scoring: Scoring,
    is_counted: bool,
    key_scorer: KeyScorer,
    level: Level,
}

impl CodeColumns {
    pub fn new(board: &Board, codes: &[Code]) -> Self {
        Self::at_level(Level::new(), board, codes)
    }

    pub(crate) fn at_level(level: Level, board: &Board, codes: &[Code]) -> Self {
        let (pegs, is_counted) = (board.pegs(), board.is_counted_peg_board());
        let stride = pegs + if is_counted { board.colors() } else { 0 };
        let mut blocks = vec![Block::default(); codes.len().div_ceil(LANES) * stride];
        for (group, codes) in blocks.chunks_exact_mut(stride).zip(codes.chunks(LANES)) {
            for (lane, code) in codes.iter().enumerate() {
                if !is_counted {
                    code.colors().zip(&mut *group).for_each(|(color, block)| block.0[lane] = color);
                    continue;
                }
                for (position, color) in code.narrow_colors().enumerate() {
                    group[position].0[lane] = color;
                    group[pegs + usize::from(color)].0[lane] += 1;
                }
            }
        }
        let (scoring, key_scorer) = (board.scoring(), KeyScorer::of(board));
        Self { codes: codes.to_vec(), blocks, pegs, stride, scoring, is_counted, key_scorer, level }
    }

    pub(crate) fn len(&self) -> usize {
        self.codes.len()
    }

    pub(crate) fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// Fills `out` with the slot of the reply that each code gives to `guess`. Under positional
    /// scoring it is the reply's key, which tells replies apart only up to five pegs.
    pub fn score(&self, guess: Guess, out: &mut Vec<u8>) {
        out.resize(self.len().next_multiple_of(LANES), 0);
        let (chunks, _) = out.as_chunks_mut();
        self.scan(guess, |index, slots| chunks[index] = slots);
        out.truncate(self.len());
    }

    /// Counts the codes that give each reply to `guess`.
    pub fn part_sizes(&self, guess: Guess) -> PartSizes {
        if self.is_counted && self.pegs <= FEW_PEGS {
            dispatch!(self.level, simd => self.part_sizes_by_passes(simd, guess.code()))
        } else if let Some(keys) = self.key_scorer.byte_keys() {
            self.part_sizes_by_tally(guess, keys)
        } else {
            self.part_sizes_by_numbering(guess)
        }
    }

    /// Scores all codes, and then counts the slots in vector passes over the results.
    #[inline(always)]
    fn part_sizes_by_passes<S: Simd>(&self, simd: S, guess: Code) -> PartSizes {
        /// The number of slots that one pass counts.
        const AT_ONCE: usize = 4;
        // These are plain arrays and not `Block`s, because aligned memory is slow to allocate.
        let mut replies = Vec::with_capacity(self.len().div_ceil(LANES));
        self.scan_with(
            simd,
            guess,
            #[inline(always)]
            |_, slots| replies.push(slots),
        );
        if let Some(last) = replies.last_mut() {
            last[(self.len() - 1) % LANES + 1..].fill(u8::MAX);
        }
        // Under exact scoring, only the last slot of each total occurs.
        let is_exact = self.scoring == Scoring::Exact;
        let occurring = if is_exact { self.pegs + 1 } else { first_slot(self.pegs + 1) };
        let slot = |nth: usize| if is_exact { first_slot(nth) + nth } else { nth };
        let mut sizes = [0; first_slot(FEW_PEGS + 1).next_multiple_of(AT_ONCE)];
        // A byte lane can count 255 blocks before it overflows.
        for run in replies.chunks(u8::MAX.into()) {
            for first in (0..occurring).step_by(AT_ONCE) {
                let slots: [_; AT_ONCE] = std::array::from_fn(|k| slot(first + k));
                let mut counts = [u8x32::splat(simd, 0); AT_ONCE];
                for block in run {
                    let block = u8x32::load_array_ref(simd, block);
                    for k in 0..AT_ONCE {
                        counts[k] -= equal_mask(simd, block, u8x32::splat(simd, slots[k] as u8));
                    }
                }
                for k in 0..AT_ONCE {
                    sizes[slots[k]] +=
                        counts[k].as_array().iter().map(|&n| u32::from(n)).sum::<u32>();
                }
            }
        }
        self.by_key(sizes[..first_slot(self.pegs + 1)].iter().copied())
    }

    /// The parts whose keys, from 0 up, have these `sizes`.
    #[inline(always)]
    fn by_key(&self, sizes: impl ExactSizeIterator<Item = u32>) -> PartSizes {
        let mut parts = Vec::with_capacity(sizes.len());
        parts.extend((0..).zip(sizes).filter(|&(_, size)| size > 0));
        PartSizes { parts, key_scorer: self.key_scorer }
    }

    /// Counts the codes one by one, for replies whose keys are below `keys`, and fit a byte.
    fn part_sizes_by_tally(&self, guess: Guess, keys: usize) -> PartSizes {
        // Neighbors often share a reply; four tallies keep one increment from waiting on the last.
        let (mut tallies, len) = ([[0u32; 256]; 4], self.len());
        self.scan(
            guess,
            #[inline(always)]
            |index, slots| {
                let mut tally = |lane: usize| tallies[lane % 4][usize::from(slots[lane])] += 1;
                // A whole block has a loop of its own, which unrolls.
                match len - index * LANES {
                    LANES.. => (0..LANES).for_each(&mut tally),
                    used => (0..used).for_each(&mut tally),
                }
            },
        );
        self.by_key((0..keys).map(|key| tallies.iter().map(|tally| tally[key]).sum()))
    }

    /// Counts the codes one by one, for replies whose keys need more than a byte.
    fn part_sizes_by_numbering(&self, guess: Guess) -> PartSizes {
        let (mut numbering, mut sizes) = (KeyNumbering::new(self.len()), vec![0; self.len()]);
        self.scan_keys(guess, &mut |index, keys| {
            for lane in 0..(self.len() - index * LANES).min(LANES) {
                sizes[numbering.number(keys.get(lane))] += 1;
            }
        });
        let parts = numbering.keys().iter().copied().zip(sizes).collect();
        PartSizes { parts, key_scorer: self.key_scorer }
    }

    /// The codes that fit `clue`, in their order here.
    pub fn fitting(&self, clue: Clue) -> Vec<Code> {
        let mut fitting = Vec::new();
        if self.is_counted {
            let wanted = slot_of(clue.reply);
            self.scan(clue.guess, |index, slots| {
                let codes = &self.codes[index * LANES..self.len().min((index + 1) * LANES)];
                match slots.iter().fold(0, |count, &slot| count + u8::from(slot == wanted)) {
                    0 => {}
                    count if usize::from(count) == LANES => fitting.extend_from_slice(codes),
                    _ => {
                        let codes = codes.iter().zip(slots).filter(|&(_, slot)| slot == wanted);
                        fitting.extend(codes.map(|(&code, _)| code));
                    }
                }
            });
        } else if let Some(wanted) = self.key_scorer.key(clue.reply) {
            self.scan_keys(clue.guess, &mut |index, keys| {
                let codes = self.codes[index * LANES..].iter().zip(0..LANES);
                fitting.extend(codes.filter(|&(_, lane)| keys.get(lane) == wanted).map(|it| it.0));
            });
        }
        fitting
    }

    /// A bit for each code, which is set if the code fits `clue`.
    pub(crate) fn fitting_bits(&self, clue: Clue) -> Vec<u32> {
        let mut bits = vec![0; self.len().div_ceil(LANES)];
        if self.is_counted {
            let wanted = slot_of(clue.reply);
            self.scan(clue.guess, |index, slots| bits[index] = lanes(|lane| slots[lane] == wanted));
        } else if let Some(wanted) = self.key_scorer.key(clue.reply) {
            self.scan_keys(clue.guess, &mut |index, keys| {
                bits[index] = lanes(|lane| keys.get(lane) == wanted);
            });
        }
        let unused = bits.len() * LANES - self.len();
        if let Some(last) = bits.last_mut() {
            *last &= u32::MAX >> unused;
        }
        bits
    }

    /// Calls `visit` with the index of each block of codes and the keys of their replies to
    /// `guess`.
    fn scan_keys(&self, guess: Guess, visit: &mut dyn FnMut(usize, &Keys)) {
        dispatch!(self.level, simd => self.scan_keys_with(simd, guess.code(), visit));
    }

    #[inline(always)]
    fn scan_keys_with<S: Simd>(&self, simd: S, guess: Code, visit: &mut dyn FnMut(usize, &Keys)) {
        let mut secrets = [u8x32::splat(simd, 0); MAX_PEGS];
        let mut colors = secrets;
        for (splat, color) in colors.iter_mut().zip(guess.colors()) {
            *splat = u8x32::splat(simd, color);
        }
        for (index, group) in self.blocks.chunks_exact(self.stride).enumerate() {
            for (secret, block) in secrets.iter_mut().zip(group) {
                *secret = block.load(simd);
            }
            visit(index, &self.key_scorer.keys(simd, &secrets, &colors));
        }
    }

    /// Like [`Self::scan_keys`], for keys of one byte. It uses the rows of counts if there are any.
    #[inline(always)]
    fn scan(&self, guess: Guess, mut visit: impl FnMut(usize, [u8; LANES])) {
        if self.is_counted {
            dispatch!(self.level, simd => self.scan_with(simd, guess.code(), visit));
        } else {
            self.scan_keys(guess, &mut |index, keys| visit(index, keys.0[0]));
        }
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
                exact -= equal_mask(simd, block.load(simd), color);
            }
            let mut total = zero;
            match self.scoring {
                Scoring::Exact => total = exact,
                Scoring::Lenient => {
                    for &(column, count) in &counts[..used] {
                        total += !equal_mask(simd, group[column].load(simd), zero) & count;
                    }
                }
                _ => {
                    for &(column, count) in &counts[..used] {
                        total += group[column].load(simd).min(count);
                    }
                }
            }
            visit(index, slots(simd, exact, total).to_array());
        }
    }
}

/// A bit for each lane of a block, which is set if the lane `is_chosen`.
#[inline(always)]
fn lanes(is_chosen: impl Fn(usize) -> bool) -> u32 {
    (0..LANES).fold(0, |bits, lane| bits | u32::from(is_chosen(lane)) << lane)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::kernel::levels;
    use crate::random::Random;
    use crate::testing::{cases, every_board};

    #[test]
    fn a_part_may_be_larger_than_a_byte_a_lane_can_count() {
        let board = Board::classic();
        let code = Random::new(0).code(&board);
        let sizes = CodeColumns::new(&board, &vec![code; 20_001]).part_sizes(code.into());
        assert!(sizes.iter().eq([(board.winning_reply(), 20_001)]));
    }

    proptest! {
        #![proptest_config(cases(600))]

        #[test]
        fn agrees_with_the_plain_scorer(board in prop_oneof![every_board(1..=15, 2..=16), every_board(4..=6, 2..=8), crate::testing::ruled_boards(16..=16, 2..=16)], seed: u64, size in 0..100usize) {
            let mut random = Random::new(seed);
            let guess = Guess::from(random.code(&board.for_guesses()));
            let mut shuffled: Vec<u8> = guess.code().colors().collect();
            random.shuffle(&mut shuffled);
            let mut codes: Vec<_> = (0..size).map(|_| random.code(&board)).collect();
            codes.push(guess.code());
            codes.extend(board.for_clues().code(&shuffled));
            let replies: Vec<_> = codes.iter().map(|&code| board.score(code, guess)).collect();
            let clue = Clue { guess, reply: replies[0] };
            let fitting: Vec<_> = codes.iter().copied().filter(|&code| board.fits(code, clue)).collect();

            for level in levels() {
                let columns = CodeColumns::at_level(level, &board, &codes);
                let mut scored = Vec::new();
                columns.score(guess, &mut scored);
                prop_assert!(board.scoring() == Scoring::Positional || scored.iter().copied().eq(replies.iter().copied().map(slot_of)));
                prop_assert_eq!(&columns.fitting(clue), &fitting);
                let bits = columns.fitting_bits(clue);
                let chosen = (0..bits.len() * LANES).filter(|at| bits[at / LANES] >> (at % LANES) & 1 == 1);
                prop_assert_eq!(&Vec::from_iter(chosen.map(|at| codes[at])), &fitting);
                let sizes = columns.part_sizes(guess);
                prop_assert_eq!(sizes.iter().map(|(_, size)| size as usize).sum::<usize>(), codes.len());
                prop_assert!(sizes.losing_sizes().eq(sizes.iter().filter(|it| it.0 != board.winning_reply()).map(|it| it.1)));
                for (reply, size) in sizes.iter() {
                    prop_assert_eq!(size as usize, replies.iter().filter(|&&r| r == reply).count());
                }
            }
        }
    }
}
