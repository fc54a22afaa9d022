//! Working out the board from the codes that a person gives.

use super::chars::is_number;
use super::clue::{ClueText, Shape};
use super::code::{count_pegs, symbol_named, symbol_pictured, words};
use super::error::{ParseError, ParseFault, Quote};
use super::limits::MAX_CLUES;
use crate::rules::{Board, BoardError, Clue, Code, CodeError, NAMED_COLORS, Settings, Setup};

/// Clues as they were read, with the board that they were read on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClueList {
    pub(crate) settings: Settings,
    pub(crate) clues: Vec<Clue>,
    /// Whether every reply was two bare numbers, whose meaning is the settings' feedback.
    pub(crate) bare_replies: bool,
}

impl Setup {
    /// Reads codes, and takes from them whatever this setup leaves open.
    pub(crate) fn read_codes(
        &self,
        texts: &[impl AsRef<str>],
    ) -> Result<(Settings, Vec<Code>), ParseError> {
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let settings = self.infer(&texts).map_err(ParseFault::Board)?;
        let read = |text: &&str| match self.read_given(&settings.board, text) {
            Err(error) if !text.trim().is_empty() => Err(error.at(Quote::new(text))),
            result => result,
        };
        Ok((settings, texts.iter().map(read).collect::<Result<_, _>>()?))
    }

    /// Reads clues, and takes from their guesses whatever this setup leaves open.
    pub(crate) fn read_clues(&self, texts: &[ClueText]) -> Result<ClueList, ParseError> {
        if let Some(extra) = texts.get(MAX_CLUES) {
            return Err(ParseError::from(ParseFault::TooManyClues).at(&extra.place));
        }
        let shape = self.shape().map_err(ParseFault::Board)?;
        let split = |clue: &ClueText| {
            shape.split(&clue.text).map_err(|fault| ParseError::from(fault).at(&clue.place))
        };
        let halves = texts.iter().map(split).collect::<Result<Vec<_>, _>>()?;
        let guesses: Vec<_> = halves.iter().map(|clue| clue.guess.as_str()).collect();
        let settings = self.infer(&guesses).map_err(ParseFault::Board)?;
        let clues = halves.iter().zip(texts).map(|(clue, text)| {
            let read = || -> Result<Clue, ParseError> {
                let guess = self.read_given(&settings.board, &clue.guess)?.into();
                Ok(Clue { guess, reply: clue.reply.check(&settings.board, settings.feedback)? })
            };
            read().map_err(|error| error.at(&text.place))
        });
        Ok(ClueList {
            settings,
            clues: clues.collect::<Result<_, _>>()?,
            bare_replies: halves.iter().all(|clue| clue.reply.meaning.is_none()),
        })
    }

    /// Checks what can be checked before any code has given the pegs or the palette.
    pub(crate) fn check_before_codes(&self) -> Result<(), BoardError> {
        self.shape().map(drop)
    }

    /// Whether `text` is a clue on some board, rather than a title.
    pub(super) fn could_be_clue(text: &str) -> bool {
        let setup = |palette: &str| Self { palette: Some(palette.to_owned()), ..Self::default() };
        let letters: String = NAMED_COLORS.iter().map(|&(symbol, _)| symbol).collect();
        let clue = ClueText::numbered([text]);
        [&letters, "0123456789"].iter().any(|palette| setup(palette).read_clues(&clue).is_ok())
    }

    fn fixes_pegs(&self) -> bool {
        self.pegs.is_some() || self.board.is_some()
    }

    fn fixes_palette(&self) -> bool {
        self.palette.is_some() || self.colors.is_some() || self.board.is_some()
    }

    fn shape(&self) -> Result<Shape, BoardError> {
        // Whether the pegs can be filled without a repeat is not known yet.
        let board = Self { repeats: Some(true), ..self.clone() }.check()?.board;
        let pegs = self.fixes_pegs().then_some(board.pegs());
        Ok(Shape { pegs, palette: *board.palette(), scoring: board.scoring() })
    }

    fn infer(&self, codes: &[&str]) -> Result<Settings, BoardError> {
        let codes: Vec<_> =
            codes.iter().map(|code| words(code)).filter(|w| !w.is_empty()).collect();
        let mut setup = self.clone();
        if !self.fixes_palette() {
            setup.palette = palette_of_digits(&codes).map(str::to_owned);
        }
        if !self.fixes_pegs() {
            let palette = setup.shape()?.palette;
            setup.pegs = commonest(codes.iter().map(|words| count_pegs(words, &palette)).collect());
        }
        setup.check()
    }

    /// Reads a code from outside a game, where the fix may be another rule.
    fn read_given(&self, board: &Board, text: &str) -> Result<Code, ParseError> {
        board.parse_code(text).map_err(|error| match error.fault() {
            &ParseFault::Code(CodeError::Length { found, wanted })
                if found < wanted && is_number(text) =>
            {
                ParseFault::ShortNumber { typed: Quote::new(text), found, wanted }.into()
            }
            ParseFault::Color { typed, choices, .. } if self.palette.is_none() => {
                let added_by = colors_to_reach(typed.as_str(), board);
                ParseFault::Color { typed: typed.clone(), choices: choices.clone(), added_by }
                    .into()
            }
            _ => error,
        })
    }
}

