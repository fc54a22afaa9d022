//! Runs a job for a page: within its time limit, and with progress a few times a second.
//! The server and the static site's worker each bring their own clock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Job, Outcome, Refusal};
use crate::budget::Budget;

/// As long as `pegwise solve` searches by default.
const HELPER_SECONDS: f64 = 10.0;
const REPORTS_A_SECOND: f64 = 10.0;

/// A job's view of the outside world.
pub(crate) struct Pace<'a> {
    /// The seconds since the job began.
    pub(crate) clock: &'a (dyn Fn() -> f64 + Sync),
    pub(crate) abandoned: &'a (dyn Fn() -> bool + Sync),
    pub(crate) progress: &'a (dyn Fn(f64) + Sync),
}

impl Pace<'_> {
    pub(crate) fn run(&self, job: Job) -> Result<Outcome, Refusal> {
        let last_tick = AtomicU64::new(0);
        let report = |fraction| {
            let tick = ((self.clock)() * REPORTS_A_SECOND) as u64;
            if last_tick.fetch_max(tick, Relaxed) < tick {
                (self.progress)(fraction);
            }
        };
        let Some(limit) = time_limit(&job) else {
            return job.run(&Budget::unlimited().stop_when(self.abandoned).report_to(&report));
        };
        // Such a job may go on to its limit, so the time is its progress.
        let stop = || {
            let used = (self.clock)() / limit;
            report(used.min(1.0));
            used >= 1.0 || (self.abandoned)()
        };
        job.run(&Budget::unlimited().stop_when(&stop))
    }
}

/// Any other job sets its own allowance of steps, or ends when the player stops it.
fn time_limit(job: &Job) -> Option<f64> {
    match job {
        Job::Solve(_) => Some(HELPER_SECONDS),
        Job::Strategy(order) => order.seconds().map(|seconds| seconds.max(1.0)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use serde_json::json;

    use super::*;
    use crate::session::{RefusalKind, Response};

    fn search(method: &str) -> Job {
        let order = json!({ "method": method, "setup": { "board": "4x9" }, "seconds": 2 });
        Job::Strategy(serde_json::from_value(order).unwrap())
    }

    #[test]
    fn the_best_method_reports_its_time_and_hands_in_a_strategy_at_the_limit() {
        let (readings, reports) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let pace = Pace {
            clock: &|| readings.fetch_add(1, Relaxed) as f64 / 1000.0,
            abandoned: &|| false,
            progress: &|fraction| reports.lock().unwrap().push(fraction),
        };
        assert!(matches!(pace.run(search("best")), Ok(Outcome::Done(Response::Strategy(_)))));
        let reports = reports.into_inner().unwrap();
        assert!(reports.is_sorted() && (19..=22).contains(&reports.len()), "{reports:?}");
    }

    #[test]
    fn an_abandoned_search_stops() {
        let pace = Pace { clock: &|| 0.0, abandoned: &|| true, progress: &|_| () };
        assert_eq!(pace.run(search("optimal")).unwrap_err().kind, RefusalKind::Stopped);
    }
}
