//! Counts the parts into which some guesses of a table split a set, without comparing any rows.
//!
//! First the cells of those guesses are packed together, row by row, so that no time goes to the
//! guesses between them. Then 64 guesses are counted at once. Each has a bit for every value that a
//! cell can have. A cell's high four bits pick two bytes of those, and its low four bits pick one bit
//! of the two. The bits that are set at the end are the replies that occur.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

use super::block::{LANES, WideBlock};
use super::guess_filter::MAX_FILTER_SET;
use super::guess_space::CodeId;
use super::reply_table::Cells;

/// The guesses of a pair of blocks.
const WIDE_LANES: usize = 2 * LANES;

/// The rows that are decoded together, which then fit the CPU's first cache.
const ROWS_AT_ONCE: usize = 64;

/// The values of the high four bits that one pass over those rows handles.
const HIGHS_AT_ONCE: usize = 4;

/// By a cell's low four bits: its bit in the first byte, and in the second.
const BITS: [[u8; 16]; 2] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
];

/// `EQUALS[a][b]` is 255 if `a` is `b`, and otherwise 0.
const EQUALS: [[u8; 16]; 16] = {
    let (mut table, mut value) = ([[0; 16]; 16], 0);
    while value < 16 {
        table[value][value] = u8::MAX;
        value += 1;
    }
    table
};

/// Whether the cells have few enough values for a [`PartCounter`].
#[inline(always)]
pub(crate) fn can_count_parts(cells: &Cells) -> bool {
    cells.bound <= MAX_FILTER_SET
}

/// Some guesses from a run of blocks, which are counted together.
#[derive(Debug, Default)]
pub(super) struct Stripe {
    /// Pairs of blocks, by their number, with a bit for each guess that is wanted.
    pub(super) pairs: Vec<(usize, u64)>,
    guesses: usize,
}

impl Stripe {
    /// The cells of so many guesses stay in the CPU's cache.
    const ENOUGH: usize = 1024;

    pub(super) fn clear(&mut self) {
        self.pairs.clear();
        self.guesses = 0;
    }

