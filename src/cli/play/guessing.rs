//! Line mode, where the player guesses.

use std::io;

use super::console::Console;
use super::instructions;
use crate::cli::coaching::{write_hint, write_notebook, write_wrapped};
use crate::cli::failure::Failure;
use crate::coach::HintStep;
use crate::game::Status;
use crate::session::{GameView, Kind, RefusalKind, Request, Response};

struct Player<'a> {
    console: &'a mut Console,
    game: GameView,
    warn: bool,
    hint: HintStep,
}

pub(super) fn play(console: &mut Console, game: GameView, warn: bool) -> Result<(), Failure> {
    instructions::write(&game)?;
    console.history(&game)?;
    let mut player = Player { console, game, warn, hint: HintStep::Clue };
    while player.game.status == Status::Playing {
        let Some(line) = player.console.read("Enter your guess:")? else {
            return player.console.leave();
        };
        let game = player.game.key;
        match player.command(&line).as_str() {
            "quit" | "exit" => return player.console.leave(),
            "help" | "?" => instructions::write(&player.game)?,
            "hint" => player.ask(&Request::Hint { game, step: player.hint })?,
            "notebook" => player.ask(&Request::Notebook { game })?,
            "id" | "share" => player.ask(&Request::Share { game })?,
            "resign" | "give up" => player.ask(&Request::Resign { game })?,
            "warn" => player.toggle_warning()?,
            _ => player.guess(&line)?,
        }
    }
    Ok(player.write_ending()?)
}

impl Player<'_> {
    /// A word that is also a code of the board is that code; with a slash before it, it
    /// is a command on every board.
    fn command(&self, line: &str) -> String {
        match line.strip_prefix('/') {
            Some(command) => command.to_lowercase(),
            None if self.game.board.settings.board.parse_code(line).is_ok() => String::new(),
            None => line.to_lowercase(),
        }
    }

    fn toggle_warning(&mut self) -> io::Result<()> {
        self.warn = !self.warn;
        self.console.say(if self.warn { "Warnings are on." } else { "Warnings are off." })
    }

    fn guess(&mut self, line: &str) -> Result<(), Failure> {
        let board = self.game.board.settings.board;
        match board.read_code(line) {
            Ok(typed) => {
                if typed.as_numbers {
                    self.console.say(board.echo(typed.code))?;
                }
                self.send(line, self.warn)?;
            }
            Err(reason) => {
                let shown: String = line.split_whitespace().collect();
                self.console.say(format_args!(
                    "{} is an invalid guess. Please retry!",
                    shown.to_uppercase()
                ))?;
                self.console.say(reason)?;
            }
        }
        Ok(self.console.history(&self.game)?)
    }

    fn send(&mut self, line: &str, warn: bool) -> Result<(), Failure> {
        let request = Request::Guess { game: self.game.key, guess: line.to_owned(), warn };
        let Some(Response::Warning(misfit)) = self.answer(&request)? else { return Ok(()) };
        if self.console.confirm(&format!("{} Play it anyway?", misfit.text), false)? {
            self.send(line, false)?;
        }
        Ok(())
    }

    fn ask(&mut self, request: &Request) -> Result<(), Failure> {
        let out = &mut io::stdout();
        match self.answer(request)? {
            Some(Response::Hint { hint, next }) => {
                self.hint = next;
                write_hint(out, &hint)?;
            }
            Some(Response::Notebook { left, notebook }) => {
                self.console.say(format_args!("Notebook: {}.", left.text))?;
                write_notebook(out, &self.game.board.settings.board, &notebook)?;
            }
            Some(Response::Id { id }) => {
                self.console.say(format_args!("To play this game: pegwise play --id {id}"))?
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes in a changed game and tells of a refusal. Any other response is returned.
    fn answer(&mut self, request: &Request) -> Result<Option<Response>, Failure> {
        match self.console.ask(request)? {
            Ok(Response::Game(game)) => (self.game, self.hint) = (*game, HintStep::Clue),
            Ok(response) => return Ok(Some(response)),
            Err(refusal) => {
                write_wrapped(&mut io::stdout(), "", &refusal.message)?;
                // Another copy of the program may have finished the game.
                if matches!(refusal.kind, RefusalKind::State | RefusalKind::Missing)
                    && let Response::Game(game) =
                        self.console.ask(&Request::Open { game: self.game.key })??
                {
                    self.game = *game;
                }
            }
        }
        Ok(None)
    }

    fn write_ending(&self) -> io::Result<()> {
        self.game.ending.iter().try_for_each(|line| self.console.say(line))?;
        if let Some(share) = self.game.share.as_ref().filter(|_| self.game.kind == Kind::Daily) {
            self.console.say(format_args!("\n{share}"))?;
        }
        if self.console.interactive && self.console.is_saving() && !self.game.rows.is_empty() {
            self.console.say("\nTo see how good each guess was: pegwise review")?;
        }
        Ok(())
    }
}
