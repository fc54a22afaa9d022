//! A clue as people type it. The hard part is where the guess ends.

use super::chars::{is_number, is_separator, plain, runs};
use super::code::{count_pegs, symbol_named, words, words_in};
use super::error::{ParseFault, Quote};
use super::labels::{CountLabel, Labels};
use super::limits::MAX_LINE_BYTES;
use super::reply::TypedReply;
use super::sentence::{Term, Wording, read_sentence};
use crate::rules::{BLANK, MAX_PEGS, Palette, Scoring};

/// What people put between a guess and its reply, the longer of two alike first.
const BOUNDARIES: [&str; 7] = ["->", "=>", "→", " - ", "|", ":", "="];

/// The text of one clue, and where it stands, for an error to name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClueText {
    pub(super) place: String,
    pub(super) text: String,
}

impl ClueText {
    /// The clues of a command line, where the shell has cut `1122 1 0` into three words
    /// unless it was quoted. Then each word as long as the first starts a clue.
    pub(crate) fn from_arguments(words: &[String]) -> Vec<Self> {
        let is_bare = |word: &str| !word.contains(|c| is_separator(c) || ":=|→>".contains(c));
        let Some(first) = words.first().map(|word| word.trim_end_matches(':')) else {
            return Vec::new();
        };
        let mut clues: Vec<String> = Vec::new();
        let mut has_reply = true;
        for word in words {
            let guess = word.split(':').next().unwrap_or(word);
            let is_guess = guess.chars().count() == first.chars().count()
                && is_bare(guess)
                && CountLabel::of(guess).is_none()
                && !(is_number(first)
                    && guess.len() > 1
                    && !is_number(guess)
                    && Term::of(&guess.to_lowercase()).is_some());
            let starts_clue = !is_bare(first) || is_guess && (has_reply || guess != word);
            match clues.last_mut() {
                Some(clue) if !starts_clue => *clue = format!("{clue} {word}"),
                _ => clues.push(word.clone()),
            }
            has_reply = !starts_clue || word.trim_end_matches(':') != guess;
        }
        Self::numbered(clues)
    }

    /// Clues that were typed one by one, numbered from 1.
    pub(crate) fn numbered(texts: impl IntoIterator<Item = impl Into<String>>) -> Vec<Self> {
        let clue = |(number, text)| Self { place: format!("Clue {number}"), text };
        (1..).zip(texts.into_iter().map(Into::into)).map(clue).collect()
    }
}

/// What is known of the board while a clue is split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape<'a> {
    pub(super) pegs: Option<usize>,
    pub(super) palette: Palette,
    pub(super) scoring: Scoring,
    pub(super) labels: &'a Labels,
}

/// A clue in its two halves, neither yet checked against a board.
#[derive(Clone, Debug)]
pub(super) struct SplitClue {
    pub(super) guess: String,
    pub(super) reply: TypedReply,
}

impl Shape<'_> {
    /// Reads the reply to a guess of `pegs` pegs, in short or as a sentence.
    pub(super) fn reply(&self, text: &str, pegs: usize) -> Result<TypedReply, ParseFault> {
        let fault = match TypedReply::parse(text, self.scoring, self.labels) {
            Ok(reply) => return Ok(reply),
            Err(fault) => fault,
        };
        let (wording, runs) = (Wording::of(text), runs(text));
        let is_declared =
            |at: usize| runs[at].len() > 1 && self.labels.at_start(&runs[at..]).is_some();
        // `2 correct` is refused for its two senses, and the user's own labels override English.
        let is_short = matches!(fault, ParseFault::TwoSenses(_))
            && wording.known + wording.unknown <= 2
            && !text.contains('-');
        let is_prose = wording.has_judgement
            || wording.known > 2
                && runs.iter().any(|run| {
                    Term::of(run).is_some_and(|term| {
                        !matches!(term, Term::Count(_) | Term::Pause | Term::Article)
                    })
                });
        if !is_prose || is_short || (0..runs.len()).any(is_declared) {
            return Err(fault);
        }
        Ok(TypedReply::spoken(read_sentence(text, pegs)?, self.scoring))
    }

    /// Whether a dash in `guess` stands for an empty hole, rather than between its pegs.
    pub(super) fn has_hole(&self, guess: &str) -> bool {
        let guess = guess.trim_start_matches("- ").trim();
        let words = words(guess);
        let pegs =
            words.iter().map(|word| count_pegs(std::slice::from_ref(word), &self.palette)).sum();
        if !guess.contains('-') || self.palette.color(BLANK).is_some() || self.pegs == Some(pegs) {
            return false;
        }
        let inner = guess.trim_matches('-');
        let is_even = words.len() == pegs && inner.matches('-').count() + 1 == pegs
            || self.palette.symbols().len() > 10 && is_number(&words.concat());
        // People set a dash after a lock's digits, and after a classic guess.
        let ends_well = inner == guess || is_number(&words.concat()) || pegs == 4;
        !(ends_well && (is_even || !inner.contains('-')))
    }

    /// Splits a clue that is a guess and a short reply, and nothing else.
    pub(super) fn split(&self, text: &str) -> Result<SplitClue, ParseFault> {
        if text.len() > MAX_LINE_BYTES {
            return Err(ParseFault::LongLine);
        }
        let text: String = plain(text).collect();
        let text = without_number(text.trim());
        let (guess, reply) = match at_boundary(text, self.labels) {
            Some(halves) => halves,
            None => self.at_gap(text)?,
        };
        let reply = reply.trim_matches(is_separator);
        if reply.is_empty() {
            return Err(ParseFault::NoReply(Quote::new(guess)));
        }
        Ok(SplitClue {
            guess: guess.trim().to_owned(),
            reply: TypedReply::parse(reply, self.scoring, self.labels)?,
        })
    }

    /// Splits a clue that has only spaces or commas in it.
    fn at_gap<'t>(&self, text: &'t str) -> Result<(&'t str, &'t str), ParseFault> {
        let mut splits = word_ends(text).take(MAX_PEGS).map(|end| text.split_at(end));
        let Some(first) = splits.next() else { return Ok((text, "")) };
        if self.is_whole_code(first.0) {
            return Ok(first);
        }
        let mut splits = std::iter::once(first).chain(splits);
        if let Some(pegs) = self.pegs {
            let whole = |(guess, _): &(&str, &str)| {
                count_pegs(&words_in(guess, &self.palette), &self.palette) >= pegs
            };
            return Ok(splits.find(whole).unwrap_or((text, "")));
        }
        let mut readings = splits.filter(|(guess, reply)| {
            let words = words(guess);
            words.iter().all(|word| is_number(word) == is_number(&words[0]))
                && TypedReply::parse(reply, self.scoring, self.labels).is_ok()
        });
        match (readings.next(), readings.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(ParseFault::NoBoundary),
        }
    }

    /// Whether the first word of a clue is several pegs, rather than the first of them.
    fn is_whole_code(&self, text: &str) -> bool {
        let words = words_in(text, &self.palette);
        let has_long_numbers = self.palette.has_numbers() && self.palette.symbols().len() > 10;
        let is_one_number = matches!(&words[..], [word] if is_number(word) && word.len() <= 2);
        let pegs = count_pegs(&words, &self.palette);
        let is_name = symbol_named(&words.concat()).is_some() && self.pegs != Some(pegs);
        pegs > 1 && !is_name && !(has_long_numbers && is_one_number)
    }
}