    #[inline(always)]
    pub(super) fn add(&mut self, pair: usize, wanted: u64) {
        if wanted != 0 {
            self.pairs.push((pair, wanted));
            self.guesses += wanted.count_ones() as usize;
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.guesses >= Self::ENOUGH
    }

    /// The work of counting it in so many `rows`, in the filter's unit.
    pub(super) fn counting_work(&self, cells: &Cells, rows: usize) -> usize {
        let packing = self.pairs.len() * (rows * 2 / 3 + 1);
        packing + self.guesses.div_ceil(WIDE_LANES) * (rows * cells.bound / 192 + 10)
    }

    /// Puts the wanted cells of one row at the start of `packed`.
    #[inline(always)]
    fn pack<S: Simd>(&self, simd: S, packed: &mut [u8], cells_of: impl Fn(usize) -> u8x64<S>) {
        let mut at = 0;
        for &(pair, wanted) in &self.pairs {
            let cells = cells_of(pair).compress(mask8x64::from_bitmask(simd, wanted));
            cells.store_slice(&mut packed[at..][..WIDE_LANES]);
            at += wanted.count_ones() as usize;
        }
    }
}

/// Working space for counting one stripe after another.
#[derive(Debug, Default)]
pub(super) struct PartCounter {
    /// The packed cells, row after row.
    packed: Vec<u8>,
    /// Some rows of 64 packed cells: for each, the bit of its low half in two bytes, and its high half.
    decoded: Vec<[WideBlock; 3]>,
    /// The parts of the stripe's guesses, packed like their cells.
    counts: Vec<u8>,
}

impl PartCounter {
    /// Puts in `parts` the number of parts that each guess of `stripe` makes of `set`, and leaves the
    /// other guesses as they are. `parts` has whole pairs of blocks.
    #[inline(always)]
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        cells: &Cells,
        (set, stripe): (&[CodeId], &Stripe),
        parts: &mut [[u8; LANES]],
    ) {
        // A row starts a cache line, and has room for a whole vector after its last guess. An odd
        // number of lines keeps the rows from competing for one set of the cache.
        let width = ((stripe.guesses.div_ceil(WIDE_LANES) + 1) | 1) * WIDE_LANES;
        self.packed.resize(self.packed.len().max(width * set.len() + WIDE_LANES), 0);
        let first = self.packed.as_ptr().addr().wrapping_neg() % WIDE_LANES;
        let packed = &mut self.packed[first..][..width * set.len()];
        for (row, &secret) in packed.chunks_exact_mut(width).zip(set) {
            if let Some(by_color) = &cells.by_color {
                let sums = by_color.of_secret(secret);
                stripe.pack(
                    simd,
                    row,
                    #[inline(always)]
                    |pair| sums.cells(simd, pair),
                );
            } else {
                let pairs = cells.low[secret as usize * cells.blocks..].as_chunks::<2>().0;
                stripe.pack(
                    simd,
                    row,
                    #[inline(always)]
                    |pair| simd.combine_u8x32(pairs[pair][0].load(simd), pairs[pair][1].load(simd)),
                );
            }
        }

        self.counts.resize(width, 0);
        self.decoded.resize(ROWS_AT_ONCE, [WideBlock::ZERO; 3]);
        for at in (0..stripe.guesses).step_by(WIDE_LANES) {
            let counts = count_values(simd, (packed, width), at, cells.bound, &mut self.decoded);
            counts.store_slice(&mut self.counts[at..][..WIDE_LANES]);
        }

        let mut at = 0;
        for &(pair, wanted) in &stripe.pairs {
            let parts = parts[2 * pair..][..2].as_flattened_mut();
            let counts = u8x64::from_slice(simd, &self.counts[at..][..WIDE_LANES]);
            let mask = mask8x64::from_bitmask(simd, wanted);
            counts.expand_merge(mask, u8x64::from_slice(simd, parts)).store_slice(parts);
            at += wanted.count_ones() as usize;
        }
    }
}

/// For each of the 64 columns from `at`: how many different values it has in `rows`, which are
/// `width` bytes each. The values are below `bound`.
#[inline(always)]
fn count_values<S: Simd>(
    simd: S,
    (rows, width): (&[u8], usize),
    at: usize,
    bound: usize,
    decoded: &mut [[WideBlock; 3]],
) -> u8x64<S> {
    let zero = u8x64::splat(simd, 0);
    let passes = bound.div_ceil(16 * HIGHS_AT_ONCE);
    let mut seen = [[[zero; 2]; HIGHS_AT_ONCE]; 16 / HIGHS_AT_ONCE];
    for rows in rows.chunks(ROWS_AT_ONCE * width) {
        let mut count = 0;
        for (decoded, row) in decoded.iter_mut().zip(rows.chunks_exact(width)) {
            let cell = u8x64::from_slice(simd, &row[at..][..WIDE_LANES]);
            let (low, high) = (cell & 0xf, cell >> 4);
            decoded[0].0 = look_up(simd, &BITS[0], low).to_array();
            decoded[1].0 = look_up(simd, &BITS[1], low).to_array();
            decoded[2].0 = high.to_array();
            count += 1;
        }
        for (seen, equals) in seen[..passes].iter_mut().zip(EQUALS.as_chunks::<HIGHS_AT_ONCE>().0) {
            let mut bits = *seen;
            for [in_first, in_second, high] in &decoded[..count] {
                for at in 0..HIGHS_AT_ONCE {
                    let is_here = look_up(simd, &equals[at], high.load(simd));
                    bits[at][0] |= in_first.load(simd) & is_here;
                    bits[at][1] |= in_second.load(simd) & is_here;
                }
            }
            *seen = bits;
        }
    }
    let mut values = zero;
    for bits in seen[..passes].as_flattened().as_flattened() {
        values += bits.count_ones();
    }
    values
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8; 16], indices: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array_ref(simd, table)).swizzle_dyn_within_blocks(indices)
}
