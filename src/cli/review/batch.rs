//! `pegwise review --batch`: rates a game for each line of standard input, and saves nothing.
//!
//! Every line gets one line in answer, in order. The lines that have already arrived are rated
//! together, on several threads. Their answers are written before more input is awaited, so a
//! program can send one game at a time.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, PoisonError};

use pegwise_engine::budget::Budget;
use pegwise_engine::rules::{Board, Settings, Setup};
use serde::Deserialize;
use serde_json::json;

use super::inferred_settings;
use crate::cli::error::{CommandError, Outcome};
use crate::cli::input::InputLines;
use crate::cli::progress::ProgressLine;
use crate::library::{ClueInput, Coach, IllegalGuess, Transcript, map_in_order};

/// An agent's illegal guess may be a whole paragraph.
const MAX_LINE_BYTES: usize = 1 << 20;
/// Enough lines that threads seldom wait for each other, and few enough that answers keep coming.
const LINES_PER_THREAD: usize = 32;
/// Each board has a coach with memory of its own, so only this many are kept.
const MAX_COACHES: usize = 8;

const EXPECTED: &str = r#"Give {"secret":...,"guesses":[...]} or {"clues":[...]}."#;

/// A line of the input. Any other fields are the caller's own, and are ignored.
#[derive(Deserialize)]
struct GameLine {
    secret: Option<String>,
    guesses: Option<Vec<String>>,
    clues: Option<Vec<ClueInput>>,
}

/// The options of a batch, and the coaches of the boards that it has met.
pub(super) struct Batch {
    setup: Setup,
    skips_illegal: bool,
    /// The settings of all games, unless each game's are to be inferred from its codes.
    fixed: Option<Settings>,
    coaches: Mutex<HashMap<Board, Arc<Coach>>>,
}

impl Batch {
    pub(super) fn new(setup: Setup, skips_illegal: bool) -> Result<Self, CommandError> {
        setup.check_before_codes()?;
        // Nothing can be inferred from codes that may be illegal.
        let is_fixed = skips_illegal || setup.board.is_some() || setup.words.is_some();
        let fixed = is_fixed.then(|| setup.check()).transpose()?;
        Ok(Self { setup, skips_illegal, fixed, coaches: Mutex::default() })
    }

    pub(super) fn run(&self, threads: usize) -> Result<Outcome, CommandError> {
        let mut input = InputLines::new().with_limit(MAX_LINE_BYTES);
        let mut out = BufWriter::new(io::stdout().lock());
        loop {
            let lines = lines_at_hand(&mut input, LINES_PER_THREAD * threads)?;
            if lines.is_empty() {
                return Ok(Outcome::Success);
            }
            let answer = || map_in_order(&lines, threads, |line| self.answer(line.as_deref()));
            for answer in ProgressLine::new("Rating").show_during(answer) {
                writeln!(out, "{answer}")?;
            }
            out.flush()?;
        }
    }

    /// The review of the game on `line`, or else an error, as JSON.
    fn answer(&self, line: Result<&str, &String>) -> String {
        let message = match line.map_err(CommandError::input).and_then(|line| self.review(line)) {
            Ok(review) => return review,
            Err(CommandError::Input(message) | CommandError::Resource(message)) => message,
            Err(error) => {
                unreachable!("nothing cancels a review, and it writes nothing: {error:?}")
            }
        };
        json!({ "error": message }).to_string()
    }

    fn review(&self, line: &str) -> Result<String, CommandError> {
        let game = read_game(line)?;
        let settings = match &self.fixed {
            Some(settings) => settings,
            None => &inferred_settings(&self.setup, &game)?,
        };
        let review = self.coach(settings).review_transcript(&game, &Budget::unlimited())?;
        match review.illegal.first().filter(|_| !self.skips_illegal) {
            Some(IllegalGuess { turn, reason, .. }) => Err(CommandError::input(format_args!(
                "Guess {turn}: {reason} To rate the other guesses, add --skip-illegal."
            ))),
            None => Ok(review.to_json()),
        }
    }

    fn coach(&self, settings: &Settings) -> Arc<Coach> {
        let mut coaches = self.coaches.lock().unwrap_or_else(PoisonError::into_inner);
        if coaches.len() == MAX_COACHES && !coaches.contains_key(&settings.board) {
            coaches.clear();
        }
        let new = || Arc::new(Coach::with_settings(settings));
        Arc::clone(coaches.entry(settings.board.clone()).or_insert_with(new))
    }
}

/// Waits for one line, and takes up to `most` in all without waiting again. A line that is too long
/// comes as a message. The list is empty at the end of the input.
fn lines_at_hand(
    input: &mut InputLines,
    most: usize,
) -> Result<Vec<Result<String, String>>, CommandError> {
    let mut lines = Vec::new();
    while lines.is_empty() || lines.len() < most && !input.next_may_block() {
        lines.push(match input.next().map(|line| line.map(String::from)) {
            Ok(Some(line)) => Ok(line),
            Ok(None) => break,
            Err(CommandError::Input(too_long)) => {
                input.skip_rest_of_line().map(|()| Err(too_long))?
            }
            Err(error) => return Err(error),
        });
    }
    Ok(lines)
}

fn read_game(line: &str) -> Result<Transcript, CommandError> {
    let refuse = |why: &dyn std::fmt::Display| {
        CommandError::input(format_args!("This line is not a game: {why}. {EXPECTED}"))
    };
    if !line.trim_start().starts_with('{') {
        return Err(refuse(&"it is no JSON object"));
    }
    match serde_json::from_str(line).map_err(|error| refuse(&error))? {
        GameLine { secret: Some(secret), guesses: Some(guesses), .. } => {
            Ok(Transcript::Guesses { secret, guesses })
        }
        GameLine { clues: Some(clues), .. } => Ok(Transcript::Clues(clues)),
        _ => Err(refuse(&"a field is missing")),
    }
}
