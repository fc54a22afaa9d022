//! The method `worst-case`: the fewest guesses that always suffice.
//!
//! The search holds a whole strategy and a lower bound, and brings them together:
//!
//! 1. Build a quick strategy. The first lower bound is the fewest guesses that could find so many
//!    codes if every guess made as many parts as the board allows.
//! 2. Ask whether one guess fewer than the strategy's worst case suffices. If the plan has a depth
//!    limit, ask about that instead.
//! 3. If it does, keep the new strategy. If it is proven not to, the lower bound is one more than
//!    the depth asked about. If the search was too narrow to tell, raise the effort. Repeat from
//!    step 2.
//!
//! Nobody can tell which effort will decide, so progress is reported for each time through step 2.
//!
//! `depth_search` answers the question of step 2, and `candidates` picks the guesses that it tries.
//! `crowd` rules out guesses by the codes that are hardest to tell apart.

mod candidates;
mod crowd;
mod depth_search;
#[cfg(test)]
mod tests;

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

pub(super) use candidates::shortlist;
pub(super) use depth_search::{
    CachedResult, DepthSearch, Sufficiency, has_more_twins_than_guesses,
};

use super::anytime::build_quick_tree;
use super::plan::{Method, StrategyError};
use super::search::{Depth, Effort, Position, ProgressShare, Task, lock};
use super::tree::Node;
use crate::budget::{Budget, Stopped, unless_out_of_steps};

/// The state of the method. Another thread may read its progress while it runs.
#[derive(Debug)]
pub(crate) struct WorstCaseSearch {
    pub(crate) depth_search: DepthSearch,
    best: Mutex<Option<BestSoFar>>,
    /// The depth and the effort of step 2.
    question: Mutex<Option<(usize, Effort)>>,
}

#[derive(Clone, Debug)]
struct BestSoFar {
    /// A whole strategy, which may be deeper than the plan allows.
    root: Node,
    worst: usize,
    /// No strategy needs fewer guesses.
    lower_bound: usize,
}

impl WorstCaseSearch {
    pub(crate) fn new(cache_bytes: u64) -> Self {
        let depth_search = DepthSearch::new(cache_bytes);
        Self { depth_search, best: Mutex::default(), question: Mutex::default() }
    }

    /// The depth that is being asked about, and the effort, counted from 1.
    pub(crate) fn pass(&self) -> Option<(usize, usize)> {
        lock(&self.question).map(|(depth, effort)| (depth, usize::from(effort) + 1))
    }

    /// The worst case of the current strategy and the lower bound, once there is a strategy.
    pub(crate) fn worst_case_and_bound(&self) -> Option<(usize, usize)> {
        lock(&self.best).as_ref().map(|best| (best.worst, best.lower_bound))
    }

    /// Builds a first quick strategy, unless that has been done.
    pub(crate) fn begin(&self, task: &Task, budget: &Budget<'_>) -> Result<(), Stopped> {
        task.context.guesses.prepare(budget)?;
        if self.worst_case_and_bound().is_none() {
            let root =
                build_quick_tree(&mut task.searcher(budget), task.position(), task.opening())?;
            self.start_from(task, root, 0);
        }
        Ok(())
    }

    /// Makes `root` the current strategy. `lower_bound` must be proven, and no more than its depth.
    pub(crate) fn start_from(&self, task: &Task, root: Node, lower_bound: usize) {
        let (worst, lower_bound) = (root.summary().worst, lower_bound.max(task.fewest_guesses()));
        *lock(&self.best) = Some(BestSoFar { root, worst, lower_bound });
    }

    /// The current strategy and the lower bound, once there is a strategy.
    pub(crate) fn strategy_and_bound(&self) -> Option<(Node, usize)> {
        lock(&self.best).clone().map(|best| (best.root, best.lower_bound))
    }

