//! Cuts a search into jobs.

use super::list::{JOB_LIST, Slice, StoredList};
use crate::budget::{Budget, Stopped, unless_out_of_steps};
use crate::kernel::Id;
use crate::rules::Clue;
use crate::strategy::anytime::good_total;
use crate::strategy::builder::Builder;
use crate::strategy::optimal::{candidates, try_guess};
use crate::strategy::plan::{Method, StrategyError};
use crate::strategy::revision::Revision;
use crate::strategy::sealed::{Terms, seal};
use crate::strategy::search::{Effort, NEVER, Share, Task, Total};
use crate::strategy::tree::file_clue;

/// The steps spent on ruling an opening out, before it is given jobs instead.
const REFUTATION_STEPS: u64 = 50_000_000;

/// The effort behind the total that a job has to beat.
pub(super) const EFFORT: Effort = 2;

/// One reply to one opening.
struct Branch {
    clue: Clue,
    size: u64,
    /// A total that some strategy reaches.
    good: Total,
    /// How far under that a bound may stay, and still rule the opening out.
    slack: Total,
}

impl Branch {
    /// A proof's time grows about with the cube of the size, and falls steeply with slack.
    fn work(&self) -> f64 {
        let size = self.size as f64;
        size.powi(3) * libm::exp2(-15.0 * self.slack as f64 / size)
    }
}

/// The text of a job list with about `wanted` jobs, or as near as the replies allow.
pub(crate) fn split(
    builder: &Builder,
    wanted: u64,
    budget: &Budget<'_>,
) -> Result<String, StrategyError> {
    let task = &builder.task;
    let (board, guesses) = (task.board(), &task.context.guesses);
    guesses.prepare(budget)?;
    let (openings, other_openings) =
        task.context.on_threads(|| openings_in_the_running(task, budget))?;
    let mut branches = task.context.on_threads(|| branches(task, &openings, budget))?;
    branches.sort_by(|a, b| b.work().total_cmp(&a.work()));
    // `best` shares its finds between second guesses, so it is not sliced.
    let is_optimal = task.plan.method == Method::Optimal;
    let spare = if is_optimal { wanted.saturating_sub(branches.len() as u64) } else { 0 };
    let whole: f64 = branches.iter().map(Branch::work).sum();
    let (mut jobs, mut limits) = (Vec::new(), Vec::new());
    for branch in &branches {
        let of = (1 + (spare as f64 * branch.work() / whole) as u64).min(branch.size);
        jobs.extend((0..of).map(|index| (file_clue(board, branch.clue), Slice { index, of })));
        limits.resize(jobs.len(), (branch.good + 1 - branch.slack).min(NEVER));
    }
    Ok(seal(
        &JOB_LIST,
        board,
        &StoredList {
            goal: Terms::new(board, &task.plan, &[]),
            revision: Revision::CURRENT,
            openings: openings.iter().map(|&opening| board.spell(guesses.code(opening))).collect(),
            other_openings,
            jobs,
            limits: if is_optimal { limits } else { Vec::new() },
        },
    ))
}

/// The openings that a short search cannot rule out, and a bound for the others.
fn openings_in_the_running(
    task: &Task,
    budget: &Budget<'_>,
) -> Result<(Vec<Id>, Total), StrategyError> {
    if let Some(opening) = task.opening() {
        return Ok((vec![opening], NEVER));
    }
    let position = task.position();
    let limit = (good_total(&mut task.searcher(budget), position, 0)? + 1).min(NEVER);
    let mut openings = Vec::new();
    let candidates = candidates(&mut task.searcher(budget), position, limit)?;
    for (done, candidate) in candidates.iter().enumerate() {
        let allowance = budget.allowance(REFUTATION_STEPS);
        let mut searcher = task.searcher(&allowance);
        let total = unless_out_of_steps(try_guess(
            &mut searcher,
            position,
            candidate.guess,
            limit,
            Share::NONE,
        ))?;
        if total.is_none_or(|total| total < limit) {
            openings.push(candidate.guess);
        }
        budget.report((done + 1) as f64 / candidates.len() as f64 / 2.0);
    }
    if openings.is_empty() { Err(task.no_strategy()) } else { Ok((openings, limit)) }
}

/// Only the best opening has to be solved. The more another trails it, the less its jobs have to
/// prove. That goes by good strategies, not the best, so the merge may find a gap to close.
fn branches(task: &Task, openings: &[Id], budget: &Budget<'_>) -> Result<Vec<Branch>, Stopped> {
    let (guesses, mut searcher) = (&task.context.guesses, task.searcher(budget));
    let mut by_opening = Vec::new();
    for (done, &opening) in openings.iter().enumerate() {
        let mut partition = searcher.partition(&task.set, opening)?;
        partition.put_largest_first();
        by_opening.push(searcher.map(partition.parts.len(), true, |searcher, index| {
            let (part, guess) = (partition.parts[index], guesses.code(opening).into());
            let position = task.position().after(partition.members(part));
            let good = match task.plan.method {
                Method::Optimal => good_total(searcher, position, EFFORT)?,
                _ => NEVER,
            };
            let clue = Clue { guess, reply: partition.reply(guesses, opening, part) };
            Ok(Branch { clue, size: position.size(), good, slack: 0 })
        })?);
        budget.report(0.5 + (done + 1) as f64 / openings.len() as f64 / 2.0);
    }
    let total = |branches: &[Branch]| branches.iter().map(|branch| branch.good).sum::<Total>();
    let best = by_opening.iter().map(|branches| total(branches)).min().unwrap_or(NEVER);
    for branches in by_opening.iter_mut().filter(|branches| total(branches) < NEVER) {
        let trail = u128::from(total(branches) - best);
        let weight = |branch: &Branch| u128::from(branch.size).pow(2);
        let whole: u128 = branches.iter().map(weight).sum();
        for branch in branches {
            branch.slack = ((trail * weight(branch) / whole) as Total).min(branch.good);
        }
    }
    Ok(by_opening.into_iter().flatten().collect())
}
