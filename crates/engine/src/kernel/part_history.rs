//! Remembers the parts that the guesses of a table made of recent sets, to bound those of the next.
//!
//! A guess splits a set into no more parts than it made of any other set, plus one for each secret
//! that the other lacked. A search meets sets that are much alike one after another, so this rules
//! out many guesses without a count.

use super::block::LANES;

/// The most sets that are remembered, and the most memory that their parts take.
const MAX_SETS: usize = 256;
const MAX_BYTES: usize = 4 << 20;

/// The bounds come from this many of the sets.
const NEAREST: usize = 4;

/// About one in so many further secrets adds a part, and so loosens a bound.
const SECRETS_PER_PART: u32 = 5;

/// By block and lane: no guess makes more parts than this.
pub(super) type PartBounds = Vec<[u8; LANES]>;

#[derive(Debug, Default)]
pub(super) struct PartHistory {
    sets: Vec<CountedSet>,
    /// Counts the calls of [`Self::bound`].
    clock: u64,
}

#[derive(Debug, Default)]
struct CountedSet {
    /// A bit for each secret.
    members: Vec<u32>,
    size: u32,
    parts: PartBounds,
    last_used: u64,
}

impl PartHistory {
    /// Lowers `parts` to what is known of the set with these `members`. Returns the work that it
    /// took, in the filter's unit.
    #[inline(always)]
    pub(super) fn bound(&mut self, members: &[u32], parts: &mut PartBounds) -> u64 {
        let size: u32 = members.iter().map(|bits| bits.count_ones()).sum();
        // For each: how loose its bound is likely to be, the secrets that it lacks, and its index.
        let mut nearest = [(u32::MAX, 0, usize::MAX); NEAREST];
        for (index, set) in self.sets.iter().enumerate() {
            let mut shared = 0;
            for (own, other) in members.iter().zip(&set.members) {
                shared += (own & other).count_ones();
            }
            let slack = SECRETS_PER_PART * (size - shared) + set.size - shared;
            if slack < nearest[NEAREST - 1].0 {
                nearest[NEAREST - 1] = (slack, size - shared, index);
                nearest.sort_unstable();
            }
        }
        self.clock += 1;
        for (_, lacked, index) in nearest {
            let Some(set) = self.sets.get_mut(index) else { break };
            let lacked = lacked.try_into().unwrap_or(u8::MAX);
            for (most, known) in parts.as_flattened_mut().iter_mut().zip(set.parts.as_flattened()) {
                *most = known.saturating_add(lacked).min(*most);
            }
            set.last_used = self.clock;
        }
        (self.sets.len() * (4 + members.len() / 16) + NEAREST * parts.len()) as u64 / 3
    }

    /// Remembers a set, if need be in place of the one that has gone unused for the longest.
    pub(super) fn remember(&mut self, members: &[u32], parts: &PartBounds) {
        if self.sets.len() < MAX_SETS.min(MAX_BYTES / size_of_val(&parts[..])) {
            self.sets.push(CountedSet::default());
        }
        let set = self.sets.iter_mut().min_by_key(|set| set.last_used).expect("one always fits");
        members.clone_into(&mut set.members);
        set.parts.clone_from(parts);
        (set.size, set.last_used) =
            (members.iter().map(|bits| bits.count_ones()).sum(), self.clock);
    }
}
