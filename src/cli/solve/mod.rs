//! `pegwise solve`: the helper for games and puzzles that are played elsewhere.
//!
//! Given clues, it prints the codes that fit and a good next guess. With no clues it holds a
//! conversation instead, in which the user pastes a puzzle or replies to its guesses. The session
//! does the solving and writes the sentences.
//!
//! This file has the options and the one-shot form. `report.rs` lays the results out.
//! `interactive.rs` is the conversation, and `input_buffer.rs` lets it tell pasted text from typed
//! lines.

mod input_buffer;
mod interactive;
mod report;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use pegwise_engine::notation::{
    ClueFile, ClueList, ClueReader, ClueText, Labels, MAX_FILE_BYTES, decode,
};
use pegwise_engine::rules::Setup;
use pegwise_engine::solve::Question;
use pegwise_engine::strategy::Tree;
use pegwise_session::RequestErrorKind;
use pegwise_session::helper::{HelperQuery, Ignored, ReportView, expect_clues};
use pegwise_session::text::setup::FrontEnd;
use pegwise_session::text::solve::UNDECIDED;

use self::report::{
    ExplainedReport, find_reasons, write_clues_as_read, write_findings, write_reasons,
};
use super::error::{CommandError, Outcome};
use super::files::read_strategy;
use super::input::read_at_most;
use super::options::{BoardArgs, parse_seconds};
use super::output::print_json;
use super::progress::ProgressMonitor;

const STANDARD_INPUT: &str = "Standard input";

const EXAMPLES: &str = "\
Examples:
  pegwise solve                           paste a puzzle, or reply to my guesses
  pegwise solve --file puzzle.txt         a puzzle as it was posted, or CSV
  pegwise solve RROO:1,0 RYGG:0,1         a clue is GUESS:EXACT,MISPLACED
  pegwise solve \"682 one digit is right and in its place\"";

#[derive(Debug, clap::Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Args {
    /// A guess and its reply, such as 1122:1,0 or "1122 1A0B", or a condition, such as "no zeros".
    /// Write ? for a count that you do not know, as in 413:0,?
    #[arg(value_name = "CLUE")]
    clues: Vec<String>,
    /// Read the clues from this file, or from standard input if FILE is -
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Your game's words for an exact peg and a misplaced peg, such as cow,bull
    #[arg(long, value_name = "E,M", allow_hyphen_values = true)]
    labels: Option<String>,
    /// Read the two counts of each reply in the opposite order: misplaced, then exact
    #[arg(long)]
    swap: bool,
    /// Go on without the lines that are not understood
    #[arg(long)]
    skip_unread: bool,
    /// Show the first N codes that fit
    #[arg(long, value_name = "N", default_value_t = Question::DEFAULT_LIMIT)]
    limit: usize,
    /// Show the reasoning, step by step
    #[arg(long)]
    explain: bool,
    /// Suggest the guesses of a strategy that `pegwise strategy --out` saved
    #[arg(long, value_name = "FILE")]
    strategy: Option<PathBuf>,
    /// The time limit for each search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time: Duration,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

impl Args {
    fn reader(&self, setup: Setup) -> Result<ClueReader, CommandError> {
        let labels = Labels::new(self.labels.as_deref().unwrap_or(""))?;
        Ok(ClueReader {
            setup,
            labels,
            swap: self.swap,
            colors_means_digits: false,
            keeps_prose: true,
        })
    }

    /// Reads the clues in the arguments and in `--file`. Also returns what messages call the file.
    fn read_clues(&self, reader: &ClueReader) -> Result<(ClueList, String), CommandError> {
        let (name, bytes, words) = match (&self.file, &self.clues[..]) {
            (Some(path), words) => {
                let name = if path == "-" { STANDARD_INPUT.into() } else { path.to_string_lossy() };
                // Read enough that an oversized file is still over the limit once it is decoded,
                // even from UTF-16 with a byte order mark.
                (name, read_at_most(path, 2 * (MAX_FILE_BYTES + 2))?, words)
            }
            // A whole puzzle may be pasted between quotes.
            (None, [text]) if text.trim().contains('\n') => {
                ("The puzzle".into(), text.clone().into_bytes(), &[][..])
            }
            (None, words) => {
                return Ok((
                    reader.read(None, &ClueText::from_arguments(words))?,
                    "Your clues".into(),
                ));
            }
        };
        let list = reader.read(
            Some(ClueFile { name: &name, text: &decode(&bytes) }),
            &ClueText::from_arguments(words),
        )?;
        expect_clues(&list, &name, FrontEnd::CommandLine)?;
        Ok((list, name.into_owned()))
    }

