//! Decides whether a given number of guesses suffices for a set of codes.
//!
//! A set is solved by the first guess whose parts can all be solved with one guess fewer. A guess
//! fails with the first part that fails, which is most often the largest, or if the set has a
//! [crowd](super::crowd), the one with most of that.
//!
//! One hopeless guess may take hours to refute while the next succeeds in a moment, so the search
//! widens step by step. Each *effort* lets it try four times as many guesses at every turn as the
//! one before. A success is a proof at any effort. A failure is a proof only if no list of guesses
//! was cut short.
//!
//! The guess chosen for a set is the first to succeed at the least effort at which any does. That
//! depends on the set alone, and so not on the threads or on what the cache still holds.

use std::sync::Mutex;

use super::candidates::{SHALLOW, separating_guess, shortlist, width};
use super::crowd::{self, crowd_of};
use crate::budget::Stopped;
use crate::kernel::{CodeId, GuessSpace, ReplyTable};
use crate::strategy::search::{
    Cache, CacheEntry, Depth, Effort, Fingerprint, Memo, Merge, Position, ProgressShare, Searcher,
    lock,
};
use crate::strategy::tree::Node;

/// Whether the guesses suffice, as far as a search at some effort shows. The variants are ordered
/// from best to worst, and a guess is as bad as its worst part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sufficiency {
    Enough,
    Undecided,
    TooFew,
}

/// What is known of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CachedResult {
    /// This guess succeeds at this effort, and none at a lower one.
    Guess(CodeId, Effort),
    /// No guess succeeds below this effort.
    NeedsEffort(Effort),
    /// It is proven that no guess succeeds.
    Refuted,
}

impl CachedResult {
    /// Whether both can be true of one position.
    fn agrees_with(self, other: Self) -> bool {
        !matches!(
            (self, other),
            (Self::Guess(..), Self::Refuted) | (Self::Refuted, Self::Guess(..))
        )
    }
}

impl Default for CachedResult {
    fn default() -> Self {
        Self::NeedsEffort(0)
    }
}

impl Merge for CachedResult {
    fn merge(self, newer: Self) -> Self {
        assert!(self.agrees_with(newer), "a set that is solved cannot be refuted");
        match (self, newer) {
            (Self::NeedsEffort(old), Self::NeedsEffort(new)) => Self::NeedsEffort(old.max(new)),
            (Self::NeedsEffort(_), settled) | (settled, _) => settled,
        }
    }
}

/// The search, with what its threads have learned.
#[derive(Debug)]
pub(crate) struct DepthSearch(Cache<CachedResult>);

impl DepthSearch {
    pub(crate) fn new(bytes: u64) -> Self {
        Self(Cache::new(bytes))
    }

    /// What is known of up to `most` of the largest sets, for a checkpoint.
    pub(crate) fn largest(&self, most: usize) -> Vec<CacheEntry<CachedResult>> {
        self.0.largest(most)
    }

    /// Takes in an entry of a checkpoint. Returns false if it contradicts what is known.
    pub(crate) fn restore(&self, entry: CacheEntry<CachedResult>) -> bool {
        let known = self.0.get(Fingerprint { sum: entry.sum, squares: entry.squares.into() });
        let agrees = known.is_none_or(|known| known.agrees_with(entry.value));
        if agrees {
            self.0.insert(entry);
        }
        agrees
    }

    /// Looks for a strategy whose first guess `is_mine`, as about one in `slices` is. Returns `None`
    /// if it is proven that there is none. An easy position is solved with any first guess.
    pub(crate) fn tree_among(
        &self,
        searcher: &mut Searcher<'_, Memo>,
        position: Position<'_>,
        slices: usize,
        is_mine: &dyn Fn(CodeId) -> bool,
    ) -> Result<Option<Node>, Stopped> {
        if slices == 1 || position.depth == Depth::UNLIMITED || position.depth.guesses() <= 2 {
            let suffices = self.suffices(searcher, position)?;
            return suffices.then(|| self.build_tree(searcher, position, None)).transpose();
        }
        // This is step 4 of `search`, but its result holds only for a slice, and is not cached.
        let (mut effort, mut refuted) = (0, 0);
        loop {
            let width = width(position, effort).saturating_mul(slices);
            let mut contenders = shortlist(searcher, position, width)?;
            let is_complete = contenders.len() < width;
            contenders.retain(|&guess| is_mine(guess));
            let (open, share) = (&contenders[refuted..], &mut ProgressShare::default());
            let (winner, failed) = self.best_candidate(searcher, position, open, effort, share)?;
            (effort, refuted) = (effort + 1, refuted + failed);
            if winner.is_some() {
                return self.build_tree(searcher, position, winner).map(Some);
            }
            if is_complete && refuted == contenders.len() {
                return Ok(None);
            }
        }
    }

