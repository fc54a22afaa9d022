//! `pegwise solve` as a conversation: we propose a guess, and the user gives its reply.

use std::io::{self, IsTerminal, StdoutLock, Write};

use super::args::Args;
use super::notes::{Heard, Notes};
use super::{explain, text};
use crate::cli::failure::{Answer, Failure};
use crate::cli::input::Lines;
use crate::cli::output::printable;
use crate::rules::{Feedback, Scoring, Settings, Setup};
use crate::session::helper::ReportView;
use crate::strategy::Tree;
use crate::text::solve::solved;

const COMMANDS: &str = "\
  undo              take back the last change
  edit N REPLY      change the reply of clue N, or give a whole new clue
  delete N          drop clue N
  list, help, quit";

struct Conversation<'a> {
    args: &'a Args,
    tree: Option<&'a Tree>,
    out: StdoutLock<'static>,
    notes: Notes,
    /// The guess that a bare reply answers: ours, unless the user has named another.
    guess: Option<String>,
}

/// What is left to do after a line of input.
enum Next {
    Prompt,
    /// Show what follows from the last clue.
    Findings,
    /// Show every clue, and then the findings.
    Everything,
    Quit,
}

pub(super) fn run(args: &Args, setup: Setup, tree: Option<&Tree>) -> Result<Answer, Failure> {
    let notes = Notes::new(setup)?;
    let mut talk = Conversation { args, tree, out: io::stdout().lock(), notes, guess: None };
    let mut lines = Lines::new();
    talk.write_help()?;
    let mut next = Next::Everything;
    loop {
        match next {
            Next::Quit => return Ok(Answer::Done),
            Next::Findings | Next::Everything if talk.answer(&next)? => return Ok(Answer::Done),
            _ => talk.prompt()?,
        }
        let line = lines.next()?;
        // Only a terminal shows the user's own Enter.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(talk.out)?;
        }
        next = match line.map_or(Ok(Next::Quit), |line| talk.hear(line.trim())) {
            Err(Failure::Input(reason)) => {
                writeln!(talk.out, "{}", printable(&reason))?;
                Next::Prompt
            }
            next => next?,
        };
    }
}

impl Conversation<'_> {
    fn write_help(&mut self) -> io::Result<()> {
        let Settings { board, feedback, .. } = self.notes.list().settings;
        let (example, meaning) = match (board.scoring(), feedback) {
            (Scoring::Exact, _) => ("1", "the exact pegs"),
            (_, Feedback::Misplaced) => ("1 0", "the exact pegs, then the misplaced ones"),
            (_, Feedback::Total) => ("1 1", "the exact pegs, then the total"),
        };
        let guess = board.codes().next().map(|code| board.spell(code)).unwrap_or_default();
        writeln!(
            self.out,
            "Think of a code, or bring a game from elsewhere. I guess, and you type:"
        )?;
        writeln!(self.out, "  {example:17} the reply: {meaning}")?;
        writeln!(self.out, "  {:17} another guess, with its reply", format!("{guess} {example}"))?;
        writeln!(self.out, "  {COMMANDS}")
    }

    fn prompt(&mut self) -> io::Result<()> {
        match &self.guess {
            Some(guess) => write!(self.out, "Reply to {}: ", printable(guess))?,
            None => write!(self.out, "Type undo, edit N REPLY, delete N or a clue: ")?,
        }
        self.out.flush()
    }

    fn hear(&mut self, line: &str) -> Result<Next, Failure> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match command.to_lowercase().as_str() {
            "" => return Ok(Next::Prompt),
            "quit" | "exit" => return Ok(Next::Quit),
            "help" | "?" => return Ok(self.write_help().map(|()| Next::Prompt)?),
            "list" => {}
            "undo" if self.notes.undo() => {}
            "undo" => return Err(Failure::input("There is nothing to undo.")),
            "edit" => self.edit(rest)?,
            "delete" => self.notes.edit(self.index(rest)?, None)?,
            _ => return self.take(line),
        }
        Ok(Next::Everything)
    }

    fn take(&mut self, line: &str) -> Result<Next, Failure> {
        let board = self.notes.list().settings.board;
        match self.notes.hear(self.guess.as_deref(), line)? {
            Heard::Guess(guess) => {
                self.guess = Some(guess);
                return Ok(Next::Prompt);
            }
            Heard::Clue(text) => self.notes.add(text)?,
        }
        let same_board = board == self.notes.list().settings.board;
        Ok(if same_board { Next::Findings } else { Next::Everything })
    }

    fn edit(&mut self, rest: &str) -> Result<(), Failure> {
        let usage = || Failure::input("Say which clue and how, such as: edit 2 1 0");
        let (number, line) = rest.trim().split_once(char::is_whitespace).ok_or_else(usage)?;
        let index = self.index(number)?;
        let guess = self.notes.spell(self.notes.list().clues[index].guess);
        let (Heard::Clue(text) | Heard::Guess(text)) =
            self.notes.hear(Some(&guess), line.trim())?;
        Ok(self.notes.edit(index, Some(text))?)
    }

    fn index(&self, number: &str) -> Result<usize, Failure> {
        let clues = self.notes.list().clues.len();
        match number.trim().trim_end_matches(':').parse::<usize>() {
            Ok(number) if (1..=clues).contains(&number) => Ok(number - 1),
            _ if clues == 0 => Err(Failure::input("There are no clues yet.")),
            _ => Err(Failure::input(format_args!("Give the number of a clue, from 1 to {clues}."))),
        }
    }

    /// Says what follows from the clues, and whether the game is over.
    fn answer(&mut self, shown: &Next) -> Result<bool, Failure> {
        writeln!(self.out)?;
        self.guess = None;
        let report = match self.args.report(self.notes.list(), self.tree) {
            Ok(report) => report,
            // The clues are still good, and one more often makes the search easy.
            Err(Failure::Resource(reason)) => return self.say(&reason).map(|()| false),
            Err(Failure::Interrupted) => return self.say("Stopped.").map(|()| false),
            Err(failure) => return Err(failure),
        };
        match (shown, report.clues.len().checked_sub(1)) {
            (Next::Findings, Some(last)) => text::write_clue(&mut self.out, &report, last)?,
            _ => text::write_reading(&mut self.out, &report)?,
        }
        if let Some(ending) = ending(&report) {
            return self.say(&ending).map(|()| true);
        }
        text::write_findings(&mut self.out, &report)?;
        let time = self.args.reasoning_time();
        match explain::write_reasons(&mut self.out, self.notes.list(), &report, time) {
            Err(Failure::Interrupted) => self.say("Stopped.")?,
            result => result?,
        }
        self.guess = report.next;
        Ok(false)
    }

    fn say(&mut self, sentence: &str) -> Result<(), Failure> {
        Ok(writeln!(self.out, "{sentence}")?)
    }
}

/// A win ends the game, unless it contradicts an earlier reply, which is worth knowing.
fn ending(report: &ReportView) -> Option<String> {
    let last = report.clues.last().filter(|clue| clue.exact == report.board.pegs())?;
    (report.count > 0).then(|| solved(&last.guess, report.clues.len()))
}
