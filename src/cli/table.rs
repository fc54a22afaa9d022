//! `pegwise table`: builds a strategy with one method for every board in a range of sizes, and
//! prints a row for each. A board that gets no strategy does not stop the others.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::value_parser;
use pegwise_engine::rules::{Blanks, Board, MAX_COLORS, MAX_PEGS, Scoring, Setup};
use pegwise_engine::strategy::{Method, StrategyBuilder, StrategyError};
use pegwise_session::csv_table;
use serde::Serialize;
use serde_json::json;

use super::choices;
use super::error::{CommandError, Outcome};
use super::options::{BOARD_HEADING, parse_seconds};
use super::output::{align_columns, print_json};
use super::strategy::args::{parse_method, time_limit};
use super::strategy::report::StrategyFigures;
use super::strategy::resources::{parse_memory, plan_for_this_machine};
use super::strategy::supervise::SupervisedSearch;
use crate::signals::{self, StopGuard};

#[derive(Debug, clap::Args)]
#[command(
    before_help = "\
Examples:
  pegwise table --pegs 2-4 --colors 2-8 --method optimal
  pegwise table --pegs 2-5 --colors 2-8 --method worst-case --time 5 --csv",
    after_help = "\
If a board gets no strategy, its row says why.
--no-repeats, --distinct-secret, --blanks and --scoring apply to every board.
For what they mean: pegwise help boards"
)]
pub(super) struct Args {
    /// How many pegs, such as 2-5 or just 4
    #[arg(long, value_name = "RANGE", default_value = "2-4", value_parser = |text: &str| parse_range(text, 1..=MAX_PEGS))]
    pegs: RangeInclusive<usize>,
    /// How many colors, such as 2-8 or just 6
    #[arg(long, value_name = "RANGE", default_value = "2-6", value_parser = |text: &str| parse_range(text, 2..=MAX_COLORS))]
    colors: RangeInclusive<usize>,
    /// Leave out the boards that have more than N codes
    #[arg(long, value_name = "N")]
    max_codes: Option<u128>,
    /// Any method of `pegwise strategy`
    #[arg(long, value_name = "NAME", default_value = "knuth", value_parser = parse_method)]
    method: Method,
    /// Find every secret within N guesses
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_depth: Option<u32>,
    /// Play only guesses that could be the secret
    #[arg(long)]
    consistent_only: bool,
    /// The time limit for each board [default for best: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The memory limit, such as 512M or 4G
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
    /// Neither the secret nor a guess may use a color twice
    #[arg(long, hide = true, help_heading = BOARD_HEADING)]
    no_repeats: bool,
    /// The secret uses no color twice, but a guess may
    #[arg(long, hide = true, help_heading = BOARD_HEADING)]
    distinct_secret: bool,
    /// Allow empty holes: only in a `guess`, or in `both` a guess and the secret
    #[arg(long, value_name = "WHERE", ignore_case = true, hide_possible_values = true)]
    #[arg(hide = true, help_heading = BOARD_HEADING, value_parser = choices::blanks())]
    blanks: Option<Blanks>,
    /// What a reply tells about a guess [default: standard]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    #[arg(hide = true, help_heading = BOARD_HEADING, value_parser = choices::scoring())]
    scoring: Option<Scoring>,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct BoardRow {
    pegs: usize,
    colors: usize,
    #[serde(flatten)]
    outcome: BoardResult,
}

#[derive(Serialize)]
#[serde(untagged)]
enum BoardResult {
    Built(StrategyFigures),
    /// No strategy meets the depth limit. The fields are those that `strategy --json` prints then.
    NoneFound {
        found: bool,
        reason: String,
    },
    Failed {
        error: String,
    },
}

pub(super) fn run(args: &Args) -> Result<Outcome, CommandError> {
    // A table that is stopped still shows what it has.
    let (_hold, mut rows) = (StopGuard::new(), Vec::new());
    for pegs in args.pegs.clone() {
        for colors in args.colors.clone() {
            let outcome = match args.setup(pegs, colors).check().map(|settings| settings.board) {
                Ok(board) if args.max_codes.is_some_and(|most| board.size() > most) => continue,
                Ok(board) => args.build(&board)?,
                Err(error) => BoardResult::Failed { error: error.to_string() },
            };
            rows.push(BoardRow { pegs, colors, outcome });
        }
    }
    let has_failed = |row: &BoardRow| matches!(row.outcome, BoardResult::Failed { .. });
    if signals::is_stopping() && rows.iter().all(has_failed) {
        return Err(CommandError::Interrupted);
    }
    match (args.json, args.csv) {
        (true, _) => print_json(&json!({ "method": args.method, "boards": rows }))?,
        (_, true) => io::stdout().write_all(to_csv(&rows).as_bytes())?,
        _ => write_text(&rows)?,
    }
    Ok(Outcome::Success)
}

impl Args {
    fn setup(&self, pegs: usize, colors: usize) -> Setup {
        Setup {
            pegs: Some(pegs),
            colors: Some(colors),
            repeats: self.no_repeats.then_some(false),
            scoring: self.scoring,
            distinct_secret: self.distinct_secret.then_some(true),
            blanks: self.blanks,
            ..Setup::default()
        }
    }

