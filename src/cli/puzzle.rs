//! `pegwise puzzle`: makes puzzles, which are sets of clues that exactly one code fits.
//!
//! One puzzle is played like a game, or printed as JSON. A series of them is printed one on each
//! line, as they are made. A worksheet holds several puzzles, or drills in scoring a guess, with
//! their answers. This file lays it out as text or JSON, and the session makes the HTML.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use pegwise_engine::budget::Budget;
use pegwise_engine::coach::{Difficulty, Distinct, Drill, PuzzleSeries};
use pegwise_engine::notation::decode;
use pegwise_engine::rules::{Board, Clue, Settings};
use pegwise_session::RequestError;
use pegwise_session::coaching::ExplanationView;
use pegwise_session::game::RecordedClue;
use pegwise_session::text::board::legend;
use pegwise_session::text::coach::{puzzle_instructions, puzzle_reply};
use pegwise_session::text::{board as board_words, worksheet as words};
use pegwise_session::worksheet::{
    Exercises, SeededPuzzle, SheetKind, Worksheet, WorksheetRequest, html,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::choices;
use super::coaching::write_explanation;
use super::error::{CommandError, Outcome};
use super::files::{check_writable, write_atomically};
use super::input::read_at_most;
use super::options::{BoardArgs, PlayerArg};
use super::output::{print_json, printable, write_wrapped};
use super::play::play_puzzle;
use super::progress::{ProgressLine, ProgressMonitor};
use crate::library::{ClueInput, read_clues};

/// The most puzzles in a series, each of which has to be remembered.
const MAX_COUNT: u64 = 10_000_000;
/// The size limit of a file of puzzles to exclude.
const MAX_EXCLUDED_GIB: usize = 1;

const EXAMPLES: &str = "\
Examples:
  pegwise puzzle --board lock                       play one
  pegwise puzzle --seed 7 --json                    the same one every time
  pegwise puzzle --count 5000 --json                different ones, one a line
  pegwise puzzle --worksheet 6 --html sheet.html    six to print, with answers
  pegwise puzzle --worksheet 6 --kind score         guesses to score by hand";

#[derive(Debug, clap::Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Args {
    /// How hard: easy, medium or hard [default: any]
    #[arg(long, value_name = "LEVEL", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = choices::difficulty())]
    difficulty: Option<Difficulty>,
    /// Choose the puzzle by this number. The same number always gives the same puzzle
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// With --json, print N different puzzles, one on each line
    #[arg(long, value_name = "N", requires = "json", conflicts_with = "worksheet")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_COUNT))]
    count: Option<u64>,
    /// Leave out of --count the puzzles in FILE, which an earlier --count printed
    #[arg(long, value_name = "FILE", requires = "count")]
    exclude: Vec<PathBuf>,
    /// Take puzzles that differ only by swaps of colors and places for the same
    #[arg(long, requires = "count")]
    up_to_swaps: bool,
    /// Instead of playing, print a worksheet of N exercises, with their answers
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=WorksheetRequest::MAX_EXERCISES as u64))]
    worksheet: Option<usize>,
    /// The worksheet's exercises: `crack` to find a code from clues [default], or `score` to work
    /// out the replies to guesses
    #[arg(long, requires = "worksheet", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = choices::sheet_kind())]
    kind: Option<SheetKind>,
    /// Write the worksheet to this file, as a web page to print
    #[arg(long, value_name = "FILE", requires = "worksheet", conflicts_with = "json")]
    html: Option<PathBuf>,
    /// Use plain lines of text instead of the full screen, for screen readers and scripts
    #[arg(long)]
    plain: bool,
    /// Instead of playing, print one JSON object that includes the solution
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    player: PlayerArg,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &Args) -> Result<Outcome, CommandError> {
    let setup = args.board.setup_without_hard_mode("a puzzle has just one answer");
    let difficulty = args.difficulty;
    if !args.json && args.worksheet.is_none() {
        return play_puzzle(args.player.clone(), setup, args.seed, difficulty, args.plain);
    }
    // A random seed has only 32 bits, so that it is short enough to copy from a printed page.
    let seed = args
        .seed
        .map_or_else(|| getrandom::u32().map(u64::from), Ok)
        .map_err(CommandError::resource)?;
    if let Some(count) = args.count {
        return print_series(args, &setup.check()?, seed, count);
    }
    let monitor = ProgressMonitor::start("Making puzzles", None);
    let Some(count) = args.worksheet else {
        let board = setup.check()?.board;
        let puzzle = monitor.run(|budget| SeededPuzzle::new(&board, seed, difficulty, budget))?;
        print_puzzle_json(&board, &puzzle)?;
        return Ok(Outcome::Success);
    };
    args.html.as_deref().map_or(Ok(()), check_writable)?;
    let kind = args.kind.unwrap_or(SheetKind::Crack);
    let request = WorksheetRequest { setup, kind, count, difficulty, seed };
    let sheet = monitor.run(|budget| request.make(budget))?;
    match &args.html {
        Some(path) => {
            write_atomically(path, |out| out.write_all(html(&sheet).as_bytes()))?;
            say_written(path)?;
        }
        None if args.json => print_worksheet_json(&sheet)?,
        None => write_worksheet(&mut io::stdout().lock(), &sheet)?,
    }
    Ok(Outcome::Success)
}