    /// Whether some strategy finds every code of `position` within its guesses.
    pub(crate) fn suffices(
        &self,
        searcher: &mut Searcher<'_, Memo>,
        position: Position<'_>,
    ) -> Result<bool, Stopped> {
        let share = &mut ProgressShare::default();
        Ok(self.verdict(searcher, position, None, Effort::MAX, share)? == Sufficiency::Enough)
    }

    /// Searches `position` at `effort`. If `opening` is given, only that guess is tried first.
    /// Progress comes out of `share`, and the caller has to report what is left of that.
    pub(crate) fn verdict(
        &self,
        searcher: &mut Searcher<'_, Memo>,
        position: Position<'_>,
        opening: Option<CodeId>,
        effort: Effort,
        share: &mut ProgressShare,
    ) -> Result<Sufficiency, Stopped> {
        Ok(match opening {
            Some(guess) => self.try_guess(searcher, position, guess, effort, share)?,
            None if position.depth == Depth::UNLIMITED => Sufficiency::Enough,
            None => match self.search(searcher, position, effort, share)? {
                CachedResult::Guess(_, needed) if needed <= effort => Sufficiency::Enough,
                CachedResult::Refuted => Sufficiency::TooFew,
                _ => Sufficiency::Undecided,
            },
        })
    }

    /// Builds the tree behind a verdict of [`Sufficiency::Enough`].
    pub(super) fn build_tree(
        &self,
        searcher: &mut Searcher<'_, Memo>,
        position: Position<'_>,
        opening: Option<CodeId>,
    ) -> Result<Node, Stopped> {
        let guess = match opening {
            Some(opening) => opening,
            None => {
                match self.search(searcher, position, Effort::MAX, &mut ProgressShare::default())? {
                    CachedResult::Guess(guess, _) => guess,
                    known => unreachable!("a part of a solved set is {known:?}"),
                }
            }
        };
        searcher.build_node(position, guess, ProgressShare::NONE, |searcher, part, _| {
            self.build_tree(searcher, part, None)
        })
    }

    fn search(
        &self,
        searcher: &mut Searcher<'_, Memo>,
        position: Position<'_>,
        effort: Effort,
        share: &mut ProgressShare,
    ) -> Result<CachedResult, Stopped> {
        let (set, left) = (position.set, position.depth.guesses());
        let costs = &searcher.shared.costs;

        // Step 1. Decide from the set alone. It fails if it has more codes than the guesses left
        // can find, or more twins than there are guesses. It succeeds if one of its codes tells all
        // of them apart.
        if set.len() > costs.capacity(left)
            || has_more_twins_than_guesses(searcher.guesses, position)
        {
            return Ok(CachedResult::Refuted);
        }
        if let Some(guess) = searcher.perfect_member(set) {
            return Ok(CachedResult::Guess(guess, 0));
        }

        // Step 2. Look in the cache. Failing that, with two guesses left, the first must tell all
        // the codes apart, since the second has to win.
        let cache_key = position.fingerprint(searcher.guesses);
        let mut known = self.0.get(cache_key).unwrap_or_default();
        if let (2, CachedResult::NeedsEffort(_)) = (left, known) {
            known = separating_guess(searcher, position)?
                .map_or(CachedResult::Refuted, |guess| CachedResult::Guess(guess, 0));
            self.0.put(cache_key, set.len(), known);
        }

        // Step 3. Look for a failure of an equivalent set. A success is not shared in this way,
        // because its guess would have to be translated.
        let is_open = matches!(known, CachedResult::NeedsEffort(next) if next <= effort);
        let normal = (is_open && set.len() > searcher.shared.max_unnormalized)
            .then(|| position.normal_fingerprint(searcher.guesses));
        if let Some(CachedResult::Refuted) = normal.and_then(|normal| self.0.get(normal)) {
            return Ok(CachedResult::Refuted);
        }

        // Step 4. Search at rising efforts. A wider list starts with the narrower one, so the
        // guesses that were refuted at its start are skipped. If all are refuted and the list is
        // shorter than its width, it held every guess that could succeed.
        let mut refuted = 0;
        while let CachedResult::NeedsEffort(next) = known
            && next <= effort
        {
            let width = width(position, next);
            let contenders = shortlist(searcher, position, width)?;
            // The lower efforts take next to no time beside the last.
            let share = if next == effort { &mut *share } else { &mut ProgressShare::default() };
            let (winner, failed) =
                self.best_candidate(searcher, position, &contenders[refuted..], next, share)?;
            refuted += failed;
            known = match winner {
                Some(guess) => CachedResult::Guess(guess, next),
                None if refuted == contenders.len() && refuted < width => CachedResult::Refuted,
                None => CachedResult::NeedsEffort(next + 1),
            };
            self.0.put(cache_key, set.len(), known);
        }
        if let (Some(normal), CachedResult::Refuted) = (normal, known) {
            self.0.put(normal, set.len(), known);
        }
        Ok(known)
    }

