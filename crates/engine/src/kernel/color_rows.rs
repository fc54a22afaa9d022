//! A much smaller table, whose rows add up to those of a table of positional marks.
//!
//! The marks on a guess's pegs of one color depend only on the places of that color in the secret.
//! So a secret's key is a sum, with a term for each of its colors, and one row of terms serves all
//! the secrets that have that color in those places. The few hundred rows of a word list then fit
//! the CPU's cache, which the table's own rows do not.

use std::collections::HashMap;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::block::{LANES, WideBlock};
use super::guess_space::CodeId;
use super::reply_keys::PEGS_PER_BYTE;
use super::reply_table::ReplyTable;
use crate::rules::Board;

/// No alphabet reaches this color, so it matches none of a guess's.
const NO_COLOR: u8 = u8::MAX;

#[derive(Debug)]
pub(super) struct ColorRows {
    /// Row after row, with a term for each guess. The first row is all zeros.
    terms: Vec<WideBlock>,
    row_len: usize,
    /// By secret: where the rows of its colors start.
    starts: Vec<[usize; PEGS_PER_BYTE]>,
}

impl ColorRows {
    /// Whether the table of `board` has such rows: its replies must be marks that fit a byte.
    pub(super) fn suit(board: &Board) -> bool {
        board.scoring().has_marks() && board.pegs() <= PEGS_PER_BYTE
    }

    /// The most rows that `board` can need.
    pub(super) fn most_rows(board: &Board) -> u128 {
        let (colors, pegs) = (board.colors() as u128, board.pegs() as u128);
        if Self::suit(board) { 1 + (colors << pegs).min(pegs * board.size()) } else { 0 }
    }

    pub(super) fn of(table: &ReplyTable) -> Self {
        let row_len = table.codes.len().div_ceil(2 * LANES);
        let (mut terms, mut known) = (vec![WideBlock::ZERO; row_len], HashMap::new());
        let mut add_row = |colors: [u8; PEGS_PER_BYTE]| {
            let start = terms.len();
            terms.resize(start + row_len, WideBlock::ZERO);
            let mut blocks = terms[start..].iter_mut().flat_map(|pair| pair.0.as_chunks_mut().0);
            dispatch!(table.level, simd => table.score(simd, colors, &table.columns, |keys| {
                *blocks.next().expect("a row has room for every guess") = keys.0[0];
            }));
            start
        };
        let mut starts = vec![[0; PEGS_PER_BYTE]; table.secrets];
        for (starts, secret) in starts.iter_mut().zip(&table.codes) {
            for (place, color) in secret.colors().enumerate() {
                let mut alone = [NO_COLOR; PEGS_PER_BYTE];
                for (alone, _) in alone.iter_mut().zip(secret.colors()).filter(|it| it.1 == color) {
                    *alone = color;
                }
                if !alone[..place].contains(&color) {
                    starts[place] = *known.entry(alone).or_insert_with(|| add_row(alone));
                }
            }
        }
        Self { terms, row_len, starts }
    }

    /// The rows that add up to that of `secret`.
    #[inline(always)]
    pub(super) fn of_secret(&self, secret: CodeId) -> SecretRow<'_> {
        let mut rows = [&self.terms[..self.row_len]; PEGS_PER_BYTE];
        for (row, &start) in rows.iter_mut().zip(&self.starts[secret as usize]) {
            *row = &self.terms[start..][..self.row_len];
        }
        SecretRow(rows)
    }
}

pub(super) struct SecretRow<'a>([&'a [WideBlock]; PEGS_PER_BYTE]);

impl SecretRow<'_> {
    /// The cells of the blocks `2 * pair` and `2 * pair + 1`.
    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self, simd: S, pair: usize) -> u8x64<S> {
        let mut sum = u8x64::splat(simd, 0);
        for row in self.0 {
            sum += row[pair].load(simd);
        }
        sum
    }
}
