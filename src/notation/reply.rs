//! A reply as people type it: two numbers, labelled numbers, or a row of marks.

use super::chars::{is_separator, plain};
use super::error::{ParseFault, Quote};
use crate::rules::{Board, Feedback, Reply, Scoring};

/// A reply's numbers as they were typed, before they are checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TypedReply {
    pub(super) exact: usize,
    pub(super) second: usize,
    /// What the second number means, if the spelling says.
    pub(super) meaning: Option<Feedback>,
}

#[derive(Debug)]
enum Token {
    Number(usize),
    Word(String),
}

/// What a word beside a number says that the number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CountLabel {
    Exact,
    Misplaced,
    Total,
    /// `B` and `correct`, which mean whichever the other label does not.
    Either,
}

impl CountLabel {
    pub(super) fn of(word: &str) -> Option<Self> {
        let word = word.to_lowercase();
        let singular = word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(&word);
        match singular {
            "a" | "e" | "r" | "exact" | "black" | "red" | "bull" | "fermi" | "⚫" | "●" => {
                Some(Self::Exact)
            }
            "w" | "c" | "m" | "misplaced" | "white" | "cow" | "pico" | "⚪" | "○" => {
                Some(Self::Misplaced)
            }
            "total" => Some(Self::Total),
            "b" | "correct" => Some(Self::Either),
            _ => None,
        }
    }
}

impl TypedReply {
    fn misplaced(exact: usize, misplaced: usize) -> Self {
        Self { exact, second: misplaced, meaning: Some(Feedback::Misplaced) }
    }

    pub(super) fn parse(text: &str, scoring: Scoring) -> Result<Self, ParseFault> {
        let unreadable = || ParseFault::Reply(Quote::new(text));
        let two_senses = || ParseFault::TwoSenses(Quote::new(text));
        let tokens = tokens(text).ok_or_else(unreadable)?;
        if tokens.iter().any(Token::has_two_senses) {
            return Err(two_senses());
        }
        match tokens[..] {
            [] => Err(unreadable()),
            [Token::Number(exact)] if scoring == Scoring::Exact => Ok(Self::misplaced(exact, 0)),
            [Token::Number(exact)] => Err(ParseFault::OneNumber(exact)),
            [Token::Number(exact), Token::Number(second)] => {
                Ok(Self { exact, second, meaning: None })
            }
            _ => match labelled_counts(&tokens).as_deref() {
                // No exact pegs and no misplaced ones are the same reply.
                Some([(CountLabel::Either, 1..)]) => Err(two_senses()),
                Some(counts) => Self::from_labels(counts).ok_or_else(unreadable),
                None => Self::from_marks(&tokens).ok_or_else(unreadable),
            },
        }
    }

    pub(super) fn from_labels(counts: &[(CountLabel, usize)]) -> Option<Self> {
        use CountLabel::{Either, Exact, Misplaced, Total};
        let total = |exact, second| Self { exact, second, meaning: Some(Feedback::Total) };
        let in_order = |first, second| match (first, second) {
            ((Exact, exact), (Misplaced | Either, misplaced))
            | ((Either, exact), (Misplaced, misplaced)) => Some(Self::misplaced(exact, misplaced)),
            ((Exact | Either, exact), (Total, second)) => Some(total(exact, second)),
            _ => None,
        };
        match *counts {
            [(Exact, exact)] | [(Either, exact @ 0)] => Some(Self::misplaced(exact, 0)),
            [(Misplaced, misplaced)] => Some(Self::misplaced(0, misplaced)),
            [first, second] => in_order(first, second).or_else(|| in_order(second, first)),
            _ => None,
        }
    }

    /// `BBW`, `black white`, `fermi pico` or `none`.
    fn from_marks(tokens: &[Token]) -> Option<Self> {
        let (mut exact, mut misplaced) = (0, 0);
        for token in tokens {
            let Token::Word(word) = token else { return None };
            match word.as_str() {
                "none" | "nothing" | "bagel" | "bagels" if tokens.len() == 1 => {}
                "black" | "bull" | "fermi" | "⚫" | "●" => exact += 1,
                "white" | "cow" | "pico" | "⚪" | "○" => misplaced += 1,
                marks if marks.chars().all(|mark| mark == 'b' || mark == 'w') => {
                    exact += marks.matches('b').count();
                    misplaced += marks.matches('w').count();
                }
                _ => return None,
            }
        }
        Some(Self::misplaced(exact, misplaced))
    }

    pub(super) fn check(self, board: &Board, feedback: Feedback) -> Result<Reply, ParseFault> {
        let Self { exact, second, meaning } = self;
        let pegs = board.pegs();
        let misplaced = meaning.unwrap_or(feedback).misplaced(exact, second);
        let misplaced = misplaced.ok_or(ParseFault::BelowExact { exact, total: second })?;
        board.reply(exact, misplaced).ok_or(
            if meaning.is_none() && (exact..=pegs).contains(&second) {
                ParseFault::LooksLikeTotal { exact, second, pegs }
            } else {
                ParseFault::AbovePegs { total: exact + misplaced, pegs }
            },
        )
    }
}

impl Token {
    fn has_two_senses(&self) -> bool {
        matches!(self, Self::Word(word) if word.chars().all(|c| "xo+-−–".contains(c)))
    }
}

