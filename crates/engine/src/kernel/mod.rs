//! Scores and splits codes in bulk, with the widest vector instructions that the CPU has.
//!
//! Everything here works on *blocks* of `LANES` bytes, with one code in each byte, or *lane*. An
//! operation on a block is one instruction with AVX2, and two with NEON, SSE or WebAssembly's
//! simd128. The instruction set is chosen at run time by `dispatch!`, and applies only to code that
//! is inlined into that call. That is why so much here is `#[inline(always)]`.
//!
//! A guess *splits* a set of secrets into *parts*, one for each reply. The *total* of a reply is
//! its exact and misplaced pegs together. The kernels do two kinds of work:
//!
//! - [`CodeColumns`] scores one guess against many codes, under any rule. The helper, the coach and
//!   the evasive host need this.
//! - A strategy search splits one set of secrets by every legal guess, which [`GuessSpace`] lists.
//!   Where replies are counts, and every order of a guess's pegs is legal, a `Splitter` computes
//!   the parts and can rule out many guesses at once by their colors alone. Under any other rule, a
//!   `TableSplitter` reads them from a `ReplyTable`.
//!
//! | file | holds |
//! |---|---|
//! | `block` | the block type, the basic vector operations, and rows of part sizes |
//! | `reply_keys` | replies as small numbers, and a vector scorer for every rule |
//! | `columns` | one guess against many codes |
//! | `guess_space` | every legal guess, grouped by the colors that it uses |
//! | `pair_scorer` | one of those guesses against a few secrets |
//! | `splitter` | the part sizes of one set under 32 guesses at a time |
//! | `chunk_splitter` | the same for long codes |
//! | `reply_table` | a table of all replies, for the other rules |
//! | `table_splitter` | the part sizes from that table |
//! | `table_filter` | the guess filter for that table |
//! | `part_count` | only the number of parts, for large sets |
//! | `part_history` | bounds on that number, from the sets before |
//! | `color_rows` | the table of positional marks, as sums of the rows of a smaller one |
//! | `legal_guesses` | the guesses of that table which hard mode allows |
//! | `guess_filter` | the optimal search's inner loop, which drops guesses that split badly |
//! | `yield_bounds` | a tighter lower bound, from how well a guess's parts split in turn |
//! | `tiers` | the caps on that, from the totals of the best multisets |
//!
//! The tests compare the kernels with the plain scorer, at every vector level that the CPU has.

// Kernels index several arrays by one peg number, in loops that unroll.
#![allow(clippy::needless_range_loop)]

mod block;
mod chunk_splitter;
mod color_rows;
mod columns;
mod guess_filter;
mod guess_space;
mod legal_guesses;
mod pair_scorer;
mod part_count;
mod part_history;
mod reply_keys;
mod reply_table;
mod splitter;
mod table_filter;
mod table_splitter;
#[cfg(test)]
mod tests;
mod tiers;
mod yield_bounds;

#[cfg(test)]
pub(crate) use block::levels;
pub(crate) use block::{LANES, LaneCounts, PartSizeRows, lanes_in, vectorized};
pub use columns::CodeColumns;
pub(crate) use fearless_simd::Level;
pub(crate) use guess_filter::{GuessFilter, MAX_FILTER_SET};
pub use guess_space::GuessSpace;
#[cfg(test)]
pub(crate) use guess_space::next_arrangement;
pub(crate) use guess_space::{CodeId, Multiset};
pub(crate) use part_count::can_count_parts;
pub(crate) use reply_table::{Cells, ReplyTable};
pub(crate) use splitter::Splitter;
pub(crate) use table_splitter::TableSplitter;
pub(crate) use yield_bounds::{PartGains, YieldBounds};
