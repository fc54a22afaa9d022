//! A player's record. Games that are not a fair test are counted apart.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use super::{Date, Game, Kind, Origin, Refusal, Saves, Skill, Status, words};
use crate::rules::Board;

/// A trend has this many points at most.
const TREND_POINTS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Stats {
    /// Every finished game.
    pub(crate) played: usize,
    pub(crate) won: usize,
    pub(crate) unfinished: usize,
    /// Finished games whose loss and luck are not worked out yet.
    pub(crate) unrated: usize,
    pub(crate) daily: Daily,
    /// The most played first.
    pub(crate) boards: Vec<BoardStats>,
}

/// A day joins a streak if one of its daily games was won without help.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Daily {
    pub(crate) played: usize,
    pub(crate) won: usize,
    pub(crate) streak: usize,
    pub(crate) best_streak: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct BoardStats {
    pub(crate) name: String,
    pub(crate) board: Board,
    pub(crate) rows: usize,
    pub(crate) played: usize,
    pub(crate) won: usize,
    /// Each game is in exactly one. Unassisted games come first, if there are any.
    pub(crate) groups: Vec<Group>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Category {
    Unassisted,
    Evasive,
    Puzzle,
    Assisted,
    Retry,
    Chosen,
    Breaker,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Group {
    pub(crate) category: Category,
    pub(crate) label: &'static str,
    pub(crate) played: usize,
    pub(crate) won: usize,
    /// Wins in a row, up to the last game.
    pub(crate) streak: usize,
    pub(crate) best_streak: usize,
    /// The codes found in 1 guess, in 2, and so on.
    pub(crate) histogram: Vec<usize>,
    pub(crate) mean_guesses: Option<f64>,
    /// Over all the rated games.
    pub(crate) mean: Option<Mean>,
    /// The rated games in runs of about equal length, the earliest first.
    pub(crate) trend: Vec<Mean>,
}

/// The mean loss and luck of some games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Mean {
    pub(crate) games: usize,
    /// When the last of them ended, in milliseconds since 1970 UTC.
    pub(crate) time: i64,
    pub(crate) loss: f64,
    pub(crate) luck: f64,
    /// False if any rating is an estimate.
    pub(crate) exact: bool,
}

impl Stats {
    /// `games` are in the order that they were last played.
    pub(super) fn new(games: &[Game], today: Date) -> Self {
        let finished: Vec<&Game> = games.iter().filter(|game| game.is_over()).collect();
        let mut by_board: HashMap<_, Vec<&Game>> = HashMap::new();
        for game in &finished {
            by_board.entry((game.board(), game.nominal_settings().rows)).or_default().push(game);
        }
        let mut boards: Vec<_> = by_board.values().map(|games| BoardStats::new(games)).collect();
        boards.sort_by_key(|board| (Reverse(board.played), board.name.clone()));
        Self {
            played: finished.len(),
            won: wins(&finished),
            unfinished: games.len() - finished.len(),
            unrated: finished.iter().filter(|g| g.is_ratable() && g.skill.is_none()).count(),
            daily: Daily::new(&finished, today),
            boards,
        }
    }
}

impl BoardStats {
    fn new(games: &[&Game]) -> Self {
        let mut groups: BTreeMap<_, Vec<&Game>> = BTreeMap::new();
        for game in games {
            groups.entry(Category::of(game)).or_default().push(game);
        }
        let settings = games[0].nominal_settings();
        Self {
            name: words::board_name(&settings),
            board: settings.board,
            rows: settings.rows,
            played: games.len(),
            won: wins(games),
            groups: groups.iter().map(|(&category, games)| Group::new(category, games)).collect(),
        }
    }
}

impl Category {
    fn of(game: &Game) -> Self {
        match (game.kind(), game.origin) {
            (Kind::Breaker, _) => Self::Breaker,
            (_, Origin::Retry { .. }) => Self::Retry,
            _ if game.assisted => Self::Assisted,
            (Kind::Evasive, _) => Self::Evasive,
            (_, Origin::Seed | Origin::Id | Origin::Chosen) => Self::Chosen,
            (Kind::Puzzle, _) => Self::Puzzle,
            _ => Self::Unassisted,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Unassisted => "Unassisted",
            Self::Evasive => "Evasive host",
            Self::Puzzle => "Puzzles",
            Self::Assisted => "Assisted",
            Self::Retry => "Retries",
            Self::Chosen => "Chosen secret",
            Self::Breaker => "Your own code",
        }
    }
}

impl Group {
    fn new(category: Category, games: &[&Game]) -> Self {
        let runs = || games.split(|game| game.status() == Status::Lost).map(<[_]>::len);
        let found = || games.iter().filter(|game| game.found()).map(|game| game.moves.len());
        let mut histogram = vec![0; found().max().unwrap_or(0)];
        found().for_each(|guesses| histogram[guesses - 1] += 1);
        let rated: Vec<_> = games.iter().filter_map(|g| Some((g.updated, g.skill?))).collect();
        let points = rated.len().min(TREND_POINTS);
        let run = |point| &rated[point * rated.len() / points..(point + 1) * rated.len() / points];
        Self {
            category,
            label: category.label(),
            played: games.len(),
            won: wins(games),
            streak: runs().next_back().unwrap_or(0),
            best_streak: runs().max().unwrap_or(0),
            mean_guesses: (!histogram.is_empty())
                .then(|| found().sum::<usize>() as f64 / found().count() as f64),
            histogram,
            mean: Mean::of(&rated),
            trend: (0..points).filter_map(|point| Mean::of(run(point))).collect(),
        }
    }
}

impl Mean {
    fn of(rated: &[(i64, Skill)]) -> Option<Self> {
        let skills = || rated.iter().map(|(_, skill)| skill);
        Some(Self {
            games: rated.len(),
            time: rated.last()?.0,
            loss: skills().map(|skill| skill.loss).sum::<f64>() / rated.len() as f64,
            luck: skills().map(|skill| skill.luck).sum::<f64>() / rated.len() as f64,
            exact: skills().all(|skill| skill.exact),
        })
    }
}

impl Daily {
    fn new(finished: &[&Game], today: Date) -> Self {
        let dailies: Vec<&Game> =
            finished.iter().copied().filter(|g| g.kind() == Kind::Daily).collect();
        let kept = dailies.iter().filter_map(|game| kept_day(game)).filter(|&date| date <= today);
        let days: Vec<Date> = kept.collect::<BTreeSet<_>>().into_iter().collect();
        let runs = || days.chunk_by(|a, b| a.number() + 1 == b.number());
        let alive =
            |run: &&[Date]| run.last().is_some_and(|day| day.number() + 1 >= today.number());
        Self {
            played: dailies.len(),
            won: wins(&dailies),
            streak: runs().next_back().filter(alive).map_or(0, <[_]>::len),
            best_streak: runs().map(<[_]>::len).max().unwrap_or(0),
        }
    }
}

fn wins(games: &[&Game]) -> usize {
    games.iter().filter(|game| game.status() == Status::Won).count()
}

/// The day that this game adds to a streak.
fn kept_day(game: &Game) -> Option<Date> {
    match game.origin {
        Origin::Daily { date } if game.status() == Status::Won && !game.assisted => Some(date),
        _ => None,
    }
}

/// The days in a row that end on `last`. It reads only those days' games.
pub(super) fn streak_up_to(saves: &mut dyn Saves, last: Date) -> Result<usize, Refusal> {
    let mut streak = 0;
    for date in std::iter::successors(Some(last), |date| date.previous()) {
        if !saves.dailies(date)?.iter().any(|game| kept_day(game).is_some()) {
            break;
        }
        streak += 1;
    }
    Ok(streak)
}

/// A streak is alive until a whole day has been missed.
pub(super) fn current_streak(saves: &mut dyn Saves, today: Date) -> Result<usize, Refusal> {
    match (streak_up_to(saves, today)?, today.previous()) {
        (0, Some(yesterday)) => streak_up_to(saves, yesterday),
        (streak, _) => Ok(streak),
    }
}
