//! The other replies to one clue that would make some code fit.

use std::cmp::Reverse;

use super::limits::Limits;
use super::listing::find;
use super::search::CodeSearch;
use super::survey::{Count, Survey};
use crate::budget::{Budget, Stopped};
use crate::kernel::Columns;
use crate::rules::{Board, Clue, Reply};

/// The work on counting the codes of the nearest repairs, where they cannot all be listed.
const COUNT_STEPS: u64 = 10_000_000;

/// Another reply to one clue, with which some codes fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repair {
    /// An index into the clues.
    pub(crate) clue: usize,
    pub(crate) reply: Reply,
    pub(crate) count: Count,
}

/// Every repair, the likeliest first, and whether the budget lasted to find them all.
/// Only a clue of the `conflict` can be repaired, since any other leaves it standing.
pub(super) fn repairs(
    board: &Board,
    clues: &[Clue],
    conflict: &[usize],
    budget: &Budget<'_>,
) -> (Vec<Repair>, bool) {
    let mut repairs = Vec::new();
    let ended =
        conflict.iter().try_for_each(|&clue| repair(board, clues, clue, &mut repairs, budget));
    repairs.sort_unstable_by_key(|&Repair { clue, reply, count }| {
        (change(clues[clue].reply, reply), Reverse(count.codes), clue, reply)
    });
    (repairs, ended.is_ok())
}

fn change(from: Reply, to: Reply) -> u64 {
    (from.exact().abs_diff(to.exact()) + from.misplaced().abs_diff(to.misplaced())) as u64
}

fn repair(
    board: &Board,
    clues: &[Clue],
    clue: usize,
    repairs: &mut Vec<Repair>,
    budget: &Budget<'_>,
) -> Result<(), Stopped> {
    let mut others = clues.to_vec();
    let guess = others.remove(clue).guess;
    let survey = Survey::new(board, &others, budget)?;
    if survey.complete {
        let parts = Columns::new(board, &survey.codes).part_sizes(guess);
        repairs.extend(parts.iter().map(|(reply, size)| Repair {
            clue,
            reply,
            count: Count { codes: size.into(), is_exact: true },
        }));
        return Ok(());
    }
    // The smallest changes come first and get the most work, in case the time runs out.
    let given = clues[clue].reply;
    let mut replies: Vec<_> = board.replies().filter(|&reply| reply != given).collect();
    replies.sort_by_key(|&reply| change(given, reply));
    for reply in replies {
        let changed = [&others[..], &[Clue { guess, reply }]].concat();
        if find(board, &changed, &Limits::none(board), budget)?.is_some() {
            let allowance = budget.allowance(COUNT_STEPS / change(given, reply));
            repairs.push(Repair { clue, reply, count: count(board, &changed, &allowance) });
        }
    }
    Ok(())
}

/// Counts the codes of clues that some code is known to fit.
fn count(board: &Board, clues: &[Clue], budget: &Budget<'_>) -> Count {
    let mut search = CodeSearch::new(board, clues, &Limits::none(board));
    let mut codes = 0;
    loop {
        match search.next(budget) {
            Ok(Some(_)) => codes += 1,
            end => return Count { codes: codes.max(1), is_exact: end.is_ok() },
        }
    }
}
