//! The sentences of the three hints.

use super::Words;
use super::phrases::by_count;
use crate::coach::HintStep;
use crate::coach::hint::{Split, Suggestion};
use crate::coach::reason::Claim;
use crate::text::grouped;

impl Words<'_> {
    /// Points to the clues behind `claims`, and gives away no more than their subject.
    pub(in crate::coach) fn look_again(&self, rows: &[usize], claims: &[Claim]) -> String {
        let color = claims[0].color();
        let subject = match claims[0] {
            Claim::At(_, position) => format!("the {} place", self.places([position], "")),
            _ if claims.iter().all(|claim| claim.color() == color) => self.color(color),
            Claim::NotAt(..) => format!("where its {}s can go", self.piece()),
            _ => format!("which {}s are in the code", self.kind()),
        };
        let ask = by_count(rows.len(), "does it tell you", "do they tell you, taken together,");
        format!("Look again at {}. What {ask} about {subject}?", self.quoted(rows))
    }

    /// Stands in for the first two hints while no fact can be drawn.
    pub(in crate::coach) fn no_lesson(&self, step: HintStep) -> String {
        let Some(last) = self.clues.last() else {
            return match step {
                HintStep::Clue => {
                    "There is nothing to look at yet. Any first guess will tell you something."
                }
                _ => "Nothing is known yet: every code is as likely as any other.",
            }
            .to_owned();
        };
        let row = self.quoted(&[self.clues.len() - 1]);
        match step {
            HintStep::Clue => {
                format!("Look again at {row}. Which codes would have given that reply?")
            }
            _ => format!(
                "No {} can be placed or ruled out yet, so pick a code that agrees with {row}. {}",
                self.kind(),
                self.reply(last.reply)
            ),
        }
    }

    pub(in crate::coach) fn suggestion(&self, suggestion: &Suggestion) -> String {
        let guess = self.board.spell(suggestion.guess.code());
        let Some(can_win) = suggestion.can_win else {
            return format!(
                "Try {guess}, a probe. The search found no code that fits in time, but each new reply makes that easier."
            );
        };
        let is_probe = can_win != suggestion.guess;
        let tells = match suggestion.split {
            Some(Split { codes: 1, .. }) => {
                return format!("Play {guess}: it is the only code that fits.");
            }
            Some(Split { codes, largest: 1 }) => {
                format!(
                    "its reply will tell you which of the {} codes left is the one",
                    grouped(codes)
                )
            }
            Some(Split { codes, largest }) => {
                format!(
                    "whatever the reply, at most {} of the {} codes will be left",
                    grouped(largest),
                    grouped(codes)
                )
            }
            None => {
                "it should narrow the codes down the most of all the guesses tried (an estimate)"
                    .to_owned()
            }
        };
        let mut text = match is_probe {
            true => format!("Try {guess}, a probe: it cannot be the secret, but {tells}."),
            false => format!("Try {guess}: it could be the secret, and {tells}."),
        };
        if let Some(mean) = suggestion.perfect_mean {
            text += &format!(
                " No guess is better: perfect play from here takes {mean:.2} guesses on average."
            );
        }
        if is_probe {
            text += &format!(
                " The best guess that can win now is {}.",
                self.board.spell(can_win.code())
            );
        }
        text
    }
}
