//! A table of every secret's reply to every guess, and the kernel that splits sets from it.
//!
//! The table serves the rules under which guesses cannot be grouped by multiset: positional marks,
//! total-only scoring, word lists, and rules that allow only some orders of the same pegs.
//!
//! Each secret has a row, with a *cell* for each guess. Two secrets give a guess the same reply
//! exactly when their cells are equal. If every reply's key fits a byte, a cell is that key.
//! Otherwise each guess numbers its own replies, and the numbers' high bytes are a second table.

use std::collections::HashMap;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::block::{Block, LANES};
use super::color_rows::ColorRows;
use super::guess_space::CodeId;
use super::reply_keys::{KeyNumbering, KeyScorer, Keys};
use crate::budget::{Budget, Meter, Stopped};
use crate::rules::{Board, Code, MAX_PEGS, Scoring};

#[derive(Debug)]
pub(crate) struct ReplyTable {
    /// The secrets, then the other guesses. So a secret's ID is also its row.
    pub(super) codes: Vec<Code>,
    pub(super) secrets: usize,
    /// Every ID, in palette order.
    pub(super) in_order: Vec<CodeId>,
    /// For each guess, the ID of its first *twin*. Two codes are twins if no reply but a win tells
    /// them apart. This is empty if the rule has no twins.
    twins: Vec<CodeId>,
    /// The guesses, transposed: for every 32 of them, a block for each position.
    pub(super) columns: Vec<Block>,
    key_scorer: KeyScorer,
    has_color_rows: bool,
    pub(super) level: Level,
    cells: OnceLock<Cells>,
}

#[derive(Debug)]
pub(crate) struct Cells {
    /// The low bytes of the cells, row after row. A spare block at the end lets blocks be read in
    /// pairs.
    pub(super) low: Vec<Block>,
    /// The high bytes, or nothing if every cell fits a byte.
    pub(super) high: Vec<Block>,
    /// The same cells as sums, if they are positional marks that fit a byte.
    pub(super) by_color: Option<ColorRows>,
    /// The number of blocks in a row.
    pub(super) blocks: usize,
    /// A number that every cell is below.
    pub(crate) bound: usize,
}

impl ReplyTable {
    /// Above this, a guess may have more replies than two bytes can number.
    pub(crate) const MAX_GUESSES: u128 = 1 << 16;

    /// Lists the codes. The cells are not computed until [`Self::fill`] is called.
    pub(super) fn new(level: Level, board: &Board) -> Self {
        let mut codes: Vec<Code> = board.codes().collect();
        let secrets = codes.len();
        let others: Vec<_> =
            board.for_guesses().codes().filter(|code| codes.binary_search(code).is_err()).collect();
        codes.extend(others);
        let mut in_order: Vec<CodeId> = (0..codes.len() as CodeId).collect();
        in_order.sort_by_key(|&id| codes[id as usize]);
        let (twins, key_scorer) = (twins(board, &codes), KeyScorer::of(board));
        let (columns, has_color_rows) = (columns(&codes), ColorRows::suit(board));
        let cells = OnceLock::new();
        Self { codes, secrets, in_order, twins, columns, key_scorer, has_color_rows, level, cells }
    }

    /// The most memory that the cells of `board` can take.
    pub(crate) fn bytes(board: &Board) -> u128 {
        let width = if KeyScorer::of(board).byte_keys().is_some() { 1 } else { 2 };
        let row = board.for_guesses().size().next_multiple_of(LANES as u128) * width;
        row.saturating_mul(board.size() + ColorRows::most_rows(board))
    }

    /// The size of the largest family of twin secrets. Twins can only be tried one by one.
    pub(crate) fn max_twins(board: &Board) -> usize {
        if board.scoring() != Scoring::Total {
            return 1;
        }
        let mut twins = twins(board, &board.codes().collect::<Vec<_>>());
        twins.sort();
        twins.chunk_by(CodeId::eq).map(<[CodeId]>::len).max().unwrap_or(1)
    }

