//! Runs a strategy search under a time limit, while a second thread prints its bounds as they
//! improve, and saves its checkpoints.

use std::path::Path;
use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pegwise_engine::budget::Budget;
use pegwise_engine::strategy::{Method, StrategyBuilder, StrategyError, Tree};

use crate::cli::error::CommandError;
use crate::cli::files;
use crate::cli::output::printable;
use crate::cli::progress::{ProgressLine, ProgressMonitor};

/// How often the supervising thread wakes.
const TICK: Duration = Duration::from_millis(200);

/// Checkpoints come after 1, 2, 4... seconds, until they are this far apart.
const MAX_CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

/// Where no bar can be drawn, as in a log, its figures are first printed after this long, and then
/// whenever the time has doubled.
const FIRST_LOG_ENTRY: Duration = Duration::from_secs(60);

const SLOW_START_NOTICE: &str = "A first strategy comes first. On a board this large, that may take longer than the time limit.";
/// If the first strategy takes longer than this, the notice above is printed.
const SLOW_START: Duration = Duration::from_secs(1);

/// How to run a search: its time limit, and the files that it starts from.
pub(crate) struct SupervisedSearch<'a> {
    pub(super) method: Method,
    pub(super) time: Option<Duration>,
    pub(super) from: Option<&'a Path>,
    pub(super) checkpoint: Option<&'a Path>,
    /// Whether the checkpoint is useless once the search succeeds, so that no last one is saved.
    pub(super) is_checkpoint_temporary: bool,
    /// Whether it splits, runs or merges jobs. Those of `worst-case` need no first strategy.
    pub(super) is_for_jobs: bool,
    /// If it is one search of many, which one. Its progress then shows at once, since many short
    /// searches make a long wait too.
    pub(crate) place: Option<String>,
}

