//! A reply in short: two numbers, labelled numbers, or a row of marks.

use super::chars::{is_number, is_separator, runs};
use super::error::{ParseFault, Quote};
use super::labels::{CountLabel, Labels, speaks_for_itself};
use super::sentence::{SpokenCounts, number_named};
use super::told::Told;
use crate::rules::{Board, Feedback, Reply, Scoring};

/// A reply's numbers as they were typed, before they are checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TypedReply {
    /// The exact pegs, and the second number. `None` is a count not known.
    pub(super) numbers: [Option<usize>; 2],
    /// What the second number means, if the spelling says.
    pub(super) meaning: Option<Feedback>,
    pub(super) voice: Voice,
}

/// How a reply is worded, from what leaves most to convention to what leaves least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Voice {
    /// Two numbers, or the labels of a game: bulls and cows, black and white.
    Labelled,
    /// The labels of a game of ten digits: strikes and balls.
    Sister,
    /// Words that say what they count: exact and misplaced.
    Plain,
    Sentence,
}

#[derive(Debug)]
enum Token {
    Number(Option<usize>),
    Word(String),
    /// One of the user's own labels.
    Declared(CountLabel),
}

impl Voice {
    /// Whether a guess in digits has all ten to choose from, as on a lock.
    pub(super) fn has_ten_digits(self) -> bool {
        matches!(self, Self::Sister | Self::Sentence)
    }
}

impl TypedReply {
    fn misplaced(numbers: [Option<usize>; 2], voice: Voice) -> Self {
        Self { numbers, meaning: Some(Feedback::Misplaced), voice }
    }

    /// A total alone. Exact scoring counts no other pegs, so there it is the exact ones.
    fn total(total: Option<usize>, scoring: Scoring, voice: Voice) -> Self {
        match total {
            _ if scoring == Scoring::Exact || total == Some(0) => {
                Self::misplaced([total, Some(0)], voice)
            }
            _ => Self { numbers: [None, total], meaning: Some(Feedback::Total), voice },
        }
    }

    pub(super) fn of_one_number(
        exact: Option<usize>,
        scoring: Scoring,
    ) -> Result<Self, ParseFault> {
        match exact {
            _ if scoring == Scoring::Exact => Ok(Self::misplaced([exact, Some(0)], Voice::Plain)),
            Some(exact) => Err(ParseFault::OneNumber(exact)),
            None => Err(ParseFault::Reply(Quote::new("?"))),
        }
    }

    pub(super) fn spoken(counts: SpokenCounts, scoring: Scoring) -> Self {
        let numbers = match counts {
            SpokenCounts::Both { exact, misplaced } => [Some(exact), Some(misplaced)],
            SpokenCounts::Exact(exact) => [Some(exact), (scoring == Scoring::Exact).then_some(0)],
            SpokenCounts::Misplaced(misplaced) => [None, Some(misplaced)],
            SpokenCounts::Total(total) => {
                return Self::total(Some(total), scoring, Voice::Sentence);
            }
        };
        Self::misplaced(numbers, Voice::Sentence)
    }

