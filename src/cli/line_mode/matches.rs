//! A match in line mode.
//!
//! This file reads the maker's code, leads from one leg to the next, and keeps the score. The
//! guesses of a leg are those of an ordinary game, which `guessing.rs` reads.

use std::io::{self, Write};

use console::{Key, Term};
use pegwise_session::game::matches::{MatchAwaiting, Seat};
use pegwise_session::text::game::player_option;
use pegwise_session::{GameView, MatchRequest, MatchView, Query, RequestErrorKind, Response, Step};
use serde_json::json;

use super::{Console, command_in, guessing, instructions};
use crate::cli::error::{CommandError, Outcome};
use crate::cli::input::with_terminal_restored;
use crate::cli::output::{print_json, write_wrapped};

const COMMANDS: &str =
    "Type resign to give up a code, help for these rules, or quit to stop for now.";

struct LineMatch {
    console: Console,
    view: MatchView,
}

/// Plays the match that `first` shows. With `json`, nothing is printed but the result.
pub(crate) fn play(mut console: Console, first: Step, json: bool) -> Result<Outcome, CommandError> {
    let Step::Done(Response::Match(view)) = first else {
        unreachable!("a match is started or opened without a job")
    };
    console.quiet = json;
    let mut game = LineMatch { console, view: *view };
    write_instructions(&game.view, json)?;
    // In any other match, the names of the sides say who is playing.
    if is_by_link(&game.view) {
        game.console.say_who_plays()?;
    }
    loop {
        game.announce(0)?;
        while game.take_turn()? {}
        if json {
            game.write_json()?;
            return Ok(Outcome::Success);
        }
        game.write_closing_lines()?;
        let may_go_on = game.view.awaiting == MatchAwaiting::Nothing && game.console.interactive;
        if !may_go_on || !game.console.confirm("\nRematch?", false)? {
            return Ok(Outcome::Success);
        }
        game.view = game.fetch(MatchRequest::Rematch { key: game.view.key })?;
    }
}

impl LineMatch {
    /// Takes the match one step on. Returns false if it is over, waits for a link, or the player
    /// left.
    fn take_turn(&mut self) -> Result<bool, CommandError> {
        let (key, step, awaiting) = (self.view.key, self.view.step, self.view.awaiting);
        let request = match awaiting {
            MatchAwaiting::Link | MatchAwaiting::Nothing => return Ok(false),
            MatchAwaiting::Computer => MatchRequest::Think { key, step },
            MatchAwaiting::Handover | MatchAwaiting::Next => {
                // A script is not kept waiting: its next line is a move.
                let waits = self.console.interactive && !self.console.quiet;
                if waits
                    && self.console.read(&format!("{}: press Enter.", self.view.button))?.is_none()
                {
                    return Ok(false);
                }
                MatchRequest::Proceed { key, step }
            }
            MatchAwaiting::Code => {
                let Some(line) = self.read_code()? else { return Ok(false) };
                match command_in(&line, &self.view.board).as_str() {
                    "quit" | "exit" => return Ok(false),
                    "help" | "?" => {
                        write_instructions(&self.view, self.console.quiet)?;
                        return Ok(true);
                    }
                    _ => MatchRequest::Code { key, step, code: line },
                }
            }
            MatchAwaiting::Guess => return self.play_leg(),
        };
        self.send(request).map(|()| true)
    }

    /// Has the breaker guess until the leg is over. Returns false if they left before that.
    fn play_leg(&mut self) -> Result<bool, CommandError> {
        let Some(leg) = self.view.game.clone() else { return Ok(false) };
        let (view, json) = (&self.view, self.console.quiet);
        let write_help = |_: &GameView| write_instructions(view, json);
        let is_over = guessing::play(&mut self.console, leg, false, &write_help)?.ending.is_some();
        self.view = self.fetch(MatchRequest::Open { key: self.view.key })?;
        if is_over {
            self.announce(0)?;
        }
        Ok(is_over)
    }

