//! A bot's results beside our own strategies', or the game in which it failed.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::referee::BotFault;
use crate::cli::output::{print_json, printable};
use crate::rules::{Board, Clue, Feedback};
use crate::strategy::Summary;
use crate::text::{counted, grouped};

const BAR_WIDTH: u64 = 30;

#[derive(Debug, Serialize)]
pub(super) struct Rival {
    #[serde(flatten)]
    pub(super) summary: Summary,
    pub(super) proven_optimal: bool,
}

#[derive(Debug)]
pub(super) struct Scorecard {
    pub(super) board: Board,
    pub(super) secrets: usize,
    pub(super) is_sample: bool,
    pub(super) bot: Summary,
    pub(super) knuth: Option<Rival>,
    pub(super) optimal: Option<Rival>,
    pub(super) fault: Option<BotFault>,
}

impl Scorecard {
    pub(super) fn print(&self, json: bool) -> io::Result<()> {
        if json {
            return print_json(&self.to_json());
        }
        let mut out = io::stdout().lock();
        writeln!(out, "Board: {}.", self.board)?;
        let which = if self.is_sample { "a sample of" } else { "all" };
        writeln!(out, "Secrets: {which} {}.\n", grouped(self.secrets as u64))?;
        match &self.fault {
            Some(fault) => self.write_fault(&mut out, fault),
            None => self.write_table(&mut out).and_then(|()| self.write_notes(&mut out)),
        }
    }

    fn to_json(&self) -> Value {
        let clue = |Clue { guess, reply }: &Clue| {
            let guess = self.board.spell(guess.code());
            let mut clue =
                json!({ "guess": guess, "exact": reply.exact(), "misplaced": reply.misplaced() });
            if let Some(marks) = reply.letters() {
                clue["marks"] = marks.into();
            }
            clue
        };
        let fault = |BotFault { kind, reason, secret, clues }: &BotFault| {
            let (secret, clues) =
                (self.board.spell(*secret), Vec::from_iter(clues.iter().map(clue)));
            json!({ "kind": kind, "reason": reason, "secret": secret, "clues": clues })
        };
        json!({
            "board": self.board,
            "secrets": self.secrets,
            "sampled": self.is_sample,
            "bot": self.bot,
            "knuth": self.knuth,
            "optimal": self.optimal,
            "fault": self.fault.as_ref().map(fault),
        })
    }

    fn write_fault(&self, out: &mut impl Write, fault: &BotFault) -> io::Result<()> {
        let (won, secret) = (counted(self.bot.codes, "game"), self.board.spell(fault.secret));
        writeln!(out, "The bot won {won}, then failed on the secret {secret}.")?;
        for (number, &clue) in (1..).zip(&fault.clues) {
            writeln!(out, "{}", self.board.history_line(number, clue, Feedback::Misplaced))?;
        }
        writeln!(out, "{}", printable(&fault.reason))
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let mut columns = vec![("your bot", &self.bot)];
        columns.extend(self.knuth.as_ref().map(|knuth| ("Knuth", &knuth.summary)));
        columns.extend(self.optimal.as_ref().map(|rival| {
            (if rival.proven_optimal { "optimal" } else { "best found" }, &rival.summary)
        }));
        let mut row = |label: &str, cell: &dyn Fn(&str, &Summary) -> String, bar: u64| {
            let cells =
                columns.iter().map(|(name, summary)| format!("{:>12}", cell(name, summary)));
            let (cells, bar) = (String::from_iter(cells), "#".repeat(bar as usize));
            writeln!(out, "{}", format!("{label:12}{cells}  {bar}").trim_end())
        };
        row("", &|name, _| name.to_owned(), 0)?;
        row("total", &|_, summary| summary.total.to_string(), 0)?;
        row("mean", &|_, summary| format!("{:.4}", summary.mean()), 0)?;
        row("worst", &|_, summary| summary.worst.to_string(), 0)?;
        let most = self.bot.by_depth.iter().copied().max().unwrap_or(1);
        for depth in 0..columns.iter().map(|(_, summary)| summary.worst).max().unwrap_or(0) {
            let games = |summary: &Summary| summary.by_depth.get(depth).copied().unwrap_or(0);
            let bar = (games(&self.bot) * BAR_WIDTH).div_ceil(most);
            row(&format!("won in {}", depth + 1), &|_, summary| games(summary).to_string(), bar)?;
        }
        Ok(())
    }

    fn write_notes(&self, out: &mut impl Write) -> io::Result<()> {
        if self.knuth.is_none() || self.optimal.is_none() {
            writeln!(out, "\nA strategy is left out: it needs more --time, or a smaller board.")?;
        }
        if self.is_sample && self.optimal.is_some() {
            writeln!(
                out,
                "\nAll played the same secrets. On a sample, luck can beat the optimum."
            )?;
        }
        Ok(())
    }
}