    /// The first twin of each guess, if the rule has any. Two twins can change places, as
    /// secrets and as guesses, and leave every part as it was.
    pub(crate) fn twins(&self) -> Option<&[CodeId]> {
        Some(&self.twins[..]).filter(|twins| !twins.is_empty())
    }

    /// A bit for each lane of `block` that holds a guess.
    pub(super) fn guesses_in(&self, block: usize) -> u32 {
        u32::MAX >> ((block + 1) * LANES).saturating_sub(self.codes.len())
    }

    /// The branching factor: no guess splits any set into more losing parts than this.
    pub(super) fn branching(&self) -> usize {
        self.key_scorer.losing_replies().min(self.secrets)
    }

    #[inline]
    pub(crate) fn cells(&self) -> &Cells {
        self.cells.get().expect("a search fills the table before it starts")
    }

    /// Scores every pair of a secret and a guess, unless that has been done.
    pub(super) fn fill(&self, budget: &Budget<'_>) -> Result<(), Stopped> {
        if self.cells.get().is_none() {
            let cells = match self.key_scorer.byte_keys() {
                Some(bound) => self.cells_from_keys(bound, budget)?,
                None => self.cells_from_numbers(budget)?,
            };
            self.cells.get_or_init(|| cells);
        }
        Ok(())
    }

    pub(super) fn pegs(&self) -> usize {
        self.codes[0].pegs()
    }

    /// Computes cells that are the keys of the replies.
    fn cells_from_keys(&self, bound: usize, budget: &Budget<'_>) -> Result<Cells, Stopped> {
        let blocks = self.columns.len() / self.pegs();
        let mut low = Vec::with_capacity(blocks * self.secrets + 1);
        let by_color = self.has_color_rows.then(|| ColorRows::of(self));
        let steps_per_block = if self.has_color_rows { 4 } else { self.pegs().pow(2) };
        for (id, &secret) in self.codes[..self.secrets].iter().enumerate() {
            dispatch!(self.level, simd => match &by_color {
                Some(by_color) => {
                    let row = by_color.of_secret(id as CodeId);
                    for pair in 0..blocks.div_ceil(2) {
                        let (first, second) = simd.split_u8x64(row.cells(simd, pair));
                        low.extend([Block(first.to_array()), Block(second.to_array())]);
                    }
                    low.truncate((id + 1) * blocks);
                }
                None => self.score(simd, secret.colors(), &self.columns, |keys| {
                    low.push(Block(keys.0[0]));
                }),
            });
            budget.spend((blocks * steps_per_block) as u64)?;
        }
        low.push(Block::default());
        Ok(Cells { low, high: Vec::new(), by_color, blocks, bound })
    }

    /// Computes cells by numbering the replies of each guess, for keys that do not fit a byte.
    fn cells_from_numbers(&self, budget: &Budget<'_>) -> Result<Cells, Stopped> {
        let (blocks, mut bound) = (self.columns.len() / self.pegs(), 0);
        let len = blocks * self.secrets + 1;
        let (mut low, mut high) = (Vec::with_capacity(len), Vec::with_capacity(len));
        // Clearing gigabytes takes seconds, so that too has to be open to cancelling.
        Meter::new(budget, Meter::UNIT_WEIGHT).in_chunks(len, 16, |run| {
            low.resize(run.end, Block::default());
            high.resize(run.end, Block::default());
        })?;
        let mut numberings = vec![KeyNumbering::new(self.branching() + 1); LANES];
        for (block, columns) in self.columns.chunks(self.pegs()).enumerate() {
            numberings.iter_mut().for_each(KeyNumbering::clear);
            for (row, &secret) in self.codes[..self.secrets].iter().enumerate() {
                let at = row * blocks + block;
                dispatch!(self.level, simd => self.score(simd, secret.colors(), columns, |keys| {
                    for (lane, numbering) in numberings.iter_mut().enumerate() {
                        let number = numbering.number(keys.get(lane)) as u16;
                        [low[at].0[lane], high[at].0[lane]] = number.to_le_bytes();
                    }
                }));
            }
            bound =
                numberings.iter().map(|numbering| numbering.keys().len()).fold(bound, usize::max);
            budget.spend((self.secrets * (4 * LANES + self.pegs().pow(2))) as u64)?;
        }
        if bound <= 256 {
            high = Vec::new();
        }
        Ok(Cells { low, high, by_color: None, blocks, bound })
    }

