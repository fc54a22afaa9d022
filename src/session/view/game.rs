//! One game, as it stands.

use serde::Serialize;

use super::board::{BoardView, CodeView, RowView};
use super::proposal::ProposalView;
use crate::game::{Awaiting, CodesLeft, Deal, Game, Key, Kind, PencilMark, Status};
use crate::rules::{Board, Clue};
use crate::text::board::board_name;
use crate::text::game as words;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// The player's own marks.
    pub(crate) pencil: Vec<PencilMark>,
    pub(crate) status: Status,
    pub(crate) awaiting: Awaiting,
    /// Changes with every move. A `reply` request sends it back.
    pub(crate) revision: String,
    pub(crate) assisted: bool,
    pub(crate) resigned: bool,
    /// This and the fields below are empty until the game is over.
    pub(crate) secret: Option<CodeView>,
    /// "You did it!"
    pub(crate) headline: String,
    /// What else there is to say, beside a drawing of the secret.
    pub(crate) remarks: Vec<String>,
    /// The headline, the secret in words, and the remarks.
    pub(crate) ending: Vec<String>,
    /// The secret in words, if it was not found.
    pub(crate) missed: Option<String>,
    /// Whether to offer a review of the player's guesses.
    pub(crate) reviewable: bool,
    /// Whether a puzzle's solution is shown unasked.
    pub(crate) shows_solution: bool,
    /// Whether `share` says more than `share_result`.
    pub(crate) invites: bool,
    /// How many turns `retry` can start from.
    pub(crate) retries: usize,
    /// The label for an `again` request.
    pub(crate) again: Option<&'static str>,
    pub(crate) id: Option<String>,
    /// The result in emoji, which gives no color away.
    pub(crate) share_result: Option<String>,
    /// That result, and the command that plays the same game.
    pub(crate) share: Option<String>,
    /// The daily games won in a row, up to this one.
    pub(crate) streak: usize,
}

impl GameView {
    pub(crate) fn new(game: &Game, streak: usize) -> Self {
        let rows =
            |clues: &[Clue]| clues.iter().map(|&c| RowView::new(&game.settings, c)).collect();
        let (awaiting, kind, over) = (game.awaiting(), game.kind(), game.is_over());
        let (mut headline, mut remarks, mut ending) = (String::new(), Vec::new(), Vec::new());
        if over {
            (headline, remarks) = (words::headline(game), remarks_on(game, streak));
            ending = [vec![headline.clone()], words::disclosure(game), remarks.clone()].concat();
            ending.extend(words::cheer(game).filter(|_| !game.found()));
            headline = words::cheer(game).unwrap_or(headline);
        }
        let share_result = (over && kind != Kind::Breaker).then(|| words::share(game, streak));
        let invite = |result: &String| match words::invitation(game) {
            Some(invitation) => format!("{result}\n{invitation}"),
            None => result.clone(),
        };
        Self {
            key: game.key,
            kind,
            title: words::title(game),
            goal: words::goal(game),
            board: BoardView {
                name: board_name(&game.nominal_settings()),
                ..BoardView::new(game.settings)
            },
            clues: rows(&game.given),
            rows: rows(&game.moves),
            pencil: game.pencil.clone(),
            status: game.status(),
            awaiting,
            revision: game.revision(),
            assisted: game.assisted,
            resigned: game.resigned,
            secret: game.secret().filter(|_| over).map(|code| CodeView::new(game.board(), code)),
            headline,
            remarks,
            ending,
            missed: words::missed(game).filter(|_| over),
            reviewable: game.is_reviewable(),
            shows_solution: kind == Kind::Puzzle && game.status() == Status::Lost,
            invites: share_result.is_some() && words::invitation(game).is_some(),
            retries: game.retries(),
            again: over.then(|| words::again(kind)),
            id: Deal::of(game).filter(|_| over).map(|deal| deal.id()),
            share: share_result.as_ref().map(invite),
            share_result,
            streak,
        }
    }

    /// The turn that comes next, from 1.
    pub(crate) fn turn(&self) -> usize {
        self.rows.len() + 1
    }
}

fn remarks_on(game: &Game, streak: usize) -> Vec<String> {
    let found = game.secret().filter(|_| game.kind() == Kind::Breaker);
    match found.map(|secret| ProposalView::checked(game, secret)) {
        Some(checked) if !checked.repairs.is_empty() => checked.into_lines(),
        _ => Vec::from_iter(words::streak(game, streak)),
    }
}

/// How many codes fit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Left {
    pub(crate) codes: f64,
    pub(crate) exact: bool,
    /// "256 codes left"
    pub(crate) text: String,
}

impl Left {
    pub(crate) fn new(board: &Board, left: CodesLeft) -> Self {
        let codes = match left {
            CodesLeft::Exactly(count) | CodesLeft::AtLeast(count) => count as f64,
            CodesLeft::About(estimate) => estimate,
        };
        Self {
            codes,
            exact: matches!(left, CodesLeft::Exactly(_)),
            text: words::codes_left(board, left),
        }
    }
}