impl SupervisedSearch<'_> {
    pub(crate) fn new(method: Method, time: Option<Duration>) -> Self {
        Self {
            method,
            time,
            from: None,
            checkpoint: None,
            is_checkpoint_temporary: false,
            is_for_jobs: false,
            place: None,
        }
    }

    pub(super) fn for_jobs(method: Method, time: Option<Duration>) -> Self {
        Self { is_for_jobs: true, ..Self::new(method, time) }
    }

    /// Sets up a builder with `make` and runs `work` on it, until that returns, the time is up or a
    /// signal arrives. The inner error is the search's own.
    pub(crate) fn run<T>(
        &self,
        make: impl FnOnce(&Budget<'_>) -> Result<StrategyBuilder, StrategyError>,
        work: impl FnOnce(&StrategyBuilder, &Budget<'_>) -> Result<T, StrategyError>,
    ) -> Result<Result<T, StrategyError>, CommandError> {
        Ok(self.run_keeping_builder(make, work)?.0)
    }

    /// Like [`Self::run`], but also returns the builder, whose cache a proof is written from.
    pub(super) fn run_keeping_builder<T>(
        &self,
        make: impl FnOnce(&Budget<'_>) -> Result<StrategyBuilder, StrategyError>,
        work: impl FnOnce(&StrategyBuilder, &Budget<'_>) -> Result<T, StrategyError>,
    ) -> Result<(Result<T, StrategyError>, Option<StrategyBuilder>), CommandError> {
        let Self { method, time, checkpoint, .. } = *self;
        let mut monitor = match method.is_anytime() {
            true => ProgressMonitor::start_showing_time(&self.label(None), time),
            false => ProgressMonitor::start(&self.label(None), time),
        };
        if self.place.is_some() {
            monitor.line.delay = Duration::ZERO;
        }
        let mut saved_in = None;
        let (result, builder) = match monitor.line.show_during(|| self.set_up(&monitor, make))? {
            Ok(builder) => {
                let supervisor =
                    Supervisor { search: self, builder: &builder, line: &monitor.line };
                let (running, ended) = mpsc::channel::<()>();
                let result = std::thread::scope(|scope| {
                    scope.spawn(|| supervisor.watch_until(ended));
                    let _running = running;
                    monitor.run(|budget| work(&builder, budget))
                });
                if result.is_err() || !self.is_checkpoint_temporary {
                    saved_in = checkpoint.filter(|_| supervisor.save_checkpoint());
                }
                (result, Some(builder))
            }
            Err(error) => (Err(error), None),
        };
        match (result, saved_in) {
            (Err(StrategyError::Stopped(_)), _) if monitor.interrupted() => {
                Err(CommandError::Interrupted)
            }
            (Err(StrategyError::Stopped(_)), Some(path)) => {
                // The bar of any other method shows only the time.
                let percent = (100.0 * monitor.line.figures().0).min(99.0) as u8;
                let at = (method == Method::Optimal).then(|| format!(" at {percent}%"));
                Err(CommandError::resource(format_args!(
                    "The time ran out. The search is saved{} in {}: run the same command again to go on.",
                    at.unwrap_or_default(),
                    path.display()
                )))
            }
            (Err(StrategyError::Stopped(_)), None) if checkpoint.is_some() => {
                Err(CommandError::resource(
                    "The time ran out before any progress was saved. Allow more with --time.",
                ))
            }
            (result, _) => Ok((result, builder)),
        }
    }

    /// Names the search. Without a time limit, the bar of `worst-case` is that of its current `pass`.
    fn label(&self, pass: Option<(usize, usize)>) -> String {
        let what = match pass.filter(|_| self.time.is_none()) {
            Some((guesses, pass)) => format!("trying {guesses} guesses, pass {pass}"),
            None => self.method.name().to_owned(),
        };
        self.place.as_ref().map_or_else(|| what.clone(), |place| format!("{place}, {what}"))
    }

    /// Makes the builder, and loads `--from` and the checkpoint into it. A method that returns its
    /// best so far must have something to return, so the time limit does not apply until it has a
    /// first strategy.
    fn set_up(
        &self,
        monitor: &ProgressMonitor,
        make: impl FnOnce(&Budget<'_>) -> Result<StrategyBuilder, StrategyError>,
    ) -> Result<Result<StrategyBuilder, StrategyError>, CommandError> {
        let is_worst_case = self.method == Method::WorstCase && !self.is_for_jobs;
        let is_anytime = is_worst_case || self.method == Method::Best;
        let (needs_a_tree, said) = (is_anytime && self.time.is_some(), Once::new());
        let stop = || {
            if needs_a_tree && monitor.line.elapsed() > SLOW_START {
                said.call_once(|| monitor.line.say(SLOW_START_NOTICE));
            }
            monitor.interrupted() || monitor.out_of_time() && !needs_a_tree
        };
        let budget = Budget::unlimited().stop_when(&stop);
        let builder = match make(&budget) {
            Ok(builder) => builder,
            refused => return Ok(refused),
        };
        if let Some(path) = self.from {
            files::read_json_file(path, |bytes| builder.start_from(Tree::from_json(bytes)?))?;
        }
        if let Some(path) = self.checkpoint {
            if path.exists() {
                files::read_json_file(path, |bytes| builder.resume(bytes))?;
            }
            files::check_writable(path)?;
        }
        let begins = needs_a_tree || is_worst_case;
        let begun = if begins { builder.begin(&budget) } else { Ok(()) };
        Ok(begun.map(|()| builder).map_err(Into::into))
    }
}

/// The work of the second thread.
struct Supervisor<'a> {
    search: &'a SupervisedSearch<'a>,
    builder: &'a StrategyBuilder,
    line: &'a ProgressLine,
}

impl Supervisor<'_> {
    /// Prints the bounds and saves checkpoints, until the sender of `ended` is dropped.
    fn watch_until(&self, ended: mpsc::Receiver<()>) {
        let (mut shown, mut show_at, mut save_at) = (None, Duration::ZERO, Duration::from_secs(1));
        let mut log_at = FIRST_LOG_ENTRY;
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let (now, label) =
                (self.line.elapsed(), self.search.label(self.builder.worst_case_pass()));
            let say = |text: &str| self.line.say(&format!("{:7.1} s  {text}", now.as_secs_f64()));
            self.line.set_label(&label);
            let (_, figures) = self.line.figures();
            if now >= log_at && !self.line.is_visible() {
                say(&format!("{label}: {figures}"));
                log_at *= 2;
            }
            let standing = self.bounds_line();
            if let Some(bounds) = standing.as_ref().filter(|_| standing != shown && now >= show_at)
            {
                say(bounds);
                (shown, show_at) = (standing, now + now / 8);
            }
            if now >= save_at {
                self.save_checkpoint();
                save_at = now + now.min(MAX_CHECKPOINT_INTERVAL);
            }
        }
    }

    fn bounds_line(&self) -> Option<String> {
        let total = |(total, bound)| format!("total {total}, lower bound {bound}");
        let worst = |(worst, bound)| format!("worst {worst}, lower bound {bound}");
        self.builder.total_and_bound().map(total).or(self.builder.worst_case_and_bound().map(worst))
    }

    /// Returns whether a checkpoint was saved. A failure is only a warning, since the search is
    /// worth more than its checkpoint.
    fn save_checkpoint(&self) -> bool {
        let Some(path) = self.search.checkpoint else { return false };
        let saved = files::write_atomically(path, |out| {
            out.write_all(self.builder.checkpoint().as_bytes())
        });
        if let Err(CommandError::Input(message) | CommandError::Resource(message)) = &saved {
            self.line.say(&format!("warning: {}", printable(message)));
        }
        saved.is_ok()
    }
}
