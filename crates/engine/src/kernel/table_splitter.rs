//! Splits a set of secrets by every guess of a [`ReplyTable`], 32 guesses at a time.
//!
//! Comparing two rows tells, for all 32, whether two secrets fall in the same part. For the small
//! sets that a search meets most often, comparing every pair of rows is far faster than counting
//! cells. [`table_filter`](super::table_filter) has the part of this that serves the guess filter.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::block::{Block, LANES, LaneCounts, PartSizeRows, equal_mask, lanes_in};
use super::guess_filter::MAX_FILTER_SET;
use super::guess_space::CodeId;
use super::legal_guesses::LegalGuessBits;
use super::part_count::{PartCounter, Stripe};
use super::part_history::{PartBounds, PartHistory};
use super::reply_table::{Cells, ReplyTable};

/// The number of rows that are compared with the earlier rows together, so that each earlier row is
/// loaded only once for all of them.
pub(super) const ROWS_AT_ONCE: usize = 4;

/// Working space for splitting one set after another from a [`ReplyTable`].
#[derive(Debug, Default)]
pub(crate) struct TableSplitter {
    /// The guesses that may be played. No other is rated.
    pub(crate) legal: LegalGuessBits,
    /// Where the row of each secret starts.
    pub(super) starts: Vec<usize>,
    /// For each block of secrets, a bit for each that is in the set.
    pub(super) members: Vec<u32>,
    /// The current block of each secret's row: its low bytes and its high bytes.
    pub(super) rows: Vec<[Block; 2]>,
    /// The most parts that each guess may make of the set. Once it is counted, that is exact.
    pub(super) parts: PartBounds,
    pub(super) history: PartHistory,
    pub(super) stripe: Stripe,
    pub(super) counter: PartCounter,
    /// The buffers in which results are returned.
    narrow: Vec<[u8; LANES]>,
    wide: Vec<LaneCounts>,
}

/// 32 cells: their lower bytes, and if they are `WIDE` their upper ones.
#[derive(Clone, Copy)]
pub(super) struct CellVector<S: Simd, const WIDE: bool>(pub(super) u8x32<S>, pub(super) u8x32<S>);

impl<S: Simd, const WIDE: bool> CellVector<S, WIDE> {
    #[inline(always)]
    pub(super) fn read(simd: S, cells: &Cells, at: usize) -> Self {
        let low = cells.low[at].load(simd);
        Self(low, if WIDE { cells.high[at].load(simd) } else { low })
    }

    #[inline(always)]
    pub(super) fn load(simd: S, [low, high]: &[Block; 2]) -> Self {
        Self(low.load(simd), high.load(simd))
    }

    #[inline(always)]
    pub(super) fn store(self, [low, high]: &mut [Block; 2]) {
        *low = Block(self.0.to_array());
        if WIDE {
            *high = Block(self.1.to_array());
        }
    }

    #[inline(always)]
    pub(super) fn equal_mask(self, simd: S, other: Self) -> u8x32<S> {
        let low = equal_mask(simd, self.0, other.0);
        if WIDE { low & equal_mask(simd, self.1, other.1) } else { low }
    }
}

impl TableSplitter {
    /// Makes `set` the secrets to split, and returns the number of blocks of guesses.
    pub(crate) fn load(&mut self, table: &ReplyTable, set: &[CodeId]) -> usize {
        let blocks = table.cells().blocks;
        self.starts.clear();
        self.starts.extend(set.iter().map(|&id| id as usize * blocks));
        self.members.clear();
        self.members.resize(table.secrets.div_ceil(LANES), 0);
        for &id in set {
            self.members[id as usize / LANES] |= 1 << (id as usize % LANES);
        }
        self.rows.resize(MAX_FILTER_SET + ROWS_AT_ONCE, Default::default());
        blocks
    }

    /// A bit for each guess of `block` that is in the set.
    #[inline(always)]
    pub(crate) fn members(&self, block: usize) -> u32 {
        self.members.get(block).copied().unwrap_or(0)
    }

    /// A bit for each guess of `block` that may be played.
    #[inline(always)]
    pub(crate) fn allowed(&self, table: &ReplyTable, block: usize, only_fitting: bool) -> u32 {
        if only_fitting { self.members(block) } else { self.legal.in_block(table, block) }
    }

    /// The part sizes under each guess of `block`, in no particular order and mixed with zeros. The
    /// last row is that of the winning reply.
    pub(crate) fn sizes(
        &mut self,
        table: &ReplyTable,
        set: &[CodeId],
        block: usize,
    ) -> PartSizeRows<'_> {
        let (cells, members) = (table.cells(), self.members(block));
        let member = |lane: usize| (block * LANES + lane) as CodeId;
        let wins: [u8; LANES] = std::array::from_fn(|lane| (members >> lane & 1) as u8);
        if set.len() <= MAX_FILTER_SET {
            dispatch!(table.level, simd => match cells.high.is_empty() {
                true => self.sizes_by_comparing::<_, false>(simd, cells, block),
                false => self.sizes_by_comparing::<_, true>(simd, cells, block),
            });
            for lane in lanes_in(members.into()) {
                let row = set.iter().position(|&id| id == member(lane));
                self.narrow[row.expect("the set is the one loaded")][lane] = 0;
            }
            self.narrow.push(wins);
            return PartSizeRows::Narrow(&self.narrow);
        }
        self.sizes_by_counting(cells, block);
        for lane in lanes_in(members.into()) {
            self.wide[cells.get(member(lane), member(lane))][lane] = 0;
        }
        self.wide.push(wins.map(u32::from));
        PartSizeRows::Wide(&self.wide)
    }

    /// Makes a row of sizes for each secret: the size of its part if it is the first secret in that
    /// part, and otherwise 0.
    #[inline(always)]
    fn sizes_by_comparing<S: Simd, const WIDE: bool>(
        &mut self,
        simd: S,
        cells: &Cells,
        block: usize,
    ) {
        let rows = &mut self.rows[..self.starts.len()];
        for (row, start) in rows.iter_mut().zip(&self.starts) {
            CellVector::<S, WIDE>::read(simd, cells, start + block).store(row);
        }
        self.narrow.clear();
        for (index, row) in rows.iter().enumerate() {
            let own = CellVector::<S, WIDE>::load(simd, row);
            let (mut is_repeat, mut size) = (u8x32::splat(simd, 0), u8x32::splat(simd, 1));
            for earlier in &rows[..index] {
                is_repeat |= own.equal_mask(simd, CellVector::load(simd, earlier));
            }
            for later in &rows[index + 1..] {
                size -= own.equal_mask(simd, CellVector::load(simd, later));
            }
            self.narrow.push((size & !is_repeat).to_array());
        }
    }

    /// Makes a row of sizes for each value that a cell can have.
    fn sizes_by_counting(&mut self, cells: &Cells, block: usize) {
        self.wide.clear();
        self.wide.resize(cells.bound, [0; LANES]);
        let no_high = Block::default();
        for start in &self.starts {
            let low = &cells.low[start + block];
            let high = cells.high.get(start + block).unwrap_or(&no_high);
            for lane in 0..LANES {
                self.wide[usize::from(u16::from_le_bytes([low.0[lane], high.0[lane]]))][lane] += 1;
            }
        }
    }
}
