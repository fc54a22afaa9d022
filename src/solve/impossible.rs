//! Why no code can give some reply to a guess, whatever the other clues say.

use super::{Limits, find};
use crate::budget::{Budget, Stopped};
use crate::rules::{Board, Clue, Reply, Scoring};
use crate::text::{counted, joined};

/// A sentence on why `clue` cannot happen, or `None` if it can.
pub(super) fn why_impossible(
    board: &Board,
    clue: Clue,
    budget: &Budget<'_>,
) -> Result<Option<String>, Stopped> {
    let can_happen = |reply| {
        let code = find(board, &[Clue { reply, ..clue }], &Limits::none(board), budget)?;
        Ok::<_, Stopped>(code.is_some())
    };
    if can_happen(clue.reply)? {
        return Ok(None);
    }
    if let Some(reason) = plain_reason(board, clue) {
        return Ok(Some(reason));
    }
    let mut possible = Vec::new();
    for reply in board.replies().filter(|reply| reply.exact() == clue.reply.exact()) {
        possible.extend(can_happen(reply)?.then_some(reply));
    }
    Ok(Some(reason_from(board, clue, &possible)))
}

/// The reasons that a person can see without trying any code.
fn plain_reason(board: &Board, Clue { guess, reply }: Clue) -> Option<String> {
    let spelled = board.spell(guess.code());
    let is_one_color = guess.code().counts().contains(&(board.pegs() as u8));
    let counts_once = board.scoring() == Scoring::Standard || !board.repeats();
    if reply.misplaced() == 0 {
        None
    } else if board.scoring() == Scoring::Exact {
        Some("With exact scoring, misplaced pegs are never told.".to_owned())
    } else if is_one_color && counts_once {
        Some(format!(
            "{spelled} is all one color, so any peg of that color in the code is exact, and none \
             can be misplaced."
        ))
    } else if reply.exact() + 1 == board.pegs() && counts_once {
        Some(format!(
            "With {} of {} pegs exact, the last peg has no other place to go, so it cannot be \
             misplaced.",
            reply.exact(),
            board.pegs()
        ))
    } else {
        None
    }
}

/// `possible` holds the replies with the same exact count that can happen.
fn reason_from(board: &Board, Clue { guess, reply }: Clue, possible: &[Reply]) -> String {
    let spelled = board.spell(guess.code());
    let cause = match possible {
        [] => {
            return format!(
                "No code has {} with {spelled}.",
                counted(reply.exact() as u64, "exact peg")
            );
        }
        _ if board.scoring() == Scoring::Lenient && guess.code().has_repeat() => {
            "With lenient scoring, the pegs of one color count all together or not at all"
        }
        [least, ..] if reply < *least => "The board has too few other colors to fill the code",
        _ => "There are too few other places for its colors to go",
    };
    let counts: Vec<_> = possible.iter().map(|reply| reply.misplaced()).collect();
    format!(
        "{cause}: with {} exact, {spelled} has {} misplaced, never {}.",
        reply.exact(),
        joined(&counts, "or"),
        reply.misplaced()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_impossible_reply_has_its_reason() {
        let classic = Board::classic();
        for (board, clue, reason) in [
            (classic, "ROYG:3,1", "the last peg has no other place to go"),
            (classic, "RRRR:0,2", "RRRR is all one color"),
            (classic, "RRRO:0,3", "with 0 exact, RRRO has 0, 1 or 2 misplaced, never 3."),
            (classic.with_repeats(false).unwrap(), "ROYG:0,1", "too few other colors"),
            (classic.with_scoring(Scoring::Exact), "ROYG:0,1", "never told"),
            (classic.with_scoring(Scoring::Lenient), "RROO:0,1", "all together"),
            (Board::new(2, 2).unwrap().with_repeats(false).unwrap(), "RO:1,0", "1 exact peg with"),
        ] {
            let why = why_impossible(&board, board.parse_clue(clue).unwrap(), &Budget::unlimited());
            let why = why.unwrap().unwrap();
            assert!(why.contains(reason), "{clue}: {why}");
        }
    }

    #[test]
    fn every_reply_on_the_largest_board_is_judged_with_little_work() {
        for scoring in Scoring::ALL {
            let board = Board::new(16, 16).unwrap().with_scoring(scoring);
            for guess in ["ROYGBWPVALTMNSCK", "RRRRRRRRRRROOYGB", "RROOYYGGBBWWPPVV"] {
                let guess = board.parse_code(guess).unwrap().into();
                for reply in board.replies() {
                    let why =
                        why_impossible(&board, Clue { guess, reply }, &Budget::steps(50_000_000));
                    assert!(why.is_ok(), "{scoring} {guess:?} {reply:?}");
                }
            }
        }
    }
}
