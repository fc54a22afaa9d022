//! The options of `pegwise solve`, and the helper's work under them.

use std::path::PathBuf;
use std::time::Duration;

use crate::cli::board_args::BoardArgs;
use crate::cli::failure::Failure;
use crate::cli::input::read_file;
use crate::cli::watch::{Watch, parse_seconds};
use crate::notation::{ClueList, MAX_FILE_BYTES};
use crate::rules::Setup;
use crate::session::helper::{self, ClueFile, Inquiry, ReportView};
use crate::solve::Question;
use crate::strategy::Tree;
use crate::text::setup::Audience;
use crate::text::solve::UNDECIDED;

const EXAMPLES: &str = "\
Examples:
  pegwise solve RROO:1,0 RYGG:0,1         a clue is GUESS:EXACT,MISPLACED
  pegwise solve 682:1,0 614:0,1 206:0,2   a lock puzzle
  pegwise solve --file clues.csv          a clue a line, or CSV
  pegwise solve                           I guess, and you reply";

/// Find the codes that fit some clues, and a good next guess
#[derive(Debug, clap::Args)]
#[command(before_help = EXAMPLES)]
pub(crate) struct Args {
    /// A guess and its reply: 1122:1,0, "1122 1A0B", "RRGB BBW"
    #[arg(value_name = "CLUE")]
    pub(super) clues: Vec<String>,
    /// Read clues from a file, or from standard input if -
    #[arg(long, value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
    /// Show the first N codes that fit
    #[arg(long, value_name = "N", default_value_t = Question::DEFAULT_LIMIT)]
    limit: usize,
    /// Give the reasons, step by step
    #[arg(long)]
    explain: bool,
    /// Take the guesses from a saved strategy
    #[arg(long, value_name = "FILE")]
    pub(super) strategy: Option<PathBuf>,
    /// How long a search may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time: Duration,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) board: BoardArgs,
}

impl Args {
    pub(super) fn read(&self, setup: &Setup) -> Result<ClueList, Failure> {
        let Some(path) = &self.file else {
            return Ok(helper::read(setup, None, &self.clues)?);
        };
        let name = if path == "-" { "Standard input".into() } else { path.to_string_lossy() };
        // One byte more than the limit is enough to refuse the file.
        let file = ClueFile { name: &name, bytes: &read_file(path, MAX_FILE_BYTES + 1)? };
        Ok(helper::read(setup, Some(file), &self.clues)?)
    }

    pub(super) fn report(
        &self,
        list: &ClueList,
        strategy: Option<&Tree>,
    ) -> Result<ReportView, Failure> {
        let inquiry =
            Inquiry { list, limit: self.limit, strategy, audience: Audience::CommandLine };
        let watch = Watch::start("Searching", Some(self.time));
        match watch.run_by_clock(|budget| inquiry.report(budget)) {
            Ok(report) => Ok(report),
            Err(_) if watch.interrupted() => Err(Failure::Interrupted),
            Err(_) => Err(Failure::resource(format_args!(
                "The search used up its time of {} s {UNDECIDED}. Give it more --time, or add clues.",
                self.time.as_secs_f64()
            ))),
        }
    }

    /// The time that the reasons may take, if they were asked for.
    pub(super) fn reasoning_time(&self) -> Option<Duration> {
        self.explain.then_some(self.time)
    }
}
