//! The sentences of a report. Every front end shows these, and words none of its own.

use super::advice::{Advice, Prospect};
use super::conflict::Conflict;
use super::repairs::{Count, OtherRule, Repair, Rule};
use super::{Question, Survey};
use crate::rules::{Board, Feedback, Reply, Scoring};
use crate::text::{counted, grouped, joined, roughly};

fn codes_fit(Count { codes, is_exact }: Count) -> String {
    let bound = if is_exact { "" } else { "at least " };
    format!("{bound}{} {}", counted(codes, "code"), if codes == 1 { "fits" } else { "fit" })
}

/// `1 exact, 2 misplaced`, in the terms that the user's game has.
pub(crate) fn reply(question: &Question<'_>, reply: Reply) -> String {
    let exact = reply.exact();
    match question.feedback {
        _ if question.board.scoring() == Scoring::Exact && reply.misplaced() == 0 => {
            format!("{exact} exact")
        }
        Feedback::Misplaced => format!("{exact} exact, {} misplaced", reply.misplaced()),
        Feedback::Total => format!("{exact} exact, {} in total", reply.total()),
    }
}

pub(super) fn summary(board: &Board, survey: &Survey) -> String {
    let fit = codes_fit(Count { codes: survey.count, is_exact: true });
    match (&survey.codes[..], survey.estimate) {
        ([], _) => "No code fits these clues.".to_owned(),
        ([code], _) if survey.complete => format!("Only one code fits: {}.", board.spell(*code)),
        _ if survey.count_exact => format!("{fit}."),
        (_, Some(estimate)) => format!("Too many codes fit to count: {}.", roughly(estimate)),
        (_, None) => format!("At least {fit}; the search ended before it could count them all."),
    }
}

pub(super) fn advice(board: &Board, advice: &Advice) -> Vec<String> {
    let spelled = |candidate: &Prospect| board.spell(candidate.guess.code());
    let leaves = |&Prospect { mean_left, most_left, .. }: &Prospect| match advice.is_estimate {
        true => format!("It leaves {} codes on average (an estimate).", roughly(mean_left)),
        false if mean_left < 100.0 => {
            format!("It leaves {mean_left:.1} codes on average, and {most_left} at most.")
        }
        false => {
            let (mean, most) = (grouped(mean_left.round() as u64), grouped(most_left));
            format!("It leaves {mean} codes on average, and {most} at most.")
        }
    };
    let best = &advice.best;
    match &advice.best_that_fits {
        None if best.most_left == 0 || !advice.has_figures => {
            vec![format!("Next guess: {}.", spelled(best))]
        }
        None => vec![format!("Next guess: {}, which could win. {}", spelled(best), leaves(best))],
        Some(fitting) => vec![
            format!(
                "Next guess: {}, a probe: it cannot win, but tells more. {}",
                spelled(best),
                leaves(best)
            ),
            format!("Best guess that can win: {}. {}", spelled(fitting), leaves(fitting)),
        ],
    }
}

pub(super) const OFF_STRATEGY: &str =
    "The guesses have left the strategy, so this is my own advice.";

/// A strategy's guess, and one that can win if it is a probe.
pub(super) fn planned(guess: &str, can_win: Option<&str>) -> Vec<String> {
    match can_win {
        None => vec![format!("Next guess, from the strategy: {guess}.")],
        Some(can_win) => vec![
            format!("Next guess, from the strategy: {guess}, a probe: it cannot win."),
            format!("Best guess that can win: {can_win}."),
        ],
    }
}

pub(super) fn conflict(conflict: &Conflict) -> String {
    let numbers: Vec<_> = conflict.clues.iter().map(|index| index + 1).collect();
    let (list, all) = (joined(&numbers, "and"), if numbers.len() == 2 { "both" } else { "all" });
    let doubt = if conflict.is_smallest { "" } else { " A smaller set of clues may conflict too." };
    format!("Clues {list} conflict: they cannot {all} be right.{doubt}")
}

pub(super) fn repairs_heading(repairs: &[Repair], complete: bool) -> &'static str {
    match (repairs.is_empty(), complete) {
        (false, true) => "If one reply is wrong, it should be one of these:",
        (false, false) => "If one reply is wrong, it may be one of these (the search ended early):",
        (true, true) => {
            "No change to one reply mends this. Check the guesses too, or for a second mistake."
        }
        (true, false) => "The search ended before it found a change to one reply that mends this.",
    }
}

pub(super) fn repair(question: &Question<'_>, repair: &Repair) -> String {
    let guess = question.board.spell(question.clues[repair.clue].guess.code());
    let (reply, fit) = (reply(question, repair.reply), codes_fit(repair.count));
    format!("Clue {} ({guess}) as {reply}: {fit}.", repair.clue + 1)
}

pub(super) fn other_rule(OtherRule { rule, count, example }: &OtherRule) -> String {
    let condition = match rule {
        Rule::Repeats => "the code may repeat a color".to_owned(),
        Rule::Feedback(Feedback::Total) => "the second number is a total".to_owned(),
        Rule::Feedback(Feedback::Misplaced) => "the second number is the misplaced pegs".to_owned(),
        Rule::Scoring(Scoring::Standard) => "your game scores in the standard way".to_owned(),
        Rule::Scoring(Scoring::Exact) => "your game tells only the exact pegs".to_owned(),
        Rule::Scoring(Scoring::Lenient) => {
            "your game counts every peg whose color is in the code".to_owned()
        }
        Rule::Palette(palette) => format!("there are {} colors", palette.symbols().len()),
    };
    let link = if *count == (Count { codes: 1, is_exact: true }) { ":" } else { ", such as" };
    format!("If {condition} ({}), {}{link} {example}.", rule.option(), codes_fit(*count))
}