    pub(super) fn parse(text: &str, scoring: Scoring, labels: &Labels) -> Result<Self, ParseFault> {
        let unreadable = || ParseFault::Reply(Quote::new(text));
        let two_senses = || ParseFault::TwoSenses(Quote::new(text));
        let tokens = tokens(text, labels).ok_or_else(unreadable)?;
        if tokens.iter().any(Token::has_two_senses) {
            return Err(two_senses());
        }
        let voice = tokens.iter().map(Token::voice).max().unwrap_or(Voice::Labelled);
        let is_correct = |token: &Token| matches!(token, Token::Word(word) if word == "correct");
        match tokens[..] {
            [] => Err(unreadable()),
            // With marks such as `+1 -2`, this is how to write none.
            [Token::Number(Some(0))] if labels.are_declared() => {
                Ok(Self::misplaced([Some(0); 2], voice))
            }
            [Token::Number(exact)] => Self::of_one_number(exact, scoring),
            [Token::Number(exact), Token::Number(second)] => {
                Ok(Self { numbers: [exact, second], meaning: None, voice })
            }
            _ => match labelled_counts(&tokens).as_deref() {
                Some(&[(CountLabel::Either, count)])
                    if scoring == Scoring::Exact && voice == Voice::Plain =>
                {
                    Self::of_one_number(count, scoring)
                }
                // No exact pegs and no misplaced ones are the same reply.
                Some([(CountLabel::Either, Some(1..))]) => Err(two_senses()),
                Some(&[(CountLabel::Total, total)]) => Ok(Self::total(total, scoring, voice)),
                // "2 correct" may be a total, as a bare number may. Our own `correct:2` is none.
                Some(
                    &[(CountLabel::Either, second), (CountLabel::Exact, exact)]
                    | &[(CountLabel::Exact, exact), (CountLabel::Either, second)],
                ) if is_correct(&tokens[1]) || is_correct(&tokens[3]) => {
                    Ok(Self { numbers: [exact, second], meaning: None, voice })
                }
                Some(counts) => Self::from_labels(counts, voice).ok_or_else(unreadable),
                None => Self::from_marks(&tokens, labels).ok_or_else(unreadable),
            },
        }
    }

    fn from_labels(counts: &[(CountLabel, Option<usize>)], voice: Voice) -> Option<Self> {
        use CountLabel::{Either, Exact, Misplaced, Total};
        let in_order = |first, second| match (first, second) {
            ((Exact, exact), (Misplaced | Either, misplaced))
            | ((Either, exact), (Misplaced, misplaced)) => {
                Some(Self::misplaced([exact, misplaced], voice))
            }
            ((Exact | Either, exact), (Total, total)) => {
                Some(Self { numbers: [exact, total], meaning: Some(Feedback::Total), voice })
            }
            _ => None,
        };
        match *counts {
            [(Exact, exact)] | [(Either, exact @ Some(0))] => {
                Some(Self::misplaced([exact, Some(0)], voice))
            }
            [(Misplaced, misplaced)] => Some(Self::misplaced([Some(0), misplaced], voice)),
            [first, second] => in_order(first, second).or_else(|| in_order(second, first)),
            _ => None,
        }
    }

    /// `BBW`, `black white`, `fermi pico` or `none`.
    fn from_marks(tokens: &[Token], labels: &Labels) -> Option<Self> {
        let (mut exact, mut misplaced, mut voice) = (0, 0, Voice::Labelled);
        for token in tokens {
            let word = match token {
                Token::Word(word) => word,
                Token::Declared(CountLabel::Exact) => "black",
                Token::Declared(_) => "white",
                Token::Number(_) => return None,
            };
            match word {
                "none" | "nothing" | "bagel" | "bagels" if tokens.len() == 1 => {}
                "out" | "아웃" if tokens.len() == 1 => voice = Voice::Sister,
                "black" | "bull" | "fermi" | "⚫" | "●" => exact += 1,
                "white" | "cow" | "pico" | "⚪" | "○" => misplaced += 1,
                marks
                    if marks
                        .chars()
                        .all(|mark| "bw".contains(mark) && labels.of_mark(mark).is_none()) =>
                {
                    exact += marks.matches('b').count();
                    misplaced += marks.matches('w').count();
                }
                _ => return None,
            }
        }
        Some(Self::misplaced([Some(exact), Some(misplaced)], voice))
    }

    pub(super) fn is_sentence(self) -> bool {
        self.voice == Voice::Sentence
    }

    pub(super) fn largest(self) -> usize {
        self.numbers.into_iter().flatten().max().unwrap_or(0)
    }

    /// This reply with its two numbers the other way round, unless its words forbid that.
    pub(super) fn swapped(mut self) -> Self {
        if self.voice < Voice::Plain {
            self.numbers.reverse();
        }
        self
    }

