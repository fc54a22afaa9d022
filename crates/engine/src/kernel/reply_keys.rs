//! Replies as small numbers that fit vector lanes, and a vector scorer for every rule.
//!
//! The *slot* of a reply that consists of counts is its index when replies are ordered by total and
//! then by exact pegs. The slots of a board thus have no gaps, each fits a byte, and the winning
//! reply has the last.
//!
//! A *key* extends this to every scoring rule. The key of counts is their slot. The key of
//! positional marks has a byte for every five pegs, whose marks are its digits in base 3.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::block::{LANES, equal_mask, look_up};
use crate::rules::{Board, MAX_PEGS, PegMark, Reply, Scoring};

pub(crate) const MAX_SLOTS: usize = first_slot(MAX_PEGS + 1);

/// The slot of the reply with this total and no exact peg.
pub(crate) const fn first_slot(total: usize) -> usize {
    total * (total + 1) / 2
}

pub(crate) fn slot_of(reply: Reply) -> u8 {
    (first_slot(reply.total()) + reply.exact()) as u8
}

pub(crate) fn reply_of_slot(slot: u8) -> Reply {
    const TOTALS: [u8; MAX_SLOTS] = {
        let (mut totals, mut slot) = ([0; MAX_SLOTS], 0);
        while slot < MAX_SLOTS {
            totals[slot] = ((8 * slot + 1).isqrt() as u8 - 1) / 2;
            slot += 1;
        }
        totals
    };
    let total = usize::from(TOTALS[usize::from(slot)]);
    let exact = usize::from(slot) - first_slot(total);
    Reply::new(exact, total - exact)
}

/// Computes [`slot_of`] for a block of replies.
#[inline(always)]
pub(super) fn slots<S: Simd>(simd: S, exact: u8x32<S>, total: u8x32<S>) -> u8x32<S> {
    const FIRST: [u8; 16] = [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120];
    // A total of 16 is past the table, and starts 16 slots after a total of 15.
    let within = total.min(u8x32::splat(simd, 15));
    look_up(simd, &FIRST, within) + ((total - within) << 4) + exact
}

pub(super) const PEGS_PER_BYTE: usize = 5;
const KEY_BYTES: usize = MAX_PEGS.div_ceil(PEGS_PER_BYTE);

/// The keys of 32 replies: a block of their lowest bytes, then a block of the next, and so on.
pub(super) struct Keys(pub(super) [[u8; LANES]; KEY_BYTES]);

impl Keys {
    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> u32 {
        u32::from_le_bytes(self.0.each_ref().map(|bytes| bytes[lane]))
    }
}

/// Scores 32 pairs of a secret and a guess at once, under any rule and in any alphabet.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeyScorer {
    scoring: Scoring,
    pegs: usize,
    pub(super) winning_key: u32,
}

impl KeyScorer {
    pub(super) fn of(board: &Board) -> Self {
        let scorer = Self { scoring: board.scoring(), pegs: board.pegs(), winning_key: 0 };
        Self { winning_key: scorer.key(board.winning_reply()).expect("a win is a reply"), ..scorer }
    }

    /// If every key fits a byte, returns a number that all keys are below.
    pub(super) fn byte_keys(self) -> Option<usize> {
        match self.scoring {
            Scoring::Positional => {
                (self.pegs <= PEGS_PER_BYTE).then(|| 3usize.pow(self.pegs as u32))
            }
            _ => Some(first_slot(self.pegs + 1)),
        }
    }

    /// An upper bound on the number of different losing replies that one guess can get.
    pub(super) fn losing_replies(self) -> usize {
        let counts = first_slot(self.pegs + 1);
        // Under standard scoring, "all exact but one, which is misplaced" cannot happen either.
        match self.scoring {
            Scoring::Exact => self.pegs,
            Scoring::Total => self.pegs + 1,
            Scoring::Lenient => counts - 1,
            Scoring::Standard => counts - 2,
            Scoring::Positional => 3usize.pow(self.pegs as u32) - self.pegs - 1,
        }
    }

    /// The key of `reply`, or `None` if it has marks and the rule does not, or the other way round.
    pub(super) fn key(self, reply: Reply) -> Option<u32> {
        if self.scoring != Scoring::Positional {
            return (reply.marks().len() == 0).then(|| slot_of(reply).into());
        }
        let place =
            |peg: usize| 3u32.pow((peg % PEGS_PER_BYTE) as u32) << (peg / PEGS_PER_BYTE * 8);
        let digits = reply.marks().enumerate().map(|(peg, mark)| (mark as u32 - 1) * place(peg));
        (reply.marks().len() == self.pegs).then(|| digits.sum())
    }

    pub(super) fn reply(self, key: u32) -> Reply {
        if self.scoring != Scoring::Positional {
            return reply_of_slot(key as u8);
        }
        let mut bytes = key.to_le_bytes();
        Reply::marked((0..self.pegs).map(|peg| {
            let byte = &mut bytes[peg / PEGS_PER_BYTE];
            let digit = *byte % 3;
            *byte /= 3;
            PegMark::ALL[usize::from(digit)]
        }))
    }

