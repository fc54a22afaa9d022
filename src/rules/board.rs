//! The rules in play: pegs, palette, repeats and scoring.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    BoardError, Clue, Code, CodeError, Guess, MAX_PEGS, Palette, Reply, Scoring, Symmetry,
};

/// The rules in play. Every board that exists has at least two codes.
///
/// ```
/// use pegwise::{Board, Palette};
///
/// let digits = Palette::new("0123456789")?;
/// let bulls_and_cows = Board::with_palette(4, digits)?.with_repeats(false)?;
/// assert_eq!(bulls_and_cows.size(), 5040);
/// # Ok::<(), pegwise::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "StoredBoard"))]
#[serde(into = "StoredBoard", try_from = "StoredBoard")]
pub struct Board {
    pegs: u8,
    palette: Palette,
    repeats: bool,
    scoring: Scoring,
}

impl Board {
    /// Four pegs and six colors.
    pub fn classic() -> Self {
        Self::new(4, 6).expect("4x6 is within the limits")
    }

    /// A board with the first `colors` built-in colors, repeats and standard scoring.
    ///
    /// # Errors
    /// Unless there are 1 to 16 pegs and 2 to 16 colors.
    pub fn new(pegs: usize, colors: usize) -> Result<Self, BoardError> {
        Self::with_palette(pegs, Palette::built_in(colors)?)
    }

    /// A board with your own symbols, repeats and standard scoring.
    ///
    /// # Errors
    /// Unless there are 1 to 16 pegs.
    pub fn with_palette(pegs: usize, palette: Palette) -> Result<Self, BoardError> {
        if !(1..=MAX_PEGS).contains(&pegs) {
            return Err(BoardError::Pegs(pegs));
        }
        Ok(Self { pegs: pegs as u8, palette, repeats: true, scoring: Scoring::Standard })
    }

    /// This board, with or without repeated colors in secrets and guesses.
    ///
    /// # Errors
    /// If there are too few colors to fill the pegs without a repeat.
    pub fn with_repeats(self, repeats: bool) -> Result<Self, BoardError> {
        if !repeats && self.pegs() > self.colors() {
            return Err(BoardError::NeedsRepeats { pegs: self.pegs(), colors: self.colors() });
        }
        Ok(Self { repeats, ..self })
    }

    /// This board, under another scoring rule.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Self {
        Self { scoring, ..self }
    }

    /// The number of pegs in a code.
    pub fn pegs(&self) -> usize {
        self.pegs.into()
    }

    /// The number of colors.
    pub fn colors(&self) -> usize {
        self.palette.symbols().len()
    }

    /// The symbols of the colors.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// Whether a code may repeat a color.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// The scoring rule.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The number of codes. The largest board has 2^64, one more than a `u64` holds.
    pub fn size(&self) -> u128 {
        (0..self.pegs()).map(|position| self.choices(position) as u128).product()
    }

    /// How many colors can go at `position` once the earlier pegs are placed.
    fn choices(&self, position: usize) -> usize {
        self.colors() - if self.repeats { 0 } else { position }
    }

    /// Checks that `colors`, each a place in the palette from 0, make a code.
    ///
    /// # Errors
    /// If the length is wrong, or a color is unknown or is repeated against the rules.
    pub fn code(&self, colors: &[u8]) -> Result<Code, CodeError> {
        if colors.len() != self.pegs() {
            return Err(CodeError::Length { found: colors.len(), wanted: self.pegs() });
        }
        for (position, &color) in colors.iter().enumerate() {
            if usize::from(color) >= self.colors() {
                return Err(CodeError::Color { color, colors: self.colors() });
            }
            if !self.repeats && colors[..position].contains(&color) {
                return Err(CodeError::Repeat { symbol: self.palette.symbol(color) });
            }
        }
        Ok(Code::from_colors(colors.iter().copied()))
    }

    /// Checks that a guess, which may have come from another board, is one of this.
    pub(crate) fn check(&self, guess: Guess) -> Result<(), CodeError> {
        self.code(&guess.code().colors().collect::<Vec<_>>()).map(drop)
    }

    /// Every code, in palette order, made as it is asked for.
    pub fn codes(&self) -> impl Iterator<Item = Code> + use<> {
        let board = *self;
        std::iter::successors(Some(self.fill(0, 0, 0)), move |&code| board.code_after(code))
    }

    /// Raises the last peg that can be raised, as an odometer does.
    fn code_after(&self, code: Code) -> Option<Code> {
        (0..self.pegs()).rev().find_map(|position| {
            let taken = if self.repeats {
                0
            } else {
                code.colors().take(position).fold(0, |set, c| set | 1 << c)
            };
            let color =
                (code.color(position) + 1..self.colors() as u8).find(|c| taken >> c & 1 == 0)?;
            let head = code.packed() >> (4 * (self.pegs() - 1 - position));
            Some(self.fill(head & !0xf | u64::from(color), position + 1, taken | 1 << color))
        })
    }

    /// The lowest code that starts with the `placed` pegs of `head`, whose colors are `taken`.
    fn fill(&self, mut head: u64, placed: usize, mut taken: u32) -> Code {
        for _ in placed..self.pegs() {
            let color = if self.repeats { 0 } else { taken.trailing_ones() };
            taken |= 1 << color;
            head = head << 4 | u64::from(color);
        }
        Code::from_packed(head, self.pegs())
    }

    /// The reply with these counts, unless they add up to more than the pegs.
    pub fn reply(&self, exact: usize, misplaced: usize) -> Option<Reply> {
        (exact.checked_add(misplaced)? <= self.pegs()).then(|| Reply::new(exact, misplaced))
    }

    /// Every reply within the pegs that the scoring rule can state, lowest first.
    /// Some of them, such as all but one exact and one misplaced, no code gives.
    pub(crate) fn replies(&self) -> impl Iterator<Item = Reply> + use<> {
        let (pegs, told) = (self.pegs(), self.scoring != Scoring::Exact);
        (0..=pegs).flat_map(move |exact| {
            let most = if told { pegs - exact } else { 0 };
            (0..=most).map(move |misplaced| Reply::new(exact, misplaced))
        })
    }

    /// The reply that ends a game.
    pub fn winning_reply(&self) -> Reply {
        Reply::new(self.pegs(), 0)
    }

    /// What `guess` is told when the secret is `secret`. Both must be of this board.
    pub fn score(&self, secret: Code, guess: Guess) -> Reply {
        self.scoring.score(secret, guess)
    }

    /// Whether `code` would have given the clue's reply.
    pub fn fits(&self, code: Code, clue: Clue) -> bool {
        self.score(code, clue.guess) == clue.reply
    }

    /// `codes` by the reply that each gives to `guess`, in their own order within a part.
    pub(crate) fn parts(&self, codes: &[Code], guess: Guess) -> BTreeMap<Reply, Vec<Code>> {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &code in codes {
            parts.entry(self.score(code, guess)).or_default().push(code);
        }
        parts
    }

    /// [`Self::parts`] without the code that `guess` finds.
    pub(crate) fn losing_parts(&self, codes: &[Code], guess: Guess) -> BTreeMap<Reply, Vec<Code>> {
        let mut parts = self.parts(codes, guess);
        parts.remove(&self.winning_reply());
        parts
    }

    /// The swaps that keep the secrets, the guesses and the replies. A rule that treats some
    /// color or place apart must say so here, or searches will skip guesses that they need.
    pub(crate) fn symmetry(&self) -> Symmetry {
        Symmetry::full(self.pegs(), self.colors())
    }

    /// First guesses, such as `RRRO` and `RROY`, that any other is a swap of.
    pub(crate) fn openings(&self) -> impl Iterator<Item = Code> {
        self.symmetry().patterns().filter_map(|colors| self.code(&colors).ok())
    }

    /// A code of this board in the palette's symbols: `RWYY`.
    pub fn spell(&self, code: Code) -> String {
        code.colors().map(|color| self.palette.symbol(color)).collect()
    }

    /// A code of this board in words: `red, white, yellow, yellow`.
    pub(crate) fn spell_in_words(&self, code: Code) -> String {
        code.colors().map(|color| self.palette.name(color)).collect::<Vec<_>>().join(", ")
    }
}

