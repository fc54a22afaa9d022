//! Puts the jobs' results together.

use super::job::JobResult;
use super::list::JobList;
use crate::rules::Guess;
use crate::strategy::plan::{Built, StrategyError};
use crate::strategy::search::Total;
use crate::strategy::tree::{Node, Tree};

/// The best strategy in `results`, which has one for each job, in order. The tree
/// still has to be verified.
pub(crate) fn merge(list: &JobList, results: &[JobResult]) -> Result<Built, StrategyError> {
    let merged: Vec<_> =
        list.openings.iter().map(|&opening| merge_opening(list, opening, results)).collect();
    let lower_bound =
        merged.iter().map(|result| result.lower_bound).fold(list.other_openings, Total::min);
    let best = best_of(&merged)
        .ok_or(StrategyError::NoStrategy { max_depth: list.plan.max_depth.unwrap_or(0) })?;
    Ok(Built {
        proven_optimal: lower_bound == best.summary().total,
        tree: Tree { board: list.board, root: best.clone() },
        lower_bound: Some(lower_bound),
        nodes: 0,
    })
}

fn merge_opening(list: &JobList, opening: Guess, results: &[JobResult]) -> JobResult {
    let mut lower_bound = list.board.size() as Total;
    let mut replies = Vec::new();
    for reply in list.board.replies() {
        let jobs = list
            .jobs
            .iter()
            .zip(results)
            .filter(|(job, _)| (job.clue.guess, job.clue.reply) == (opening, reply));
        let slices = jobs.map(|(_, result)| result);
        if let Some(least) = slices.clone().map(|result| result.lower_bound).min() {
            lower_bound += least;
            replies.push(best_of(slices).map(|node| (reply, node.clone())));
        }
    }
    let replies: Option<Vec<_>> = replies.into_iter().collect();
    JobResult { root: replies.map(|replies| Node::new(opening, true, replies)), lower_bound }
}

/// The least total, with the usual tie-breaks.
fn best_of<'a>(results: impl IntoIterator<Item = &'a JobResult>) -> Option<&'a Node> {
    let roots = results.into_iter().filter_map(|result| result.root.as_ref());
    roots.min_by_key(|root| (root.summary().total, !root.fits, root.guess))
}