    /// Returns the first of `contenders` that succeeds, and how many at the start of the list are
    /// refuted.
    fn best_candidate(
        &self,
        searcher: &mut Searcher<'_, Memo>,
        position: Position<'_>,
        contenders: &[CodeId],
        effort: Effort,
        share: &mut ProgressShare,
    ) -> Result<(Option<CodeId>, usize), Stopped> {
        let count = contenders.len();
        let (firsts, share) = (Mutex::new((count, count)), Mutex::new(share));
        first_alone_then_parallel(searcher, position, count, |searcher, place| {
            let mut own = lock(&share).take(1, (count - place) as u64);
            let verdict =
                self.try_guess(searcher, position, contenders[place], effort, &mut own)?;
            searcher.report_done(own);
            let (to_succeed, unrefuted) = &mut *lock(&firsts);
            match verdict {
                Sufficiency::Enough => *to_succeed = place.min(*to_succeed),
                Sufficiency::Undecided => *unrefuted = place.min(*unrefuted),
                Sufficiency::TooFew => {}
            }
            Ok(verdict != Sufficiency::Enough)
        })?;
        let (to_succeed, unrefuted) = *lock(&firsts);
        Ok((contenders.get(to_succeed).copied(), unrefuted.min(to_succeed)))
    }

    fn try_guess(
        &self,
        searcher: &mut Searcher<'_, Memo>,
        position: Position<'_>,
        guess: CodeId,
        effort: Effort,
        share: &mut ProgressShare,
    ) -> Result<Sufficiency, Stopped> {
        // A crowd is refuted much sooner than the set that holds it. With few guesses left, the
        // shortlist sees to that.
        let left = position.depth.guesses();
        let crowd = (left > SHALLOW).then(|| crowd_of(searcher, position)).flatten();
        let crowd = crowd.filter(|crowd| crowd.len() < position.set.len());
        if let Some(crowd) = crowd.as_ref().filter(|_| left > crowd::MAX_LEFT) {
            let verdict =
                self.try_guess(searcher, position.with_only(crowd), guess, effort, share)?;
            if verdict != Sufficiency::Enough {
                return Ok(verdict);
            }
        }
        let mut partition = searcher.partition(position.set, guess)?;
        partition.put_largest_first();
        if let Some(crowd) = crowd {
            let key = |id| searcher.guesses.totals_key(id);
            partition.put_first_those_with_most(|id| key(id) == key(crowd[0]));
        }
        let (worst, share) = (Mutex::new(Sufficiency::Enough), Mutex::new(share));
        first_alone_then_parallel(searcher, position, partition.parts.len(), |searcher, index| {
            let next = position.after(&partition, partition.parts[index]);
            // Each part is far harder than the next, and most often the last to be tried.
            let mut own = lock(&share).take(7, 8);
            let verdict = self.verdict(searcher, next, None, effort, &mut own)?;
            searcher.report_done(own);
            let mut worst = lock(&worst);
            *worst = verdict.max(*worst);
            Ok(verdict == Sufficiency::Enough)
        })?;
        searcher.spare_partitions.push(partition);
        Ok(*lock(&worst))
    }
}

/// Like [`Searcher::for_each_until`], but the first job runs alone, since it often decides the
/// matter.
fn first_alone_then_parallel(
    searcher: &mut Searcher<'_, Memo>,
    position: Position<'_>,
    count: usize,
    job: impl Fn(&mut Searcher<'_, Memo>, usize) -> Result<bool, Stopped> + Sync,
) -> Result<(), Stopped> {
    let is_parallel = position.depth.guesses() > SHALLOW && position.set.len() >= 100;
    if count > 0 && job(searcher, 0)? {
        searcher
            .for_each_until(count - 1, is_parallel, |searcher, index| job(searcher, index + 1))?;
    }
    Ok(())
}

/// Whether the set has more twins than guesses are left. Only a win tells twins apart, so each
/// needs a guess of its own.
pub(crate) fn has_more_twins_than_guesses(guesses: &GuessSpace, position: Position<'_>) -> bool {
    let twins = guesses.table.as_ref().and_then(ReplyTable::twins);
    twins.filter(|_| position.depth != Depth::UNLIMITED).is_some_and(|twins| {
        let mut firsts: Vec<CodeId> = position.set.iter().map(|&id| twins[id as usize]).collect();
        firsts.sort();
        firsts.chunk_by(CodeId::eq).any(|same| same.len() > position.depth.guesses())
    })
}
