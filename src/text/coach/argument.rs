//! An argument in whole sentences.

use super::clashes::clash;
use super::grammar::{capitalized, list};
use super::listed::{self, MOST_NAMED};
use super::phrases::{Phrasebook, is_used_up};
use super::reasons::reason;
use super::telling::Telling;
use crate::coach::{Claim, Deduction, Explanation, Fitting, Refutation, Tactic};

/// The last line of an explanation.
pub(crate) fn conclusion(words: &Phrasebook<'_>, explanation: &Explanation) -> String {
    let code = words.code();
    let needed = format!("It takes another {} to find the {code}.", words.row_noun(1));
    match &explanation.fitting {
        Fitting::Few(codes) if codes.len() == 1 => {
            format!("So the {code} is {}.", words.board.spell(codes[0]))
        }
        Fitting::Few(codes) if codes.len() <= MOST_NAMED => {
            let codes = list(codes.iter().map(|&code| words.board.spell(code)), "and");
            format!("The {code}s that fit are {codes}. {needed}")
        }
        Fitting::Unknown => "The search ended before it could tell how many codes fit.".to_owned(),
        _ if explanation.steps.is_empty() => {
            format!("No {} can be placed or ruled out yet. {needed}", words.kind())
        }
        _ => format!("More than one {code} still fits. {needed}"),
    }
}

/// One step of a worked solution.
pub(crate) fn step(words: &Phrasebook<'_>, deduction: &Deduction) -> String {
    match &deduction.tactic {
        Tactic::Listed(shortlist) => listed::step(words, shortlist, &deduction.claims),
        _ => sentence(words, &deduction.claims, deduction),
    }
}

/// States `claims`, which are some or all of the deduction's, and gives its reason.
pub(crate) fn sentence(words: &Phrasebook<'_>, claims: &[Claim], deduction: &Deduction) -> String {
    let statement = capitalized(&words.statement(claims));
    match &deduction.tactic {
        Tactic::Suppose(refutation)
            if refutation.links.is_empty() && refutation.cases.is_empty() =>
        {
            let clash = clash(&tell(words, &refutation.end, &[], &[refutation.supposed]));
            format!("{statement}: if {}, {clash}.", words.condition_of_it(refutation.supposed))
        }
        Tactic::Suppose(refutation) => {
            let supposed = words.statement_of_it(refutation.supposed);
            format!(
                "{statement}. To see why, suppose {supposed}. Then {}",
                consequences(words, refutation)
            )
        }
        Tactic::Listed(shortlist) if claims.is_empty() => listed::ruled_out(words, shortlist),
        Tactic::Listed(_) => listed::fact(words, claims, deduction),
        Tactic::MarkedMisplaced(_) | Tactic::MarkedSpare(_)
            if let [count @ (Claim::AtLeast(..) | Claim::AtMost(..)), places @ ..] = claims
                && !places.is_empty() =>
        {
            let (count, places) =
                (capitalized(&words.statement(&[*count])), words.statement_of_all(places));
            format!("{count}, and {places}: {}.", reason(&tell(words, deduction, claims, &[])))
        }
        Tactic::Search => by_search(words, claims, &deduction.clues),
        _ => format!("{statement}: {}.", reason(&tell(words, deduction, claims, &[]))),
    }
}

fn by_search(words: &Phrasebook<'_>, claims: &[Claim], clues: &[usize]) -> String {
    let peg = |at| claims.iter().find(|&&claim| claim == Claim::At(claim.color(), at));
    let pattern: String = (0..words.board.pegs())
        .map(|at| peg(at).map_or('?', |claim| words.symbol(claim.color())))
        .collect();
    let (placed, other): (Vec<Claim>, Vec<_>) =
        claims.iter().partition(|claim| matches!(claim, Claim::At(..)));
    let mut found = words.statements(&other);
    match placed.len() {
        0..=3 => found.extend(words.statements(&placed)),
        _ => found.push(format!("the code reads {pattern}")),
    }
    let rows = match clues.len() {
        count @ 4.. if count == words.clues.len() => {
            format!("all {count} {}", words.row_noun(count))
        }
        _ => words.rows(clues),
    };
    format!(
        "{}. No short argument shows this: you have to try the other possibilities, and none of them fits {rows}.",
        capitalized(&list(found, "and"))
    )
}

fn tell<'t>(
    words: &'t Phrasebook<'t>,
    deduction: &'t Deduction,
    claims: &'t [Claim],
    just_said: &[Claim],
) -> Telling<'t> {
    let needs_saying = |&premise: &Claim| match (premise, claims) {
        // A color's own cap is no reason why it appears.
        (Claim::AtMost(capped, _), &[Claim::AtLeast(color, _)]) if capped == color => false,
        // "There is no other 2" takes a color's count and its places together.
        _ if is_used_up(premise.color(), &deduction.premises) => true,
        (Claim::AtLeast(color, 1), _) => !just_said
            .iter()
            .any(|said| matches!(*said, Claim::At(c, _) | Claim::AtLeast(c, _) if c == color)),
        _ => !just_said.contains(&premise),
    };
    let reminders = deduction.premises.iter().copied().filter(needs_saying).collect();
    Telling { words, deduction, claims, reminders }
}

/// The sentences that lead from a supposition to its clash, the first without its capital.
fn consequences(words: &Phrasebook<'_>, refutation: &Refutation) -> String {
    let mut just_said = std::slice::from_ref(&refutation.supposed);
    let mut text = String::new();
    for (index, link) in refutation.links.iter().enumerate() {
        let telling = tell(words, link, &link.claims, just_said);
        let follows = telling.reminders.len() < link.premises.len();
        let opening = match index {
            0 => "",
            _ if follows && index % 2 == 1 => "So ",
            _ if follows => "That means ",
            _ => "Also, ",
        };
        text +=
            &format!("{opening}{}, because {}. ", words.statement(&link.claims), reason(&telling));
        just_said = &link.claims;
    }
    let end = tell(words, &refutation.end, &refutation.end.claims, just_said);
    let at_once = refutation.links.is_empty();
    if refutation.cases.is_empty() {
        return format!("{text}{}{}.", if at_once { "" } else { "But then " }, clash(&end));
    }
    let options = list(refutation.cases.iter().map(|case| words.statement(&[case.supposed])), "or");
    text += &format!("{}{options}, because {}.", if at_once { "" } else { "Now " }, reason(&end));
    for case in &refutation.cases {
        text += &format!(
            " If {}, then {}",
            words.statement(&[case.supposed]),
            consequences(words, case)
        );
    }
    text + " Every case fails."
}
