//! Why there is no such board.

use super::named_boards::NAMED_BOARDS;

/// Why some options do not make a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The number of pegs is out of range.
    #[error("A board has 1 to 16 pegs, not {0}.")]
    Pegs(usize),
    /// The number of colors is out of range.
    #[error("A board has 2 to 16 colors, not {0}.")]
    Colors(usize),
    /// The number of rows is out of range.
    #[error("A game has 1 to 99 guesses, not {0}.")]
    Rows(usize),
    /// A palette symbol is no letter or digit.
    #[error(
        "{0:?} cannot be a color. Write a palette as letters or digits with nothing between them, such as ROYGBW."
    )]
    Symbol(char),
    /// A palette lists a symbol twice.
    #[error(
        "{0} is in the palette twice. Give each color its own symbol; letter case does not count."
    )]
    RepeatedSymbol(char),
    /// The palette and the color count disagree.
    #[error(
        "The palette has {symbols} symbols, but {colors} colors were asked for. Give one or the other."
    )]
    PaletteSize {
        /// The symbols in the palette.
        symbols: usize,
        /// The colors asked for.
        colors: usize,
    },
    /// The pegs cannot be filled without a repeat.
    #[error(
        "{colors} colors cannot fill {pegs} pegs without a repeat. Allow repeats, or use more colors."
    )]
    NeedsRepeats {
        /// The pegs of the board.
        pegs: usize,
        /// The colors of the board.
        colors: usize,
    },
    /// The name is neither a preset nor `PEGSxCOLORS`.
    #[error("{0:?} is not a board. Use PEGSxCOLORS, such as 5x8, or one of: {names}.", names = NAMED_BOARDS.map(|named| named.name).join(", "))]
    Name(String),
}