    /// Calls `visit` with the replies of `secret` to each block of guesses in `columns`.
    #[inline(always)]
    pub(super) fn score<S: Simd>(
        &self,
        simd: S,
        secret: impl IntoIterator<Item = u8>,
        columns: &[Block],
        mut visit: impl FnMut(Keys),
    ) {
        let mut guesses = [u8x32::splat(simd, 0); MAX_PEGS];
        let mut colors = guesses;
        for (splat, color) in colors.iter_mut().zip(secret) {
            *splat = u8x32::splat(simd, color);
        }
        for group in columns.chunks_exact(self.pegs()) {
            for (guess, block) in guesses.iter_mut().zip(group) {
                *guess = block.load(simd);
            }
            visit(self.key_scorer.keys(simd, &colors, &guesses));
        }
    }
}

fn columns(codes: &[Code]) -> Vec<Block> {
    let pegs = codes[0].pegs();
    let mut columns = vec![Block::default(); codes.len().div_ceil(LANES) * pegs];
    for (id, code) in codes.iter().enumerate() {
        for (position, color) in code.colors().enumerate() {
            columns[id / LANES * pegs + position].0[id % LANES] = color;
        }
    }
    columns
}

/// Finds each code's first twin. Only total-only scoring has twins: a total does not depend on the
/// order of the pegs.
fn twins(board: &Board, codes: &[Code]) -> Vec<CodeId> {
    if board.scoring() != Scoring::Total {
        return Vec::new();
    }
    let mut firsts = HashMap::new();
    let first = |(code, id): (&Code, CodeId)| {
        let mut multiset: Vec<u8> = code.colors().collect();
        multiset.sort();
        *firsts.entry(multiset).or_insert(id)
    };
    codes.iter().zip(0..).map(first).collect()
}

impl Cells {
    #[inline(always)]
    pub(crate) fn get(&self, secret: CodeId, guess: CodeId) -> usize {
        let at = secret as usize * self.blocks + guess as usize / LANES;
        let byte = |block: &Block| usize::from(block.0[guess as usize % LANES]);
        byte(&self.low[at]) | self.high.get(at).map_or(0, byte) << 8
    }

    /// See [`GuessSpace::best_member`](super::GuessSpace::best_member).
    pub(super) fn best_member(&self, set: &[CodeId]) -> Option<(CodeId, bool)> {
        let mut nearly_perfect = None;
        'guesses: for &guess in set {
            let (mut seen, mut may_confuse_pair) = ([0u64; 4], nearly_perfect.is_none());
            for (index, &secret) in set.iter().enumerate() {
                let cell = self.get(secret, guess);
                let (word, bit) = (&mut seen[cell / 64 % 4], 1 << (cell % 64));
                // Cells past 255 share bits, so a hit on one must be confirmed.
                let hit = *word & bit != 0
                    && (self.high.is_empty()
                        || set[..index].iter().any(|&other| self.get(other, guess) == cell));
                if hit && !std::mem::take(&mut may_confuse_pair) {
                    continue 'guesses;
                }
                *word |= bit;
            }
            if may_confuse_pair || nearly_perfect.is_some() {
                return Some((guess, true));
            }
            nearly_perfect = Some((guess, false));
        }
        nearly_perfect
    }
}
