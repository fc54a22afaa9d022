//! Divides a set of codes into parts by their replies to one guess.
//!
//! This is a counting sort that leaves each part as a slice of one buffer, with its codes in the
//! order that they had in the set.

use crate::budget::{Meter, Stopped};
use crate::kernel::{Cells, CodeId, GuessSpace};
use crate::rules::Reply;

/// One part of a [`Partition`], as a range of its members.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    start: u32,
    size: u32,
    /// The slot of the part's reply. With a table, it is only a number to break ties by.
    pub(crate) slot: u8,
}

impl Part {
    pub(crate) fn size(self) -> usize {
        self.size as usize
    }
}

/// A set, divided by one guess. Its buffers are reused from one guess to the next.
#[derive(Debug, Default)]
pub(crate) struct Partition {
    pub(super) guess: CodeId,
    /// The losing parts.
    pub(crate) parts: Vec<Part>,
    /// Whether the guess is in the set.
    pub(crate) fits: bool,
    /// The codes, part after part.
    members: Vec<CodeId>,
    /// Scratch space: the slot of each code's reply.
    slots: Vec<u8>,
    /// Scratch space with a table: each code's cell, the different cells among them, and a count
    /// for each cell, which is left at 0 between calls.
    cells: Vec<u16>,
    different: Vec<u16>,
    by_cell: Vec<u32>,
}

impl Partition {
    pub(super) fn divide(
        &mut self,
        guesses: &GuessSpace,
        set: &[CodeId],
        guess: CodeId,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stopped> {
        self.guess = guess;
        if let Some(table) = &guesses.table {
            self.look_up(table.cells(), set, guess);
            // The cells lie far apart, and so do those that bounding the parts goes on to read.
            return meter.spend(50 + 20 * set.len() as u64);
        }
        meter.spend(50 + 6 * set.len().min(Meter::CHUNK_LEN) as u64)?;
        self.slots.resize(set.len(), 0);
        meter.in_chunks(set.len(), 2, |run| {
            guesses.score(&set[run.clone()], guess, &mut self.slots[run]);
        })?;
        match guesses.slots() {
            0..=16 => self.sort::<16>(set, guesses.slots(), meter),
            17..=32 => self.sort::<32>(set, guesses.slots(), meter),
            _ => self.sort::<256>(set, guesses.slots(), meter),
        }
    }

    /// A counting sort by slot. `N` is a power of two, and no less than `slots`.
    fn sort<const N: usize>(
        &mut self,
        set: &[CodeId],
        slots: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stopped> {
        let mut next = [0u32; N];
        meter.in_chunks(set.len(), 2, |run| {
            self.slots[run].iter().for_each(|&slot| next[usize::from(slot) % N] += 1);
        })?;
        self.fits = next[slots - 1] > 0;
        self.parts.resize(slots, Part { start: 0, size: 0, slot: 0 });
        let (mut start, mut used) = (0, 0);
        for (next, slot) in next[..slots].iter_mut().zip(0..) {
            let size = std::mem::replace(next, start);
            // Every part is written, and an empty one is then overwritten, which saves a branch.
            self.parts[used] = Part { start, size, slot };
            used += usize::from(size > 0);
            start += size;
        }
        self.parts.truncate(used - usize::from(self.fits));
        self.members.resize(set.len(), 0);
        meter.in_chunks(set.len(), 2, |run| {
            for (&slot, &id) in self.slots[run.clone()].iter().zip(&set[run]) {
                let next = &mut next[usize::from(slot) % N];
                self.members[*next as usize] = id;
                *next += 1;
            }
        })
    }

    /// Like [`Self::sort`], from a table. It visits only the cells that occur, since most do not.
    fn look_up(&mut self, cells: &Cells, set: &[CodeId], guess: CodeId) {
        self.by_cell.resize(cells.bound, 0);
        self.cells.clear();
        self.cells.extend(set.iter().map(|&secret| cells.get(secret, guess) as u16));
        self.different.resize(set.len(), 0);
        let mut used = 0;
        for &cell in &self.cells {
            let size = &mut self.by_cell[usize::from(cell)];
            self.different[used] = cell;
            used += usize::from(*size == 0);
            *size += 1;
        }
        self.parts.clear();
        let mut start = 0;
        self.parts.extend(self.different[..used].iter().map(|&cell| {
            let size = std::mem::replace(&mut self.by_cell[usize::from(cell)], start);
            start += size;
            Part { start: start - size, size, slot: cell as u8 }
        }));
        self.members.resize(set.len(), 0);
        for (&cell, &id) in self.cells.iter().zip(set) {
            let next = &mut self.by_cell[usize::from(cell)];
            self.members[*next as usize] = id;
            *next += 1;
        }
        self.different[..used].iter().for_each(|&cell| self.by_cell[usize::from(cell)] = 0);
        self.fits = set.contains(&guess);
        if self.fits {
            self.parts.retain(|part| self.members[part.start as usize] != guess);
        }
    }

    /// The reply that the secrets of `part` give to the guess.
    pub(crate) fn reply(&self, guesses: &GuessSpace, part: Part) -> Reply {
        match guesses.table {
            Some(_) => guesses
                .board
                .score(guesses.code(self.members(part)[0]), guesses.code(self.guess).into()),
            None => guesses.reply(part.slot),
        }
    }

    pub(crate) fn put_largest_first(&mut self) {
        self.parts.sort_unstable_by_key(|part| (std::cmp::Reverse(part.size), part.slot));
    }

    /// Sorts the parts by how many codes they have that are `wanted`. Ties keep their order.
    pub(crate) fn put_first_those_with_most(&mut self, wanted: impl Fn(CodeId) -> bool) {
        let mut parts = std::mem::take(&mut self.parts);
        let count = |part| self.members(part).iter().filter(|&&id| wanted(id)).count();
        parts.sort_by_cached_key(|&part| std::cmp::Reverse(count(part)));
        self.parts = parts;
    }

    pub(crate) fn members(&self, part: Part) -> &[CodeId] {
        &self.members[part.start as usize..][..part.size()]
    }

    /// Whether the guess leaves the set as it was.
    pub(crate) fn tells_nothing(&self) -> bool {
        !self.fits && self.parts.len() == 1
    }
}
