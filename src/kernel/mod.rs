//! Scoring and splitting in bulk, with the widest vectors that the CPU has.
//!
//! Everything here works on blocks of [`LANES`] bytes, one code in each lane. A block
//! is one instruction with AVX2, and two with NEON, SSE or WebAssembly's simd128.

// Kernels index several arrays by one peg number, in loops that unroll.
#![allow(clippy::needless_range_loop)]

mod block;
mod columns;
mod guesses;
mod marking;
mod mix;
mod octets;
mod sieve;
mod sizes;
mod slot;
mod splitter;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use block::levels;
pub(crate) use block::{LANES, lanes_in};
pub(crate) use columns::Columns;
pub(crate) use fearless_simd::Level;
pub(crate) use guesses::Guesses;
pub(crate) use mix::{Id, Mix, next_arrangement};
pub(crate) use sieve::{SIEVE_SIZE, Sieve};
pub(crate) use sizes::{LaneCounts, Sizes};
pub(crate) use splitter::Splitter;
