//! Board options as a person gives them, and the checked settings that they become.

use serde::{Deserialize, Serialize};

use super::named_boards::{DIGITS, NAMED_BOARDS, NamedBoard};
use super::{Board, BoardError, Feedback, MAX_ROWS, Palette, Scoring};

/// A named board, to offer as a choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Preset {
    pub(crate) name: &'static str,
}

impl Preset {
    pub(crate) fn settings(&self) -> Settings {
        let setup = Setup { board: Some(self.name.to_owned()), ..Setup::default() };
        setup.check().expect("every preset is a board")
    }
}

pub(crate) const PRESETS: [Preset; NAMED_BOARDS.len()] = {
    let mut presets = [Preset { name: "" }; NAMED_BOARDS.len()];
    let mut index = 0;
    while index < presets.len() {
        presets[index].name = NAMED_BOARDS[index].name;
        index += 1;
    }
    presets
};

/// Board options, unchecked. Whatever is given overrides the named `board`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default)]
pub(crate) struct Setup {
    pub(crate) board: Option<String>,
    pub(crate) pegs: Option<usize>,
    pub(crate) colors: Option<usize>,
    pub(crate) palette: Option<String>,
    pub(crate) repeats: Option<bool>,
    pub(crate) guesses: Option<usize>,
    pub(crate) scoring: Option<Scoring>,
    pub(crate) feedback: Option<Feedback>,
}

/// A board, with how a game on it is played and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) board: Board,
    pub(crate) rows: usize,
    pub(crate) feedback: Feedback,
}

impl Setup {
    pub(crate) fn check(&self) -> Result<Settings, BoardError> {
        let find = |name: &str| NamedBoard::find(name).ok_or_else(|| BoardError::Name(name.into()));
        let preset = self.board.as_deref().map_or(Ok(NAMED_BOARDS[0]), find)?;
        let palette = match (&self.palette, self.colors) {
            (Some(symbols), _) => Palette::new(symbols)?,
            (None, None) if preset.digits => Palette::new(DIGITS)?,
            (None, colors) => Palette::built_in(colors.unwrap_or(preset.colors))?,
        };
        let symbols = palette.symbols().len();
        if let Some(colors) = self.colors.filter(|&colors| colors != symbols) {
            return Err(BoardError::PaletteSize { symbols, colors });
        }
        let board = Board::with_palette(self.pegs.unwrap_or(preset.pegs), palette)?
            .with_repeats(self.repeats.unwrap_or(preset.repeats))?
            .with_scoring(self.scoring.unwrap_or_default());
        let rows = self.guesses.unwrap_or(preset.rows);
        if !(1..=MAX_ROWS).contains(&rows) {
            return Err(BoardError::Rows(rows));
        }
        Ok(Settings { board, rows, feedback: self.feedback.unwrap_or_default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> Setup {
        Setup { board: Some(name.into()), ..Setup::default() }
    }

    #[test]
    fn presets_are_the_documented_boards() {
        for (name, size, rows) in [
            ("classic", 1296, 10),
            ("easy", 216, 10),
            ("normal", 1296, 10),
            ("difficult", 7776, 10),
            ("what", 46656, 10),
            ("mini", 1296, 6),
            ("Super", 32768, 12),
            ("lock", 1000, 10),
            ("bagels", 720, 10),
            ("bulls", 5040, 10),
            ("2X9", 81, 10),
        ] {
            let settings = named(name).check().unwrap();
            assert_eq!((settings.board.size(), settings.rows), (size, rows), "{name}");
        }
    }

    #[test]
    fn other_options_override_the_preset() {
        let setup = Setup { pegs: Some(5), repeats: Some(true), ..named("bulls") };
        assert_eq!(setup.check().unwrap().board.size(), 100_000);
    }

    #[test]
    fn bad_options_name_their_cause() {
        assert_eq!(named("17x6").check(), Err(BoardError::Pegs(17)));
        assert_eq!(named("4x1").check(), Err(BoardError::Colors(1)));
        assert_eq!(named("big").check(), Err(BoardError::Name("big".into())));
        let palette = |text: &str| Setup { palette: Some(text.into()), ..Setup::default() }.check();
        assert_eq!(palette("RGr"), Err(BoardError::RepeatedSymbol('R')));
        assert_eq!(palette("R,G"), Err(BoardError::Symbol(',')));
    }
}