fn palette_of_digits(codes: &[Vec<String>]) -> Option<&'static str> {
    let numbers: Vec<_> =
        codes.iter().map(|words| words.concat()).filter(|c| is_number(c)).collect();
    let digits = numbers.concat();
    let within = |palette: &str| digits.chars().all(|digit| palette.contains(digit));
    // Beside letters, digits are color numbers. Where they cannot be, the few that are
    // letters are the mistake.
    let outvoted = numbers.len() * 2 > codes.len() && !within("012345");
    (!digits.is_empty() && numbers.len() == codes.len() || outvoted).then(|| {
        if digits.contains('0') && within("012345") {
            "012345"
        } else if within("123456") {
            "123456"
        } else {
            "0123456789"
        }
    })
}

/// The odd one out is then the code that an error blames. A tie goes to the longer,
/// since a spreadsheet drops leading zeros and never adds them.
fn commonest(mut lengths: Vec<usize>) -> Option<usize> {
    lengths.sort_unstable();
    lengths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0])
}

/// How many built-in colors a board needs for `typed` to be one of them.
fn colors_to_reach(typed: &str, board: &Board) -> Option<usize> {
    let single = || typed.parse().ok().map(|c| symbol_pictured(c).unwrap_or(c));
    let symbol = symbol_named(typed).or_else(single)?;
    let place = NAMED_COLORS.iter().position(|&(named, _)| named == symbol)?;
    board.palette().is_built_in().then_some(place + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Feedback, Scoring};

    fn read(setup: &Setup, texts: &[&str]) -> Result<Vec<String>, String> {
        let list = setup.read_clues(&ClueText::numbered(texts.iter().copied()));
        let ClueList { settings, clues, .. } = list.map_err(|error| error.to_string())?;
        let spell = |clue: &Clue| {
            let guess = settings.board.spell(clue.guess.code());
            format!("{guess} {}", Feedback::Misplaced.spell(clue.reply))
        };
        Ok(clues.iter().map(spell).collect())
    }

    #[test]
    fn every_spelling_is_the_same_clue() {
        for text in [
            "1122:1,0",
            "1122 1 0",
            "1122,1,0",
            "1122 1A0B",
            "1122 1b 0w",
            "1122 B",
            "1122 1 black 0 white",
            "1122 1 bull, 0 cows",
            "Guess  1: 1122 exact:1 correct:0",
            "Guess 12: 1122 exact:1 total:1",
            "3. 1122 -> 1,0",
            "1122 - 1 black",
            "1 1 2 2 1 0",
            "1,1,2,2: (1, 0)",
            "1 1 2 2 1 black 0 white",
        ] {
            let clue = read(&Setup::default(), &[text]);
            assert_eq!(clue, Ok(vec!["1122 exact:1 correct:0".into()]), "{text}");
        }
        for text in ["r w y y 2 1", "red white yellow yellow 2 black 1 white", "🔴⚪🟡🟡 BBW"]
        {
            let clue = read(&Setup::default(), &[text]);
            assert_eq!(clue, Ok(vec!["RWYY exact:2 correct:1".into()]), "{text}");
        }
    }

    #[test]
    fn one_number_is_enough_with_exact_scoring() {
        let setup = Setup { scoring: Some(Scoring::Exact), ..Setup::default() };
        for text in ["90342:2", "90342 2", "90342 2 0", "90342 exact:2"] {
            assert_eq!(read(&setup, &[text]), Ok(vec!["90342 exact:2 correct:0".into()]));
        }
    }

    #[test]
    fn the_codes_give_the_pegs_and_the_digits() {
        let given = |colors| Setup { colors, ..Setup::default() };
        for (colors, codes, pegs, palette) in [
            (None, ["0123", "5500"], 4, "012345"),
            (None, ["123", "555"], 3, "123456"),
            (None, ["0123", "1236"], 4, "0123456789"),
            (None, ["12345", "77777"], 5, "0123456789"),
            (None, ["RGBYW", "0 1 2 3 4"], 5, "ROYGBW"),
            (Some(8), ["0127", "1234"], 4, "ROYGBWPV"),
            (Some(12), ["10 11 0", "1 2 3"], 3, "ROYGBWPVALTM"),
        ] {
            let board = given(colors).read_codes(&codes).unwrap().0.board;
            assert_eq!((board.pegs(), &*board.palette().to_string()), (pegs, palette));
        }
    }

    #[test]
    fn an_error_names_the_clue_the_cause_and_the_fix() {
        for (texts, advice) in [
            (&["42:1,0", "682:1,0"][..], "Clue 1: 42 has 2 of the 3 digits"),
            (&["682:1,0", "42:1,0"], "write 042."),
            (&["RGBP:1,0"], "Clue 1: P is not a color here."),
            (&["RGBY:1,0", "RGBY"], "Clue 2: RGBY has no reply"),
            (&["r g b w b w"], "Put a colon"),
            (&["1122 2B"], "two opposite senses"),
            (&["11111111111111111:1,0"], "1 to 16 pegs, not 17"),
        ] {
            let error = read(&Setup::default(), texts).unwrap_err();
            assert!(error.contains(advice), "{error}");
        }
    }
}