    pub(super) fn check(self, board: &Board, feedback: Feedback) -> Result<Told, ParseFault> {
        let (pegs, feedback) = (board.pegs(), self.meaning.unwrap_or(feedback));
        let [exact, second] = self.numbers.map(|count| count.unwrap_or(0));
        Told::from_numbers(board, feedback, self.numbers).ok_or_else(|| {
            let is_bare = self.meaning.is_none();
            match feedback.misplaced(exact, second) {
                None if self.numbers[1].is_some() => {
                    ParseFault::BelowExact { exact, total: second }
                }
                _ if is_bare && (exact..=pegs).contains(&second) => {
                    ParseFault::LooksLikeTotal { exact, second, pegs }
                }
                misplaced => {
                    let total_first = is_bare && (second..=pegs).contains(&exact);
                    ParseFault::AbovePegs {
                        total: exact + misplaced.unwrap_or(0),
                        pegs,
                        total_first,
                    }
                }
            }
        })
    }
}

impl Token {
    fn has_two_senses(&self) -> bool {
        matches!(self, Self::Word(word) if word.chars().all(|c| "xo+-−–".contains(c)))
    }

    fn voice(&self) -> Voice {
        match self {
            Self::Word(word) if speaks_for_itself(word) || word == "correct" => Voice::Plain,
            Self::Word(word) if CountLabel::of_sister_game(word).is_some() => Voice::Sister,
            _ => Voice::Labelled,
        }
    }

    fn label(&self) -> Option<CountLabel> {
        match self {
            Self::Word(word) => CountLabel::of(word).or_else(|| CountLabel::of_sister_game(word)),
            Self::Declared(label) => Some(*label),
            Self::Number(_) => None,
        }
    }
}

/// `None` if a number is absurdly large, or is doubted, as in `1?`.
fn tokens(text: &str, labels: &Labels) -> Option<Vec<Token>> {
    let mut runs = runs(text);
    if text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'?') {
        return None;
    }
    // A dash is no minus sign in `1-0`.
    if matches!(&runs[..], [_, dash, _] if dash == "-")
        && !text.trim().contains(' ')
        && labels.of_mark('-').is_none()
    {
        runs.remove(1);
    }
    let is_filler = |run: &str| {
        run.starts_with(|c| is_separator(c) || ":=.|&·_".contains(c))
            || ["and", "peg", "pegs", "in"].contains(&run)
    };
    // Beside "correct" and its like, a number in words makes a sentence.
    let is_terse =
        runs.len() > 1 && !runs.iter().any(|run| speaks_for_itself(run) || run == "correct");
    let (mut tokens, mut rest) = (Vec::new(), &runs[..]);
    while let [run, after @ ..] = rest {
        if let Some((label, length)) = labels.at_start(rest) {
            tokens.push(Token::Declared(label));
            rest = &rest[length..];
            continue;
        }
        let marks: Option<Vec<_>> =
            run.chars().map(|mark| labels.of_mark(mark).map(Token::Declared)).collect();
        let spelled = number_named(run).or((run == "no").then_some(0));
        let is_labelled =
            || after.first().is_some_and(|next| next.len() > 1 && number_named(next).is_none());
        match (marks, spelled) {
            (Some(marks), _) => tokens.extend(marks),
            _ if is_filler(run) => {}
            _ if is_number(run) => {
                tokens.push(Token::Number(Some(run.parse::<u16>().ok()?.into())))
            }
            _ if run == "?" => tokens.push(Token::Number(None)),
            (_, Some(count)) if is_terse && is_labelled() => {
                tokens.push(Token::Number(Some(count)))
            }
            _ => tokens.push(Token::Word(run.clone())),
        }
        rest = after;
    }
    Some(tokens)
}

/// `1 black 0 white` or `exact:1 correct:0`, as pairs.
fn labelled_counts(tokens: &[Token]) -> Option<Vec<(CountLabel, Option<usize>)>> {
    let pair = |pair: &[Token]| match pair {
        [Token::Number(count), label] | [label, Token::Number(count)] => {
            Some((label.label()?, *count))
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
