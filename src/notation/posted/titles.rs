//! Telling a title or a question, which may be skipped, from what might be a clue.

use super::guesses::{Spot, spots};
use super::rules::{mentions_repeats, states_rules};
use super::wrapping::{
    is_cell_error, is_label, is_numbered_clue, plain_words, tidy, without_label,
};
use crate::notation::chars::is_number;
use crate::notation::clue::Shape;
use crate::notation::sentence::{Term, Wording, english_words};

/// What a puzzle may say of its code, beside the replies.
const PROPERTIES: [&str; 27] = [
    "even",
    "odd",
    "prime",
    "sum",
    "sums",
    "add",
    "adds",
    "product",
    "divisible",
    "multiple",
    "greater",
    "larger",
    "bigger",
    "higher",
    "less",
    "smaller",
    "lower",
    "largest",
    "smallest",
    "ascending",
    "descending",
    "consecutive",
    "adjacent",
    "palindrome",
    "square",
    "equal",
    "equals",
];
const POSITIONS: [&str; 12] = [
    "first",
    "second",
    "third",
    "fourth",
    "middle",
    "last",
    "leftmost",
    "rightmost",
    "st",
    "nd",
    "rd",
    "th",
];
const CONTENTS: [&str; 10] = [
    "starts", "start", "begins", "begin", "ends", "end", "contains", "contain", "includes",
    "include",
];
const ANSWER_WORDS: [&str; 7] =
    ["answer", "answers", "ans", "solution", "solutions", "explanation", "spoiler"];

/// What the guesses of a puzzle look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GuessForm {
    pub(super) pegs: usize,
    pub(super) is_digits: bool,
}

/// Where a line stands among the clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Above a table's header, where a spreadsheet has its titles.
    AboveTable,
    Outside,
    Between,
}

/// Whether `text` says something of the code that no reply does: "The middle digit is even".
pub(super) fn states_a_fact(text: &str) -> bool {
    let words = english_words(text);
    let term = |word: &String| Term::of(word);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    let is_about_code =
        words.iter().any(|word| matches!(term(word), Some(Term::Noun | Term::Secret)));
    let names_a_peg = words
        .windows(2)
        .any(|pair| POSITIONS.contains(&pair[0].as_str()) && term(&pair[1]) == Some(Term::Noun));
    // The 3 of "a 3-digit code" counts pegs, and any other digit is one.
    let is_a_peg = |at: usize| {
        let counts = || {
            words.get(at + 1).is_some_and(|next| {
                term(next) == Some(Term::Noun)
                    || next.starts_with("clue")
                    || next.starts_with("hint")
            })
        };
        words[at] == "zero" || words[at].len() == 1 && is_number(&words[at]) && !counts()
    };
    let is_placed = has(&CONTENTS) || has(&["is", "no", "not"]);
    let names_a_color = is_placed && (0..words.len()).any(is_a_peg) && !states_rules(text);
    names_a_peg
        || is_about_code && (has(&PROPERTIES) || names_a_color)
        || mentions_repeats(text) && !states_rules(text)
}

/// Whether `text`, which was not read as a clue, might be one all the same.
pub(super) fn might_be_clue(
    text: &str,
    form: Option<GuessForm>,
    spacing: Spacing,
    shape: &Shape<'_>,
) -> bool {
    let text = &tidy(text);
    let rest = without_label(text);
    if is_label(text) && !is_number(text) || gives_answer(text) {
        return false;
    }
    let wording = Wording::of(rest);
    let is_range = |spot: &Spot| {
        ["0", "9"].iter().any(|end| spot.spell(text).replace(end, "").is_empty())
            && text.contains("999")
    };
    let is_guess = |spot: &Spot| {
        let leads = is_label(&text[..spot.start()]);
        let Some(form) = form else { return leads };
        let after = &text[spot.end()..];
        let is_answered = plain_words(after).next().is_some_and(|word| {
            word.starts_with(|c: char| c.is_ascii_digit()) && !is_number(word)
                || word.len() == 1 && is_number(word)
        });
        let is_remarked = is_answered
            || wording.has_judgement
            || plain_words(text).any(|word| word.eq_ignore_ascii_case("not"));
        // A run of pegs may take in two numbers of its reply, and a slip may add or drop one.
        let is_near = (form.pegs.max(4) - 1..=form.pegs + 2).contains(&spot.pegs);
        // With many colors, CRACK is a code too.
        let is_english = !spot.is_digits && !is_remarked && Wording::of(after).known > 0;
        spot.is_digits == form.is_digits
            && !is_english
            && !is_range(spot)
            && match spacing {
                Spacing::AboveTable => spot.pegs == form.pegs && is_remarked,
                _ => {
                    leads
                        && (spot.pegs == form.pegs
                            || is_near && !spot.is_digits
                            || is_near && spot.is_spaced())
                        || is_near && is_remarked
                        || leads && is_answered
                }
            }
    };
    let has_digit = rest.contains(|c: char| c.is_ascii_digit()) && puzzle_number(text).is_none();
    spots(text, shape).iter().any(is_guess)
        || is_cell_error(text.trim_start_matches('"'))
        || wording.is_reply_like()
        || wording.has_judgement && wording.unknown == 0 && spacing == Spacing::Between
        || is_numbered_clue(text) && !states_rules(text)
        || states_a_fact(rest)
        || spacing == Spacing::Between && has_digit && !states_rules(text)
}

/// `Answer: 042`, which is no clue to it.
fn gives_answer(text: &str) -> bool {
    let words: Vec<_> = plain_words(text).map(str::to_lowercase).collect();
    let is_lead = |word: &&String| ["the", "is", "my", "correct", "final"].contains(&word.as_str());
    let mut words = words.iter().filter(|word| !is_lead(word));
    words.next().is_some_and(|word| ANSWER_WORDS.contains(&word.as_str()))
        && words.clone().all(|word| is_number(word))
        && words.map(String::len).sum::<usize>() != 1
}

/// Whether `text` is the heading under which a puzzle is solved.
pub(in crate::notation) fn heads_solution(text: &str) -> bool {
    text.len() < 80 && gives_answer(&tidy(text))
}

/// The 2 of the heading `Puzzle 2 (easy)`.
pub(super) fn puzzle_number(text: &str) -> Option<&str> {
    let mut words = plain_words(text);
    let is_heading = words.next()?.eq_ignore_ascii_case("puzzle");
    words.next().filter(|word| is_heading && is_number(word))
}