/// Numbers, runs of letters and single signs; `None` if a number is absurdly large.
fn tokens(text: &str) -> Option<Vec<Token>> {
    let chars: Vec<char> = plain(text).flat_map(char::to_lowercase).collect();
    let same_run = |a: &char, b: &char| {
        a.is_ascii_digit() && b.is_ascii_digit() || a.is_alphabetic() && b.is_alphabetic()
    };
    let runs: Vec<String> = chars.chunk_by(same_run).map(String::from_iter).collect();
    let runs = match &runs[..] {
        // A dash is no minus sign in `1-0`.
        [exact, dash, second] if dash == "-" => &[exact.clone(), second.clone()],
        runs => runs,
    };
    let is_filler = |run: &str| {
        run.starts_with(|c| is_separator(c) || ":=.|&·_".contains(c))
            || ["and", "peg", "pegs"].contains(&run)
    };
    let token = |run: &String| match run.starts_with(|c: char| c.is_ascii_digit()) {
        true => run.parse::<u16>().ok().map(|number| Token::Number(number.into())),
        false => Some(Token::Word(run.clone())),
    };
    runs.iter().filter(|run| !is_filler(run)).map(token).collect()
}

/// `1 black 0 white` or `exact:1 correct:0`, as pairs.
fn labelled_counts(tokens: &[Token]) -> Option<Vec<(CountLabel, usize)>> {
    let pair = |pair: &[Token]| match pair {
        [Token::Number(count), Token::Word(word)] | [Token::Word(word), Token::Number(count)] => {
            Some((CountLabel::of(word)?, *count))
        }
        _ => None,
    };
    tokens.chunks(2).map(pair).collect()
}

impl Feedback {
    /// `exact:2 correct:1`, or `exact:2 total:3`.
    pub(crate) fn spell(self, reply: Reply) -> String {
        let label = match self {
            Self::Misplaced => "correct",
            Self::Total => "total",
        };
        format!("exact:{} {label}:{}", reply.exact(), self.second_number(reply))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Setup;

    fn read(text: &str, feedback: Feedback) -> Result<(usize, usize), String> {
        let reply = Board::classic().read_reply(text, feedback);
        reply.map(|reply| (reply.exact(), reply.misplaced())).map_err(|error| error.to_string())
    }

    #[test]
    fn a_spelling_that_names_its_counts_ignores_the_feedback_option() {
        for text in [
            "2A1B",
            "2b 1w",
            "1W2B",
            "2B1C",
            "BBW",
            "b w b",
            "⚫⚫⚪",
            "2 black 1 white",
            "2 bulls, 1 cow",
            "2 red pegs and 1 white",
            "fermi fermi pico",
            "exact:2 correct:1",
            "exact:2 total:3",
            "2 correct, 1 misplaced",
        ] {
            assert_eq!(read(text, Feedback::Misplaced), Ok((2, 1)), "{text}");
            assert_eq!(read(text, Feedback::Total), Ok((2, 1)), "{text}");
        }
    }

    #[test]
    fn a_bare_second_number_follows_the_feedback_option() {
        for text in ["1,2", "1 2", "(1, 2)", "1/2", "1-2"] {
            assert_eq!(read(text, Feedback::Misplaced), Ok((1, 2)), "{text}");
            assert_eq!(read(text, Feedback::Total), Ok((1, 1)), "{text}");
        }
    }

    #[test]
    fn a_count_that_is_left_out_is_zero() {
        for (text, reply) in [("B", (1, 0)), ("2A", (2, 0)), ("2 cows", (0, 2)), ("none", (0, 0))] {
            assert_eq!(read(text, Feedback::Misplaced), Ok(reply), "{text}");
        }
    }

    #[test]
    fn a_spelling_with_two_senses_is_refused() {
        for text in ["XXO", "x", "1X 2O", "++-", "-", "+1 -2", "2B", "2 correct"] {
            let error = read(text, Feedback::Misplaced).unwrap_err();
            assert!(error.contains("two opposite senses"), "{text}: {error}");
        }
    }

    #[test]
    fn an_error_gives_the_rule_that_would_fit() {
        let second = |feedback| Some(Setup { feedback: Some(feedback), ..Setup::default() });
        let exact = Some(Setup { scoring: Some(Scoring::Exact), ..Setup::default() });
        for (text, feedback, cause, remedy) in [
            ("3,4", Feedback::Misplaced, "more than the 4 pegs", second(Feedback::Total)),
            ("2,1", Feedback::Total, "below the 2 exact", second(Feedback::Misplaced)),
            ("2", Feedback::Misplaced, "has two numbers", exact),
            ("3,2", Feedback::Misplaced, "counts 5 pegs", None),
            ("1,5", Feedback::Total, "counts 5 pegs", None),
            ("1,99999999999999999999", Feedback::Misplaced, "is not a reply", None),
            ("1 black 2 black", Feedback::Misplaced, "is not a reply", None),
        ] {
            let error = Board::classic().read_reply(text, feedback).unwrap_err();
            let message = error.to_string();
            assert!(message.contains(cause) && !message.contains("--"), "{text}: {message}");
            assert_eq!(error.remedy(), remedy, "{text}");
        }
    }
}
