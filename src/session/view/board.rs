//! A board, and the codes and rows on it.

use serde::Serialize;

use super::colors::{Color, colors_of};
use crate::rules::is_for_children;
use crate::rules::{Board, Clue, Code, Settings, Setup};
use crate::text::board as board_words;
use crate::text::legend::{LegendLine, legend};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BoardView {
    /// A preset's name, or the likes of "5x8, no repeats".
    pub(crate) name: String,
    /// "4 pegs, colors ROYGBW, repeats allowed, standard scoring, 10 guesses"
    pub(crate) description: String,
    /// Starts another game on this board. Only `board` and `colors` are left empty.
    pub(crate) setup: Setup,
    pub(crate) colors: Vec<Color>,
    /// "A code has 4 pegs, and a color may repeat."
    pub(crate) rules: String,
    /// How many secrets there are.
    pub(crate) codes: f64,
    /// Whether the codes are the words of a list, and the colors its letters.
    pub(crate) has_words: bool,
    /// Draw it large and with pictures, and show no decimals.
    pub(crate) for_children: bool,
    /// What each count of a reply means.
    pub(crate) legend: Vec<LegendLine>,
    #[serde(skip)]
    pub(crate) settings: Settings,
}

impl BoardView {
    pub(crate) fn new(settings: Settings) -> Self {
        let Settings { board, rows, .. } = settings;
        Self {
            name: board_words::board_name(&settings),
            description: format!("{board}, {}", board_words::guesses(rows)),
            setup: Setup::of(&settings),
            colors: colors_of(&board),
            rules: board_words::rules(&board),
            codes: board.size() as f64,
            has_words: board.word_list().is_some(),
            for_children: is_for_children(&board),
            legend: legend(&settings),
            settings,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CodeView {
    /// "RWYY"
    pub(crate) text: String,
    /// Places in the palette, from 0.
    pub(crate) colors: Vec<u8>,
    /// "red, white, yellow, yellow"
    pub(crate) words: String,
}

impl CodeView {
    pub(crate) fn new(board: &Board, code: Code) -> Self {
        let colors = code.colors().collect();
        Self { text: board.spell(code), colors, words: board.spell_in_words(code) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RowView {
    pub(crate) guess: CodeView,
    pub(crate) exact: usize,
    pub(crate) misplaced: usize,
    pub(crate) total: usize,
    /// `E-M-`, where each peg has a mark: exact, misplaced or neither.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) marks: Option<String>,
    /// The reply in words: "2 exact, 1 misplaced".
    pub(crate) reply: String,
    #[serde(skip)]
    pub(crate) clue: Clue,
}

impl RowView {
    pub(crate) fn new(settings: &Settings, clue: Clue) -> Self {
        Self {
            guess: CodeView::new(&settings.board, clue.guess.code()),
            exact: clue.reply.exact(),
            misplaced: clue.reply.misplaced(),
            total: clue.reply.total(),
            marks: clue.reply.letters(),
            reply: board_words::reply(settings, clue.reply),
            clue,
        }
    }
}
