//! Where a search stands.

use super::cache::Fingerprint;
use super::costs::{Depth, Total};
use crate::kernel::{Guesses, Id};

/// A set of codes, and the guesses left to solve it in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position<'a> {
    pub(crate) set: &'a [Id],
    pub(crate) depth: Depth,
}

impl<'a> Position<'a> {
    pub(crate) fn new(set: &'a [Id], depth: Depth) -> Self {
        Self { set, depth: depth.for_size(set.len()) }
    }

    /// The position after a guess that leaves `part`.
    pub(crate) fn after<'b>(self, part: &'b [Id]) -> Position<'b> {
        Position::new(part, self.depth.next())
    }

    pub(crate) fn size(self) -> Total {
        self.set.len() as Total
    }

    pub(crate) fn fingerprint(self, guesses: &Guesses) -> Fingerprint {
        Fingerprint::of(self.set.iter().map(|&id| guesses.packed(id))).at(self.depth)
    }
}
