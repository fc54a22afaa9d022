//! The method `optimal`: the exact search, started from a good opening.

use super::anytime::lead;
use super::optimal::{grow_optimal, least_total, try_guess};
use super::plan::StrategyError;
use super::search::{NEVER, Share, Task, Total};
use super::tree::Node;
use crate::budget::Budget;

/// An opening that is tried before a better one is solved in vain. With more codes than this,
/// a race between the likeliest costs far less than that.
const WORTH_A_RACE: usize = 10_000;

/// The optimal tree, and its total as a lower bound.
pub(super) fn build(
    task: &Task,
    budget: &Budget<'_>,
) -> Result<(Node, Option<Total>), StrategyError> {
    task.context.guesses.prepare(budget)?;
    let (mut searcher, position) = (task.searcher(budget), task.position());
    let (mut limit, mut share) = (NEVER, Share::ALL);
    // A race takes little heed of a depth.
    if task.set.len() > WORTH_A_RACE && task.opening().is_none() && task.depth_left().is_none() {
        let opening = lead(&mut searcher, position, 1)?.guess;
        let total = try_guess(&mut searcher, position, opening, NEVER, share.take(1, 2))?;
        limit = limit.min(total + 1);
    }
    let total = least_total(task, &mut searcher, limit, share)?;
    if total >= NEVER {
        return Err(task.no_strategy());
    }
    Ok((grow_optimal(&mut searcher, position, task.opening())?, Some(total)))
}
