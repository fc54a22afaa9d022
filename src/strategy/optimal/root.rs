//! The exact search from the start of a task, where the opening may be fixed.

use super::exact::{grow_optimal, solve, try_guess};
use crate::budget::{Budget, Stopped};
use crate::strategy::plan::StrategyError;
use crate::strategy::search::{Memo, NEVER, Searcher, Share, Task, Total};
use crate::strategy::tree::Node;

/// The optimal tree, and its total as a lower bound.
pub(crate) fn build(
    task: &Task,
    budget: &Budget<'_>,
) -> Result<(Node, Option<Total>), StrategyError> {
    task.context.guesses.prepare(budget)?;
    let mut searcher = task.searcher(budget);
    let total = least_total(task, &mut searcher, NEVER, Share::ALL)?;
    if total >= NEVER {
        return Err(task.no_strategy());
    }
    Ok((grow_optimal(&mut searcher, task.position(), task.opening())?, Some(total)))
}

/// The least total if it is under `limit`, and otherwise a bound that is not.
pub(crate) fn least_total(
    task: &Task,
    searcher: &mut Searcher<'_, Memo>,
    limit: Total,
    share: Share,
) -> Result<Total, Stopped> {
    match task.opening() {
        Some(_) if task.depth_left() == Some(0) => Ok(NEVER),
        Some(opening) => try_guess(searcher, task.position(), opening, limit, share),
        None => Ok(solve(searcher, task.position(), limit, share)?.total()),
    }
}
