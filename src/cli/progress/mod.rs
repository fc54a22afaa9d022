//! Runs slow work under a [`ProgressLine`], and stops it at Ctrl-C or a time limit.
//!
//! The engine has no clock and handles no signals. It asks its [`Budget`] whether to go on, and
//! tells it how far the work has come. A [`ProgressMonitor`] supplies that budget.

mod line;

use std::time::Duration;

pub(super) use line::ProgressLine;
use pegwise_engine::budget::Budget;

use super::error::CommandError;
use crate::signals::{self, StopGuard};

/// While one of these exists, a signal such as Ctrl-C cancels the work instead of ending the
/// process.
pub(super) struct ProgressMonitor {
    _hold: StopGuard,
    limit: Option<Duration>,
    pub(super) line: ProgressLine,
    /// Whether a Ctrl-C ends only this work, and not the command.
    pub(super) uses_up_ctrl_c: bool,
}

impl ProgressMonitor {
    pub(super) fn start(label: &str, limit: Option<Duration>) -> Self {
        signals::clear_handled_interrupt();
        Self {
            _hold: StopGuard::new(),
            limit,
            line: ProgressLine::new(label),
            uses_up_ctrl_c: true,
        }
    }

    /// Like [`Self::start`], but the bar shows how much of the time limit is used. This suits work
    /// that goes on until then, or that cannot tell how far it has come.
    pub(super) fn start_showing_time(label: &str, limit: Option<Duration>) -> Self {
        let mut monitor = Self::start(label, limit);
        monitor.line.shown_limit = limit;
        monitor
    }

    /// Runs `work` with a budget that is cancelled by a signal or by the time limit.
    pub(super) fn run<T>(&self, work: impl FnOnce(&Budget<'_>) -> T) -> T {
        let stop = || self.interrupted() || self.out_of_time();
        let advance = |fraction| self.line.advance_to(fraction);
        self.line.show_during(|| work(&Budget::unlimited().stop_when(&stop).report_to(&advance)))
    }

    /// Like [`Self::run`], for work whose result is worthless if a signal cut it short.
    pub(super) fn run_unless_interrupted<T>(
        &self,
        work: impl FnOnce(&Budget<'_>) -> T,
    ) -> Result<T, CommandError> {
        let result = self.run(work);
        if self.interrupted() { Err(CommandError::Interrupted) } else { Ok(result) }
    }

    pub(super) fn interrupted(&self) -> bool {
        signals::is_stopping()
    }

    pub(super) fn out_of_time(&self) -> bool {
        self.limit.is_some_and(|limit| self.line.elapsed() >= limit)
    }
}

impl Drop for ProgressMonitor {
    fn drop(&mut self) {
        if self.uses_up_ctrl_c {
            signals::mark_interrupt_handled();
        }
    }
}