/// Prints each puzzle as it is made. There is nothing to save, so a signal may simply end this.
fn print_series(
    args: &Args,
    settings: &Settings,
    seed: u64,
    count: u64,
) -> Result<Outcome, CommandError> {
    let distinct = if args.up_to_swaps { Distinct::UpToSwaps } else { Distinct::Clues };
    let mut series = PuzzleSeries::new(&settings.board, seed, args.difficulty, distinct);
    args.exclude.iter().try_for_each(|path| exclude_file(&mut series, settings, path))?;
    let line = ProgressLine::new("Making puzzles");
    line.show_during(|| {
        for done in 1..=count {
            let (seed, puzzle) =
                series.next_puzzle(&Budget::unlimited()).map_err(RequestError::from)?;
            line.above(|| print_puzzle_json(&settings.board, &SeededPuzzle { seed, puzzle }))?;
            line.advance_to(done as f64 / count as f64);
        }
        Ok(Outcome::Success)
    })
}

/// Excludes the puzzle on each line of a file from `series`.
fn exclude_file(
    series: &mut PuzzleSeries,
    settings: &Settings,
    path: &Path,
) -> Result<(), CommandError> {
    #[derive(Deserialize)]
    struct PuzzleLine {
        clues: Vec<ClueInput>,
    }
    let (name, limit) = (path.display(), MAX_EXCLUDED_GIB << 30);
    let bytes = read_at_most(path, limit + 1)?;
    if bytes.len() > limit {
        return Err(CommandError::input(format_args!(
            "{name} is past the limit of {MAX_EXCLUDED_GIB} GiB. Split it, and give each part."
        )));
    }
    for (number, line) in (1..).zip(decode(&bytes).lines()).filter(|it| !it.1.trim().is_empty()) {
        let refuse = |why: String| CommandError::Input(format!("{name}, line {number}: {why}"));
        let PuzzleLine { clues } = serde_json::from_str(line).map_err(|_| {
            refuse("This is no puzzle. Give a file that --count has printed.".to_owned())
        })?;
        series.exclude(&read_clues(settings, &clues).map_err(|error| refuse(error.to_string()))?);
    }
    Ok(())
}

/// A form feed starts a new page, so that the answers can be kept back.
const ANSWERS_HEADING: &str = "\n\u{c}\nANSWERS";

fn write_worksheet(out: &mut dyn Write, sheet: &Worksheet) -> io::Result<()> {
    match &sheet.exercises {
        Exercises::Puzzles(puzzles) => write_puzzles(out, &sheet.settings.board, puzzles),
        Exercises::Drills(drills) => {
            writeln!(out, "{}\n", words::DRILLS_TITLE.to_uppercase())?;
            write_wrapped(out, "", &words::drill_instructions(&sheet.settings))?;
            write_drills(out, &sheet.settings, drills, false)?;
            writeln!(out, "{ANSWERS_HEADING} (seed {})", sheet.seed)?;
            write_drills(out, &sheet.settings, drills, true)
        }
    }
}

fn say_written(path: &Path) -> io::Result<()> {
    let name = path.display().to_string();
    writeln!(io::stdout(), "Wrote {}. Open it in a browser, and print it.", printable(&name))
}

