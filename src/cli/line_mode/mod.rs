//! Line mode: playing by printing lines and reading lines, with no cursor movement.
//!
//! It is used under `--plain`, and whenever the input or the output is not a terminal. That makes
//! it the interface for screen readers and for scripts. The two differ in one way: a person can be
//! asked to confirm something, but a script's next line is its next move, so a script is only told.
//!
//! A [`Console`] joins the input to the session, and `play`, `match` and `learn` each drive one.
//! `guessing.rs` is the game in which the player guesses, `replying.rs` the one in which the
//! computer guesses, and `instructions.rs` prints the rules before either. `matches.rs` leads from
//! one leg of a match to the next.

pub(super) mod guessing;
pub(super) mod instructions;
pub(super) mod matches;
pub(super) mod replying;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use pegwise_engine::notation::spell_reply;
use pegwise_session::game::Player;
use pegwise_session::text::players::label;
use pegwise_session::{
    BoardView, GameView, MatchEntry, Query, Request, RequestError, RequestErrorKind, Response, Step,
};

use super::error::{CommandError, with_remedy};
use super::input::InputLines;
use super::options::PlayerArg;
use super::output::{printable, write_wrapped};
use super::saved_games::{self, whose};
use crate::store::LocalSession;

/// The player's input, and the session that their moves go to.
pub(super) struct Console {
    session: LocalSession,
    lines: InputLines,
    /// Whether the player has been told that saving failed, and not yet that it works again.
    was_warned: bool,
    /// Whether a person is typing at a terminal, which echoes what they type.
    pub(super) interactive: bool,
    /// Whether standard output is kept for a result in JSON. Prompts and rows are then left out, and
    /// refusals go to standard error.
    quiet: bool,
}

/// The outer error ends the command. The inner one is the session's refusal of one request, after
/// which play can go on.
type SessionResult<T> = Result<Result<T, RequestError>, CommandError>;

impl Console {
    pub(super) fn new(session: LocalSession) -> Self {
        let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        let lines = InputLines::interruptible();
        Self { session, lines, was_warned: false, interactive, quiet: false }
    }

    /// Opens the saved games. If that fails, it offers to play without saving.
    pub(super) fn open() -> Result<Self, CommandError> {
        let mut console = Self::new(LocalSession::open_or_play_unsaved());
        if let Some(error) = console.session.storage_error() {
            console.offer_unsaved(&error)?;
        }
        Ok(console)
    }

    /// Like [`Self::open`], but with `no_save` nothing is read from the disk or written to it.
    pub(super) fn open_unless(no_save: bool) -> Result<Self, CommandError> {
        if no_save { Ok(Self::new(LocalSession::unsaved())) } else { Self::open() }
    }

    pub(super) fn into_session(self) -> LocalSession {
        self.session
    }

    pub(super) fn session(&mut self) -> &mut LocalSession {
        &mut self.session
    }

    pub(super) fn player(&self) -> &Player {
        self.session.player()
    }

    /// See [`whose::choose`].
    pub(super) fn choose_player(&mut self, arg: &PlayerArg) -> Result<(), CommandError> {
        whose::choose(&mut self.session, arg)
    }

    /// Names the player, unless nobody else plays here.
    pub(super) fn say_who_plays(&mut self) -> io::Result<()> {
        match whose::has_company(&mut self.session) {
            true => self.say(format_args!("Playing as {}.", label(self.player()))),
            false => Ok(()),
        }
    }

    /// The match that `pegwise match --resume` would continue.
    pub(super) fn unfinished_match(&mut self) -> Option<MatchEntry> {
        match saved_games::ask(&mut self.session, Request::Menu) {
            Ok(Response::Menu(menu)) => menu.unfinished_match,
            _ => None,
        }
    }

    pub(super) fn is_saving(&self) -> bool {
        self.session.is_saving()
    }

    pub(super) fn begin(&mut self, request: &Request) -> SessionResult<Step> {
        self.with_unsaved_fallback(|session| session.begin(request.clone()))
    }

    pub(super) fn ask(&mut self, request: &Request) -> SessionResult<Response> {
        self.with_unsaved_fallback(|session| saved_games::ask(session, request.clone()))
    }

    /// Like [`Self::ask`], for a request whose kind of answer is known.
    pub(super) fn query<A>(&mut self, query: Query<A>) -> SessionResult<A> {
        Ok(self.ask(query.request())?.map(|response| query.answer(response)))
    }

    /// Sends a request about `game`. If the answer is the game's new state, `game` is updated, and
    /// any other answer is returned. An error is printed. If it came about because another process
    /// has changed the game, `game` is reloaded.
    pub(super) fn ask_about_game(
        &mut self,
        game: &mut GameView,
        request: &Request,
    ) -> Result<Option<Response>, CommandError> {
        let response = match self.ask(request)? {
            Ok(response) => response,
            Err(error) => {
                self.write_refusal(&error)?;
                if !matches!(error.kind, RequestErrorKind::State | RequestErrorKind::Missing) {
                    return Ok(None);
                }
                self.ask(&Request::Open { game: game.key })??
            }
        };
        let Response::Game(view) = response else { return Ok(Some(response)) };
        *game = *view;
        Ok(None)
    }

