//! The boards that have names, as plain numbers.

use super::scoring::Scoring;

pub(super) const DIGITS: &str = "0123456789";
const DEFAULT_ROWS: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct NamedBoard {
    pub(super) name: &'static str,
    pub(super) pegs: usize,
    pub(super) colors: usize,
    pub(super) digits: bool,
    pub(super) repeats: bool,
    pub(super) scoring: Scoring,
    pub(super) rows: usize,
}

impl NamedBoard {
    const fn sized(name: &'static str, pegs: usize, colors: usize) -> Self {
        let scoring = Scoring::Standard;
        Self { name, pegs, colors, digits: false, repeats: true, scoring, rows: DEFAULT_ROWS }
    }

    const fn digits(name: &'static str, pegs: usize, repeats: bool) -> Self {
        Self { digits: true, repeats, ..Self::sized(name, pegs, DIGITS.len()) }
    }

    /// A name from the table, or `PEGSxCOLORS`.
    pub(super) fn find(name: &str) -> Option<Self> {
        let lower = name.trim().to_lowercase();
        let sized = || {
            let (pegs, colors) = lower.split_once(['x', '×'])?;
            Some(Self::sized("", pegs.trim().parse().ok()?, colors.trim().parse().ok()?))
        };
        NAMED_BOARDS.into_iter().find(|named| named.name == lower).or_else(sized)
    }
}

pub(super) const NAMED_BOARDS: [NamedBoard; 11] = [
    NamedBoard::sized("classic", 4, 6),
    NamedBoard::sized("easy", 3, 6),
    NamedBoard::sized("normal", 4, 6),
    NamedBoard::sized("difficult", 5, 6),
    NamedBoard::sized("what", 6, 6),
    NamedBoard { rows: 6, ..NamedBoard::sized("mini", 4, 6) },
    NamedBoard { rows: 12, ..NamedBoard::sized("super", 5, 8) },
    NamedBoard::digits("lock", 3, true),
    NamedBoard::digits("bagels", 3, false),
    NamedBoard::digits("bulls", 4, false),
    NamedBoard { scoring: Scoring::Positional, rows: 8, ..NamedBoard::sized("kids", 3, 4) },
];
