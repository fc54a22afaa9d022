//! The reason for each kind of deduction, as a clause that can follow "because".

use super::grammar::{by_count, capitalized, clauses, list, number, spelled_count};
use super::stated;
use super::telling::Telling;
use crate::coach::{Claim, Tactic, each_place, places_in};
use crate::rules::{Reply, Scoring};

pub(super) fn reason(telling: &Telling<'_>) -> String {
    let Telling { words, deduction, .. } = telling;
    let clause = match deduction.tactic {
        Tactic::NoLeadingZero => "no code starts with 0".to_owned(),
        Tactic::MarkedAbsent => stated::absent(telling),
        Tactic::MarkedExact => stated::exact(telling),
        Tactic::MarkedMisplaced(color) => stated::misplaced(telling, color),
        Tactic::MarkedSpare(color) => stated::spare(telling, color),
        Tactic::WrongOrder => {
            format!("the other places match {}, which is not the code", telling.clue())
        }
        Tactic::OneColor if words.is_total() && telling.reply().total() > 0 => {
            format!("{} tries it in every place, and has {}", telling.clue(), telling.right())
        }
        Tactic::OneColor if telling.reply().exact() == 0 => scored_nothing(telling),
        Tactic::OneColor => {
            format!("{} tries it in every place, and has {}", telling.clue(), telling.exact())
        }
        Tactic::NoMoreRight if telling.reply().total() == 0 => scored_nothing(telling),
        Tactic::NoMoreRight => no_more_right(telling),
        Tactic::EnoughRight => enough_right(telling),
        Tactic::NoMoreExact => no_more_exact(telling),
        Tactic::EnoughExact => enough_exact(telling),
        Tactic::NoneMisplaced(color) => none_misplaced(telling, color),
        Tactic::Disagree(position) => format!(
            "{} disagree about where it would go. With nothing in the wrong place, {} would \
                 put it {}, but {} says that it is not there",
            words.rows(&deduction.clues),
            telling.clue(),
            words.places([position], ""),
            words.quoted(&deduction.clues[1..]),
        ),
        Tactic::OnlyColor(_) if deduction.premises.iter().all(|claim| claim.is_out()) => {
            format!("every other {} is out", words.kind())
        }
        Tactic::OnlyColor(_) => {
            format!("{}, which leaves nothing else for that place", clauses(telling.eliminations()))
        }
        Tactic::OnlyPlaces(color) => {
            clauses([presence(telling, color)].into_iter().chain(telling.barred(color)).collect())
        }
        Tactic::FewPlaces(color) => {
            let left = match telling.claims[0] {
                Claim::AtMost(_, places @ 1..) => {
                    format!("only {} for it", spelled_count(places, "place"))
                }
                _ => "it nowhere to go".to_owned(),
            };
            format!("{}, which leaves {left}", clauses(telling.barred(color)))
        }
        Tactic::NoRoom => no_room(telling),
        Tactic::MustFill => must_fill(telling),
        Tactic::ChangedColors | Tactic::ChangedPegs => {
            telling.with_reminders(telling.change(), "while we know that")
        }
        Tactic::Agreement(ref scores) => must_agree(telling, scores),
        Tactic::Suppose(_) | Tactic::Search | Tactic::Listed(_) => {
            unreachable!("these take whole sentences")
        }
    };
    stated::under_house_rules(telling, clause)
}

/// "it is in the code", or "it appears at least twice".
fn presence(telling: &Telling<'_>, color: u8) -> String {
    let least = telling.deduction.premises.iter().find(|claim| matches!(claim, Claim::AtLeast(..)));
    telling.words.statement_of_it(least.copied().unwrap_or(Claim::AtLeast(color, 1)))
}

fn scored_nothing(telling: &Telling<'_>) -> String {
    format!("{} scored nothing", telling.words.rows(&telling.deduction.clues))
}

fn no_more_right(telling: &Telling<'_>) -> String {
    let Telling { words, deduction, .. } = telling;
    let (clue, right, total) = (telling.clue(), telling.right(), telling.reply().total());
    if deduction.premises.is_empty() {
        let tried = telling
            .claims
            .iter()
            .map(|claim| words.copies(claim.color(), telling.tried(claim.color())));
        return format!("{clue} has {}, but only {right}", list(tried, "and"));
    }
    let only = format!("{clue} has only {right}");
    let (pegs, count) = telling.right_found();
    if count != total {
        return telling.and_reminders(only);
    }
    format!("{only}, and {} {pegs}", by_count(total, "that is", "those are"))
}

