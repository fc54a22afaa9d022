//! Runs the [`GuessFilter`] on a board with a table, where a guess's waste follows from the number of
//! its parts.
//!
//! For the small sets that a search meets most often, comparing every pair of rows is the quickest
//! way to that number. For a larger set, the [history](super::part_history) first rules out many
//! guesses, and the parts of the others are [counted](super::part_count), a stripe at a time.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x32, u8x32};

use super::block::LANES;
use super::guess_filter::{GuessFilter, MAX_FILTER_SET};
use super::guess_space::CodeId;
use super::part_count::can_count_parts;
use super::reply_table::{Cells, ReplyTable};
use super::splitter::Splitter;
use super::table_splitter::{CellVector, ROWS_AT_ONCE, TableSplitter};
use crate::budget::{Meter, Stopped};

/// If comparing rows is no more work than this for each block, counting cannot be quicker.
const LITTLE_WORK: usize = 30;

impl TableSplitter {
    /// Runs `filter` on `set`: from the board's table if it has one, and otherwise with `splitter`.
    #[inline]
    pub(crate) fn run_filter(
        &mut self,
        filter: &mut GuessFilter<'_, '_>,
        splitter: &mut Splitter<'_>,
        set: &[CodeId],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stopped> {
        let Some(table) = &splitter.guesses.table else { return filter.run(splitter, set, meter) };
        self.filter_guesses(table, set, filter);
        meter.spend(100 + 3 * filter.blocks)
    }

    /// Runs `filter` from the table. It takes no notice of the filter's `part_capacity`. The set may
    /// be larger than [`MAX_FILTER_SET`] if [`can_count_parts`] says so.
    ///
    /// A table has no fixed slots, so waste is measured against a part for every secret, up to
    /// [`MAX_FILTER_SET`] of them: 1 for each part less than that, and 1 if the guess cannot win.
    pub(super) fn filter_guesses(
        &mut self,
        table: &ReplyTable,
        set: &[CodeId],
        filter: &mut GuessFilter<'_, '_>,
    ) {
        self.load(table, set);
        // Pad the rows to a multiple of `ROWS_AT_ONCE` with copies of the first.
        let copies = set.len().next_multiple_of(ROWS_AT_ONCE) - set.len();
        self.starts.splice(..0, std::iter::repeat_n(self.starts[0], copies));
        dispatch!(table.level, simd => match table.cells().high.is_empty() {
            true => self.filter_guesses_with::<_, false>(simd, table, set, filter),
            false => self.filter_guesses_with::<_, true>(simd, table, set, filter),
        });
    }

    #[inline(always)]
    fn filter_guesses_with<S: Simd, const WIDE: bool>(
        &mut self,
        simd: S,
        table: &ReplyTable,
        set: &[CodeId],
        filter: &mut GuessFilter<'_, '_>,
    ) {
        let is_little =
            comparing_work(set.len(), filter.max_waste).is_some_and(|it| it <= LITTLE_WORK);
        if !WIDE && can_count_parts(table.cells()) && !is_little {
            return self.filter_in_stripes(simd, table, set, filter);
        }
        for block in 0..table.cells().blocks {
            let allowed = self.allowed(table, block, filter.only_fitting || filter.max_waste == 0);
            if self.filter_block::<S, WIDE>(simd, table, set, (block, allowed), false, filter) {
                return;
            }
        }
    }

    #[inline(always)]
    fn filter_in_stripes<S: Simd>(
        &mut self,
        simd: S,
        table: &ReplyTable,
        set: &[CodeId],
        filter: &mut GuessFilter<'_, '_>,
    ) {
        let (cells, mut has_counted) = (table.cells(), false);
        self.parts.clear();
        self.parts.resize(cells.blocks.next_multiple_of(2), [most_parts(set); LANES]);
        filter.blocks += self.history.bound(&self.members, &mut self.parts);
        let mut pairs = 0..cells.blocks.div_ceil(2);
        'stripes: while !pairs.is_empty() {
            self.stripe.clear();
            while !self.stripe.is_full()
                && let Some(pair) = pairs.next()
            {
                let first = self.contenders(simd, table, set, 2 * pair, filter);
                let second = self.contenders(simd, table, set, 2 * pair + 1, filter);
                self.stripe.add(pair, u64::from(first) | u64::from(second) << LANES);
            }
            let (work, blocks) =
                (self.stripe.counting_work(cells, set.len()), 2 * self.stripe.pairs.len());
            let is_counted = comparing_work(set.len(), filter.max_waste)
                .is_none_or(|each| work <= each * blocks);
            if is_counted {
                self.counter.count(simd, cells, (set, &self.stripe), &mut self.parts);
                (filter.blocks, has_counted) = (filter.blocks + work as u64, true);
            }
            for index in 0..blocks {
                let (pair, wanted) = self.stripe.pairs[index / 2];
                let guesses = (2 * pair + index % 2, (wanted >> (index % 2 * LANES)) as u32);
                if self.filter_block::<S, false>(simd, table, set, guesses, is_counted, filter) {
                    break 'stripes;
                }
            }
        }
        if has_counted {
            self.history.remember(&self.members, &self.parts);
        }
    }

