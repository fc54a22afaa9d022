//! Sends requests to the session that holds the saved games, for the commands that use them.
//!
//! | file | job |
//! |---|---|
//! | `whose.rs` | finds the player that a typed name means |
//! | `damage.rs` | names the games and matches that cannot be read |
//! | `rating.rs` | rates games for `stats` and `players` |

pub(super) mod damage;
pub(super) mod rating;
pub(super) mod whose;

use pegwise_session::text::{counted, joined};
use pegwise_session::{GameSelector, GameView, Query, Request, RequestError, Response, Step};

use super::progress::ProgressMonitor;
use crate::store::LocalSession;

/// Sends a request and waits for its answer. Slow work shows a progress bar, and stops at Ctrl-C.
pub(super) fn ask(session: &mut LocalSession, request: Request) -> Result<Response, RequestError> {
    match session.begin(request)? {
        Step::Done(response) => Ok(response),
        Step::Work(job) => {
            let mut monitor = ProgressMonitor::start(job.activity(), None);
            let answer = monitor.run(|budget| session.finish(Step::Work(job), budget));
            // A Ctrl-C that came too late to stop the job has to stop what comes next.
            monitor.uses_up_ctrl_c = answer.is_err();
            answer
        }
    }
}

/// Like [`ask`], for a request whose kind of answer is known.
pub(super) fn query<A>(session: &mut LocalSession, query: Query<A>) -> Result<A, RequestError> {
    query.send(|request| ask(session, request))
}

/// The game with this `number` in the history, or without a number the one that `last` picks.
pub(super) fn find_game(
    session: &mut LocalSession,
    number: Option<u32>,
    last: GameSelector,
) -> Result<GameView, RequestError> {
    query(session, Query::find(number.map_or(last, GameSelector::Number)))
}

/// "3 games, 1 match and 2 ladders". The matches and the ladders are left out if there are none.
pub(super) fn records(games: usize, matches: usize, ladders: usize) -> String {
    let others = [(matches, "match"), (ladders, "ladder")].into_iter().filter(|it| it.0 > 0);
    let all = [(games, "game")].into_iter().chain(others);
    joined(&Vec::from_iter(all.map(|(count, noun)| counted(count as u64, noun))), "and")
}
