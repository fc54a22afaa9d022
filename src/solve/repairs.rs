//! The other replies to one clue that would make some code fit.

use std::cmp::Reverse;

use super::limits::Limits;
use super::listing::find;
use super::search::CodeSearch;
use super::survey::{Count, Survey};
use crate::budget::{Budget, Stopped};
use crate::kernel::Columns;
use crate::notation::{LooseClue, Told};
use crate::rules::{Board, Reply};

/// The work on counting the codes of the nearest repairs, where they cannot all be listed.
const COUNT_STEPS: u64 = 10_000_000;

/// Another reply to one clue, with which some codes fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repair {
    /// An index into the clues.
    pub(crate) clue: usize,
    /// Of a clue that tells one count, only that count is [taken from](Told::taken_from) this.
    pub(crate) reply: Reply,
    pub(crate) count: Count,
}

/// Every repair, the likeliest first, and whether the budget lasted to find them all.
/// Only a clue of the `conflict` can be repaired, since any other leaves it standing.
pub(super) fn repairs(
    board: &Board,
    clues: &[LooseClue],
    conflict: &[usize],
    budget: &Budget<'_>,
) -> (Vec<Repair>, bool) {
    let mut repairs = Vec::new();
    let ended =
        conflict.iter().try_for_each(|&clue| repair(board, clues, clue, &mut repairs, budget));
    repairs.sort_unstable_by_key(|&Repair { clue, reply, count }| {
        (change(clues[clue].told, reply), Reverse(count.codes), clue, reply)
    });
    (repairs, ended.is_ok())
}

/// How far the counts of `to` are from those that were told.
fn change(from: Told, to: Reply) -> u64 {
    let gap =
        |told: Option<usize>, count: usize| told.map_or(0, |told| told.abs_diff(count) as u64);
    match from {
        Told::Total(_) => gap(from.total(), to.total()),
        _ => gap(from.exact(), to.exact()) + gap(from.misplaced(), to.misplaced()),
    }
}

fn repair(
    board: &Board,
    clues: &[LooseClue],
    clue: usize,
    repairs: &mut Vec<Repair>,
    budget: &Budget<'_>,
) -> Result<(), Stopped> {
    let mut others = clues.to_vec();
    let LooseClue { guess, told: given } = others.remove(clue);
    // One reply for each other thing that the clue could have told.
    let mut replies: Vec<_> = board.replies().filter(|&reply| !given.admits(reply)).collect();
    replies.sort_by_key(|&reply| given.taken_from(reply));
    replies.dedup_by_key(|reply| given.taken_from(*reply));
    let survey = Survey::new(board, &others, budget)?;
    if survey.complete {
        let parts: Vec<_> = Columns::new(board, &survey.codes).part_sizes(guess).iter().collect();
        repairs.extend(replies.into_iter().filter_map(|reply| {
            let sizes = parts.iter().filter(|(part, _)| given.taken_from(reply).admits(*part));
            let codes = sizes.map(|&(_, size)| u64::from(size)).sum();
            (codes > 0).then_some(Repair { clue, reply, count: Count { codes, is_exact: true } })
        }));
        return Ok(());
    }
    // The smallest changes come first and get the most work, in case the time runs out.
    replies.sort_by_key(|&reply| change(given, reply));
    for reply in replies {
        let changed = [&others[..], &[LooseClue { guess, told: given.taken_from(reply) }]].concat();
        if find(board, &changed, &Limits::none(board), budget)?.is_some() {
            let allowance = budget.allowance(COUNT_STEPS / change(given, reply));
            repairs.push(Repair { clue, reply, count: count(board, &changed, &allowance) });
        }
    }
    Ok(())
}

/// Counts the codes of clues that some code is known to fit.
pub(super) fn count(board: &Board, clues: &[LooseClue], budget: &Budget<'_>) -> Count {
    let mut search = CodeSearch::new(board, clues, &Limits::none(board));
    let mut codes = 0;
    loop {
        match search.next(budget) {
            Ok(Some(_)) => codes += 1,
            end => return Count { codes: codes.max(1), is_exact: end.is_ok() },
        }
    }
}
