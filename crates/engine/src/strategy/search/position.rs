//! A position of a search, and the keys under which it is cached.
//!
//! Sets that the board's swaps of colors and positions turn into each other have the same least
//! total, and a search meets many of them, such as the same replies after another opening. They
//! share a cache entry through their *normal form*, in which positions and colors are sorted by how
//! often each color occurs at each position. A tie in that sort may give two equivalent sets
//! different forms, which costs only time.
//!
//! In hard mode two games can leave the same set and yet allow different guesses. So a position also
//! knows its rows, and their demands are part of its key.

use super::cache::Fingerprint;
use super::costs::{Depth, Total, UNSOLVABLE};
use super::partition::{Part, Partition};
use crate::kernel::{CodeId, GuessSpace};
use crate::rules::{Clue, Demand, MAX_COLORS, MAX_PEGS};

/// A set of codes, the guesses left to solve it in, and the rows that led to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position<'a> {
    pub(crate) set: &'a [CodeId],
    pub(crate) depth: Depth,
    origin: Origin<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    /// The search starts here, after these clues.
    Start(&'a [Clue]),
    /// This guess was played in that position. Any code of the set gives its reply.
    After(&'a Position<'a>, CodeId),
}

impl<'a> Position<'a> {
    /// The position after `clues`, which leave `set`.
    pub(crate) fn new(set: &'a [CodeId], clues: &'a [Clue], depth: Depth) -> Self {
        Self { set, depth: depth.for_size(set.len()), origin: Origin::Start(clues) }
    }

    /// The position after the guess of `partition`, if its reply leaves `part`.
    #[inline]
    pub(crate) fn after(&'a self, partition: &'a Partition, part: Part) -> Self {
        let (set, origin) = (partition.members(part), Origin::After(self, partition.guess));
        Self { set, depth: self.depth.next().for_size(set.len()), origin }
    }

    /// This position, if only the codes of `subset` were left.
    pub(crate) fn with_only(self, subset: &'a [CodeId]) -> Self {
        Self { set: subset, depth: self.depth.for_size(subset.len()), ..self }
    }

    /// The rows from the start of the game.
    pub(crate) fn clues(self, guesses: &GuessSpace) -> Vec<Clue> {
        match self.origin {
            Origin::Start(clues) => {
                let mut rows = Vec::with_capacity(clues.len() + 8);
                rows.extend(clues);
                rows
            }
            Origin::After(before, guess) => {
                let mut clues = before.clues(guesses);
                clues.push(guesses.board.clue(guesses.code(self.set[0]), guesses.code(guess)));
                clues
            }
        }
    }

    /// What hard mode asks of the next guess, each thing once, in the order of the rows. It is empty
    /// if the set alone tells which guesses are legal.
    #[inline]
    pub(crate) fn demands(self, guesses: &GuessSpace) -> Vec<Demand> {
        if guesses.has_demands {
            guesses.board.demands_of(&self.clues(guesses))
        } else {
            Vec::new()
        }
    }

    pub(crate) fn size(self) -> Total {
        self.set.len() as Total
    }

    /// The cache key of exactly this position.
    pub(crate) fn fingerprint(self, guesses: &GuessSpace) -> Fingerprint {
        // No packed code of a table has the highest bit set.
        let number = |demand| match demand {
            Demand::Keep { place, color } => 4 << 61 | u64::from(place) << 8 | u64::from(color),
            Demand::Hold { color, copies } => 5 << 61 | u64::from(copies) << 8 | u64::from(color),
            Demand::Fit(clue) => 6 << 61 | u64::from(guesses.id(clue.guess.code())),
        };
        let of_set = Fingerprint::of(self.set.iter().map(|&id| guesses.packed(id)));
        of_set.with(self.demands(guesses).into_iter().map(number)).at(self.depth)
    }

    /// The cache key of the position's normal form, which equivalent positions share. It leaves
    /// out the demands.
    pub(crate) fn normal_fingerprint(self, guesses: &GuessSpace) -> Fingerprint {
        normal_form_fingerprint(guesses, self.set).at(self.depth)
    }

    /// A total that no strategy within the guesses left reaches: one more than if every code needed
    /// all of them.
    pub(crate) fn ceiling(self) -> Total {
        match self.depth {
            Depth::UNLIMITED => UNSOLVABLE,
            depth => depth.guesses() as Total * self.size() + 1,
        }
    }
}

/// A number for each position and color.
type Grid<T> = [[T; MAX_COLORS]; MAX_PEGS];

/// The fingerprint of the normal form of `set`, which must not be of words.
fn normal_form_fingerprint(guesses: &GuessSpace, set: &[CodeId]) -> Fingerprint {
    // The loops over the pegs are most of the work, and need to be unrolled.
    match guesses.board.pegs() {
        4 => normal_form_with_pegs(guesses, set, 4),
        5 => normal_form_with_pegs(guesses, set, 5),
        pegs => normal_form_with_pegs(guesses, set, pegs),
    }
}

#[inline(always)]
fn normal_form_with_pegs(guesses: &GuessSpace, set: &[CodeId], pegs: usize) -> Fingerprint {
    let color = |packed: u64, place: usize| (packed >> (4 * (pegs - 1 - place))) as usize % 16;
    let mut color_counts = Grid::default();
    for &id in set {
        (0..pegs).for_each(|place| color_counts[place][color(guesses.packed(id), place)] += 1);
    }
    let moved = normalized_pegs(guesses, &color_counts);
    let normal = |packed| (0..pegs).map(|place| moved[place][color(packed, place)]).sum();
    Fingerprint::of(set.iter().map(|&id| normal(guesses.packed(id))))
}

/// For each position and color: what such a peg adds to the packed code in the normal form.
fn normalized_pegs(guesses: &GuessSpace, color_counts: &Grid<u32>) -> Grid<u64> {
    let (symmetry, pegs, colors) =
        (&guesses.symmetry, guesses.board.pegs(), guesses.board.colors());
    // A hash of a count. A sum of these tells lists of counts apart, whatever their order.
    let spread = |count: u32| count.wrapping_mul(count ^ 0x2545_f491).rotate_left(13);
    let mut keys = [0u32; MAX_PEGS];
    let mut commonness = [0u32; MAX_COLORS];
    if !symmetry.has_independent_places() {
        for counts in &color_counts[..pegs] {
            (0..colors).for_each(|c| commonness[c] = commonness[c].wrapping_add(spread(counts[c])));
        }
    }
    for (key, counts) in keys.iter_mut().zip(&color_counts[..pegs]) {
        *key = (0..colors).map(|c| spread(counts[c] ^ commonness[c])).fold(0, u32::wrapping_add);
    }
    let places = symmetry.places_by(&keys);

    let mut keys = [0u32; MAX_COLORS];
    for (counts, &to) in color_counts[..pegs].iter().zip(&places) {
        let mixed = |count: u32| spread(count << 4 | u32::from(to));
        (0..colors).for_each(|c| keys[c] = keys[c].wrapping_add(mixed(counts[c])));
    }
    let (shared, mut moved) = (symmetry.colors_by(&keys), Grid::default());
    for place in 0..pegs {
        let becomes = if symmetry.has_independent_places() {
            symmetry.colors_by(&color_counts[place])
        } else {
            shared
        };
        let shift = 4 * (pegs - 1 - usize::from(places[place]));
        (0..colors).for_each(|c| moved[place][c] = u64::from(becomes[c]) << shift);
    }
    moved
}
