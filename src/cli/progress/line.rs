//! The line on standard error that shows a person how some slow work is going.
//!
//! It has a bar and the time left once the work has said how far it has come, and until then the
//! time that has passed. A thread of its own draws it, so it moves even while the work says nothing.

use std::io::Write;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const USUAL_DELAY: Duration = Duration::from_millis(300);
const TIME_BETWEEN_DRAWINGS: Duration = Duration::from_millis(100);
const BAR_LENGTH: u64 = 10_000;

pub(crate) struct ProgressLine {
    started: Instant,
    /// Work that ends sooner than this shows nothing.
    pub(crate) delay: Duration,
    /// If the work runs until a time limit, the bar shows how much of that is used.
    pub(super) shown_limit: Option<Duration>,
    bar: ProgressBar,
    pace: Mutex<Pace>,
}

impl ProgressLine {
    pub(crate) fn new(label: &str) -> Self {
        // indicatif draws on standard error, and only if that is a terminal.
        let bar = ProgressBar::new(BAR_LENGTH).with_prefix(label.to_owned());
        let bar = bar.with_style(style("")).with_finish(ProgressFinish::AndClear);
        Self {
            started: Instant::now(),
            delay: USUAL_DELAY,
            shown_limit: None,
            bar,
            pace: Mutex::default(),
        }
    }

    /// Shows the line while `work` runs, and clears it afterwards.
    pub(crate) fn show_during<T>(&self, work: impl FnOnce() -> T) -> T {
        if !self.is_visible() {
            return work();
        }
        let (running, ended) = mpsc::channel();
        std::thread::scope(|scope| {
            scope.spawn(|| self.draw_until(ended));
            let _running = running;
            work()
        })
    }

    /// Draws until the sender of `ended` is dropped.
    fn draw_until(&self, ended: Receiver<()>) {
        let mut wait = self.delay.saturating_sub(self.elapsed());
        while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            if self.bar.is_finished() {
                self.bar.reset();
            }
            let (fraction, figures) = self.figures();
            let layout =
                if fraction > 0.0 { "{prefix} [{bar:24}] {msg} " } else { "{prefix}: {msg} " };
            self.bar.set_style(style(layout));
            self.bar.update(|bar| bar.set_pos((fraction * BAR_LENGTH as f64) as u64));
            self.bar.set_message(figures);
            wait = TIME_BETWEEN_DRAWINGS;
        }
        self.bar.finish_and_clear();
    }

    /// The fraction that is done, and words for it, such as "45%, 2m left" or "12s so far".
    pub(crate) fn figures(&self) -> (f64, String) {
        let (now, mut pace) = (self.elapsed(), self.pace());
        if let Some(limit) = self.shown_limit {
            pace.fraction = now.div_duration_f64(limit).min(1.0);
        }
        pace.mark(now);
        let percent = (100.0 * pace.fraction) as u8;
        let words = match pace.time_left() {
            _ if pace.fraction == 0.0 => format!("{:#} so far", HumanDuration(now)),
            Some(left) => format!("{percent}%, {:#} left", HumanDuration(left)),
            None => format!("{percent}%"),
        };
        (pace.fraction, words)
    }

    /// Moves the bar to `fraction` of the way.
    pub(crate) fn advance_to(&self, fraction: f64) {
        self.pace().fraction = fraction;
    }

    /// Names the stage that the work is in. In a new stage the time left is estimated afresh.
    pub(crate) fn set_label(&self, label: &str) {
        if self.bar.prefix() != label {
            self.pace().marks.clear();
            self.bar.set_prefix(label.to_owned());
        }
    }

    /// Writes a line to standard error, above this one.
    pub(crate) fn say(&self, line: &str) {
        // A message that cannot be written is no reason to give up a search.
        let _ = self.above(|| writeln!(std::io::stderr(), "{line}"));
    }

    /// Takes the line off the terminal while `print` runs.
    pub(crate) fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub(crate) fn is_visible(&self) -> bool {
        !self.bar.is_hidden()
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn style(layout: &str) -> ProgressStyle {
    ProgressStyle::with_template(layout).expect("the template is valid").progress_chars("=> ")
}

/// Estimates the time left from the last three quarters of the time so far.
///
/// A search advances in bursts, and the longer it runs, the longer they are apart. So the window
/// has to grow with it. It leaves out the start, where a resumed search races through what its
/// checkpoint knows.
#[derive(Default)]
struct Pace {
    fraction: f64,
    /// The fractions at some earlier times, oldest first.
    marks: Vec<(Duration, f64)>,
}

impl Pace {
    /// Notes the fraction at `now`, unless the last mark is recent.
    fn mark(&mut self, now: Duration) {
        if self.marks.last().is_none_or(|&(last, _)| now >= last + last / 100) {
            self.marks.push((now, self.fraction));
        }
    }

    fn time_left(&self) -> Option<Duration> {
        let &(now, done) = self.marks.last()?;
        let start = self.marks.iter().rfind(|&&(time, _)| time <= now / 4);
        let (then, before) = start.copied().unwrap_or(self.marks[0]);
        Duration::try_from_secs_f64((now - then).as_secs_f64() * (1.0 - done) / (done - before))
            .ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_steady_through_a_fast_start_and_long_stalls() {
        let mut pace = Pace::default();
        for second in 1..8000 {
            // Half is done at once, and then a hundredth every 200 seconds.
            pace.fraction = 0.5 + f64::from(second / 200) / 100.0;
            pace.mark(Duration::from_secs(second as u64));
            let left = pace.time_left().map(|left| left.as_secs_f64() / f64::from(10_000 - second));
            match second {
                ..200 => assert_eq!(left, None),
                1000.. => assert!((0.7..1.4).contains(&left.unwrap()), "{second}: {left:?}"),
                _ => {}
            }
        }
    }
}
