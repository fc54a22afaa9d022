//! One run of a method, from a plan to a tree.
//!
//! [`StrategyBuilder`] sets up the search and hands it to the module of its method. It takes
//! `&self` throughout, so that another thread can show its progress or save a checkpoint while it
//! runs.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::anytime::{BestSoFar, Improver};
use super::file_format::FileError;
use super::plan::{Built, Method, Plan, StrategyError};
use super::search::{Ranking, Task, Total, entropy_costs, lock};
use super::tree::{Node, Tree};
use super::worst_case::WorstCaseSearch;
use super::{checkpoint, heuristic, optimal};
use crate::budget::{Budget, Meter, Stopped};
use crate::kernel::Level;
use crate::rules::{Board, Clue};

/// The fewest batches of steps between two previews: about a tenth of a second.
const MIN_BATCHES_BETWEEN_PREVIEWS: usize = 400;

/// Builds a strategy for `board`.
///
/// [`Method::Best`] and [`Method::WorstCase`] go on until the budget ends or they prove the
/// optimum, and then return the best that they have. Any other method fails if the budget
/// ends first.
///
/// # Errors
/// If the board is too large, no strategy meets the plan's depth, or the budget ends.
pub fn build(board: &Board, plan: &Plan, budget: &Budget<'_>) -> Result<Built, StrategyError> {
    let setting_up = match plan.method.is_anytime() {
        true => Budget::unlimited(),
        false => budget.allowance(u64::MAX),
    };
    StrategyBuilder::new(board, plan, &[], &setting_up)?.run(budget)
}

/// A search that has been set up, and what it has found so far.
#[derive(Debug)]
pub struct StrategyBuilder {
    pub(super) task: Task,
    best: Mutex<BestSoFar>,
    /// Present for the method `worst-case`.
    pub(super) worst_case: Option<WorstCaseSearch>,
}

impl StrategyBuilder {
    /// Sets up a search for the rest of the game after `clues`. The plan's opening is the next
    /// guess, and its depth limit counts the clues too.
    pub fn new(
        board: &Board,
        plan: &Plan,
        clues: &[Clue],
        budget: &Budget<'_>,
    ) -> Result<Self, StrategyError> {
        Self::at_level(Level::new(), board, plan, clues, budget)
    }

    /// Like [`Self::new`], with the given vector instructions.
    pub(super) fn at_level(
        level: Level,
        board: &Board,
        plan: &Plan,
        clues: &[Clue],
        budget: &Budget<'_>,
    ) -> Result<Self, StrategyError> {
        let worst_case = match plan.method {
            Method::WorstCase => Some(WorstCaseSearch::new(plan.check(board)?)),
            _ => None,
        };
        let task = Task::new(level, board, plan, clues, budget)?;
        Ok(Self { task, best: Mutex::default(), worst_case })
    }

    /// Builds the first strategy of an anytime method. [`Self::run`] would do that whatever its
    /// budget says; calling this first makes that work cancellable.
    pub fn begin(&self, budget: &Budget<'_>) -> Result<(), Stopped> {
        match &self.worst_case {
            Some(worst_case) => worst_case.begin(&self.task, budget),
            None if self.method() == Method::Best => self.improver().begin(budget),
            None => Ok(()),
        }
    }