    /// Solves the clues of `source` within `--time`, without the unread lines that are `ignored`.
    fn report(
        &self,
        list: &ClueList,
        source: &str,
        ignored: &[String],
        strategy: Option<&Tree>,
    ) -> Result<ReportView, CommandError> {
        let query = HelperQuery {
            list,
            source,
            ignored: if self.skip_unread { Ignored::All } else { Ignored::Texts(ignored) },
            limit: self.limit,
            strategy,
            audience: FrontEnd::CommandLine,
            expects_clues: self.file.is_some() || !self.clues.is_empty(),
        };
        let monitor = ProgressMonitor::start_showing_time("Searching", Some(self.time));
        match monitor.run(|budget| query.report(budget)) {
            Ok(report) => Ok(report),
            Err(error) if error.kind != RequestErrorKind::Stopped => Err(error.into()),
            Err(_) if monitor.interrupted() => Err(CommandError::Interrupted),
            Err(_) => Err(CommandError::resource(format_args!(
                "The search used up its time of {} s {UNDECIDED}. Give it more --time, or add clues.",
                self.time.as_secs_f64()
            ))),
        }
    }

    /// The time allowed for finding the reasons, or `None` without `--explain`.
    fn reasoning_time(&self) -> Option<Duration> {
        self.explain.then_some(self.time)
    }
}

pub(super) fn run(args: &Args) -> Result<Outcome, CommandError> {
    let tree = args.strategy.as_deref().map(read_strategy).transpose()?;
    let setup = match &tree {
        Some(tree) => setup_for_strategy(tree, &args.board.setup())?,
        None => args.board.setup(),
    };
    let reader = args.reader(setup)?;
    if args.clues.is_empty() && args.file.is_none() && !args.json {
        return interactive::run(args, reader, tree.as_ref());
    }
    let (list, source) = args.read_clues(&reader)?;
    print_solution(args, &list, &source, tree.as_ref())
}

/// Solves a list of clues, and prints all that was found.
fn print_solution(
    args: &Args,
    list: &ClueList,
    source: &str,
    tree: Option<&Tree>,
) -> Result<Outcome, CommandError> {
    let report = args.report(list, source, &[], tree)?;
    if args.json {
        let explanation = args.reasoning_time().map(|time| find_reasons(list, &report, time));
        let explanation = explanation.transpose()?;
        print_json(&ExplainedReport { report: &report, explanation })?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        write_clues_as_read(&mut out, &report)?;
        writeln!(out)?;
        write_findings(&mut out, &report)?;
        write_reasons(&mut out, list, &report, args.reasoning_time())?;
        out.flush()?;
    }
    Ok(Outcome::success_if(report.count > 0))
}

/// The board options for following `tree`. Those that the user gave must agree with its board.
fn setup_for_strategy(tree: &Tree, setup: &Setup) -> Result<Setup, CommandError> {
    let board = tree.board();
    let strategy_setup = Setup { feedback: setup.feedback, ..Setup::of_board(board) };
    let (given, defaults) = (setup.clone(), strategy_setup.clone());
    let mut merged = Setup {
        scoring: given.scoring.or(defaults.scoring),
        distinct_secret: given.distinct_secret.or(defaults.distinct_secret),
        no_leading_zero: given.no_leading_zero.or(defaults.no_leading_zero),
        blanks: given.blanks.or(defaults.blanks),
        hard_mode: given.hard_mode.or(defaults.hard_mode),
        ..given
    };
    if setup.board.is_none() {
        merged.pegs = merged.pegs.or(defaults.pegs);
        merged.palette = merged.palette.or(defaults.palette);
        merged.repeats = merged.repeats.or(defaults.repeats);
        merged.words = merged.words.or(defaults.words);
        merged.guess_words = merged.guess_words.or(defaults.guess_words);
    }
    if merged.check().is_ok_and(|settings| settings.board == *board) {
        return Ok(strategy_setup);
    }
    Err(CommandError::input(format_args!(
        "The strategy plays another board: {board}. Leave out the board options."
    )))
}
