//! `pegwise puzzle`: makes a puzzle to play, to print or to read as JSON.

use std::io::{self, Write};

use clap::ValueEnum;
use clap::builder::{PossibleValue, RangedU64ValueParser};
use serde::Serialize;

use super::board_args::BoardArgs;
use super::coaching::{write_explanation, write_wrapped};
use super::failure::{Answer, Failure};
use super::output::print_json;
use super::watch::Watch;
use crate::budget::Budget;
use crate::coach::{CoachError, Difficulty, Puzzle, PuzzleError};
use crate::rules::{Board, Clue};
use crate::session::coaching::{ExplanationView, explain};
use crate::text::coach::{NO_PUZZLE_OF_TOTALS, instructions, reply};

const MOST_PUZZLES: u64 = 1000;
/// A board whose seeds give nothing new this many times in a row has no more puzzles.
const MOST_REPEATS: usize = 100;

const EXAMPLES: &str = "\
Examples:
  pegwise puzzle --board lock                     play one
  pegwise puzzle --difficulty easy --worksheet 6  print six, with solutions
  pegwise puzzle --seed 7 --json                  the same one every time";

#[derive(Debug, clap::Args)]
#[command(before_help = EXAMPLES)]
pub(crate) struct Args {
    /// easy, medium or hard [default: any]
    #[arg(long, value_name = "LEVEL", ignore_case = true, hide_possible_values = true)]
    difficulty: Option<Difficulty>,
    /// The same number gives the same puzzle
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print N puzzles, with answers and worked solutions
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_PUZZLES))]
    worksheet: Option<usize>,
    /// Play in line mode
    #[arg(long)]
    plain: bool,
    /// Print one JSON object, solution included
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

impl ValueEnum for Difficulty {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Easy, Self::Medium, Self::Hard]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl From<PuzzleError> for Failure {
    fn from(error: PuzzleError) -> Self {
        match error {
            PuzzleError::NoneFound => Self::resource(error),
            PuzzleError::Stopped(stopped) => CoachError::from(stopped).into(),
        }
    }
}

/// A puzzle with the seed that makes it, and its worked solution if it is for a worksheet.
struct SeededPuzzle {
    seed: u64,
    puzzle: Puzzle,
    explanation: Option<ExplanationView>,
}

pub(crate) fn run(args: &Args) -> Result<Answer, Failure> {
    if args.board.setup().check().is_ok_and(|settings| !Puzzle::can_be_set(&settings.board)) {
        return Err(Failure::input(NO_PUZZLE_OF_TOTALS));
    }
    if !args.json && args.worksheet.is_none() {
        return super::play::puzzle(args.board.setup(), args.seed, args.difficulty, args.plain);
    }
    let board = args.board.setup().check()?.board;
    // Short enough to copy from a printed page.
    let seed =
        args.seed.map_or_else(|| getrandom::u32().map(u64::from), Ok).map_err(Failure::resource)?;
    let entries =
        Watch::start("Making puzzles", None).run(|budget| make(args, &board, seed, budget))?;
    let json = || entries.iter().map(|entry| PuzzleJson::new(&board, entry));
    match (args.json, args.worksheet) {
        (true, None) => json().try_for_each(|puzzle| print_json(&puzzle))?,
        (true, Some(_)) => print_json(&WorksheetJson { puzzles: json().collect() })?,
        (false, _) => write_worksheet(&mut io::stdout().lock(), &board, &entries)?,
    }
    Ok(Answer::Done)
}

/// The puzzles of the seeds from `first` on, leaving out any that came before.
fn make(
    args: &Args,
    board: &Board,
    first: u64,
    budget: &Budget<'_>,
) -> Result<Vec<SeededPuzzle>, Failure> {
    let count = args.worksheet.unwrap_or(1);
    let (mut entries, mut seed, mut repeats) = (Vec::<SeededPuzzle>::new(), first, 0);
    while entries.len() < count {
        budget.report(entries.len() as f64 / count as f64);
        let puzzle = Puzzle::generate(board, seed, args.difficulty, &budget.allowance(u64::MAX))?;
        if entries.iter().all(|entry| entry.puzzle != puzzle) {
            let explanation =
                args.worksheet.map(|_| explain(board, &puzzle.clues, budget)).transpose()?;
            entries.push(SeededPuzzle { seed, puzzle, explanation });
            repeats = 0;
        } else if repeats == MOST_REPEATS {
            return Err(Failure::input(format!(
                "Only {} different puzzles turned up on this board. Ask for fewer, or use a larger board.",
                entries.len()
            )));
        }
        (seed, repeats) = (seed.wrapping_add(1), repeats + 1);
    }
    Ok(entries)
}

fn write_worksheet(out: &mut dyn Write, board: &Board, entries: &[SeededPuzzle]) -> io::Result<()> {
    writeln!(out, "CRACK THE CODE\n")?;
    write_wrapped(out, "", &instructions(board))?;
    for (number, SeededPuzzle { puzzle, .. }) in (1..).zip(entries) {
        writeln!(out, "\nPuzzle {number} ({})\n", puzzle.difficulty.name())?;
        let width = puzzle.clues.len().to_string().len();
        for (row, clue) in (1..).zip(&puzzle.clues) {
            let label = format!("  Clue {row:>width$}:  {}  ", board.spell(clue.guess.code()));
            write_wrapped(out, &label, &reply(board, clue.reply))?;
        }
        let code = if board.word_list().is_some() { "answer" } else { "code" };
        writeln!(out, "\n  The {code} is{}", " __".repeat(board.pegs()))?;
    }
    // A form feed starts a new page, so that the answers can be kept back.
    writeln!(out, "\n\u{c}\nANSWERS\n")?;
    for (number, SeededPuzzle { seed, puzzle, .. }) in (1..).zip(entries) {
        writeln!(out, "  Puzzle {number}: {} (seed {seed})", board.spell(puzzle.solution))?;
    }
    writeln!(out, "\nWORKED SOLUTIONS")?;
    for (number, explanation) in (1..).zip(entries.iter().flat_map(|entry| &entry.explanation)) {
        writeln!(out, "\nPuzzle {number}\n")?;
        write_explanation(out, explanation)?;
    }
    Ok(())
}

#[derive(Serialize)]
struct WorksheetJson<'a> {
    puzzles: Vec<PuzzleJson<'a>>,
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    board: Board,
    clues: Vec<ClueJson>,
    solution: String,
    difficulty: Difficulty,
    seed: u64,
    #[serde(flatten)]
    explanation: Option<&'a ExplanationView>,
}

#[derive(Serialize)]
struct ClueJson {
    guess: String,
    exact: usize,
    misplaced: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<String>,
}

impl<'a> PuzzleJson<'a> {
    fn new(board: &Board, SeededPuzzle { seed, puzzle, explanation }: &'a SeededPuzzle) -> Self {
        let clue = |&Clue { guess, reply }: &Clue| ClueJson {
            guess: board.spell(guess.code()),
            exact: reply.exact(),
            misplaced: reply.misplaced(),
            marks: reply.letters(),
        };
        Self {
            board: *board,
            clues: puzzle.clues.iter().map(clue).collect(),
            solution: board.spell(puzzle.solution),
            difficulty: puzzle.difficulty,
            seed: *seed,
            explanation: explanation.as_ref(),
        }
    }
}