    fn read_code(&mut self) -> Result<Option<String>, CommandError> {
        match self.console.interactive && !self.console.quiet {
            true => read_hidden_code(),
            false => self.console.read("Enter your code:"),
        }
    }

    fn fetch(&mut self, request: MatchRequest) -> Result<MatchView, CommandError> {
        Ok(self.console.query(Query::play_match(request))??)
    }

    /// Sends a move and prints its result. A mistyped move is explained, and costs nothing. If
    /// another process has moved the match on, it is reloaded.
    fn send(&mut self, request: MatchRequest) -> Result<(), CommandError> {
        let view = match self.console.query(Query::play_match(request))? {
            Ok(view) => view,
            Err(error)
                if matches!(error.kind, RequestErrorKind::Input | RequestErrorKind::State) =>
            {
                self.console.write_refusal(&error)?;
                self.fetch(MatchRequest::Open { key: self.view.key })?
            }
            Err(error) => return Err(error.into()),
        };
        let before = std::mem::replace(&mut self.view, view);
        // The computer's guesses are printed as it makes them.
        let is_same_leg =
            |leg: &GameView| self.view.game.as_ref().is_some_and(|it| it.key == leg.key);
        let computers = before
            .game
            .filter(|leg| before.awaiting == MatchAwaiting::Computer && is_same_leg(leg));
        match computers.map(|leg| leg.rows.len()) {
            shown if before.awaiting != self.view.awaiting => self.announce(shown.unwrap_or(0))?,
            Some(shown) => self.write_rows(shown)?,
            None => {}
        }
        Ok(())
    }

    /// Prints whose turn it is, or how the code that was just played came out. The first rows of
    /// the leg may have been `shown`.
    fn announce(&self, shown: usize) -> io::Result<()> {
        if self.console.quiet {
            return Ok(());
        }
        let (out, view) = (&mut io::stdout(), &self.view);
        let Some(leg) = view.game.as_ref().filter(|leg| leg.ending.is_some()) else {
            write_wrapped(out, "", &format!("\n{}. {}", view.title, view.prompt))?;
            return self.write_rows(shown);
        };
        self.write_rows(shown)?;
        let missed_secret =
            leg.secret.as_ref().filter(|&it| leg.rows.last().map(|row| &row.guess) != Some(it));
        missed_secret
            .into_iter()
            .try_for_each(|secret| writeln!(out, "The secret was {}", secret.text))?;
        write_wrapped(out, "", leg.headline())?;
        let [first, second] =
            view.players.each_ref().map(|it| format!("{} for {}", it.points, it.label));
        writeln!(out, "Score: {first}, {second}")
    }

    fn write_rows(&self, shown: usize) -> io::Result<()> {
        self.view.game.iter().try_for_each(|leg| self.console.write_history_after(shown, leg))
    }

    /// Prints the reviews and the result, or how to continue the match later.
    fn write_closing_lines(&mut self) -> Result<(), CommandError> {
        let out = &mut io::stdout();
        match self.view.awaiting {
            MatchAwaiting::Nothing => self.write_reviews()?,
            MatchAwaiting::Link => {}
            _ if self.console.is_saving() => return Ok(self.write_how_to_continue()?),
            _ => return Ok(()),
        }
        write_notes(&self.view)?;
        if let Some(link) = &self.view.link {
            writeln!(out, "pegwise match --link {link}")?;
        }
        if self.view.awaiting == MatchAwaiting::Nothing {
            writeln!(out, "{}", self.view.prompt)?;
        }
        Ok(())
    }

    fn write_how_to_continue(&mut self) -> io::Result<()> {
        let (key, whose) = (self.view.key, player_option(self.console.player()));
        let is_last = self.console.unfinished_match().is_some_and(|last| last.key == key);
        let option = if is_last { "--resume".to_owned() } else { format!("--open {key}") };
        self.console.say(format_args!(
            "Your match is saved. To pick it up again: pegwise match {option}{whose}"
        ))
    }

