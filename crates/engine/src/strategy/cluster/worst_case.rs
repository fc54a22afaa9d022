//! The jobs of the method `worst-case`, which ask whether the plan's depth suffices.
//!
//! It suffices if every branch of some opening has a slice that finds a strategy. It does not if
//! every opening has a branch all of whose slices fail. So the answer seldom needs all the jobs: the
//! largest branch of each opening comes first, since that is the likeliest to fail, and a job whose
//! opening or branch is already decided need not run.

use super::divide::DraftBranch;
use super::job::{JobResult, PieceResult};
use super::job_list::{Branch, JobList, Piece};
use super::split::REFUTATION_STEPS;
use crate::budget::{Budget, Stopped, unless_out_of_steps};
use crate::kernel::CodeId;
use crate::rules::Guess;
use crate::strategy::plan::{Built, StrategyError};
use crate::strategy::search::{Effort, ProgressShare, Task, UNSOLVABLE};
use crate::strategy::tree::{Node, Tree};
use crate::strategy::worst_case::{DepthSearch, Sufficiency, shortlist};

/// The work of a branch is taken to grow with this power of its size. It is steep, because smaller
/// branches usually have a strategy, which is far easier to find than to rule out.
const GROWTH: f64 = 6.0;

/// A branch gets at most one slice for this many of its codes.
const CODES_PER_SLICE: usize = 4;

/// The openings that a short search cannot rule out, or just one that it shows to suffice.
pub(super) fn surviving_openings(
    task: &Task,
    search: &DepthSearch,
    budget: &Budget<'_>,
) -> Result<Vec<CodeId>, StrategyError> {
    let (position, mut openings) = (task.position(), Vec::new());
    let guesses = match (task.opening(), &task.set[..]) {
        (Some(only), _) | (None, &[only]) => vec![only],
        _ => shortlist(&mut task.searcher(budget), position, usize::MAX)?,
    };
    for (done, &guess) in guesses.iter().enumerate() {
        let allowance = budget.allowance(REFUTATION_STEPS);
        let searcher = &mut task.searcher(&allowance);
        let share = &mut ProgressShare::default();
        match unless_out_of_steps(search.verdict(
            searcher,
            position,
            Some(guess),
            Effort::MAX,
            share,
        ))? {
            Some(Sufficiency::Enough) => return Ok(vec![guess]),
            Some(Sufficiency::TooFew) => {}
            _ => openings.push(guess),
        }
        budget.report((done + 1) as f64 / guesses.len() as f64);
    }
    if openings.is_empty() { Err(task.no_strategy()) } else { Ok(openings) }
}

/// Gives each of `drafts`, which are the branches of the openings, its share of the work.
pub(super) fn weigh(drafts: &mut [DraftBranch]) {
    let openings = drafts.chunk_by(|a, b| a.clue.guess == b.clue.guess).count();
    let work = |draft: &DraftBranch| libm::pow(draft.codes as f64, GROWTH);
    for drafts in drafts.chunk_by_mut(|a, b| a.clue.guess == b.clue.guess) {
        let whole = openings as f64 * drafts.iter().map(work).sum::<f64>();
        for draft in drafts {
            (draft.work, draft.max_slices) = (work(draft) / whole, draft.codes / CODES_PER_SLICE);
        }
    }
}

/// Looks for a strategy that starts with one of the guesses of `piece`.
pub(super) fn run_piece(
    task: &Task,
    search: &DepthSearch,
    piece: &Piece,
    budget: &Budget<'_>,
) -> Result<PieceResult, Stopped> {
    let (searcher, position) = (&mut task.searcher(budget), task.position());
    let is_mine = |guess| piece.slice.has(&task.context.guesses, guess);
    Ok(match search.tree_among(searcher, position, piece.slice.of, &is_mine)? {
        Some(root) => PieceResult { root: Some(root), lower_bound: 0 },
        None => PieceResult::none_under(UNSOLVABLE),
    })
}

/// What the results so far say. A job that has no result yet counts as having proven nothing.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub(super) list: &'a JobList,
    pub(super) results: &'a [JobResult],
}

impl<'a> Standing<'a> {
    /// The strategy that the jobs found. It fails with [`Stopped`] if they have not decided.
    pub(super) fn built(self) -> Result<Built, StrategyError> {
        let JobList { board, plan, openings, worst_lower_bound, .. } = self.list;
        let Some(&opening) = openings.iter().find(|&&opening| self.suffices(opening)) else {
            return Err(match openings.iter().all(|&opening| self.is_refuted(opening)) {
                true => StrategyError::NoStrategy { max_depth: plan.max_depth.unwrap_or(0) },
                false => Stopped::OutOfSteps.into(),
            });
        };
        let reply = |branch: &Branch| Some((branch.clue.reply, self.tree(branch)?.clone()));
        let replies = self.branches(opening).filter_map(reply).collect();
        let root = Node::new(opening, board.is_secret(opening.code()), replies);
        Ok(Built {
            tree: Tree { board: board.clone(), root },
            proven_optimal: false,
            lower_bound: None,
            worst_lower_bound: Some(*worst_lower_bound),
            nodes: 0,
        })
    }

    /// For each job: whether its result could still matter.
    pub(super) fn needed_jobs(self) -> Vec<bool> {
        let (openings, mut needed) = (&self.list.openings, vec![false; self.list.len()]);
        if !openings.iter().any(|&opening| self.suffices(opening)) {
            let open = openings.iter().filter(|&&opening| !self.is_refuted(opening));
            let branches = open.flat_map(|&opening| self.branches(opening));
            for branch in branches.filter(|branch| self.tree(branch).is_none()) {
                branch.slices.iter().for_each(|&(job, _)| needed[job] = true);
            }
        }
        needed
    }

    fn suffices(self, opening: Guess) -> bool {
        self.branches(opening).all(|branch| self.tree(branch).is_some())
    }

    fn is_refuted(self, opening: Guess) -> bool {
        let fails = |branch| self.slices(branch).all(|slice| slice.lower_bound == UNSOLVABLE);
        self.branches(opening).any(fails)
    }

    fn tree(self, branch: &Branch) -> Option<&'a Node> {
        self.slices(branch).find_map(|slice| slice.root.as_ref())
    }

    fn branches(self, opening: Guess) -> impl Iterator<Item = &'a Branch> {
        self.list.branches.iter().filter(move |branch| branch.clue.guess == opening)
    }

    fn slices(self, branch: &Branch) -> impl Iterator<Item = &'a PieceResult> {
        branch.slices.iter().map(move |&(job, piece)| &self.results[job].0[piece])
    }
}
