//! Games and boards as a front end draws them. No view holds a secret before the end.

use serde::Serialize;

use super::colors::colors_of;
use super::state::Host;
use super::{Color, Date, Game, Key, Origin, Saved, Skill, Status, breaker, words};
use crate::rules::{Board, Clue, Code, PRESETS, Settings, Setup};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct BoardView {
    /// A preset's name, or the likes of "5x8, no repeats".
    pub(crate) name: String,
    /// "4 pegs, colors ROYGBW, repeats allowed, standard scoring, 10 guesses"
    pub(crate) description: String,
    /// Starts another game on this board. Only `board` and `colors` are left empty.
    pub(crate) setup: Setup,
    pub(crate) colors: Vec<Color>,
    #[serde(skip)]
    pub(crate) settings: Settings,
}

impl BoardView {
    pub(crate) fn new(settings: Settings) -> Self {
        let Settings { board, rows, feedback } = settings;
        Self {
            name: words::board_name(&settings),
            description: format!("{board}, {}", words::guesses(rows)),
            setup: Setup {
                board: None,
                pegs: Some(board.pegs()),
                colors: None,
                palette: Some(board.palette().to_string()),
                repeats: Some(board.repeats()),
                guesses: Some(rows),
                scoring: Some(board.scoring()),
                feedback: Some(feedback),
            },
            colors: colors_of(board.palette()),
            settings,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
pub(crate) struct RowView {
    pub(crate) guess: CodeView,
    pub(crate) exact: usize,
    pub(crate) misplaced: usize,
    pub(crate) total: usize,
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
            reply: words::reply(settings, clue.reply),
            clue,
        }
    }
}

/// How a game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Secret,
    Daily,
    Evasive,
    Puzzle,
    Breaker,
}

impl Game {
    pub(crate) fn kind(&self) -> Kind {
        match (self.host, self.origin) {
            (Host::Player, _) => Kind::Breaker,
            (Host::Evasive(_), _) => Kind::Evasive,
            _ if !self.given.is_empty() => Kind::Puzzle,
            (_, Origin::Daily { .. }) => Kind::Daily,
            _ => Kind::Secret,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct GameView {
    pub(crate) key: Key,
    pub(crate) kind: Kind,
    /// "Daily 2026-03-29"
    pub(crate) title: String,
    /// What the player is to do, in a sentence or two.
    pub(crate) goal: String,
    pub(crate) board: BoardView,
    /// A puzzle's clues. The coach numbers the rows on from them.
    pub(crate) clues: Vec<RowView>,
    pub(crate) rows: Vec<RowView>,
    pub(crate) status: Status,
    pub(crate) assisted: bool,
    pub(crate) resigned: bool,
    /// This and the fields below are empty until the game is over.
    pub(crate) secret: Option<CodeView>,
    /// How it ended, the headline first.
    pub(crate) ending: Vec<String>,
    pub(crate) id: Option<String>,
    /// The result in emoji, which gives no color away.
    pub(crate) share: Option<String>,
    /// The daily games won in a row, up to this one.
    pub(crate) streak: usize,
}

impl GameView {
    pub(crate) fn new(game: &Game, streak: usize) -> Self {
        let rows =
            |clues: &[Clue]| clues.iter().map(|&c| RowView::new(&game.settings, c)).collect();
        let over = game.is_over();
        let secret = game.secret().filter(|_| over);
        let mut ending = if over { words::ending(game, streak) } else { Vec::new() };
        if let (Host::Player, Some(secret)) = (game.host, secret) {
            let checked = breaker::check(game, secret);
            if !checked.repairs.is_empty() {
                ending.extend(checked.sentences);
                ending.extend(checked.repairs.into_iter().map(|repair| repair.text));
            }
        }
        Self {
            key: game.key,
            kind: game.kind(),
            title: words::title(game),
            goal: words::goal(game),
            board: BoardView {
                name: words::board_name(&game.nominal_settings()),
                ..BoardView::new(game.settings)
            },
            clues: rows(&game.given),
            rows: rows(&game.moves),
            status: game.status(),
            assisted: game.assisted,
            resigned: game.resigned,
            secret: secret.map(|code| CodeView::new(game.board(), code)),
            ending,
            id: over.then(|| game.id()).flatten(),
            share: (over && game.host != Host::Player).then(|| words::share(game, streak)),
            streak,
        }
    }
}

/// One line of the history.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Entry {
    pub(crate) number: u32,
    pub(crate) key: Key,
    pub(crate) kind: Kind,
    pub(crate) title: String,
    pub(crate) board: String,
    pub(crate) status: Status,
    /// "won in 5"
    pub(crate) result: String,
    pub(crate) guesses: usize,
    pub(crate) assisted: bool,
    /// When it was last played, in milliseconds since 1970 UTC.
    pub(crate) time: i64,
    pub(crate) skill: Option<Skill>,
}

impl Entry {
    pub(crate) fn new(Saved { number, game }: &Saved) -> Self {
        Self {
            number: *number,
            key: game.key,
            kind: game.kind(),
            title: words::title(game),
            board: words::board_name(&game.nominal_settings()),
            status: game.status(),
            result: words::result(game),
            guesses: game.moves.len(),
            assisted: game.assisted,
            time: game.updated,
            skill: game.skill,
        }
    }
}

/// What a new-game screen shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Menu {
    pub(crate) presets: Vec<BoardView>,
    /// The board that was chosen last.
    pub(crate) choice: BoardView,
    /// The game to continue.
    pub(crate) unfinished: Option<GameView>,
    pub(crate) today: Date,
    /// The daily games won in a row, up to today or yesterday.
    pub(crate) streak: usize,
}

impl Menu {
    pub(crate) fn new(
        choice: Option<Setup>,
        unfinished: Option<&Game>,
        today: Date,
        streak: usize,
    ) -> Self {
        // A second name for the same board is no second choice.
        let distinct = PRESETS.iter().filter_map(|preset| {
            Some(BoardView::new(preset.settings())).filter(|view| view.name == preset.name)
        });
        let choice = choice.and_then(|setup| setup.check().ok());
        Self {
            presets: distinct.collect(),
            choice: BoardView::new(choice.unwrap_or_else(|| PRESETS[0].settings())),
            unfinished: unfinished.map(|game| GameView::new(game, 0)),
            today,
            streak,
        }
    }
}
