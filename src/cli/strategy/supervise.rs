//! Stands beside a running search: shows how it is doing, and saves its checkpoints.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::budget::Budget;
use crate::cli::watch::Watch;
use crate::cli::{Failure, files};
use crate::strategy::{Builder, Method, StrategyError};

const TICK: Duration = Duration::from_millis(200);

/// Checkpoints come after 1, 2, 4... seconds, until they are this far apart.
const LONGEST_UNSAVED: Duration = Duration::from_secs(60);

/// Runs `work`, which drives `builder`, until it ends, `time` is up or Ctrl-C is pressed.
pub(super) fn run<T>(
    builder: &Builder,
    time: Option<Duration>,
    checkpoint: Option<&Path>,
    work: impl FnOnce(&Budget<'_>) -> Result<T, StrategyError>,
) -> Result<Result<T, StrategyError>, Failure> {
    if let Some(path) = checkpoint {
        if path.exists() {
            files::read_search_file(path, |bytes| builder.resume(bytes))?;
        }
        files::check_writable(path)?;
    }
    let watch = Watch::start(builder.method().name(), time);
    let supervisor = Supervisor { builder, watch: &watch, time, checkpoint };
    let (running, ended) = mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        scope.spawn(|| supervisor.stand_by(ended));
        let result = watch.run(work);
        drop(running);
        result
    });
    supervisor.save();
    match result {
        Err(StrategyError::Stopped(_)) if watch.interrupted() => Err(Failure::Interrupted),
        result => Ok(result),
    }
}

struct Supervisor<'a> {
    builder: &'a Builder,
    watch: &'a Watch,
    time: Option<Duration>,
    checkpoint: Option<&'a Path>,
}

impl Supervisor<'_> {
    fn stand_by(&self, ended: mpsc::Receiver<()>) {
        let (mut shown, mut show_at, mut save_at) = (None, Duration::ZERO, Duration::from_secs(1));
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let now = self.watch.elapsed();
            if let (Method::Best, Some(time)) = (self.builder.method(), self.time) {
                self.watch.show(now.div_duration_f64(time).min(1.0));
            }
            let standing = self.builder.standing();
            if let Some((total, bound)) = standing.filter(|_| standing != shown && now >= show_at) {
                self.watch.say(&format!(
                    "{:7.1} s  total {total}, lower bound {bound}",
                    now.as_secs_f64()
                ));
                (shown, show_at) = (standing, now + now / 8);
            }
            if now >= save_at {
                self.save();
                save_at = now + now.min(LONGEST_UNSAVED);
            }
        }
    }

    /// A failure is told but ends nothing: the search is worth more than its checkpoint.
    fn save(&self) {
        let Some(path) = self.checkpoint else { return };
        let saved = files::write_atomically(path, |out| {
            out.write_all(self.builder.checkpoint().as_bytes())
        });
        if let Err(Failure::Input(message) | Failure::Resource(message)) = saved {
            self.watch.say(&format!("warning: {}", crate::cli::output::printable(&message)));
        }
    }
}