    fn build(&self, board: &Board) -> Result<BoardResult, CommandError> {
        let failed = |error: &str| BoardResult::Failed { error: error.to_owned() };
        let mut plan = plan_for_this_machine(board, self.method, self.threads, self.memory);
        plan.max_depth = self.max_depth.map(|depth| depth as usize);
        plan.consistent_only = self.consistent_only;
        let mut search = SupervisedSearch::new(self.method, time_limit(self.method, self.time));
        search.place = Some(format!("{}x{}", board.pegs(), board.colors()));
        let result = match signals::is_stopping() {
            true => Err(CommandError::Interrupted),
            false => search.run(
                |budget| StrategyBuilder::new(board, &plan, &[], budget),
                StrategyBuilder::run,
            ),
        };
        Ok(match result {
            Ok(Ok(built)) => BoardResult::Built(StrategyFigures::of(&built)),
            Ok(Err(why @ (StrategyError::NoStrategy { .. } | StrategyError::TooDeep { .. }))) => {
                BoardResult::NoneFound { found: false, reason: why.to_string() }
            }
            Ok(Err(StrategyError::Stopped(_))) => {
                failed("The time ran out. Allow more with --time.")
            }
            Ok(Err(error)) => failed(&error.to_string()),
            Err(CommandError::Interrupted) => failed("Interrupted."),
            Err(failure) => return Err(failure),
        })
    }
}

impl BoardResult {
    /// What is proven, or why there is no strategy.
    fn note(&self) -> String {
        match self {
            Self::Built(StrategyFigures { proven_optimal: true, .. }) => "total proven".to_owned(),
            Self::Built(StrategyFigures { lower_bound: Some(bound), .. }) => {
                format!("total at least {bound}")
            }
            Self::Built(StrategyFigures { worst_lower_bound: Some(bound), summary, .. }) => {
                if *bound == summary.worst {
                    "worst proven".to_owned()
                } else {
                    format!("worst at least {bound}")
                }
            }
            Self::Built(_) => String::new(),
            Self::NoneFound { reason: why, .. } | Self::Failed { error: why } => why.clone(),
        }
    }

    /// The codes, opening, total, mean and worst case.
    fn cells(&self) -> [String; 5] {
        let Self::Built(StrategyFigures { summary, opening, .. }) = self else {
            return Default::default();
        };
        let (codes, total, worst) = (summary.codes, summary.total, summary.worst);
        let mean = format!("{:.4}", summary.mean());
        [codes.to_string(), opening.clone(), total.to_string(), mean, worst.to_string()]
    }
}

fn write_text(rows: &[BoardRow]) -> io::Result<()> {
    let head = ["board", "codes", "opening", "total", "mean", "worst", ""].map(str::to_owned);
    let body = rows.iter().map(|BoardRow { pegs, colors, outcome }| {
        let [codes, opening, total, mean, worst] = outcome.cells();
        [format!("{pegs}x{colors}"), codes, opening, total, mean, worst, outcome.note()]
    });
    let rows: Vec<_> = [head].into_iter().chain(body).collect();
    let mut out = io::stdout().lock();
    align_columns(&rows, &[1, 3, 4, 5])
        .iter()
        .try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

fn to_csv(rows: &[BoardRow]) -> String {
    const HEADER: [&str; 11] = [
        "pegs",
        "colors",
        "codes",
        "opening",
        "total",
        "mean",
        "worst",
        "proven_optimal",
        "lower_bound",
        "worst_lower_bound",
        "note",
    ];
    let rows = rows.iter().map(|BoardRow { pegs, colors, outcome }| {
        let bounds = match outcome {
            BoardResult::Built(it) => {
                (Some(it.proven_optimal), it.lower_bound, it.worst_lower_bound)
            }
            _ => (None, None, None),
        };
        (pegs, colors, outcome.cells(), bounds, outcome.note())
    });
    csv_table::write(&HEADER, rows)
}

fn parse_range(text: &str, limits: RangeInclusive<usize>) -> Result<RangeInclusive<usize>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str| text.trim().parse().ok().filter(|number| limits.contains(number));
    let range = number(low).zip(number(high)).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty()).ok_or_else(|| {
        let (least, most) = limits.into_inner();
        format!("give a number from {least} to {most}, or a rising range of them such as 2-5")
    })
}