    /// Prints advice on each game that a person guessed. A review is left out if it is interrupted,
    /// or its game has been deleted.
    fn write_reviews(&mut self) -> Result<(), CommandError> {
        let out = &mut io::stdout();
        for leg in &self.view.legs {
            let is_human = self.view.players[1 - leg.maker].seat != Seat::Computer;
            let Some(game) = leg.review.filter(|_| is_human) else { continue };
            if let Ok(review) = self.console.query(Query::review(game))? {
                writeln!(out, "\nReview of {}:", leg.label)?;
                write_wrapped(out, "  ", &review.advice)?;
            }
        }
        Ok(writeln!(out)?)
    }

    fn write_json(&self) -> io::Result<()> {
        let MatchView { players, winner, link, awaiting, .. } = &self.view;
        let mut result = json!({
            "players": players.each_ref().map(|it| json!({"name": it.name, "points": it.points})),
            "winner": winner.map(|side| &players[side].name),
        });
        if *awaiting != MatchAwaiting::Nothing {
            result["awaiting"] = json!(awaiting);
        }
        if let Some(link) = link {
            result["link"] = json!(link);
        }
        print_json(&result)
    }
}

fn is_by_link(view: &MatchView) -> bool {
    view.players.iter().any(|side| side.seat == Seat::Away)
}

fn write_instructions(view: &MatchView, json: bool) -> io::Result<()> {
    if json {
        // A note about a link, such as that it is out of date, matters even here.
        let mut notes = view.notes.iter().filter(|_| is_by_link(view));
        return notes.try_for_each(|note| writeln!(io::stderr(), "note: {note}"));
    }
    let (out, MatchView { board, players, scoring, .. }) = (&mut io::stdout(), view);
    writeln!(out, "Pegwise: {} against {} ({})", players[0].label, players[1].label, board.name)?;
    write_wrapped(out, "", &format!("{} {scoring}", board.rules))?;
    instructions::write_board(out, board)?;
    writeln!(out, "{COMMANDS}")?;
    // If the match stops here, its notes come with the closing lines.
    let goes_on = !matches!(view.awaiting, MatchAwaiting::Link | MatchAwaiting::Nothing);
    if goes_on { write_notes(view) } else { Ok(()) }
}

fn write_notes(view: &MatchView) -> io::Result<()> {
    view.notes.iter().try_for_each(|note| write_wrapped(&mut io::stdout(), "", note))
}

/// Reads a code while the other player is in the room. It shows as stars, unless Tab is pressed to
/// peek. Returns `None` at Ctrl-D.
fn read_hidden_code() -> Result<Option<String>, CommandError> {
    with_terminal_restored(read_keys)?
}

fn read_keys() -> io::Result<Result<Option<String>, CommandError>> {
    let (terminal, mut typed, mut peeking) = (Term::stdout(), String::new(), false);
    let draw = |typed: &str, peeking: bool| {
        let shown = if peeking { typed.to_owned() } else { "*".repeat(typed.chars().count()) };
        // Keep to one line of the terminal, because a line that wrapped could not be erased.
        let room = usize::from(terminal.size().1).saturating_sub(1);
        terminal.clear_line()?;
        terminal.write_str(&console::truncate_str(&format!("Your code: {shown}"), room, ""))
    };
    terminal.write_line("Tab lets you peek, and Enter confirms.")?;
    loop {
        draw(&typed, peeking)?;
        match terminal.read_key_raw()? {
            key @ (Key::Enter | Key::CtrlC | Key::Char('\u{4}')) => {
                draw("", false)?;
                terminal.write_line("hidden")?;
                return Ok(match key {
                    Key::CtrlC => Err(CommandError::ctrl_c_key()),
                    _ => Ok((key == Key::Enter).then_some(typed)),
                });
            }
            Key::Tab => peeking = !peeking,
            Key::Backspace => _ = typed.pop(),
            Key::Char(symbol) if !symbol.is_control() => typed.push(symbol),
            _ => {}
        }
    }
}
