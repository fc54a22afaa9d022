//! The replies that are not two counts: a mark for each peg, or a total alone.

use super::chars::{is_separator, plain};
use crate::rules::{Board, Feedback, PegMark, Reply, Scoring};

/// `E-M-`, or the squares that word games share. `None` if any of it is something else.
pub(crate) fn read_marks(text: &str) -> Option<Vec<PegMark>> {
    let mark = |symbol: char| match symbol {
        '🟩' => Some(PegMark::Exact),
        '🟨' => Some(PegMark::Misplaced),
        '⬛' | '⬜' | '–' | '−' | '_' => Some(PegMark::Absent),
        letter => PegMark::of_letter(letter.to_ascii_uppercase()),
    };
    let marks: Option<Vec<_>> = plain(text).filter(|&c| !is_separator(c)).map(mark).collect();
    marks.filter(|marks| !marks.is_empty())
}

/// The reply, if it is written as only this board's rule has it: marks, or one number.
pub(crate) fn read_uncounted(board: &Board, text: &str) -> Option<Reply> {
    let reply = match board.scoring() {
        Scoring::Positional => {
            Reply::marked(read_marks(text).filter(|marks| marks.len() == board.pegs())?)
        }
        Scoring::Total => {
            let text = plain(text).collect::<String>().to_lowercase();
            let words = text.split(|c| is_separator(c) || c == ':').filter(|word| !word.is_empty());
            match Vec::from_iter(words)[..] {
                [FOUND | "yes" | "win" | "won"] | ["total", _, FOUND] => board.winning_reply(),
                [total] | ["total", total] | [total, "total"] => {
                    board.reply(0, total.parse().ok()?)?
                }
                _ => return None,
            }
        }
        _ => return None,
    };
    Some(reply)
}

const FOUND: &str = "found";

/// Any reply as line mode writes it: `exact:2 correct:1`, `E-M-`, `total:3` or `total:4 found`.
pub(crate) fn spell_reply(board: &Board, reply: Reply, feedback: Feedback) -> String {
    match (reply.letters(), board.scoring()) {
        (Some(letters), _) => letters,
        (_, Scoring::Total) if reply == board.winning_reply() => {
            format!("total:{} {FOUND}", reply.total())
        }
        (_, Scoring::Total) => format!("total:{}", reply.total()),
        _ => feedback.spell(reply),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::board_of;

    #[test]
    fn what_is_spelled_is_read_back() {
        for scoring in ["total", "positional"] {
            let board = board_of(json!({"scoring": scoring}));
            for reply in board.replies() {
                let text = spell_reply(&board, reply, Feedback::Misplaced);
                assert_eq!(read_uncounted(&board, &text), Some(reply), "{text}");
            }
        }
    }

    #[test]
    fn marks_are_read_as_letters_or_squares_and_only_one_a_peg() {
        let board = board_of(json!({"scoring": "positional"}));
        for text in ["E-M-", "e - m -", "🟩⬛\u{fe0f}🟨⬜"] {
            assert_eq!(read_uncounted(&board, text).and_then(Reply::letters).unwrap(), "E-M-");
        }
        for text in ["E-M", "E-M--", "1,1", "EXM-", ""] {
            assert_eq!(read_uncounted(&board, text), None, "{text}");
        }
    }
}
