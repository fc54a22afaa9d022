//! Rates finished games, which gives each its loss, its luck and its mistakes.
//!
//! One game takes from a millisecond to several seconds, by its board. So a command that was not
//! asked to rate spends only a moment on it, and `--rate` saves its work as it goes.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use pegwise_engine::budget::Budget;
use pegwise_engine::rules::Board;
use pegwise_session::coaching::Rating;
use pegwise_session::game::{Game, Key, Player};
use pegwise_session::text::{counted, with_commas};
use pegwise_session::{Change, Job, Outcome, Query, Request, StatsView, Step};
use rayon::prelude::*;

use super::whose::as_player;
use super::{ask, query};
use crate::cli::error::CommandError;
use crate::cli::progress::ProgressMonitor;
use crate::store::LocalSession;

/// How many games are rated unasked. It is as many as a habit is worked out from.
const MAX_RATED_UNASKED: usize = 30;
/// Ratings are saved after the first game that ends later than this, which bounds what a kill
/// loses. Each batch starts with a coach that remembers nothing, so shorter ones would be slower.
const BATCH_TIME: Duration = Duration::from_secs(3);

/// The player's stats, after rating as many of their latest games as `time_limit` allows.
///
/// If all that is left is a few games on the classic board, they are rated whatever the clock says.
/// That takes about as long as the limit, and a busy machine then shows the same figures.
pub(crate) fn stats_within(
    session: &mut LocalSession,
    time_limit: Duration,
) -> Result<StatsView, CommandError> {
    // The clock starts here, because a long history takes a good part of the time to read.
    let (began, stats) = (Instant::now(), Query::stats(MAX_RATED_UNASKED + 1));
    let mut games = match session.begin(stats.request().clone())? {
        Step::Done(response) => return Ok(stats.answer(response)),
        step => games_to_rate(step),
    };
    let classic = Board::classic();
    let is_quick =
        games.len() <= MAX_RATED_UNASKED && games.iter().all(|it| *it.board() == classic);
    games.truncate(MAX_RATED_UNASKED);
    if games.first().is_some_and(|game| can_save(session, game.key)) {
        let time_left = (!is_quick).then(|| time_limit.saturating_sub(began.elapsed()));
        let monitor = ProgressMonitor::start("Rating", time_left);
        let ratings =
            monitor.run_unless_interrupted(|budget| rate_on_every_core(&games, budget))?;
        // On a disk that cannot keep the ratings, the rest is still worth showing.
        if let Ok(Step::Done(rated)) = session.apply(Change::Rated { ratings }) {
            return Ok(stats.answer(rated));
        }
    }
    Ok(query(session, Query::stats(0))?)
}

/// Whether the saved games can be written. Discarding a `finished` game begins a write, and then
/// changes nothing.
fn can_save(session: &mut LocalSession, finished: Key) -> bool {
    ask(session, Request::Discard { game: finished }).is_ok()
}

/// Deals the games out to the cores in turn, so that the first ones are rated first.
fn rate_on_every_core(games: &[Game], budget: &Budget<'_>) -> Vec<Rating> {
    let cores = rayon::current_num_threads().min(games.len());
    let share = |core| games.iter().skip(core).step_by(cores).cloned().collect();
    (0..cores).into_par_iter().flat_map(|core| rate(share(core), budget)).collect()
}

/// Rates every unrated game of these players, under one progress bar.
pub(crate) fn rate_all(
    session: &mut LocalSession,
    players: impl IntoIterator<Item = Player>,
) -> Result<(), CommandError> {
    let (monitor, mut games) = (ProgressMonitor::start("Rating", None), Vec::new());
    for player in players {
        let request = Request::Stats { rate: usize::MAX };
        games.extend(games_to_rate(as_player(session, player, |it| it.begin(request))?));
    }
    let mut done = 0;
    while done < games.len() && !monitor.interrupted() {
        let rated = monitor.line.show_during(|| rate_batch(session, &games, done, &monitor))?;
        // A game that the coach cannot rate must not hold up the others.
        done += if monitor.interrupted() { rated } else { rated.max(1) };
    }
    if !monitor.interrupted() {
        return Ok(());
    }
    drop(monitor);
    let (done, all) = (with_commas(done as u64), counted(games.len() as u64, "game"));
    writeln!(io::stderr(), "Rated {done} of {all}. Run the command again to rate the rest.")?;
    Err(CommandError::Interrupted)
}

/// Rates the `games` after the first `done` until it is time to save, and saves their ratings.
/// Returns how many it rated.
fn rate_batch(
    session: &mut LocalSession,
    games: &[Game],
    done: usize,
    monitor: &ProgressMonitor,
) -> Result<usize, CommandError> {
    let (rest, began) = (&games[done..], Instant::now());
    let is_due = AtomicBool::new(false);
    // The job reports between two games, so ending the batch there wastes no work.
    let between_games = |fraction: f64| {
        monitor.line.advance_to((done as f64 + fraction * rest.len() as f64) / games.len() as f64);
        is_due.store(began.elapsed() > BATCH_TIME, Relaxed);
    };
    let stop = || monitor.interrupted() || is_due.load(Relaxed);
    let budget = Budget::unlimited().stop_when(&stop).report_to(&between_games);
    let ratings = rate(rest.to_vec(), &budget);
    let rated = ratings.len();
    session.apply(Change::Rated { ratings })?;
    Ok(rated)
}

/// The ratings of as many games as `budget` allows.
fn rate(games: Vec<Game>, budget: &Budget<'_>) -> Vec<Rating> {
    let Ok(Outcome::Change(change)) = Job::Rate(games).run(budget) else { return Vec::new() };
    if let Change::Rated { ratings } = *change { ratings } else { Vec::new() }
}

/// The games that the first step of a `stats` request would rate. The small boards come first, so
/// that one slow game does not keep many quick ones waiting.
fn games_to_rate(step: Step) -> Vec<Game> {
    let Step::Work(job) = step else { return Vec::new() };
    let Job::Rate(mut games) = *job else { return Vec::new() };
    games.sort_by_key(|game| game.board().size());
    games
}

#[cfg(test)]
mod tests {
    use pegwise_engine::rules::Setup;
    use pegwise_session::Mode;

    use super::*;

    fn stats_after(games: usize, board: &str, secret: &str, time_limit: Duration) -> StatsView {
        let session = &mut LocalSession::unsaved();
        for _ in 0..games {
            let setup = Setup { board: Some(board.to_owned()), ..Setup::default() };
            let start = Query::start(setup, Mode::Secret { secret: secret.to_owned() });
            let game = query(session, start).unwrap();
            ask(session, Request::guess(&game, secret, false)).unwrap();
        }
        stats_within(session, time_limit).unwrap()
    }

    #[test]
    fn at_most_thirty_games_are_rated_unasked() {
        assert_eq!(stats_after(32, "2x2", "RO", Duration::MAX).stats.unrated, 2);
    }

    #[test]
    fn thirty_classic_games_are_rated_however_busy_the_machine_is() {
        let view = stats_after(30, "classic", "RROY", Duration::ZERO);
        assert_eq!((view.stats.unrated, view.habit.games), (0, 30));
        assert!(view.stats.unassisted().loss.is_some());
    }
}