    /// Scores each lane of `guess` against the same lane of `secret`. Both have a vector of colors
    /// for each peg, and no color of a guess may be 255.
    #[inline(always)]
    pub(super) fn keys<S: Simd>(self, simd: S, secret: &[u8x32<S>], guess: &[u8x32<S>]) -> Keys {
        // Most word lists have five letters, so that length gets its loops unrolled.
        match self.pegs {
            5 => self.keys_within::<S, 5>(simd, &secret[..5], &guess[..5]),
            pegs => self.keys_within::<S, MAX_PEGS>(simd, &secret[..pegs], &guess[..pegs]),
        }
    }

    #[inline(always)]
    fn keys_within<S: Simd, const N: usize>(
        self,
        simd: S,
        secret: &[u8x32<S>],
        guess: &[u8x32<S>],
    ) -> Keys {
        let (pegs, zero) = (secret.len(), u8x32::splat(simd, 0));
        // An exact peg becomes 255, and so matches no other.
        let (mut exact, mut open_secret, mut open_guess) = ([zero; N], [zero; N], [zero; N]);
        for peg in 0..pegs {
            exact[peg] = equal_mask(simd, secret[peg], guess[peg]);
            open_secret[peg] = secret[peg] | exact[peg];
            open_guess[peg] = guess[peg] | exact[peg];
        }
        let mut keys = [[0; LANES]; KEY_BYTES];
        let (mut exacts, mut total, mut digits) = (zero, zero, zero);
        for peg in (0..pegs).rev() {
            // A peg that is not exact is misplaced if the secret has more unmatched pegs of its
            // color (`there`) than the guess's earlier pegs have used up (`taken`).
            let (mut there, mut taken) = (zero, zero);
            match self.scoring {
                Scoring::Exact => {}
                Scoring::Lenient => {
                    for other in 0..pegs {
                        there |= equal_mask(simd, secret[other], guess[peg]);
                    }
                }
                Scoring::Standard | Scoring::Total | Scoring::Positional => {
                    for other in 0..pegs {
                        there -= equal_mask(simd, open_secret[other], guess[peg]);
                    }
                    for other in 0..peg {
                        taken -= equal_mask(simd, open_guess[other], guess[peg]);
                    }
                }
            }
            let counts = exact[peg] | !equal_mask(simd, there.saturating_sub(taken), zero);
            exacts -= exact[peg];
            total -= counts;
            digits = digits + digits + digits - counts - exact[peg];
            if peg % PEGS_PER_BYTE == 0 {
                keys[peg / PEGS_PER_BYTE] = std::mem::replace(&mut digits, zero).to_array();
            }
        }
        if self.scoring == Scoring::Total {
            exacts &= equal_mask(simd, exacts, u8x32::splat(simd, pegs as u8));
        }
        if self.scoring != Scoring::Positional {
            keys = [[0; LANES]; KEY_BYTES];
            keys[0] = slots(simd, exacts, total).to_array();
        }
        Keys(keys)
    }
}

/// Numbers keys from 0, in the order in which they first appear. It is a minimal hash table,
/// because it is called once for every pair of a secret and a guess.
#[derive(Clone, Debug)]
pub(super) struct KeyNumbering {
    /// Open addressing: each place holds a key and its number plus 1, or 0 for that if it is free.
    places: Vec<[u32; 2]>,
    /// The keys by number, and room for one more.
    keys: Vec<u32>,
    count: usize,
}

impl KeyNumbering {
    /// Makes room for up to `most` different keys.
    pub(super) fn new(most: usize) -> Self {
        let places = vec![[0; 2]; (2 * most).next_power_of_two()];
        Self { places, keys: vec![0; most + 1], count: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.places.fill([0; 2]);
        self.count = 0;
    }

    /// The keys so far, by number.
    pub(super) fn keys(&self) -> &[u32] {
        &self.keys[..self.count]
    }

    #[inline]
    pub(super) fn number(&mut self, key: u32) -> usize {
        let mut place = (u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
        loop {
            place &= self.places.len() - 1;
            let [known, number] = self.places[place];
            // A key is about as likely to be new as not, so no branch depends on that.
            if (known ^ key).min(number) == 0 {
                self.keys[self.count] = key;
                self.count += usize::from(number == 0);
                let number = select_unpredictable(number == 0, self.count as u32, number);
                self.places[place] = [key, number];
                return number as usize - 1;
            }
            place += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_and_replies_are_one_to_one() {
        for slot in 0..MAX_SLOTS as u8 {
            assert_eq!(slot_of(reply_of_slot(slot)), slot);
        }
        assert_eq!(reply_of_slot(MAX_SLOTS as u8 - 1), Reply::new(16, 0));
    }
}