    /// A bit for each guess of `block` that may be played, and may make enough parts to pass.
    #[inline(always)]
    fn contenders<S: Simd>(
        &self,
        simd: S,
        table: &ReplyTable,
        set: &[CodeId],
        block: usize,
        filter: &GuessFilter<'_, '_>,
    ) -> u32 {
        if block == table.cells().blocks {
            return 0;
        }
        let fewest = most_parts(set).saturating_sub(filter.max_waste);
        let parts = u8x32::load_array_ref(simd, &self.parts[block]);
        let if_it_can_win = parts.simd_ge(fewest).to_bitmask() as u32 & self.members(block);
        let enough = parts.simd_gt(fewest).to_bitmask() as u32 | if_it_can_win;
        enough & self.allowed(table, block, filter.only_fitting)
    }

    /// Keeps those of the `wanted` guesses of a block that pass. Unless their parts `are_counted`, it
    /// compares rows. Returns true if the run can end.
    #[inline(always)]
    fn filter_block<S: Simd, const WIDE: bool>(
        &mut self,
        simd: S,
        table: &ReplyTable,
        set: &[CodeId],
        (block, wanted): (usize, u32),
        are_counted: bool,
        filter: &mut GuessFilter<'_, '_>,
    ) -> bool {
        if wanted == 0 {
            return false;
        }
        let mut waste = u8x32::splat(simd, 1);
        if let members @ 1.. = self.members(block) {
            waste =
                mask8x32::from_bitmask(simd, members.into()).select(u8x32::splat(simd, 0), waste);
        }
        if are_counted {
            waste += u8x32::splat(simd, most_parts(set))
                - u8x32::load_array_ref(simd, &self.parts[block]);
        } else {
            // Each copy of the first row is a repeat, so the count starts that much lower.
            waste -= u8x32::splat(simd, (self.starts.len() - set.len()) as u8);
            waste =
                self.add_repeats::<S, WIDE>(simd, table.cells(), (block, wanted), waste, filter);
        }
        let passed = u64::from(wanted) & waste.simd_le(filter.max_waste).to_bitmask();
        passed != 0 && filter.keep(passed, waste.as_array(), block, table.codes.len() as CodeId)
    }

    /// Adds 1 to `waste` for each secret that is not the first of its part. It stops as soon as all
    /// the `allowed` guesses of the block have too much.
    #[inline(always)]
    fn add_repeats<S: Simd, const WIDE: bool>(
        &mut self,
        simd: S,
        cells: &Cells,
        (block, allowed): (usize, u32),
        mut waste: u8x32<S>,
        filter: &mut GuessFilter<'_, '_>,
    ) -> u8x32<S> {
        let zero = u8x32::splat(simd, 0);
        for (index, starts) in self.starts.as_chunks::<ROWS_AT_ONCE>().0.iter().enumerate() {
            let (earlier, group) = self.rows.split_at_mut(index * ROWS_AT_ONCE);
            let mut own = [CellVector::<S, WIDE>(zero, zero); ROWS_AT_ONCE];
            let mut is_repeat = [zero; ROWS_AT_ONCE];
            for row in 0..ROWS_AT_ONCE {
                own[row] = CellVector::read(simd, cells, starts[row] + block);
                own[row].store(&mut group[row]);
                for other in 0..row {
                    is_repeat[row] |= own[row].equal_mask(simd, own[other]);
                }
            }
            for other in &*earlier {
                let other = CellVector::load(simd, other);
                for row in 0..ROWS_AT_ONCE {
                    is_repeat[row] |= own[row].equal_mask(simd, other);
                }
            }
            for row in 0..ROWS_AT_ONCE {
                waste -= is_repeat[row];
            }
            filter.blocks += 2 + index as u64;
            if u64::from(allowed) & waste.simd_le(filter.max_waste).to_bitmask() == 0 {
                break;
            }
        }
        waste
    }
}

/// The number of parts against which waste is measured.
#[inline(always)]
fn most_parts(set: &[CodeId]) -> u8 {
    set.len().min(MAX_FILTER_SET) as u8
}

/// The likely work of comparing the rows of a set for one block, unless it is too large for that. It
/// grows with the square of the rows, but ends early if little waste is allowed.
#[inline(always)]
fn comparing_work(size: usize, max_waste: u8) -> Option<usize> {
    let groups = size.min(2 * usize::from(max_waste) + 8).div_ceil(ROWS_AT_ONCE);
    (size <= MAX_FILTER_SET).then_some(groups * (groups + 3) / 2)
}
