//! A bot's process, behind a thread so that no read or write can block the referee.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::referee::{BotFaultKind, Contestant};
use crate::budget::Budget;
use crate::cli::failure::Failure;
use crate::notation::MAX_LINE_BYTES;

/// How often a wait looks for Ctrl-C, or for the bot's exit.
const POLL: Duration = Duration::from_millis(20);
/// How long a bot has to end by itself, once its input or output is closed.
const GRACE: Duration = Duration::from_secs(1);

enum ToBot {
    Tell(String),
    Ask(String),
}

pub(super) struct Bot<'a> {
    child: Child,
    /// Dropping this closes the bot's input.
    messages: Option<Sender<ToBot>>,
    answers: Receiver<Vec<u8>>,
    timeout: Duration,
    budget: &'a Budget<'a>,
}

impl<'a> Bot<'a> {
    /// `command` is the program, then its arguments. Its standard error is left as ours.
    pub(super) fn start(
        command: &[OsString],
        timeout: Duration,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Failure> {
        let (program, args) = command.split_first().expect("the parser requires a command");
        let mut command = Command::new(program);
        let child = command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.map_err(|error| {
            Failure::input(format_args!(
                "Cannot start {}: {error}. Give the program and each argument as a word of its \
                 own, such as: pegwise arena -- python3 bot.py",
                program.display()
            ))
        })?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((messages, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || relay(input, output, &inbox, &outbox));
        Ok(Self { child, messages: Some(messages), answers, timeout, budget })
    }

    fn send(&self, message: ToBot) {
        // If the relay has ended, the next answer's absence says so.
        let _ = self.messages.as_ref().map(|messages| messages.send(message));
    }

    /// How the process ended, if it does so within the grace period.
    fn ending(&mut self) -> Option<String> {
        let started = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if started.elapsed() < GRACE => thread::sleep(POLL / 10),
                status => return status.ok()?.map(|status| status.to_string()),
            }
        }
    }
}

impl Contestant for Bot<'_> {
    fn tell(&mut self, line: &str) {
        self.send(ToBot::Tell(format!("{line}\n")));
    }

    fn ask(&mut self, line: &str) -> Result<String, (BotFaultKind, String)> {
        self.send(ToBot::Ask(format!("{line}\n")));
        let started = Instant::now();
        loop {
            match self.answers.recv_timeout(POLL) {
                Ok(answer) => return Ok(String::from_utf8_lossy(&answer).trim().to_owned()),
                Err(RecvTimeoutError::Disconnected) => {
                    let reason = match self.ending() {
                        Some(status) => format!("The bot ended ({status}) before its next guess."),
                        None => "The bot closed its output before its next guess.".to_owned(),
                    };
                    return Err((BotFaultKind::Crash, reason));
                }
                Err(_) if started.elapsed() < self.timeout && self.budget.spend(0).is_ok() => {}
                Err(_) => {
                    let reason = format!(
                        "The bot gave no guess within {} s. Check that it ends the line and \
                         flushes its output, or raise --timeout.",
                        self.timeout.as_secs_f64()
                    );
                    return Err((BotFaultKind::Hang, reason));
                }
            }
        }
    }
}

impl Drop for Bot<'_> {
    fn drop(&mut self) {
        self.messages = None;
        if self.ending().is_none() {
            // It may have ended this instant, which is as good.
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

/// Runs until the referee is done, or the bot's output ends.
fn relay(
    mut input: ChildStdin,
    output: ChildStdout,
    inbox: &Receiver<ToBot>,
    outbox: &Sender<Vec<u8>>,
) {
    let mut output = BufReader::new(output);
    for message in inbox {
        let (ToBot::Tell(line) | ToBot::Ask(line)) = &message;
        // A bot that has ended is judged by what it wrote, however the two raced.
        let _ = input.write_all(line.as_bytes());
        if let ToBot::Ask(_) = message {
            let mut answer = Vec::new();
            let read = output.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut answer);
            if !matches!(read, Ok(1..)) || outbox.send(answer).is_err() {
                return;
            }
        }
    }
}
