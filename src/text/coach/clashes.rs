//! What would go wrong at the end of a supposition, for each kind of deduction.

use super::grammar::{clauses, spelled_count};
use super::stated::under_house_rules;
use super::telling::Telling;
use crate::coach::{Claim, Tactic};

pub(super) fn clash(telling: &Telling<'_>) -> String {
    let Telling { words, deduction, .. } = telling;

    let is_of_clues = !deduction.clues.is_empty();
    let clause = match deduction.tactic {
        Tactic::WrongOrder => format!("{} would be the code, and it is not", telling.clue()),
        Tactic::NoMoreRight => {
            format!(
                "{} would have more than {}: {}",
                telling.clue(),
                telling.right(),
                telling.right_found().0
            )
        }
        Tactic::NoMoreExact => format!(
            "{} would have more than {}: {}",
            telling.clue(),
            telling.exact(),
            telling.exact_found()
        ),
        Tactic::EnoughRight => telling.since_reminders(format!(
            "{} could not have {}",
            telling.clue(),
            telling.right()
        )),
        Tactic::EnoughExact => telling.since_reminders(format!(
            "{} could not have {}",
            telling.clue(),
            telling.exact()
        )),
        Tactic::NoneMisplaced(color) => {
            let moved = format!(
                "the {} of {} would be in the wrong place",
                words.color(color),
                telling.clue()
            );
            format!(
                "{}; yet that {} says that nothing is",
                telling.since_reminders(moved),
                words.row_noun(1)
            )
        }
        Tactic::OnlyColor(position) => telling.since_eliminations(format!(
            "nothing would be left for the {} place",
            words.places([position], "")
        )),
        Tactic::OnlyPlaces(color) => {
            let stuck = match deduction.premises.last() {
                Some(&Claim::AtLeast(_, n @ 2..)) => {
                    format!(
                        "{} would not have the {} that it needs",
                        words.color(color),
                        spelled_count(n, "place")
                    )
                }
                _ => format!("{} would have nowhere to go", words.color(color)),
            };
            format!("{stuck}, since {}", clauses(telling.barred(color)))
        }
        Tactic::NoRoom if is_of_clues => {
            format!("the code would be too long: {}", telling.and_reminders(telling.coverage("")))
        }
        Tactic::NoRoom => {
            format!(
                "{} would not fit in {}",
                words.pegs(&telling.found(), ""),
                spelled_count(words.board.pegs(), "place")
            )
        }
        Tactic::MustFill if is_of_clues => telling.since_eliminations(format!(
            "the code could not be filled: {}, and too little is left for the rest",
            telling.coverage("only ")
        )),
        Tactic::MustFill => {
            telling.since_eliminations("too little would be left to fill the code".to_owned())
        }
        Tactic::ChangedColors | Tactic::ChangedPegs => {
            let clash = format!(
                "{} could not both be true: {}",
                words.rows(&deduction.clues),
                telling.change()
            );
            telling.with_reminders(clash, "even though")
        }
        Tactic::Agreement(ref scores) => format!(
            "{} could not have {} between them: {}",
            telling.group(),
            telling.exact(),
            telling.agreement(scores)
        ),
        Tactic::NoLeadingZero
        | Tactic::MarkedAbsent
        | Tactic::MarkedExact
        | Tactic::MarkedMisplaced(_)
        | Tactic::MarkedSpare(_)
        | Tactic::OneColor
        | Tactic::Disagree(_)
        | Tactic::FewPlaces(_)
        | Tactic::Suppose(_)
        | Tactic::Search
        | Tactic::Listed(_) => {
            unreachable!("these never end in a clash")
        }
    };
    under_house_rules(telling, clause)
}
