//! One thread's part of a search: its scratch space, its count of steps, and the loops through
//! which it shares work with other threads.
//!
//! Progress is reported by dividing the progress bar among the branches of the search, in
//! [`ProgressShare`]s.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::partition::{Part, Partition};
use super::position::Position;
use super::task::{Context, lock};
use crate::budget::{Budget, Meter, Stopped};
use crate::kernel::{CodeId, GuessSpace, Splitter, TableSplitter, YieldBounds};
use crate::strategy::tree::Node;

/// The state of one thread. `K` is what all threads of this kind of search share, such as a ranking
/// or a [`Memo`](super::Memo).
pub(crate) struct Searcher<'a, K> {
    pub(crate) context: &'a Context,
    pub(crate) guesses: &'a GuessSpace,
    pub(crate) shared: &'a K,
    pub(crate) meter: Meter<'a>,
    pub(crate) splitter: Splitter<'a>,
    pub(crate) table_splitter: TableSplitter,
    pub(crate) yield_bounds: YieldBounds<'a>,
    /// The buffer for the results of the guess filter.
    pub(crate) kept: Vec<(u8, CodeId)>,
    /// Partitions that are no longer needed, whose buffers can be reused.
    pub(crate) spare_partitions: Vec<Partition>,
    /// The sets that this thread has rated against all guesses. They are added to the context's
    /// count when it is dropped.
    pub(crate) nodes: u64,
}

impl<'a, K: Sync> Searcher<'a, K> {
    pub(crate) fn new(context: &'a Context, shared: &'a K, budget: &'a Budget<'a>) -> Self {
        let (guesses, splitter) = (&context.guesses, Splitter::new(&context.guesses));
        // Steps are weighted by the cube of the pegs: as measured, the same work takes four times
        // as long on 8 pegs as on 5, and eight times on 10. With a table, the pegs make no
        // difference.
        let pegs = if guesses.table.is_some() { 5 } else { guesses.board.pegs().max(5) as u64 };
        Self {
            context,
            guesses,
            shared,
            meter: Meter::new(budget, pegs.pow(3)),
            splitter,
            table_splitter: TableSplitter::default(),
            yield_bounds: YieldBounds::new(guesses),
            kept: Vec::new(),
            spare_partitions: Vec::new(),
            nodes: 0,
        }
    }

    /// Divides `set` by `guess`. Push the result onto `spare_partitions` afterwards, so that its
    /// buffers are reused.
    #[inline]
    pub(crate) fn partition(
        &mut self,
        set: &[CodeId],
        guess: CodeId,
    ) -> Result<Partition, Stopped> {
        let mut partition = self.spare_partitions.pop().unwrap_or_default();
        partition.divide(self.guesses, set, guess, &mut self.meter)?;
        Ok(partition)
    }

    /// Tells the table's splitter which guesses are legal in `position`.
    #[inline]
    pub(crate) fn allow_for(&mut self, position: Position<'_>) -> Result<(), Stopped> {
        let guesses = self.guesses;
        let Some(table) = guesses.table.as_ref().filter(|_| guesses.has_demands) else {
            return Ok(());
        };
        let legal = &mut self.table_splitter.legal;
        self.meter.spend(legal.narrow_to(&guesses.board, table, &position.demands(guesses)))
    }

    /// Advances the progress bar by `share`.
    #[inline]
    pub(crate) fn report_done(&self, share: ProgressShare) {
        if share != ProgressShare::NONE {
            let done = self.context.done.fetch_add(share.0, Relaxed) + share.0;
            self.meter.budget.report(done as f64 / ProgressShare::ALL.0 as f64);
        }
    }

