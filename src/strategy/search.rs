//! One run of a method, from a plan to a tree. Another thread may watch it or save it.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::best::Held;
use super::costs::{Depth, NEVER, entropy_costs};
use super::knowledge::Knowledge;
use super::position::Position;
use super::ranking::Ranking;
use super::worker::{Ground, Share, Worker};
use super::{Built, Method, Node, Plan, StrategyError, Total, Tree, lock};
use crate::budget::{Budget, Stopped};
use crate::kernel::{Guesses, Id, Level};
use crate::rules::{Board, Clue};

/// The fewest batches of steps between two showings: about a tenth of a second.
const LEAST_REST: usize = 400;

#[derive(Debug)]
pub(crate) struct Search {
    pub(super) plan: Plan,
    /// What was played before the search starts: nothing, but in a job.
    pub(super) clues: Vec<Clue>,
    pub(super) ground: Ground,
    pub(super) knowledge: Knowledge,
    pub(super) set: Vec<Id>,
    pub(super) held: Mutex<Held>,
}

impl Search {
    /// A search for the rest of the game after `clues`. The plan's opening is the next
    /// guess, and its depth counts the clues too.
    pub(crate) fn new(board: &Board, plan: &Plan, clues: &[Clue]) -> Result<Self, StrategyError> {
        Self::at_level(Level::new(), board, plan, clues)
    }

    pub(super) fn at_level(
        level: Level,
        board: &Board,
        plan: &Plan,
        clues: &[Clue],
    ) -> Result<Self, StrategyError> {
        let spare = plan.check(board)?;
        let ground = Ground::new(Guesses::new(level, board), plan.consistent_only, plan.threads);
        let set = ground.fitting(clues)?;
        let largest = if plan.method.is_heuristic() { 0 } else { set.len() };
        let knowledge = Knowledge::new(&ground.guesses, largest, spare);
        Ok(Self {
            plan: plan.clone(),
            clues: clues.to_vec(),
            ground,
            knowledge,
            set,
            held: Mutex::default(),
        })
    }

    pub(crate) fn run(&self, budget: &Budget<'_>) -> Result<Built, StrategyError> {
        let (root, lower_bound) = self.ground.on_threads(|| match self.plan.method {
            Method::Simple => self.heuristic(None, budget),
            Method::Knuth => self.heuristic(Some(Ranking::LargestPart), budget),
            Method::Expected => self.heuristic(Some(Ranking::Squares), budget),
            Method::Entropy => {
                self.heuristic(Some(Ranking::Costs(&entropy_costs(self.set.len()))), budget)
            }
            Method::Parts => self.heuristic(Some(Ranking::EmptyParts), budget),
            Method::Optimal => self.optimal(budget),
            Method::Best => self.best(budget),
        })?;
        Ok(self.built(root, lower_bound))
    }

    /// Like [`Self::run`]. On the way, `best` shows its first strategy, and then better ones.
    pub(crate) fn run_showing(
        &self,
        budget: &Budget<'_>,
        show: &(dyn Fn(Built) + Sync),
    ) -> Result<Built, StrategyError> {
        if self.method() != Method::Best {
            return self.run(budget);
        }
        // A tree gets better hundreds of times a second, and showing it takes time in
        // proportion to its size. So it rests for some batches of steps after each showing.
        let rest = LEAST_REST.max(self.set.len() / 8);
        let last = Mutex::new((Total::MAX, 0usize));
        let after_a_batch = || {
            let (shown, resting) = &mut *lock(&last);
            *resting = resting.saturating_sub(1);
            if *resting == 0 && self.standing().is_some_and(|(total, _)| total < *shown) {
                let Held { strategy, lower_bound, .. } = lock(&self.held).clone();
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
            tree: Tree { board: *self.board(), root },
            lower_bound,
            nodes: self.ground.nodes.load(Relaxed),
        }
    }

    pub(crate) fn method(&self) -> Method {
        self.plan.method
    }

    pub(super) fn board(&self) -> &Board {
        &self.ground.guesses.board
    }

    pub(super) fn position(&self) -> Position<'_> {
        Position::new(&self.set, Depth::new(self.depth_left()))
    }

    pub(super) fn depth_left(&self) -> Option<usize> {
        self.plan.max_depth.map(|depth| depth.saturating_sub(self.clues.len()))
    }

    pub(super) fn opening(&self) -> Option<Id> {
        self.plan.opening.map(|guess| self.ground.guesses.id(guess.code()))
    }

    pub(super) fn worker<'a>(&'a self, budget: &'a Budget<'a>) -> Worker<'a, Knowledge> {
        Worker::new(&self.ground, &self.knowledge, budget)
    }

    pub(super) fn no_strategy(&self) -> StrategyError {
        StrategyError::NoStrategy { max_depth: self.plan.max_depth.unwrap_or_default() }
    }

    fn heuristic(
        &self,
        ranking: Option<Ranking<'_>>,
        budget: &Budget<'_>,
    ) -> Result<(Node, Option<Total>), StrategyError> {
        let root = Worker::new(&self.ground, &ranking, budget).grow(
            &self.set,
            self.opening(),
            Share::ALL,
        )?;
        match (self.plan.max_depth, self.clues.len() + root.summary().worst) {
            (Some(max_depth), worst) if worst > max_depth => {
                Err(StrategyError::TooDeep { method: self.plan.method, worst, max_depth })
            }
            _ => Ok((root, None)),
        }
    }

    /// The least total if it is under `limit`, and otherwise a bound that is not.
    pub(super) fn least_total(
        &self,
        worker: &mut Worker<'_, Knowledge>,
        limit: Total,
        share: Share,
    ) -> Result<Total, Stopped> {
        match self.opening() {
            Some(_) if self.depth_left() == Some(0) => Ok(NEVER),
            Some(opening) => worker.try_guess(self.position(), opening, limit, share),
            None => Ok(worker.solve(self.position(), limit, share)?.total()),
        }
    }

    fn optimal(&self, budget: &Budget<'_>) -> Result<(Node, Option<Total>), StrategyError> {
        let mut worker = self.worker(budget);
        let total = self.least_total(&mut worker, NEVER, Share::ALL)?;
        if total >= NEVER {
            return Err(self.no_strategy());
        }
        Ok((worker.grow_optimal(self.position(), self.opening())?, Some(total)))
    }
}