    /// Says why the session has refused a request.
    fn write_refusal(&self, error: &RequestError) -> io::Result<()> {
        let out: &mut dyn Write = if self.quiet { &mut io::stderr() } else { &mut io::stdout() };
        write_wrapped(out, "", &printable(&with_remedy(error, error.remedy())))
    }

    /// Calls `attempt`. If saving fails, it offers to play on unsaved, and calls it again.
    fn with_unsaved_fallback<T>(
        &mut self,
        attempt: impl Fn(&mut LocalSession) -> Result<T, RequestError>,
    ) -> SessionResult<T> {
        let answer = match attempt(&mut self.session) {
            Err(error) if error.kind == RequestErrorKind::Storage && self.is_saving() => {
                self.offer_unsaved(&error)?;
                self.session.stop_saving();
                attempt(&mut self.session)
            }
            answer => answer,
        };
        if self.was_warned && self.is_saving() {
            self.was_warned = false;
            writeln!(io::stderr(), "note: Saving works again, and every move is saved.")?;
        }
        Ok(answer)
    }

    /// Asks whether to play on without saving. A script is only warned.
    fn offer_unsaved(&mut self, error: &RequestError) -> Result<(), CommandError> {
        writeln!(io::stderr(), "warning: {}", printable(&error.message))?;
        if !self.interactive || self.quiet {
            writeln!(io::stderr(), "warning: Playing on unsaved, until saving works again.")?;
        } else if !self.confirm("Play unsaved?", true)? {
            return Err(CommandError::resource("Stopped, since the game cannot be saved."));
        }
        self.was_warned = true;
        Ok(())
    }

    pub(super) fn say(&self, text: impl Display) -> io::Result<()> {
        if self.quiet { Ok(()) } else { writeln!(io::stdout(), "{}", printable(&text.to_string())) }
    }

    /// The answer to `prompt`, or None at the end of the input.
    pub(super) fn read(&mut self, prompt: &str) -> Result<Option<String>, CommandError> {
        if !self.quiet {
            // A script's input is not echoed, so the prompt has to end its own line.
            write!(io::stdout(), "{prompt}{}", if self.interactive { ' ' } else { '\n' })?;
            io::stdout().flush()?;
        }
        self.read_line()
    }

    /// The next line, with no prompt.
    pub(super) fn read_line(&mut self) -> Result<Option<String>, CommandError> {
        let line = self.lines.next()?.map(|line| line.trim().to_owned());
        if line.is_none() && self.interactive {
            self.say("")?;
        }
        Ok(line)
    }

    /// Asks a yes-or-no question. An empty line means `default`, and the end of the input means no.
    pub(super) fn confirm(&mut self, question: &str, default: bool) -> Result<bool, CommandError> {
        let answer = self.read(&with_choices(question, default))?;
        Ok(answer.is_some_and(|answer| is_yes(&answer, default)))
    }

    /// Prints a puzzle's clues, and then every guess so far with its reply.
    pub(super) fn write_history(&self, game: &GameView) -> io::Result<()> {
        self.write_history_after(0, game)
    }

    /// Like [`Self::write_history`], without the first rows, which have been `shown`.
    pub(super) fn write_history_after(&self, shown: usize, game: &GameView) -> io::Result<()> {
        let settings = &game.board.settings;
        for (row, number) in game.clues.iter().chain(&game.rows).zip(1..).skip(shown) {
            let noun = if number <= game.clues.len() { "Clue " } else { "Guess" };
            let reply = spell_reply(&settings.board, row.clue.reply, settings.feedback);
            self.say(format_args!("{noun} {number:2}: {} {reply}", row.guess.text))?;
        }
        Ok(())
    }
}

/// The command in `line`, in lower case. A word that is also a legal guess on this board counts as
/// the guess, and gives an empty string, unless a slash comes before it.
fn command_in(line: &str, board: &BoardView) -> String {
    match line.strip_prefix('/') {
        Some(command) => command.to_lowercase(),
        None if board.settings.board.parse_guess(line).is_ok() => String::new(),
        None => line.to_lowercase(),
    }
}

/// Like [`Console::confirm`], for a command that is no game. It asks on standard error, so that the
/// output stays clean. Returns `None` if there is no terminal to ask at.
pub(super) fn confirm_at_terminal(
    question: &str,
    default: bool,
) -> Result<Option<bool>, CommandError> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(None);
    }
    write!(io::stderr(), "{} ", with_choices(question, default))?;
    let answer = InputLines::interruptible().next()?.map(|line| is_yes(&line, default));
    if answer.is_none() {
        writeln!(io::stderr())?;
    }
    Ok(Some(answer == Some(true)))
}

fn with_choices(question: &str, default: bool) -> String {
    format!("{question} {}", if default { "[Y/n]" } else { "[y/N]" })
}

fn is_yes(answer: &str, default: bool) -> bool {
    match answer.trim().to_lowercase().as_str() {
        "" => default,
        other => matches!(other, "y" | "yes"),
    }
}