    /// Calls `job` for each index below `count`, starting them in order, until one returns false.
    /// If `is_parallel`, idle threads join in.
    pub(crate) fn for_each_until(
        &mut self,
        count: usize,
        is_parallel: bool,
        job: impl Fn(&mut Self, usize) -> Result<bool, Stopped> + Sync,
    ) -> Result<(), Stopped> {
        if !is_parallel || count < 2 || self.context.threads < 2 {
            for index in 0..count {
                if !job(self, index)? {
                    break;
                }
            }
            return Ok(());
        }
        let (next, stopped) = (AtomicUsize::new(0), OnceLock::new());
        let drain = |searcher: &mut Self| {
            while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count)
            {
                if job(searcher, index).map_err(|stop| stopped.set(stop)) != Ok(true) {
                    next.store(count, Relaxed);
                }
            }
        };
        self.with_other_threads(count - 1, drain);
        stopped.into_inner().map_or(Ok(()), Err)
    }

    #[cfg(feature = "threads")]
    fn with_other_threads(&mut self, others: usize, work: impl Fn(&mut Self) + Sync) {
        let (context, shared, budget) = (self.context, self.shared, self.meter.budget);
        rayon::in_place_scope(|scope| {
            for _ in 0..others.min(context.threads - 1) {
                scope.spawn(|_| work(&mut Self::new(context, shared, budget)));
            }
            work(self);
        });
    }

    #[cfg(not(feature = "threads"))]
    fn with_other_threads(&mut self, _: usize, work: impl Fn(&mut Self) + Sync) {
        work(self);
    }

    /// Like [`Self::for_each_until`], but runs every job, and returns their results in order.
    pub(crate) fn map<T: Send>(
        &mut self,
        count: usize,
        is_parallel: bool,
        job: impl Fn(&mut Self, usize) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        if !is_parallel || self.context.threads < 2 {
            let mut results = Vec::with_capacity(count);
            for index in 0..count {
                results.push(job(self, index)?);
            }
            return Ok(results);
        }
        let results = Mutex::new(Vec::with_capacity(count));
        self.for_each_until(count, true, |searcher, index| {
            let result = job(searcher, index)?;
            lock(&results).push((index, result));
            Ok(true)
        })?;
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// Builds the node that plays `guess` in `position`. `build_child` builds the subtree of each part
    /// that has more than one code.
    pub(crate) fn build_node(
        &mut self,
        position: Position<'_>,
        guess: CodeId,
        share: ProgressShare,
        build_child: impl Fn(&mut Self, Position<'_>, ProgressShare) -> Result<Node, Stopped> + Sync,
    ) -> Result<Node, Stopped> {
        /// Smaller sets are done before another thread could start.
        const MIN_PARALLEL_SIZE: usize = 128;
        let (guesses, set) = (self.guesses, position.set);
        let mut partition = self.partition(set, guess)?;
        // With the largest parts first, the threads finish at about the same time.
        partition.put_largest_first();
        let shares = if set.len() >= MIN_PARALLEL_SIZE {
            share.divide(partition.parts.iter().map(|part| part.size() as u64))
        } else {
            self.report_done(share);
            Vec::new()
        };
        let replies =
            self.map(partition.parts.len(), set.len() >= MIN_PARALLEL_SIZE, |searcher, index| {
                let part: Part = partition.parts[index];
                let share = shares.get(index).copied().unwrap_or(ProgressShare::NONE);
                let node = match *partition.members(part) {
                    [only] => {
                        searcher.report_done(share);
                        Node::new(guesses.code(only).into(), true, Vec::new())
                    }
                    _ => build_child(searcher, position.after(&partition, part), share)?,
                };
                Ok((partition.reply(guesses, part), node))
            })?;
        let node = Node::new(guesses.code(guess).into(), partition.fits, replies);
        self.spare_partitions.push(partition);
        Ok(node)
    }

    /// The code of `set` that is first in palette order.
    pub(crate) fn lowest_member(&self, set: &[CodeId]) -> CodeId {
        *set.iter().min_by_key(|&&id| self.guesses.packed(id)).expect("no part is empty")
    }

    /// The lowest code of `set` that tells all of it apart, if there is one. No guess is better by
    /// any measure.
    pub(crate) fn perfect_member(&self, set: &[CodeId]) -> Option<CodeId> {
        let most_parts = if self.guesses.table.is_some() {
            self.guesses.branching() + 1
        } else {
            self.guesses.slots()
        };
        if set.len() > most_parts {
            return None;
        }
        let mut sorted = set.to_vec();
        sorted.sort_unstable_by_key(|&id| self.guesses.packed(id));
        self.guesses.best_member(&sorted).and_then(|(guess, perfect)| perfect.then_some(guess))
    }
}

impl<K> Drop for Searcher<'_, K> {
    fn drop(&mut self) {
        self.context.nodes.fetch_add(self.nodes, Relaxed);
    }
}

/// A stretch of the progress bar. Whoever holds it either passes it on or reports it as done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ProgressShare(pub(super) u64);

impl ProgressShare {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(1 << 20);

    /// Splits off `part / whole` of what is left.
    pub(crate) fn take(&mut self, part: u64, whole: u64) -> Self {
        if *self == Self::NONE {
            return Self::NONE;
        }
        let taken =
            (u128::from(self.0) * u128::from(part) / u128::from(whole.max(part).max(1))) as u64;
        self.0 -= taken;
        Self(taken)
    }

    /// Divides this share in proportion to `weights`.
    pub(crate) fn divide(mut self, weights: impl Iterator<Item = u64> + Clone) -> Vec<Self> {
        let mut left: u64 = weights.clone().sum();
        let take = |weight| {
            let share = self.take(weight, left);
            left -= weight;
            share
        };
        weights.map(take).collect()
    }
}