    /// Returns the strategy and the lower bound: when they meet, when the strategy is within the
    /// plan's depth, or when the budget ends.
    pub(crate) fn build(
        &self,
        task: &Task,
        budget: &Budget<'_>,
    ) -> Result<(Node, usize), StrategyError> {
        // This much is done whatever the budget says, so that there is always a strategy to give.
        self.begin(task, &Budget::unlimited())?;
        let ended = self.close_gap(task, budget);
        let BestSoFar { root, worst, lower_bound } = self.with_best(|best| best.clone());
        match task.depth_left() {
            Some(depth) if lower_bound > depth => Err(task.no_strategy()),
            Some(max_depth) if worst > max_depth => {
                ended?;
                Err(StrategyError::TooDeep { method: Method::WorstCase, worst, max_depth })
            }
            _ => Ok((root, lower_bound)),
        }
    }

    fn close_gap(&self, task: &Task, budget: &Budget<'_>) -> Result<(), Stopped> {
        let mut effort = 0;
        while let Some(depth) = self.next_depth(task) {
            budget.spend(0)?;
            let before = budget.spent();
            *lock(&self.question) = Some((depth, effort));
            task.context.done.store(0, Relaxed);
            budget.report(0.0);
            match self.try_depth(task, depth, effort, ProgressShare::ALL, budget)? {
                Sufficiency::Enough => {
                    let searcher = &mut task.searcher(budget);
                    let root = self.depth_search.build_tree(
                        searcher,
                        within(task, depth),
                        task.opening(),
                    )?;
                    self.with_best(|best| (best.worst, best.root) = (root.summary().worst, root));
                }
                Sufficiency::TooFew => {}
                Sufficiency::Undecided if task.depth_left().is_some() => effort += 1,
                Sufficiency::Undecided => {
                    // This depth may never be decided, so spend as many steps on raising the lower
                    // bound from below.
                    let steps = budget.allowance((budget.spent() - before).min(budget.left()));
                    unless_out_of_steps(self.refute_below(task, depth, &steps))?;
                    budget.charge_allowance(&steps)?;
                    effort += 1;
                }
            }
        }
        Ok(())
    }

    /// The depth to ask about next, unless the search is done.
    fn next_depth(&self, task: &Task) -> Option<usize> {
        let (worst, lower_bound) = self.worst_case_and_bound()?;
        let depth = task.depth_left().unwrap_or(worst - 1).min(Depth::UNLIMITED.guesses() - 1);
        let is_met = task.depth_left().is_some_and(|depth| worst <= depth);
        (lower_bound <= depth && !is_met).then_some(depth)
    }

    /// Raises the lower bound as far as it can, up to `depth`. If a strategy turns up, it is left
    /// for [`Self::close_gap`] to find in its own order, so that the result does not depend on a
    /// count of steps.
    fn refute_below(&self, task: &Task, depth: usize, budget: &Budget<'_>) -> Result<(), Stopped> {
        for fewer in self.with_best(|best| best.lower_bound)..depth {
            if self.try_depth(task, fewer, Effort::MAX, ProgressShare::NONE, budget)?
                != Sufficiency::TooFew
            {
                break;
            }
        }
        Ok(())
    }

    /// Whether `depth` guesses suffice. A proof that they do not raises the lower bound.
    fn try_depth(
        &self,
        task: &Task,
        depth: usize,
        effort: Effort,
        mut share: ProgressShare,
        budget: &Budget<'_>,
    ) -> Result<Sufficiency, Stopped> {
        let (searcher, position) = (&mut task.searcher(budget), within(task, depth));
        let verdict =
            self.depth_search.verdict(searcher, position, task.opening(), effort, &mut share)?;
        searcher.report_done(share);
        if verdict == Sufficiency::TooFew {
            self.with_best(|best| best.lower_bound = depth + 1);
        }
        Ok(verdict)
    }

    fn with_best<T>(&self, work: impl FnOnce(&mut BestSoFar) -> T) -> T {
        work(lock(&self.best).as_mut().expect("the search has begun"))
    }
}

fn within(task: &Task, depth: usize) -> Position<'_> {
    Position::new(&task.set, &task.clues, Depth::new(Some(depth)))
}
