//! A review, as a front end draws it.

use serde::Serialize;

use crate::coach::{Certainty, Review, Turn, TurnLabel};
use crate::game::Skill;
use crate::rules::{Board, Guess, Reply};
use crate::text::coach::summary;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewView {
    /// The mean number of guesses that perfect play needs from the start.
    pub(crate) par: f64,
    pub(crate) par_rating: Certainty,
    pub(crate) turns: Vec<TurnView>,
    /// The sum of the turns' losses.
    pub(crate) loss: f64,
    /// The sum of the turns' luck; below 0 it is bad luck.
    pub(crate) luck: f64,
    /// The guesses that perfect play would still need: 0 if the game was won.
    pub(crate) remaining: f64,
    /// Exact only if every turn's is.
    pub(crate) rating: Certainty,
    /// "5 guesses = par 4.34 + 0.15 lost + 0.51 of bad luck"
    pub(crate) summary: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TurnView {
    pub(crate) guess: String,
    pub(crate) exact: usize,
    pub(crate) misplaced: usize,
    /// `"E-M-"`, where each peg has a mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    marks: Option<String>,
    /// The same as a value.
    #[serde(skip)]
    pub(crate) reply: Reply,
    /// The codes that fit before the guess. The largest board's 2^64 shows as one less.
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) before: u64,
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) after: u64,
    /// False if `before` or `after` is an estimate.
    pub(crate) counts_exact: bool,
    /// Whether the guess could have been the secret.
    pub(crate) fits: bool,
    pub(crate) loss: f64,
    pub(crate) luck: f64,
    /// A guess with no loss: the one played, if that had none.
    pub(crate) best: String,
    /// The same, unless it is the one played.
    #[serde(skip)]
    pub(crate) better: Option<Guess>,
    pub(crate) label: TurnLabel,
    pub(crate) rating: Certainty,
}

impl ReviewView {
    pub(crate) fn new(board: &Board, review: &Review) -> Self {
        let &Review { par, par_rating, loss, luck, remaining, rating, .. } = review;
        let turns = review.turns.iter().map(|turn| TurnView::new(board, turn)).collect();
        Self { par, par_rating, turns, loss, luck, remaining, rating, summary: summary(review) }
    }
}

impl TurnView {
    fn new(board: &Board, turn: &Turn) -> Self {
        let &Turn { clue, before, after, counts_exact, fits, loss, luck, better, label, rating } =
            turn;
        Self {
            guess: board.spell(clue.guess.code()),
            exact: clue.reply.exact(),
            misplaced: clue.reply.misplaced(),
            marks: clue.reply.letters(),
            reply: clue.reply,
            before,
            after,
            counts_exact,
            fits,
            loss,
            luck,
            best: board.spell(better.unwrap_or(clue.guess).code()),
            better,
            label,
            rating,
        }
    }
}

impl From<&ReviewView> for Skill {
    fn from(review: &ReviewView) -> Self {
        Self { loss: review.loss, luck: review.luck, exact: review.rating == Certainty::Exact }
    }
}