/// For example `4 pegs, colors ROYGBW, repeats allowed, standard scoring`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pegs = if self.pegs == 1 { "peg" } else { "pegs" };
        let colors = if self.palette.is_digits() { "digits" } else { "colors" };
        let repeats = if self.repeats { "repeats allowed" } else { "no repeats" };
        write!(
            f,
            "{} {pegs}, {colors} {}, {repeats}, {} scoring",
            self.pegs, self.palette, self.scoring
        )
    }
}

/// A board as it stands in JSON, before it is checked.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StoredBoard {
    pegs: usize,
    palette: String,
    repeats: bool,
    scoring: Scoring,
}

impl From<Board> for StoredBoard {
    fn from(board: Board) -> Self {
        let Board { pegs, palette, repeats, scoring } = board;
        Self { pegs: pegs.into(), palette: palette.to_string(), repeats, scoring }
    }
}

impl TryFrom<StoredBoard> for Board {
    type Error = BoardError;

    fn try_from(stored: StoredBoard) -> Result<Self, BoardError> {
        let board = Self::with_palette(stored.pegs, Palette::new(&stored.palette)?)?;
        board.with_scoring(stored.scoring).with_repeats(stored.repeats)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_listed_once_each_in_palette_order() {
        for (pegs, colors) in [(1, 2), (3, 3), (4, 6), (2, 16)] {
            for repeats in [true, false] {
                let board = Board::new(pegs, colors).unwrap().with_repeats(repeats).unwrap();
                let codes: Vec<_> = board.codes().collect();
                assert_eq!(codes.len() as u128, board.size());
                assert!(codes.windows(2).all(|pair| pair[0] < pair[1]));
                for code in codes {
                    assert_eq!(board.code(&code.colors().collect::<Vec<_>>()), Ok(code));
                }
            }
        }
    }

    #[test]
    fn the_largest_board_does_not_overflow() {
        let board = Board::new(16, 16).unwrap();
        assert_eq!(board.size(), 1 << 64);
        let last = board.code(&[15; 16]).unwrap();
        assert_eq!(board.code_after(last), None);
        assert_eq!(board.score(last, last.into()), board.winning_reply());
    }

    #[test]
    fn json_is_checked_when_read() {
        let text = r#"{"pegs":4,"palette":"ROYGBW","repeats":true,"scoring":"standard"}"#;
        assert_eq!(serde_json::to_string(&Board::classic()).unwrap(), text);
        assert_eq!(serde_json::from_str::<Board>(text).unwrap(), Board::classic());
        assert!(serde_json::from_str::<Board>(&text.replace('4', "17")).is_err());
    }
}