fn write_puzzles(
    out: &mut dyn Write,
    board: &Board,
    puzzles: &[(SeededPuzzle, ExplanationView)],
) -> io::Result<()> {
    writeln!(out, "{}\n", words::PUZZLES_TITLE.to_uppercase())?;
    write_wrapped(out, "", &puzzle_instructions(board))?;
    for (number, (SeededPuzzle { puzzle, .. }, _)) in (1..).zip(puzzles) {
        writeln!(out, "\nPuzzle {number} ({})\n", puzzle.difficulty.name())?;
        let width = puzzle.clues.len().to_string().len();
        for (row, clue) in (1..).zip(&puzzle.clues) {
            let label = format!("  Clue {row:>width$}:  {}  ", board.spell(clue.guess.code()));
            write_wrapped(out, &label, &puzzle_reply(board, clue.reply))?;
        }
        writeln!(out, "\n  {}{}", words::answer_prompt(board), " __".repeat(board.pegs()))?;
    }
    writeln!(out, "{ANSWERS_HEADING}\n")?;
    for (number, (SeededPuzzle { seed, puzzle }, _)) in (1..).zip(puzzles) {
        writeln!(out, "  Puzzle {number}: {} (seed {seed})", board.spell(puzzle.solution))?;
    }
    writeln!(out, "\nWORKED SOLUTIONS")?;
    for (number, (_, explanation)) in (1..).zip(puzzles) {
        writeln!(out, "\nPuzzle {number}\n")?;
        write_explanation(out, explanation)?;
    }
    Ok(())
}

fn write_drills(
    out: &mut dyn Write,
    settings: &Settings,
    drills: &[Drill],
    with_answers: bool,
) -> io::Result<()> {
    let board = &settings.board;
    let counts = legend(settings).into_iter().map(|line| format!("__ {}", line.mark.name()));
    let counts = Vec::from_iter(counts).join("   ");
    for (number, Drill { secret, rows, difficulty }) in (1..).zip(drills) {
        writeln!(out, "\nSet {number} ({})\n", words::drill_grade(*difficulty))?;
        writeln!(out, "  Secret:   {}", board.spell(*secret))?;
        for (row, clue) in (1..).zip(rows) {
            write!(out, "  Guess {row}:  {}", board.spell(clue.guess.code()))?;
            match (clue.reply.letters(), with_answers) {
                (Some(letters), true) => writeln!(out, "\n            {letters}"),
                (Some(_), false) => writeln!(out, "\n            {}", "_".repeat(board.pegs())),
                (None, true) => writeln!(out, "   {}", board_words::reply(settings, clue.reply)),
                (None, false) => writeln!(out, "   {counts}"),
            }?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct PuzzlesJson<'a> {
    puzzles: Vec<PuzzleJson<'a>>,
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    board: Board,
    clues: Vec<RecordedClue>,
    solution: String,
    difficulty: Difficulty,
    seed: u64,
    #[serde(flatten)]
    explanation: Option<&'a ExplanationView>,
}

fn print_puzzle_json(board: &Board, puzzle: &SeededPuzzle) -> io::Result<()> {
    print_json(&PuzzleJson::new(board, puzzle, None))
}

fn print_worksheet_json(sheet: &Worksheet) -> io::Result<()> {
    let board = &sheet.settings.board;
    match &sheet.exercises {
        Exercises::Puzzles(puzzles) => {
            let puzzles = puzzles.iter().map(|(it, how)| PuzzleJson::new(board, it, Some(how)));
            print_json(&PuzzlesJson { puzzles: puzzles.collect() })
        }
        Exercises::Drills(drills) => {
            let set = |Drill { secret, rows, difficulty }: &Drill| {
                let (secret, clues) = (board.spell(*secret), clues(board, rows));
                json!({ "secret": secret, "difficulty": difficulty, "clues": clues })
            };
            let sets = Vec::from_iter(drills.iter().map(set));
            print_json(&json!({ "board": board, "seed": sheet.seed, "sets": sets }))
        }
    }
}

impl<'a> PuzzleJson<'a> {
    fn new(
        board: &Board,
        SeededPuzzle { seed, puzzle }: &SeededPuzzle,
        explanation: Option<&'a ExplanationView>,
    ) -> Self {
        Self {
            board: board.clone(),
            clues: clues(board, &puzzle.clues),
            solution: board.spell(puzzle.solution),
            difficulty: puzzle.difficulty,
            seed: *seed,
            explanation,
        }
    }
}

fn clues(board: &Board, clues: &[Clue]) -> Vec<RecordedClue> {
    clues.iter().map(|&clue| RecordedClue::new(board, clue)).collect()
}