    /// Runs the search. See [`build`] for what happens when the budget ends.
    pub fn run(&self, budget: &Budget<'_>) -> Result<Built, StrategyError> {
        let task = &self.task;
        if let Some(worst_case) = &self.worst_case {
            let (root, bound) = task.context.on_threads(|| worst_case.build(task, budget))?;
            return Ok(Built { worst_lower_bound: Some(bound), ..self.built(root, None) });
        }
        let greedy = |ranking: Option<Ranking<'_>>| {
            heuristic::build(task, ranking, budget).map(|root| (root, None))
        };
        let (root, lower_bound) = task.context.on_threads(|| match self.method() {
            Method::Simple => greedy(None),
            Method::Knuth => greedy(Some(Ranking::LargestPart)),
            Method::Expected => greedy(Some(Ranking::Squares)),
            Method::Entropy => {
                let uncounted = budget.allowance(u64::MAX);
                let costs =
                    entropy_costs(task.set.len(), &mut Meter::new(&uncounted, Meter::UNIT_WEIGHT))?;
                greedy(Some(Ranking::Costs(&costs)))
            }
            Method::Parts => greedy(Some(Ranking::EmptyParts)),
            Method::Optimal => optimal::build(task, budget),
            Method::Best => self.improver().build(budget),
            Method::WorstCase => unreachable!("it has returned above"),
        })?;
        Ok(self.built(root, lower_bound))
    }

    /// Like [`Self::run`], for the browser page. The method `best` passes its first strategy to
    /// `show`, and then better ones as it finds them.
    pub fn run_with_previews(
        &self,
        budget: &Budget<'_>,
        show: &(dyn Fn(Built) + Sync),
    ) -> Result<Built, StrategyError> {
        if self.method() != Method::Best {
            return self.run(budget);
        }
        // The tree improves hundreds of times a second, and showing it takes time in proportion to
        // its size. So each preview is followed by some batches of steps without one.
        let rest = MIN_BATCHES_BETWEEN_PREVIEWS.max(self.task.set.len() / 8);
        let last = Mutex::new((Total::MAX, 0usize));
        let after_a_batch = || {
            let (shown, resting) = &mut *lock(&last);
            *resting = resting.saturating_sub(1);
            if *resting == 0 && self.total_and_bound().is_some_and(|(total, _)| total < *shown) {
                let BestSoFar { strategy, lower_bound, .. } = lock(&self.best).clone();
                if let Some((root, total)) = strategy {
                    show(self.built(root, Some(lower_bound)));
                    (*shown, *resting) = (total, rest);
                }
            }
            budget.spend(0).is_err()
        };
        self.run(&Budget::steps(budget.left()).stop_when(&after_a_batch))
    }

    fn built(&self, root: Node, lower_bound: Option<Total>) -> Built {
        Built {
            proven_optimal: lower_bound.is_some_and(|bound| bound == root.summary().total),
            tree: Tree { board: self.task.board().clone(), root },
            lower_bound,
            worst_lower_bound: None,
            nodes: self.task.context.nodes.load(Relaxed),
        }
    }

    pub fn method(&self) -> Method {
        self.task.plan.method
    }

    /// For the method `best`: the current total and the lower bound, once there is a strategy.
    pub fn total_and_bound(&self) -> Option<(u64, u64)> {
        self.improver().total_and_bound()
    }

    /// For the method `worst-case`: the current worst case and the lower bound, likewise.
    pub fn worst_case_and_bound(&self) -> Option<(usize, usize)> {
        self.worst_case.as_ref()?.worst_case_and_bound()
    }

    /// For the method `worst-case`: the number of guesses that it asks about, and which of its ever
    /// wider passes it is making, counted from 1. It reports the progress of each pass from 0 to 1.
    pub fn worst_case_pass(&self) -> Option<(usize, usize)> {
        self.worst_case.as_ref()?.pass()
    }

    /// The text of a checkpoint. The search may be running.
    pub fn checkpoint(&self) -> String {
        checkpoint::write(self)
    }

    /// Loads a checkpoint, which must be of the same search.
    pub fn resume(&self, bytes: &[u8]) -> Result<(), FileError> {
        checkpoint::resume(self, bytes)
    }

    /// Gives `best` a strategy to improve on.
    pub fn start_from(&self, tree: Tree) -> Result<(), FileError> {
        let adopted = if tree.board == *self.task.board() {
            self.improver().adopt(tree.root)
        } else {
            Err(format!("It is for another board ({}).", tree.board))
        };
        adopted.map_err(|cause| {
            FileError(format!("The search cannot start from this strategy. {cause}"))
        })
    }

    pub(super) fn improver(&self) -> Improver<'_> {
        Improver { task: &self.task, best: &self.best }
    }
}