fn enough_right(telling: &Telling<'_>) -> String {
    let (words, clue) = (telling.words, telling.clue());
    if telling.reply().total() == words.board.pegs() {
        return format!("every {} of {clue} is right", words.kind());
    }
    let has = format!("{clue} has {}", telling.right());
    if !telling.deduction.premises.is_empty() {
        return telling.and_reminders(has);
    }
    // Nothing is ruled out, so the guess must lean on these colors.
    let others = |claim: &Claim| {
        let count = words.board.pegs() - telling.tried(claim.color());
        let (are, color) = (by_count(count, "is", "are"), words.color(claim.color()));
        (count > 0)
            .then(|| format!("only {} of its {}s {are} not {color}", number(count), words.piece()))
    };
    if !telling.guess().has_repeat() || !stated::house_rules(telling).is_empty() {
        return has;
    }
    clauses([has].into_iter().chain(telling.claims.iter().filter_map(others)).collect())
}

fn no_more_exact(telling: &Telling<'_>) -> String {
    match telling.reply().exact() {
        0 => format!("{} has nothing in the right place", telling.clue()),
        exact => {
            let those = by_count(exact, "that is", "those are");
            format!(
                "{} has only {}, and {those} {}",
                telling.clue(),
                telling.exact(),
                telling.exact_found()
            )
        }
    }
}

fn enough_exact(telling: &Telling<'_>) -> String {
    let (words, clue, premises) = (telling.words, telling.clue(), &telling.deduction.premises);
    if telling.reply().exact() == words.board.pegs() {
        return format!("every {} of {clue} is in the right place", words.piece());
    }
    let has = format!("{clue} has {}", telling.exact());
    if premises.len() <= 3 && premises.iter().all(|claim| claim.is_out()) {
        return telling.and_reminders(has);
    }
    let left = telling.deduction.open_places(words.board, telling.guess());
    let they = by_count(telling.reply().exact(), "that", "those");
    telling
        .since_reminders(format!("{has}, and {they} can only be {}", telling.pegs_of_guess(&left)))
}

fn none_misplaced(telling: &Telling<'_>, color: u8) -> String {
    let (words, barred) = (telling.words, telling.barred(color));
    let unmoved = format!("{} has nothing in the wrong place", telling.clue());
    let tried = || each_place(places_in(telling.guess(), color));
    let joint = if words.board.scoring() == Scoring::Lenient { "and" } else { "or" };
    let tried = words.places(tried(), joint);
    match telling.claims[0] {
        Claim::At(..) if barred.is_empty() => {
            format!("{}, and {unmoved}", presence(telling, color))
        }
        Claim::At(..) => {
            format!(
                "{} and {unmoved}, so it is {tried}, but {}",
                presence(telling, color),
                clauses(barred)
            )
        }
        Claim::AtMost(_, 0) => {
            format!("{unmoved}, so it would have to be {tried}, but {}", clauses(barred))
        }
        _ => format!("{unmoved}, so it can only be {tried}, and {}", clauses(barred)),
    }
}

fn must_agree(telling: &Telling<'_>, scores: &[usize]) -> String {
    let other = match scores.iter().sum::<usize>() - telling.sum(Reply::exact) {
        0 => "so any other choice would fall short".to_owned(),
        spare => {
            format!("and any other choice would lose more than the {} to spare", number(spare))
        }
    };
    let best = capitalized(&telling.agreement(scores));
    format!("{} have {} between them. {best}, {other}", telling.group(), telling.exact())
}

fn no_room(telling: &Telling<'_>) -> String {
    let Telling { words, deduction, .. } = telling;
    if !deduction.clues.is_empty() {
        let so = match telling.claims[0] {
            Claim::AtLeast(color, _) => {
                format!("{} must have scored in both", words.color(color))
            }
            Claim::AtMost(_, 0) => "there is no room for anything else".to_owned(),
            _ => "there is no room for more".to_owned(),
        };
        return format!("{}, so {so}", telling.and_reminders(telling.coverage("")));
    }
    let pegs = words.pegs(&telling.found(), "");
    let found: usize = telling.found().iter().map(|(_, n)| n).sum();
    match words.board.pegs() - found {
        0 => format!("{pegs} {} the whole code", by_count(found, "fills", "fill")),
        _ => format!(
            "we already need {} of the {} for {pegs}",
            number(found),
            spelled_count(words.board.pegs(), "place")
        ),
    }
}

fn must_fill(telling: &Telling<'_>) -> String {
    let covered = (!telling.deduction.clues.is_empty()).then(|| telling.coverage("only "));
    let mut why: Vec<_> = covered.into_iter().chain(telling.eliminations()).collect();
    if telling.words.board.repeats() && !telling.words.board.secret_repeats() {
        why.push("the code has no repeats".to_owned());
    }
    let why = clauses(why);
    match telling.claims[0] {
        Claim::AtMost(..) => {
            format!("{why}, so the code could not be filled if it had scored in both")
        }
        _ if telling.deduction.clues.is_empty() => {
            format!("{why}, so there is not enough else to fill the code")
        }
        _ => {
            let leaves = by_count(telling.deduction.clues.len(), "it leaves", "they leave");
            format!("{why}, so the rest must come from what little {leaves} untried")
        }
    }
}
