//! The words of a printed puzzle.

use super::grammar::{by_count, capitalized, number, spelled_count};
use super::phrases::{Phrasebook, RowNoun};
use crate::rules::{Board, Reply, Scoring};
use crate::text::{counted, joined};

/// A reply as a lock puzzle prints it: "One digit is right but in the wrong place."
pub(crate) fn reply(board: &Board, reply: Reply) -> String {
    let words = Phrasebook::new(board, &[], RowNoun::Clue);
    let are = |n| format!("{} {}", spelled_count(n, words.piece()), by_count(n, "is", "are"));
    let wrong = if board.palette().is_digits() { "right but" } else { "the right color but" };
    capitalized(&match (reply.exact(), reply.misplaced()) {
        (0, _) if board.scoring() == Scoring::Exact => "nothing is in the right place.".to_owned(),
        (0, 0) => "nothing is right.".to_owned(),
        (exact, 0) => format!("{} in the right place.", are(exact)),
        (0, misplaced) => format!("{} {wrong} in the wrong place.", are(misplaced)),
        (exact, misplaced) => format!(
            "{} in the right place, and {} more {} {wrong} in the wrong place.",
            are(exact),
            number(misplaced),
            by_count(misplaced, "is", "are"),
        ),
    })
}

/// The rules, for the head of a worksheet.
pub(crate) fn instructions(board: &Board) -> String {
    let palette = board.palette();
    let words = Phrasebook::new(board, &[], RowNoun::Clue);
    let (piece, kind) = (words.piece(), words.kind());
    let legend = |color: u8| match (palette.symbol(color).to_string(), palette.name(color)) {
        (symbol, name) if symbol == name => symbol,
        (symbol, name) => format!("{symbol} ({name})"),
    };
    let legend: Vec<_> = (0..board.colors() as u8).map(legend).collect();
    let repeats = if board.repeats() { "may appear more than once" } else { "never appears twice" };
    let scoring = match board.scoring() {
        Scoring::Standard if board.repeats() => {
            format!(" Each {piece} of the code counts for one {piece} of a clue at most.")
        }
        Scoring::Lenient => format!(
            " Every {piece} of a clue that matches a {kind} in the code counts as right, repeats too."
        ),
        Scoring::Exact => format!(" The clues do not count {piece}s that are in the wrong place."),
        // STOPGAP
        Scoring::Standard | Scoring::Total | Scoring::Positional => String::new(),
    };
    format!(
        "Each code has {}, chosen from {}. A {kind} {repeats}. Each clue is a guess, and tells everything that is right about it.{scoring} Exactly one code fits all the clues.",
        counted(board.pegs() as u64, piece),
        joined(&legend, "and"),
    )
}
