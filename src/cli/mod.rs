//! The command line: parses the arguments, runs one command, and sets the exit status.
//!
//! Each command has a file or folder of its own name, with an `Args` struct for clap and a `run`
//! function. A command only turns options into calls and prints the results. The games belong to
//! the session, the searches to the engine, and the testing of other people's programs to
//! [`crate::grading`].
//!
//! The other files are shared by the commands:
//!
//! | file | job |
//! |---|---|
//! | `error.rs` | errors and exit statuses |
//! | `help.rs` | the groups of commands in `pegwise --help`, and `pegwise help` |
//! | `options.rs`, `choices.rs` | the options that several commands have |
//! | `input.rs`, `output.rs`, `files.rs` | standard input, printing, and the files that the user names |
//! | `replacement.rs` | replacing a file whole or not at all |
//! | `progress/` | the progress bar, time limits and Ctrl-C |
//! | `saved_games/` | requests to the session |
//! | `line_mode/` | playing without the full-screen interface |
//! | `coaching.rs` | hints and reviews as text |
//! | `programs.rs` | what `grade` and `arena` have in common |

mod arena;
mod choices;
mod coaching;
mod completions_and_man;
mod error;
mod export;
mod files;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod fuzzing;
mod grade;
mod help;
mod history;
mod import;
mod input;
mod ladder;
mod learn;
mod line_mode;
mod matches;
mod options;
mod output;
mod play;
mod players;
mod programs;
mod progress;
mod puzzle;
mod replacement;
mod review;
#[cfg(feature = "web")]
mod room;
mod saved_games;
mod score;
mod solve;
mod stats;
mod strategy;
mod table;
mod today;
mod verify;
#[cfg(feature = "web")]
mod web;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::error::{CommandError, Outcome};
use crate::signals;

const EXAMPLES: &str = "\
Examples:
  pegwise                                 play, or see what waits for you
  pegwise solve 682:1,0 614:0,1 206:0,2   crack a lock puzzle";

/// Mastermind: a game, a coach, a puzzle helper and a strategy solver.
#[derive(Debug, Parser)]
#[command(name = "pegwise", version, args_conflicts_with_subcommands = true, max_term_width = 80)]
#[command(before_help = EXAMPLES, override_usage = "pegwise [COMMAND] [OPTIONS]")]
#[command(disable_help_subcommand = true)]
#[command(help_template = help::overview(&Command::augment_subcommands(clap::Command::default())))]
#[command(mut_args(|option| option.hide(true)))]
#[command(after_help = "With no command, pegwise plays, and takes the options of `pegwise play`.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

// With `defer`, clap sets up only the options of the command in use. Each command's summary must
// therefore stand here, and not on its `Args`.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play a game
    #[command(before_help = play::EXAMPLES)]
    Play(play::Args),
    /// See what waits for you: games, the daily, the ladder
    Today(today::Args),
    /// Play a match for two, taking turns to make and break codes
    Match(matches::Args),
    /// Learn to play, in short lessons
    Learn(learn::Args),
    /// Solve rated puzzles that find your level
    Ladder(ladder::Args),
    /// Show your record: wins, streaks, skill and luck
    Stats(stats::Args),
    /// List your saved games
    History(history::Args),
    /// Write your saved games to a JSON or CSV file
    Export(export::Args),
    /// Add the games from an export, or from a folder of exports
    Import(import::Args),
    /// List everyone who plays here, with their records
    Players(players::Args),
    /// Find the codes that fit some clues, and a good next guess
    Solve(solve::Args),
    /// Rate each guess of a game against perfect play
    Review(review::Args),
    /// Play or print puzzles that have exactly one answer
    Puzzle(puzzle::Args),
    /// Work out the reply to a guess, given the secret
    Score(score::Args),
    /// Play in the browser
    #[cfg(feature = "web")]
    Web(web::Args),
    /// Host a live game that others join from their own phones
    #[cfg(feature = "web")]
    Room(room::Args),
    /// Build a strategy that finds every secret, and measure it
    Strategy(strategy::Args),
    /// Build a strategy for each board in a range of sizes
    Table(table::Args),
    /// Check a strategy by playing every secret, or check a proof
    Verify(verify::Args),
    /// Test a bot that plays the game, written in any language
    Arena(arena::Args),
    /// Test a scoring function, written in any language
    Grade(grade::Args),
    /// Print the tab completion script for a shell
    Completions(completions_and_man::CompletionsArgs),
    /// Print or install the man pages
    Man(completions_and_man::ManArgs),
    /// Explain a command, or the boards: pegwise help boards
    Help(help::Args),
}

impl Cli {
    fn run(self) -> Result<Outcome, CommandError> {
        match self.command {
            None => play::run_or_show_today(&self.play),
            Some(Command::Play(args)) => play::run(&args),
            Some(Command::Today(args)) => today::run(&args),
            Some(Command::Match(args)) => matches::run(&args),
            Some(Command::Learn(args)) => learn::run(&args),
            Some(Command::Ladder(args)) => ladder::run(&args),
            Some(Command::Stats(args)) => stats::run(&args),
            Some(Command::History(args)) => history::run(&args),
            Some(Command::Export(args)) => export::run(&args),
            Some(Command::Import(args)) => import::run(&args),
            Some(Command::Players(args)) => players::run(&args),
            Some(Command::Solve(args)) => solve::run(&args),
            Some(Command::Review(args)) => review::run(&args),
            Some(Command::Puzzle(args)) => puzzle::run(&args),
            Some(Command::Score(args)) => score::run(&args),
            #[cfg(feature = "web")]
            Some(Command::Web(args)) => web::run(&args),
            #[cfg(feature = "web")]
            Some(Command::Room(args)) => room::run(&args),
            Some(Command::Strategy(args)) => strategy::run(&args),
            Some(Command::Table(args)) => table::run(&args),
            Some(Command::Verify(args)) => verify::run(&args),
            Some(Command::Arena(args)) => arena::run(&args),
            Some(Command::Grade(args)) => grade::run(&args),
            Some(Command::Completions(args)) => {
                completions_and_man::completions(&args, Self::command())
            }
            Some(Command::Man(args)) => completions_and_man::man(&args, Self::command()),
            Some(Command::Help(args)) => help::run(&args, Self::command()),
        }
    }
}

/// Runs another command in this process. `arguments` are the words after `pegwise`.
fn run_command(arguments: Vec<String>) -> Result<Outcome, CommandError> {
    Cli::parse_from(["pegwise".to_owned()].into_iter().chain(arguments)).run()
}

/// Runs the `pegwise` command. Not part of the library's API.
pub fn main() -> ExitCode {
    signals::install_handlers();
    // Look for `--json` before parsing, so that a usage error can be JSON too.
    let mut options = std::env::args_os().take_while(|arg| arg != "--");
    let json = options.any(|arg| arg == "--json");
    // clap quotes a bad argument as it is, whereas our own errors are safe for a terminal.
    let has_controls =
        std::env::args_os().any(|arg| arg.to_string_lossy().contains(char::is_control));
    let result = match Cli::try_parse() {
        Ok(cli) => cli.run(),
        Err(error) if (json || has_controls) && error.use_stderr() => {
            Err(CommandError::input(error.to_string().trim().trim_start_matches("error: ")))
        }
        Err(error) => error.exit(),
    };
    match result {
        Ok(outcome) => signals::finish(outcome.exit_code(), true),
        Err(error) => signals::finish(error.report(json), false),
    }
}