/// Drops the `Guess  1:` of a history line, or the `1.` of a numbered list.
fn without_number(text: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let in_history = || {
        let (word, rest) = text.split_at_checked("guess".len())?;
        let rest = rest.trim_start().strip_prefix(is_digit)?.trim_start_matches(is_digit);
        rest.strip_prefix(':').filter(|_| word.eq_ignore_ascii_case("guess"))
    };
    let in_list = || {
        let rest = text.strip_prefix(is_digit)?.trim_start_matches(is_digit);
        let rest = rest.strip_prefix(['.', ')'])?.strip_prefix(char::is_whitespace)?;
        // In `682. 1 0` the number is the guess.
        Some(rest).filter(|rest| text.len() - rest.len() <= "99. ".len())
    };
    in_history().or_else(in_list).unwrap_or(text).trim_start()
}

/// Splits at a sign, unless the sign belongs to the reply, as in `RWYY exact:0`.
fn at_boundary<'t>(text: &'t str, labels: &Labels) -> Option<(&'t str, &'t str)> {
    let is_mark = |sign: &str| sign.trim().parse().is_ok_and(|sign| labels.of_mark(sign).is_some());
    let splits =
        BOUNDARIES.iter().filter(|sign| !is_mark(sign)).filter_map(|sign| text.split_once(sign));
    let (guess, reply) = splits.min_by_key(|(guess, _)| guess.len())?;
    let words = words(guess);
    let ends_in_label = matches!(&words[..], [_, .., last] if CountLabel::of(last).is_some() && {
        let could_be_color = last.chars().count() == 1 || symbol_named(last).is_some();
        !could_be_color || reply.matches([':', '=']).count() == 1
    });
    (!ends_in_label).then_some((guess, reply))
}

fn word_ends(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.char_indices().map(|(index, c)| (index + c.len_utf8(), c));
    ends.filter(|&(end, c)| !is_separator(c) && text[end..].chars().next().is_none_or(is_separator))
        .map(|(end, _)| end)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::random::Random;
    use crate::rules::{BLANK, Board, Clue, Feedback};
    use crate::testing::{boards, cases};

    #[test]
    fn history_lines_are_the_documented_text() {
        let board = Board::classic();
        let clue = board.parse_clue("RGWB 2 1").unwrap();
        let line = |number, feedback| board.history_line(number, clue, feedback);
        assert_eq!(line(2, Feedback::Misplaced), "Guess  2: RGWB exact:2 correct:1");
        assert_eq!(line(10, Feedback::Total), "Guess 10: RGWB exact:2 total:3");
    }

    #[test]
    fn a_known_peg_count_tells_colors_from_marks() {
        let board = Board::classic();
        let clue = board.parse_clue("RWBW:1,1");
        assert_eq!(board.parse_clue("r w b w b w"), clue);
        assert_eq!(board.parse_clue("red white blue white black white"), clue);
        assert_eq!(board.parse_clue("RWBW black:1 white:1"), clue);
        assert_eq!(board.parse_clue("red white blue white: 1 1"), clue);
    }

    proptest! {
        #![proptest_config(cases(300))]

        #[test]
        fn reads_back_a_history_line(board in boards(1..=16, 2..=16), seed: u64, total: bool) {
            let mut random = Random::new(seed);
            let guess = random.code(&board).into();
            let clue = Clue { guess, reply: board.score(random.code(&board), guess) };
            let feedback = if total { Feedback::Total } else { Feedback::Misplaced };
            prop_assert_eq!(board.parse_clue(&board.history_line(7, clue, feedback)), Ok(clue));
        }

        #[test]
        fn no_text_panics(board in boards(1..=5, 2..=16), text in "[0-5RWBbwA ,:=.)|é🔴-]{0,16}") {
            let _ = board.parse_clue(&text);
        }
    }
}
