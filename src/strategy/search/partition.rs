//! A set of codes, divided by the replies to one guess.

use crate::kernel::{Guesses, Id};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    start: u32,
    size: u32,
    pub(crate) slot: u8,
}

impl Part {
    pub(crate) fn size(self) -> usize {
        self.size as usize
    }
}

/// Its buffers are reused from one guess to the next.
#[derive(Debug, Default)]
pub(crate) struct Partition {
    /// The losing parts.
    pub(crate) parts: Vec<Part>,
    /// Whether the guess is in the set.
    pub(crate) fits: bool,
    members: Vec<Id>,
    slots: Vec<u8>,
}

impl Partition {
    pub(crate) fn new(guesses: &Guesses, set: &[Id], guess: Id) -> Self {
        let mut partition = Self::default();
        partition.divide(guesses, set, guess);
        partition
    }

    pub(crate) fn divide(&mut self, guesses: &Guesses, set: &[Id], guess: Id) {
        guesses.score(set, guess, &mut self.slots);
        match guesses.slots() {
            0..=16 => self.sort::<16>(set, guesses.slots()),
            17..=32 => self.sort::<32>(set, guesses.slots()),
            _ => self.sort::<256>(set, guesses.slots()),
        }
    }

    /// A counting sort by slot. `N` is a power of two, and no less than `slots`.
    fn sort<const N: usize>(&mut self, set: &[Id], slots: usize) {
        let mut next = [0u32; N];
        for &slot in &self.slots {
            next[usize::from(slot) % N] += 1;
        }
        self.fits = next[slots - 1] > 0;
        self.parts.resize(slots, Part { start: 0, size: 0, slot: 0 });
        let (mut start, mut used) = (0, 0);
        for (next, slot) in next[..slots].iter_mut().zip(0..) {
            let size = std::mem::replace(next, start);
            // Written even if empty and then overwritten, which spares a branch.
            self.parts[used] = Part { start, size, slot };
            used += usize::from(size > 0);
            start += size;
        }
        self.parts.truncate(used - usize::from(self.fits));
        self.members.resize(set.len(), 0);
        for (&slot, &id) in self.slots.iter().zip(set) {
            let next = &mut next[usize::from(slot) % N];
            self.members[*next as usize] = id;
            *next += 1;
        }
    }

    pub(crate) fn members(&self, part: Part) -> &[Id] {
        &self.members[part.start as usize..][..part.size()]
    }

    /// Whether the guess leaves the set as it was.
    pub(crate) fn tells_nothing(&self) -> bool {
        !self.fits && self.parts.len() == 1
    }
}
